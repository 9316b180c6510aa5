"""Put a server's currency in place of chips, in a message that is already translated."""

import re
import unicodedata
from functools import cache, lru_cache

from bot.casino.currency import Currency
from bot.views.languages import catalogue

COIN = "🪙"


@lru_cache(maxsize=4096)
def renamed(template: str, language: str, currency: Currency) -> str:
    """Placeholders and code, where commands are named, stay as they are."""

    def rename(found: re.Match[str]) -> str:
        word = found["several"] or found["one"]
        if not (word and currency.name):
            return found[0]
        name = (currency.singular if found["one"] else "") or currency.name
        if found[0][0].isupper() and name.islower():
            name = name[0].upper() + name[1:]
        if any(unicodedata.bidirectional(each) in ("R", "AL") for each in name):
            name = f"\u2068{name}\u2069"  # Or it would turn the numbers around it.
        # German joins words, as in "Startchips".
        return f"{found['stem']}-{name}" if found["stem"] else name

    return _words(language).sub(rename, template).replace(COIN, currency.emoji or COIN)


@cache
def _words(language: str) -> re.Pattern[str]:
    """The words for chips in the language's message for an amount, and the English ones."""
    forms = (catalogue(language).ngettext("{chips} chip", "{chips} chips", n) for n in (1, 2, 5))
    one, *several = (re.escape(form.format(chips="").strip()) for form in forms)
    word = rf"\b(?P<stem>\w*?)(?:(?P<several>{'|'.join(several)}|chips)|(?P<one>{one}|chip))\b"
    return re.compile(r"\{[^{}]*\}|`[^`]*`|" + word, re.IGNORECASE)
