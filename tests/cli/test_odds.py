"""`blackjack odds`, `edge` and `strategy`."""

import json
import shlex

import pytest

from bot.cli.main import main
from engine.rules import CHOICES
from tests.engine.odds.reference import each_row, exactly

pytestmark = pytest.mark.slow


@pytest.fixture
def blackjack(capsys):
    def run(command):
        assert main(shlex.split(command)) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in command else out

    return run


def settings(row):
    return " ".join(f"--set {name}={row[name]}" for name in row if name in CHOICES)


def odds_of(row, player):
    cards = f"--player {player} --upcard {row['upcard']} --removed '{row['removed']}'"
    return f"odds {cards} {settings(row)} --json"


@each_row("action_ev", every=12)
def test_odds_prints_the_reference_values(blackjack, row):
    values = blackjack(odds_of(row, row["player"]))
    values.pop("split", None)
    assert "stand" in values
    assert values == {move: exactly(row[move]) for move in values}


@each_row("split_ev", every=8)
def test_odds_prints_the_reference_split(blackjack, row):
    assert blackjack(odds_of(row, 2 * row["pair"]))["split"] == exactly(row["split"])


@each_row("house_edge")
def test_edge_prints_the_reference_expectation(blackjack, row):
    assert blackjack(f"edge {settings(row)} --json") == {"ev": exactly(row["ev"])}


@pytest.mark.parametrize(
    "typed", ["10 6", "'10 6'", "K,6", "q6", "106", "6j", "'10s, 6h'", "'K♠️ 6♦'", "king six", "T-6"]
)
def test_cards_are_read_as_people_type_them(blackjack, typed):
    expected = blackjack("odds --player T6 --upcard T --json")
    assert blackjack(f"odds --player {typed} --upcard 10 --json") == expected


@pytest.mark.parametrize(
    ("arguments", "moves"),
    [
        ("--player 88 --rules vegas", "hit stand double split surrender"),
        ("--player KQ", "hit stand double split"),
        ("--player 88 --rules simple", "hit stand"),
        ("--player 253 --rules vegas", "hit stand"),
        ("--player a9 --set double_on=10-11", "hit stand"),
        ("--player 777", "stand"),
    ],
)
def test_only_legal_moves_are_valued(blackjack, arguments, moves):
    assert list(blackjack(f"odds {arguments} --upcard 9 --json")) == moves.split()


def test_a_natural_is_worth_its_payout(blackjack):
    assert blackjack("odds --player AK --upcard A --json") == {"stand": 1.5}
    assert blackjack("odds --player AK --upcard A --rules simple --json")["stand"] < 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--player 55 --upcard 5 --removed 55", "the card 5 is used 5 times, but the shoe holds 4"),
        ("--player AAAAA --upcard 5", "the card A is used 5 times"),
        ("--player KK --upcard K --removed KK", "the card K is used 5 times"),
        (f"--player T6 --upcard T --removed {'T' * 15}", "10 (T, J, Q or K) is used 17 times"),
        ("--player AS AS --upcard 5", "the card AS is used 2 times, but the shoe holds 1"),
        ("--player TX --upcard 5", "'X' in 'TX' is not a card"),
        ("--player 16 --upcard 5", "'1' in '16' is not a card"),
        ("--player T6 --upcard 55", "--upcard takes one card, not '55'"),
        ("--player T6 --upcard ''", "--upcard takes one card"),
        ("--player 7 --upcard 5", "at least two cards, not 7"),
        ("--player TT5 --upcard 5", "10 10 5 is bust at 25"),
        (f"--player T6 --upcard 2 --removed {'T' * 15} 444555666 777788889999", "too few cards"),
        (
            f"--player 22 --upcard A --removed AAA22 {'3456789' * 4}",
            "the hole card can only be 10",
        ),
    ],
)
def test_an_impossible_question_is_a_usage_error_that_says_why(capsys, arguments, cause):
    with pytest.raises(SystemExit) as stopped:
        main(["odds", *shlex.split(arguments)])
    assert stopped.value.code == 2
    assert cause in capsys.readouterr().err


def test_plain_odds_name_the_best_move_and_list_it_first(blackjack):
    lines = blackjack("odds --player K6 --upcard T --rules vegas").splitlines()
    assert lines[:2] == [
        "You hold K 6 (16). The dealer shows 10, and has no blackjack.",
        "Best move: surrender",
    ]
    assert lines[4].split() == ["surrender", "loses", "50.00"]
    assert lines[-1] == "One more card busts you 61.1% of the time."


def test_the_plain_edge_says_who_is_ahead(blackjack):
    assert "House edge: 4.246%\n" in blackjack("edge --rules simple")
    assert "you lose 42.46 chips" in blackjack("edge --rules simple")
    assert "favour the player" in blackjack("edge --set double_after_split=yes")


def test_the_chart_explains_each_code_that_it_uses(blackjack):
    lines = [line.split() for line in blackjack("strategy --rules vegas").splitlines()]
    assert ["18", "S", "Ds", "Ds", "Ds", "Ds", "S", "S", "H", "H", "H"] in lines
    assert [line[0] for line in lines[-6:]] == ["H", "S", "Dh", "Ds", "P", "Rh"]
    assert "Pairs" not in blackjack("strategy --rules simple")


def test_the_chart_as_json_gives_the_fallback_second(blackjack):
    chart = blackjack("strategy --rules vegas --json")
    assert chart["hard"]["16"]["10"] == ["surrender", "hit"]
    assert chart["pairs"]["A,A"]["A"] == ["split"]


@each_row("worn_edge", every=3)
def test_edge_takes_a_worn_shoe(blackjack, row):
    command = f"edge --rules vegas {settings(row)} --removed {row['removed']}"
    assert blackjack(f"{command} --json") == {"ev": exactly(row["ev"])}
    assert "off this shoe" in blackjack(command)


def test_the_chart_takes_a_worn_shoe(blackjack):
    assert blackjack("strategy --json")["hard"]["16"]["10"] == ["hit"]
    assert blackjack("strategy --removed 5 5 --json")["hard"]["16"]["10"] == ["stand"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("edge --removed 5X", "--removed: 'X' in '5X' is not a card"),
        ("edge --removed KKKKK", "the card K is used 5 times"),
        ("strategy --removed 55555", "the card 5 is used 5 times"),
        (f"strategy --removed {'TTTT6789' * 4} 55", "too few cards"),
        ("strategy --indices --removed 5", "takes no --removed"),
    ],
)
def test_an_impossible_shoe_is_a_usage_error_that_says_why(capsys, command, cause):
    with pytest.raises(SystemExit) as stopped:
        main(command.split())
    assert stopped.value.code == 2
    assert cause in capsys.readouterr().err


def test_without_a_hole_card_the_dealer_is_not_said_to_have_peeked(blackjack):
    assert "may yet draw a blackjack" in blackjack("odds --player K6 --upcard T --rules european")


def test_strategy_lists_the_indices(blackjack):
    lines = [line.split() for line in blackjack("strategy --rules vegas --indices").splitlines()]
    assert lines[0] == ["Rules:", "vegas"]
    assert ["12", "3", "+2", "stand", "hit"] in lines
    assert ["16", "(three", "cards)", "10", "0", "stand", "hit"] in lines
    first = blackjack("strategy --rules vegas --indices --json")[0]
    assert first == {"hand": [], "upcard": 1, "below": "decline", "above": "insure", "count": 3}
