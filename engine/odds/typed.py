"""Cards as people type them: `T6`, `10 6`, `K,6`, `a5` or `KS 6H`."""

import re
import unicodedata
from typing import NamedTuple

from engine.cards import Card, Rank, Suit

_WORDS = {rank.name: rank.value for rank in Rank} | {"10": "T"}
_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\N{VARIATION SELECTOR-16}")
_CARD = re.compile(rf"({'|'.join(_WORDS)}|[{''.join(Rank)}])([{''.join(Suit)}]?)")


class TypedCard(NamedTuple):
    rank: Rank
    suit: str
    """The suit is empty if none was typed."""

    @property
    def points(self) -> int:
        return Card(self.rank, Suit.SPADES).points


def read_cards(text: str) -> list[TypedCard]:
    """Read any number of cards, or raise a `ValueError` that quotes what is not one."""
    cards = []
    text = unicodedata.normalize("NFKC", text).upper().translate(_SUITS)
    for word in re.findall(r"[^\s,;+/-]+", text):
        if rest := _CARD.sub("", word):
            where = "" if rest == word else f" in {word[:20]!r}"
            raise ValueError(f"{rest[:20]!r}{where} is not a card; write A, 2 to 10, T, J, Q or K")
        found = _CARD.findall(word)
        cards += [TypedCard(Rank(_WORDS.get(rank, rank)), suit) for rank, suit in found]
    return cards
