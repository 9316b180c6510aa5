import csv
from decimal import Decimal

import pytest

from engine.payout import Verdict, settle
from engine.round import Round
from engine.rules import PRESETS
from engine.seat import Move
from engine.shoe import Shoe, Stack
from tests.engine.games import DATA, cards, stacked

ROWS = list(csv.DictReader((DATA / "rounds.csv").read_text().splitlines()))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["case"])
def test_a_round_pays_its_net(row):
    rules = PRESETS[row["rules"]]
    stack = Stack(cards(row["cards"]))
    round = Round.deal(rules, Shoe.full(rules.decks), stack, [int(row["bet"]) * 10])
    for word in row["moves"].split():
        round = round.play(0, Move({"yes": "insure", "no": "decline"}.get(word, word)))
    (result,) = settle(round)
    assert result.net == Decimal(row["net"]) * 10
    assert result.verdict is Verdict.of(result.net)


@pytest.mark.parametrize(
    ("dealt", "verdict"),
    [("TS 9D", Verdict.WON), ("TS 8D", Verdict.EVEN), ("9H 8D", Verdict.LOST)],
)
def test_a_free_split_goes_by_its_hands(dealt, verdict):
    shoe, stack = Shoe.full(6), Stack(cards(f"9S TH 9D 8C {dealt}"))
    round = Round.deal(PRESETS["vegas"], shoe, stack, [0])
    for move in (Move.SPLIT, Move.STAND, Move.STAND):
        round = round.play(0, move)
    assert settle(round)[0].verdict is verdict


def test_each_seat_settles_by_itself_against_one_dealer():
    round = stacked("AS TS 9S 8S 7S 6S TH KH QH TD JD TC JH 9H KC", "vegas", seats=6)
    for seat, move in [(4, "hit"), (1, "stand"), (5, "surrender"), (3, "stand"), (2, "stand")]:
        round = round.play(seat, Move(move))
    assert [(each.hands[0].outcome, each.net) for each in settle(round)] == [
        ("natural", 1500),
        ("win", 1000),
        ("push", 0),
        ("loss", -1000),
        ("bust", -1000),
        ("surrender", -500),
    ]


def test_six_to_five_is_exact_on_one_chip():
    rules = PRESETS["standard"].changed({"blackjack_pays": "6:5"})
    round = Round.deal(rules, Shoe.full(1), Stack(cards("AS 9H KD 7C")), [10])
    assert settle(round)[0].net == 12


def test_without_naturals_ace_and_king_win_even_money():
    assert settle(stacked("AS 9H KD 8C", "simple"))[0].net == 1000


def test_a_running_round_cannot_be_settled():
    with pytest.raises(ValueError, match="still running"):
        settle(stacked("TS 9H 8D 7C"))
