"""Every row of tests/data/reference, which another program computed."""

from engine.odds import advise_hand, dealer_chances, full_shoe, house_edge, remove
from engine.rules import CHOICES, PRESETS, Rules
from engine.seat import Move
from tests.engine.odds.reference import each_row, exactly


def ranks(text):
    return ["A23456789T".index(card) + 1 for card in text]


def rules_of(row):
    return Rules.from_json({name: row[name] for name in row if name in CHOICES})


def values_of(row, player):
    rules, (upcard,) = rules_of(row), ranks(row["upcard"])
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
