"""The chart, against well-known basic strategy."""

from dataclasses import replace

import pytest

from engine.moves import house_moves
from engine.odds import UPCARDS, Cell, chart, house_edge
from engine.rules import PRESETS, DoubleOn
from engine.seat import Move

VEGAS = PRESETS["vegas"]
MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}


def cells(text):
    return tuple(Cell(*(MOVES[letter] for letter in code.upper())) for code in text.split())


def by_hand(rows):
    return {row.hand: row.cells for row in rows}


@pytest.mark.parametrize(
    ("part", "hand", "expected"),
    [
        ("hard", 9, "H Dh Dh Dh Dh H H H H H"),
        ("hard", 11, "Dh Dh Dh Dh Dh Dh Dh Dh Dh H"),
        ("hard", 12, "H H S S S H H H H H"),
        ("hard", 15, "S S S S S H H H Rh H"),
        ("hard", 16, "S S S S S H H Rh Rh Rh"),
        ("soft", 13, "H H H Dh Dh H H H H H"),
        ("soft", 18, "S Ds Ds Ds Ds S S H H H"),
        ("pairs", 4, "H H H P P H H H H H"),
        ("pairs", 9, "P P P P P S P P S S"),
        ("pairs", 1, "P P P P P P P P P P"),
    ],
)
def test_six_decks_give_the_familiar_chart(part, hand, expected):
    assert by_hand(getattr(chart(VEGAS), part))[hand] == cells(expected)


def test_hitting_soft_17_changes_the_play_against_an_ace():
    strategy, ace = chart(replace(VEGAS, hit_soft_17=True)), UPCARDS.index(1)
    hard, pairs = by_hand(strategy.hard), by_hand(strategy.pairs)
    assert (hard[11][ace], hard[17][ace], pairs[8][ace]) == cells("Dh Rs Rp")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_chart_covers_every_hand_with_moves_that_the_house_has(preset):
    rules = PRESETS[preset]
    strategy = chart(rules)
    assert list(by_hand(strategy.hard)) == list(range(4, 21))
    assert list(by_hand(strategy.soft)) == list(range(12, 21))
    assert tuple(by_hand(strategy.pairs)) == (UPCARDS if rules.max_hands > 1 else ())
    rows = (*strategy.hard, *strategy.soft, *strategy.pairs)
    assert {cell.move for row in rows for cell in row.cells} <= set(house_moves(rules))


def test_a_house_that_doubles_on_10_and_11_only_shows_no_other_double():
    strategy = chart(replace(VEGAS, double_on=DoubleOn.TEN_TO_ELEVEN))
    rows = (*strategy.hard, *strategy.soft)
    assert [r.hand for r in rows if any(c.move is Move.DOUBLE for c in r.cells)] == [10, 11]


def test_penetration_and_insurance_change_nothing_off_a_full_shoe():
    plain = replace(VEGAS, penetration=0.0, insurance=False)
    assert chart(plain) is chart(VEGAS)
    assert house_edge(plain) == house_edge(VEGAS)


def test_a_cell_is_abbreviated_as_charts_do():
    assert [cell.code for cell in cells("H Ds Rp")] == ["H", "Ds", "Rp"]


def test_without_a_hole_card_only_aces_against_a_ten_stake_more_against_a_possible_natural():
    strategy = chart(PRESETS["european"])
    hard, pairs = by_hand(strategy.hard), by_hand(strategy.pairs)
    assert (*hard[11][-2:], *pairs[8][-2:], *pairs[1][-2:]) == cells("H H H H P H")
