import csv
from decimal import Decimal
from pathlib import Path

import pytest

from engine.cards import Card
from engine.payout import settle
from engine.round import Round
from engine.rules import PRESETS
from engine.seat import Move
from engine.shoe import Shoe, Stack

ROWS = list(
    csv.DictReader((Path(__file__).parents[1] / "data/rounds.csv").read_text().splitlines())
)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["case"])
def test_a_round_pays_its_net(row):
    rules = PRESETS[row["rules"]]
    stack = Stack(tuple(map(Card.parse, row["cards"].split())))
    round = Round.deal(rules, Shoe.full(rules.decks), stack, [int(row["bet"]) * 10])
    for word in row["moves"].split():
        round = round.play(0, Move({"yes": "insure", "no": "decline"}.get(word, word)))
    assert settle(round)[0].net == Decimal(row["net"]) * 10
