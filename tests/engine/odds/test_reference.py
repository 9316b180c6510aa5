"""Every row of tests/data/reference, which another program computed."""

from dataclasses import replace

import pytest

from engine.odds import advise_hand, dealer_chances, full_shoe, house_edge, remove
from engine.rules import CHOICES, PRESETS, Rules
from engine.seat import Move
from tests.engine.odds.reference import each_row, exactly

pytestmark = pytest.mark.slow


def ranks(text):
    return ["A23456789T".index(card) + 1 for card in text]


def rules_of(row):
    return Rules.from_json({name: row[name] for name in row if name in CHOICES})


def values_of(row, player, **changes):
    rules, (upcard,) = replace(rules_of(row), **changes), ranks(row["upcard"])
    unseen = remove(full_shoe(rules.decks), ranks(player + row["upcard"] + row["removed"]))
    return advise_hand(ranks(player), upcard, unseen, rules).values


@each_row("dealer")
def test_the_dealer_ends_as_in_the_reference(row):
    rules, (upcard,) = rules_of(row), ranks(row["upcard"])
    chances = dealer_chances(upcard, remove(full_shoe(rules.decks), [upcard]), rules.hit_soft_17)
    assert chances.totals == {total: exactly(row[f"p{total}"]) for total in range(17, 22)}
    assert (chances.natural, chances.bust) == (exactly(row["blackjack"]), exactly(row["bust"]))


@each_row("action_ev")
def test_standing_hitting_and_doubling_are_worth_what_the_reference_says(row):
    player = ranks(row["player"])
    on_21 = sum(player) == 21 or (sum(player) == 11 and 1 in player)
    moves = [Move.STAND] if on_21 else [Move.STAND, Move.HIT, Move.DOUBLE]
    values = values_of(row, row["player"])
    values.pop(Move.SPLIT, None)
    assert values == {move: exactly(row[move]) for move in moves if row[move]}


@each_row("split_ev")
def test_splitting_is_worth_what_the_reference_says(row):
    assert values_of(row, 2 * row["pair"])[Move.SPLIT] == exactly(row["split"])


@each_row("house_edge")
def test_the_house_edge_is_that_of_the_reference(row):
    assert -house_edge(rules_of(row)) == exactly(row["ev"])


def test_the_simple_game_has_its_known_edge():
    assert house_edge(PRESETS["simple"]) == exactly(0.042462275752)


@each_row("worn_edge")
def test_the_edge_of_a_worn_shoe_is_that_of_the_reference(row):
    rules = PRESETS["vegas"].changed({name: row[name] for name in ("decks", "hit_soft_17")})
    assert -house_edge(rules, removed=row["removed"]) == exactly(row["ev"])


@each_row("action_ev")
def test_without_a_hole_card_a_natural_takes_all_that_is_staked(row):
    rules, (upcard,) = rules_of(row), ranks(row["upcard"])
    unseen = remove(full_shoe(rules.decks), row["player"] + row["upcard"] + row["removed"])
    natural = {1: unseen[-1], 10: unseen[0]}.get(upcard, 0) / sum(unseen)
    values = values_of(row, row["player"], hole_card=False)
    values.pop(Move.SPLIT, None)
    stakes = {Move.STAND: 1, Move.HIT: 1, Move.DOUBLE: 2}
    assert values == {
        move: exactly((1 - natural) * float(row[move]) - stakes[move] * natural)
        for move in values_of(row, row["player"]).keys() - {Move.SPLIT}
    }


@pytest.mark.parametrize(
    ("changes", "percent"),
    [
        ({}, 0.553),
        ({"hit_split_aces": True}, 0.373),
        ({"hole_card": False, "late_surrender": False}, 0.756),
    ],
)
def test_the_house_edge_is_close_to_what_hoppe_publishes(changes, percent):
    rules = replace(PRESETS["vegas"], decks=8, hit_soft_17=True, **changes)
    assert 100 * house_edge(rules) == pytest.approx(percent, abs=0.005)


def test_the_hole_card_changes_nothing_in_a_game_without_naturals():
    assert house_edge(replace(PRESETS["simple"], hole_card=False)) == house_edge(PRESETS["simple"])
