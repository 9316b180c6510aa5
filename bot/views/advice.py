"""The value of moves, in chips and in words. Hints, reviews and drills share these."""

from decimal import Decimal

from bot.views.words import _, cards, move_name, number, percent, total
from engine.cards import Card
from engine.chips import CHIP
from engine.odds import Advice
from engine.seat import Hand, Move

EXAMPLE_BET = 100 * CHIP
"""Stands in where no chips are at stake."""


def worth(value: float, bet: int) -> str:
    """The size of a value in chips, to a thousandth of the bet or finer."""
    bet = bet or EXAMPLE_BET
    decimals = 1 if bet >= 100 * CHIP else 2 if bet >= 10 * CHIP else 3
    amount = round(Decimal(abs(value)) * bet / CHIP, decimals)
    return number(amount) if amount or not value else "<" + number(Decimal(10) ** -decimals)


def matchup(hand: Hand, upcard: Card) -> str:
    line = _("{cards} · **{total}** against {upcard}")
    return line.format(cards=cards(hand.cards), total=total(hand.total), upcard=cards([upcard]))


def value_lines(advice: Advice, bet: int) -> list[str]:
    """What each legal move makes on average, best first."""
    lines = []
    for move in ranked(advice):
        value = advice.values[move]
        line = _("**{move}** wins {chips}") if value > 0 else _("**{move}** loses {chips}")
        line = line if value else _("**{move}** breaks even")
        mark = "▫️" if advice.cost(move) else "⭐"
        lines.append(f"{mark} " + line.format(move=move_name(move), chips=worth(value, bet)))
    return lines


def ranked(advice: Advice) -> list[Move]:
    return sorted(advice.values, key=lambda move: (move is not advice.best, advice.cost(move)))


def bust_line(advice: Advice) -> str:
    if advice.bust is None:
        return ""
    if not advice.bust:
        return _("One more card can't take you over 21.")
    # Rounding must not make a risk look like none, or like a certainty.
    chance = advice.bust if advice.bust == 1 else min(max(advice.bust, 0.01), 0.99)
    return _("One more card takes you over 21 **{chance}** of the time.").format(
        chance=percent(chance)
    )
