"""The words of a typed amount, such as "mitad" or "2 mil", put into those of the engine."""

import re
import unicodedata

from bot.views.words import pgettext

LONGEST_BET = 40


def in_english(typed: str) -> str:
    """English words stay as they are, so they work in every language."""
    meanings = {bare(each): word for word, own in _spellings().items() for each in own}
    known = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    english = re.sub(f"(?<![a-z])({known})(?![a-z])", lambda found: meanings[found[0]], bare(typed))
    # "Mil" or "a million" is one of them. A lone "k" or "m" is more likely a slip.
    is_word = len(bare(typed)) > 1
    return (
        re.sub(r"^(?:(?:an?|un|um|ein|eine) )?(?=[km](?: chips)?$)", "1", english)
        if is_word
        else english
    )


def suggested_words() -> list[str]:
    spellings = _spellings()
    return [spellings[word][0] for word in ("free", "half", "all")]


def _spellings() -> dict[str, list[str]]:
    listed = {
        # Translators: under "typed", list what players type, with | between. The first is shown.
        "free": pgettext("typed", "free"),
        "half": pgettext("typed", "half"),
        "all": pgettext("typed", "all"),
        "min": pgettext("typed", "min|minimum"),
        "max": pgettext("typed", "max|maximum"),
        "k": pgettext("typed", "k|thousand"),
        "m": pgettext("typed", "m|million"),
        "$": pgettext("typed", "$"),
        "chips": pgettext("typed", "chips"),
    }
    return {word: own.split("|") for word, own in listed.items()}


def bare(text: str) -> str:
    """Lower case and without accents, as people type in a hurry."""
    letters = unicodedata.normalize("NFD", " ".join(text.lower().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
