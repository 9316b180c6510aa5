"""The words of a typed amount, such as "mitad" or "2 mil", put into those of the engine."""

import re
import unicodedata

from bot.views.words import currency_in_use, pgettext

LONGEST_BET = 40


def in_english(typed: str) -> str:
    """English words stay as they are, so they work in every language."""
    typed = _without_currency(typed)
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


def _without_currency(typed: str) -> str:
    """`50 coins` is 50, in a server that has coins. A suggestion's label reads like that."""
    currency, text = currency_in_use(), bare(re.sub("[\u2068\u2069]", "", typed))
    for name in filter(None, (currency.name, currency.singular)):
        if text.endswith(ending := " " + bare(name)):
            return text.removesuffix(ending)
    return typed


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
