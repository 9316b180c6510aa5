"""The committed draw: cards that the host cannot steer and anyone can recompute.

docs/fairness.md specifies these bytes.
"""

import hashlib
import hmac
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from engine.cards import Card
from engine.shoe import Shoe

SECRET_BYTES = 32
CODE_BYTES = 8
_SPAN = 2**64


def _fields(*fields: bytes) -> bytes:
    return b"".join(len(each).to_bytes(4, "big") + each for each in fields)


def _hash(*fields: bytes) -> bytes:
    return hashlib.sha256(_fields(*fields)).digest()


def commit(secret: bytes, shoe: Shoe) -> bytes:
    return _hash(b"blackjack/1/commitment", secret, shoe.counts)


def round_code(commitment: bytes) -> str:
    """A round goes by the start of its commitment."""
    return commitment[:CODE_BYTES].hex()


def find_commitment(text: str) -> bytes | None:
    """A round's code or more of its commitment, even with a table's footer pasted around it."""
    found = re.search(f"(?:[0-9a-f]{{2}}){{{CODE_BYTES},32}}", text.lower())
    return bytes.fromhex(found[0]) if found else None


def tidy_seed(typed: str) -> str:
    """Spaces as Discord shows them, so that a seed can be typed again to check it."""
    return " ".join(typed.split())


@dataclass(frozen=True, slots=True)
class Seed:
    """What one seat adds to the draw."""

    bet_id: int
    own: bytes = b""
    """The player's own seed, hashed so that a record does not give the text away."""

    @classmethod
    def of(cls, bet_id: int, text: str | None) -> "Seed":
        if not text:
            return cls(bet_id)
        return cls(bet_id, _hash(b"blackjack/1/own-seed", str(bet_id).encode(), text.encode()))

    @property
    def digest(self) -> bytes:
        return _hash(b"blackjack/1/seed", str(self.bet_id).encode(), self.own)


@dataclass(frozen=True)
class FairDeal:
    secret: bytes = field(repr=False)
    commitment: bytes
    seeds: tuple[Seed, ...]

    @property
    def code(self) -> str:
        return round_code(self.commitment)

    @cached_property
    def _prefix(self) -> bytes:
        seeds = _fields(*(seed.digest for seed in self.seeds))
        return _fields(b"blackjack/1/draw", self.commitment, seeds)

    def draw(self, shoe: Shoe, number: int) -> Card:
        size = len(shoe)
        values = (self._value(self._prefix + _fields(b"%d" % number, b"%d" % n)) for n in count())
        # Values in the last, incomplete run of `size` would favour the first cards.
        return shoe[next(value for value in values if value < _SPAN - _SPAN % size) % size]

    def _value(self, message: bytes) -> int:
        return int.from_bytes(hmac.digest(self.secret, message, "sha256")[:8], "big")
