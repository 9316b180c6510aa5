"""The house edge and the chart of a shoe that has lost cards."""

from dataclasses import replace

import pytest

from engine.odds import RANKS, UPCARDS, Impossible, chart, full_shoe, house_edge, remove
from engine.odds.advice import best_move
from engine.odds.openings import openings
from engine.rules import PRESETS, Rules
from engine.seat import Move
from tests.engine.odds.recursion import expectation
from tests.engine.odds.reference import exactly

VEGAS = PRESETS["vegas"]
pytestmark = pytest.mark.filterwarnings("error")


def all_but(kept, decks=1):
    shoe = full_shoe(decks)
    return [rank for rank in RANKS for _ in range(shoe[rank - 1] - kept.get(rank, 0))]


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize(
    "kept", [{1: 2, 5: 1, 6: 3, 10: 9}, {7: 4, 8: 4, 9: 4}, {1: 1, 10: 12}, {10: 16}]
)
def test_the_edge_of_a_shoe_that_lacks_whole_ranks_agrees_with_plain_recursion(kept, hole_card):
    rules, removed = Rules(max_hands=1, hole_card=hole_card), all_but(kept)
    shoe = remove(full_shoe(1), removed)
    assert -house_edge(rules, removed=removed) == exactly(expectation(rules, shoe))


def test_a_thin_shoe_allows_only_the_hands_that_it_covers():
    removed = all_but({6: 4, 8: 4, 10: 4})  # That leaves 96 points, which cover two hands.
    assert house_edge(Rules(), removed) == house_edge(Rules(max_hands=2), removed)
    assert house_edge(Rules(), removed) < house_edge(Rules(max_hands=1), removed)


@pytest.mark.parametrize("function", [house_edge, chart])
def test_a_shoe_that_cannot_deal_a_round_is_refused(function):
    for kept in ({}, {10: 5}):
        with pytest.raises(Impossible, match="too few cards"):
            function(Rules(), removed=all_but(kept))


def test_the_chart_follows_the_cards_that_are_gone():
    rich = chart(VEGAS, removed="23456" * 8)
    assert rich.pairs[UPCARDS.index(10)].cells[UPCARDS.index(6)].move is Move.SPLIT
    assert chart(VEGAS, removed=[]) is chart(VEGAS)


def test_a_hand_that_the_shoe_cannot_deal_still_has_its_cell():
    strategy, six = chart(Rules(), removed="AAAA 8888 6666"), UPCARDS.index(6)
    assert strategy.pairs[UPCARDS.index(8)].cells[six].move is Move.SPLIT
    assert strategy.soft[-1].cells[UPCARDS.index(10)].move is Move.STAND


@pytest.mark.parametrize(
    ("rules", "removed"),
    [(replace(VEGAS, decks=8, hole_card=False, late_surrender=False), ""), (VEGAS, "T" * 60)],
)
def test_a_split_is_estimated_only_where_that_changes_no_move(rules, removed):
    shoe, estimated = remove(full_shoe(rules.decks), removed), 0
    for exact, quick in zip(openings(rules, shoe), openings(rules, shoe, exact=False), strict=True):
        if exact != quick:
            estimated += 1
            rival = max(exact.values[Move.HIT], exact.values[Move.STAND])
            assert max(exact.values[Move.SPLIT], quick.values[Move.SPLIT]) < rival
            assert best_move(exact.values) is best_move(quick.values)
    assert estimated > 10
