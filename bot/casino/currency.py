"""What a server calls its chips, and which names and emoji it may choose."""

import re
import unicodedata
from typing import NamedTuple

from engine.refusals import Refusal

LONGEST_NAME = 16
_SIGNS = " '’-&"
_INVISIBLE = "\u115f\u1160\u3164\uffa0"
"""Unicode counts these fillers as letters."""
_PICTURE = "[©®‼⁉™ℹ\u2190-\u2bff〰〽㊗㊙\U0001f000-\U0001f1e5\U0001f200-\U0001faff]"
_VARIANT = "[\ufe0f\U0001f3fb-\U0001f3ff]?[\U000e0020-\U000e007f]{0,7}"
_EMOJI = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|[0-9]\ufe0f?\u20e3"
    f"|{_PICTURE}{_VARIANT}(?:\u200d{_PICTURE}{_VARIANT}){{0,3}}"
)


class BadCurrencyName(Refusal): ...


class Currency(NamedTuple):
    """An empty part leaves the bot's own word or sign in place."""

    name: str = ""
    singular: str = ""
    emoji: str = ""


PLAIN_CHIPS = Currency()


def read_name(typed: str) -> str:
    """A name holds nothing that Discord or `str.format` reads, so it needs no escapes.

    Escapes would show in labels and forms, which have no markup.
    """
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if name and not (
        len(name) <= LONGEST_NAME
        and (name[0].isalpha() or unicodedata.category(name[0]) == "Sc")
        and all(map(_is_allowed, name))
    ):
        raise BadCurrencyName
    return name


def _is_allowed(character: str) -> bool:
    kind = unicodedata.category(character)
    is_text = kind[0] in "LM" or kind in ("Nd", "Sc") or character in _SIGNS
    return is_text and character not in _INVISIBLE


def is_emoji(text: str) -> bool:
    """Whether the text is one Unicode emoji or symbol, which may be a flag or a joined sequence."""
    return _EMOJI.fullmatch(text) is not None
