"""The strategy chart: the best first move for each total and pair, off any shoe."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.hand import BLACKJACK, Total
from engine.odds.advice import advise_hand, best_move
from engine.odds.counts import ACE, RANKS, AnyCard, Counts, full_shoe, remove
from engine.odds.openings import Opening, as_dealt, openings
from engine.rules import Rules
from engine.seat import Move

UPCARDS = (*RANKS[1:], ACE)
"""The chart's columns: 2 to 10, then the ace."""

_FIRST_MOVE_ONLY = (Move.DOUBLE, Move.SURRENDER)
_LETTERS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
}


@dataclass(frozen=True, slots=True)
class Cell:
    move: Move
    fallback: Move | None = None
    """For a double or a surrender: the move to make where that one is not possible."""

    @property
    def code(self) -> str:
        """The usual chart abbreviation, such as `H`, or `Ds` for "double, or else stand"."""
        return _LETTERS[self.move] + (_LETTERS[self.fallback].lower() if self.fallback else "")


@dataclass(frozen=True, slots=True)
class Row:
    hand: int
    """The hand's total, or the rank if this is a row for a pair."""
    cells: tuple[Cell, ...]
    """One cell for each upcard, in the order of `UPCARDS`."""


@dataclass(frozen=True, slots=True)
class Chart:
    hard: tuple[Row, ...]
    """The rows for hard totals from 4 to 20."""
    soft: tuple[Row, ...]
    """The rows for soft totals from 12 to 20."""
    pairs: tuple[Row, ...]
    """The rows for pairs of 2 to 10, then aces. There are none if the rules have no splits."""


def chart(rules: Rules, removed: Iterable[AnyCard] = ()) -> Chart:
    """The chart for the shoe without the cards in `removed`. It may raise `Impossible`."""
    return _chart(as_dealt(rules), remove(full_shoe(rules.decks), removed))


@lru_cache(maxsize=64)
def _chart(rules: Rules, shoe: Counts) -> Chart:
    totals: dict[tuple[Total, int], list[Opening]] = defaultdict(list)
    pairs: dict[tuple[int, int], Opening] = {}
    for dealt in openings(rules, shoe, exact=False):
        each = dealt if dealt.chance else _value_undealable(dealt, rules, shoe)
        total = Total.of_ranks(each.player)
        totals[total, each.upcard].append(each)
        if Move.SPLIT in each.values:
            pairs[each.player[0], each.upcard] = each

    def total_row(total: Total) -> Row:
        return Row(total.score, tuple(_cell(_average(totals[total, up])) for up in UPCARDS))

    def pair_row(rank: int) -> Row:
        return Row(rank, tuple(_cell(pairs[rank, up].values) for up in UPCARDS))

    return Chart(
        hard=tuple(total_row(Total(score, is_soft=False)) for score in range(4, BLACKJACK)),
        soft=tuple(total_row(Total(score, is_soft=True)) for score in range(12, BLACKJACK)),
        pairs=tuple(map(pair_row, UPCARDS)) if pairs else (),
    )


def _value_undealable(opening: Opening, rules: Rules, shoe: Counts) -> Opening:
    """Value a hand that the shoe cannot deal, as if its missing cards were among those removed."""
    cards = (*opening.player, opening.upcard)
    unseen = tuple(max(n - cards.count(rank), 0) for rank, n in zip(RANKS, shoe, strict=True))
    values = advise_hand(opening.player, opening.upcard, unseen, rules).values
    return replace(opening, values={move: values[move] for move in opening.values})


def _average(hands: list[Opening]) -> dict[Move, float]:
    """Average each move's value over the hands that make one total, weighted by their chances.

    A pair that can be split has its own row, so it is left out unless no other hand has the total.
    """
    hands = [each for each in hands if Move.SPLIT not in each.values] or hands
    weights = [each.chance * each.passes_peek for each in hands]
    if not any(weights):
        weights = [1.0] * len(hands)
    return {
        move: sum(w * each.values[move] for w, each in zip(weights, hands, strict=True))
        / sum(weights)
        for move in hands[0].values
        if move is not Move.SPLIT
    }


def _cell(values: dict[Move, float]) -> Cell:
    move = best_move(values)
    if move not in _FIRST_MOVE_ONLY:
        return Cell(move)
    return Cell(move, best_move({m: v for m, v in values.items() if m not in _FIRST_MOVE_ONLY}))
