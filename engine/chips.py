"""Money, and reading it as people type it.

An amount is an integer count of tenths of a chip, so that 3:2, 6:5 and half stakes are exact.
"""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from engine.refusals import Refusal

CHIP = 10
MOST_CHIPS = 1_000_000_000 * CHIP
"""The largest amount that anyone can set."""


class Flaw(Enum):
    UNREADABLE = auto()
    NOT_POSITIVE = auto()
    NOT_WHOLE = auto()
    AMBIGUOUS = auto()
    TOO_LOW = auto()
    TOO_HIGH = auto()
    UNAFFORDABLE = auto()


@dataclass(frozen=True, slots=True)
class BetRange:
    low: int = 10 * CHIP
    high: int = 10_000 * CHIP


@dataclass
class BadAmount(Refusal):
    flaw: Flaw


@dataclass
class BadBet(Refusal):
    flaw: Flaw
    allowed: BetRange
    balance: int


_LONGEST = 40
_NUMBER = re.compile(
    r"(?P<sign>[-+−]?)[$€£]?(?P<digits>[0-9.,]+)(?P<unit>[kmb%]?|e[1-9]?[0-9])"
    r"(?:[$€£]|chips?|coins?|credits?)?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:(,)[0-9]{3}(?:,[0-9]{3})*|(\.)[0-9]{3}(?:\.[0-9]{3})*)")
_SCALE = {"": 1, "k": 1_000, "m": 1_000_000, "b": 1_000_000_000}
_SCALE |= {f"e{power}": 10**power for power in range(100)}
_SHARES = {"all": "100%", "allin": "100%", "all-in": "100%", "half": "50%"}


def format_chips(amount: int, signed: bool = False) -> str:
    """An amount in plain ASCII, the same in every language: `1500`, `-7.5`, `+150`."""
    whole, tenths = divmod(abs(amount), CHIP)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{whole}.{tenths}" if tenths else f"{sign}{whole}"


def parse_bet(text: str, balance: int, allowed: BetRange) -> int:
    """The amount that `text` bets, or `BadBet`. Zero is a free hand."""
    word = _tidy(text)
    if word == "free":
        return 0
    most = min(allowed.high, balance - balance % CHIP)
    try:
        if word in ("min", "max"):
            amount = allowed.low if word == "min" else max(most, allowed.low)
        else:
            amount = _amount(word, balance)
    except BadAmount as bad:
        raise BadBet(bad.flaw, allowed, balance) from None
    if _SHARES.get(word, word).endswith("%"):
        amount = min(amount, allowed.high)
    return check_bet(amount, balance, allowed)


def check_bet(amount: int, balance: int, allowed: BetRange) -> int:
    if amount > allowed.high:
        raise BadBet(Flaw.TOO_HIGH, allowed, balance)
    if max(amount, allowed.low) > balance:
        raise BadBet(Flaw.UNAFFORDABLE, allowed, balance)
    if amount < allowed.low:
        raise BadBet(Flaw.TOO_LOW, allowed, balance)
    return amount


def parse_amount(text: str, balance: int | None = None) -> int:
    """Whole chips, or `BadAmount`. With a `balance`, also a share of it, rounded down."""
    if amount := _amount(_tidy(text), balance):
        return amount
    raise BadAmount(Flaw.NOT_POSITIVE)


def _amount(word: str, balance: int | None) -> int:
    """As `parse_amount`, but a small share may round down to nothing."""
    match = _NUMBER.fullmatch(_SHARES.get(word, word)) if len(word) <= _LONGEST else None
    if match is None or not (readings := _readings(match["digits"])):
        raise BadAmount(Flaw.UNREADABLE)
    if match["sign"] in ("-", "−") or not any(readings):
        raise BadAmount(Flaw.NOT_POSITIVE)
    if match["unit"] == "%":
        if balance is None or max(readings) > 100:
            raise BadAmount(Flaw.UNREADABLE)
        return balance * max(readings) // (100 * CHIP) * CHIP
    whole = {chips for each in readings if (chips := each * _SCALE[match["unit"]]).denominator == 1}
    if len(whole) > 1 and not match["unit"]:
        return int(max(whole)) * CHIP  # Nobody writes one chip as 1.000.
    if len(whole) != 1:
        raise BadAmount(Flaw.AMBIGUOUS if whole else Flaw.NOT_WHOLE)
    return int(whole.pop()) * CHIP


def _tidy(text: str) -> str:
    """Lower case and plain digits, without the spaces or apostrophes that group thousands."""
    plain = "".join(map(_plain, " ".join(text.split()))).lower()
    plain = re.sub(r"(?<=[0-9])[\s'’_](?=[0-9]{3}(?![0-9]))", "", plain)
    return re.sub(r"(?<![0-9\s])\s+|\s+(?![0-9\s])", "", plain)


def _plain(character: str) -> str:
    """A digit of any script, or a full-width sign, in ASCII. The ² of 10² is not a digit."""
    if character.isnumeric():
        return str(int(character)) if character.isdecimal() else character
    return unicodedata.normalize("NFKC", character)


def _readings(digits: str) -> set[Fraction]:
    """Each number that `digits` can mean, as commas and points group or start decimals."""
    splits = [(digits, "", "0")]
    if last := re.fullmatch(r"(.*)([.,])([0-9]+)", digits):
        splits.append((last[1] or "0", last[2], last[3]))
    return {
        Fraction(f"{re.sub('[.,]', '', whole)}.{decimals}")
        for whole, mark, decimals in splits
        if whole.isdigit() or (_GROUPED.fullmatch(whole) and not (mark and mark in whole))
    }
