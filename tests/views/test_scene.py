import pytest

from bot.pictures.scene import Standing
from bot.pictures.table import draw_table
from bot.pictures.themes import Theme
from bot.views.scene import alt_text, scene
from engine.cards import CARDS, Card
from engine.round import Round
from engine.rules import PRESETS, Rules
from engine.seat import Move
from engine.shoe import Shoe, Stack


def play(cards, moves="", bet=1000, seats=1, rules=PRESETS["vegas"]):
    stack = Stack(tuple(map(Card.parse, cards.split())))
    round = Round.deal(rules, Shoe.full(rules.decks), stack, [bet] * seats)
    for seat in range(seats):
        for move in moves.split():
            round = round.play(seat, Move(move))
    return round


def seat(round):
    return scene(round, ["Maya"] * len(round.seats)).seats[0]


@pytest.mark.parametrize("upcard", ["AD", "6D"])
def test_the_hole_card_changes_neither_picture_nor_alt_text(upcard):
    rounds = [play(f"9S {upcard} 7H {hole}") for hole in CARDS]
    assert len({scene(round, ["Maya"]) for round in rounds}) == 1
    assert len({draw_table(scene(round, ["Maya"]), Theme.CLASSIC) for round in rounds}) == 1
    assert len({alt_text(scene(round, ["Maya"])) for round in rounds}) == 1


@pytest.mark.parametrize(
    ("cards", "moves", "shown"),
    [
        ("AS 9D 6H 9C", "", ("soft 17", Standing.TO_MOVE, "To play", "100", "")),
        ("AS 9D KH 9C", "", ("21", Standing.NATURAL, "Blackjack", "100", "+150")),
        ("5S 9D 6H 9C TS", "double", ("21", Standing.WON, "Win", "200", "+200")),
        ("9S 9D 9H 9C", "stand", ("18", Standing.PUSHED, "Push", "100", "±0")),
        ("9S 9D 8H 9C", "stand", ("17", Standing.LOST, "Loss", "100", "−100")),
        ("9S 9D 8H 9C TS", "hit", ("27", Standing.LOST, "Bust", "100", "−100")),
        ("9S 9D 7H 9C", "surrender", ("16", Standing.LOST, "Surrendered", "100", "−50")),
        ("9S AD 7H 9C", "", ("16", Standing.TO_MOVE, "To decide", "100", "")),
    ],
)
def test_a_hand_shows_its_total_standing_and_money(cards, moves, shown):
    (hand,) = seat(play(cards, moves)).hands
    assert (hand.total, hand.standing, hand.status, hand.stake, hand.net) == shown


def test_a_free_hand_shows_no_money():
    (hand,) = seat(play("AS 9D KH 9C", bet=0)).hands
    assert (hand.stake, hand.net) == ("Free", "")


def test_a_split_hand_waits_for_its_second_card():
    split = seat(play("8S 9D 8H 9C 3S", "split"))
    assert [(len(hand.cards), hand.status) for hand in split.hands] == [
        (2, "To play"),
        (1, "Up next"),
    ]
    assert split.stake == "200"


@pytest.mark.parametrize(("hole", "net"), [("KC", "+100"), ("9C", "−50")])
def test_insurance_shows_its_stake_until_the_dealer_peeks(hole, net):
    one_insured = play(f"9S 9H AD 7S 7H {hole}", seats=2).play(0, Move.INSURE)
    assert seat(one_insured).insurance == "50"
    assert seat(one_insured.play(1, Move.DECLINE)).insurance == net


def test_the_felt_states_the_house_rules():
    rules = Rules().changed({"blackjack_pays": "6:5", "hit_soft_17": True})
    motto = scene(play("9S 9D 7H 9C", rules=rules), ["Maya"]).motto
    assert motto == "Blackjack pays 6:5 ◆ Dealer hits soft 17"


def test_alt_text_tells_the_state():
    assert alt_text(scene(play("AS TD 6H 9C"), ["Maya"])) == (
        "Dealer: 10♦, a face-down card, total 10 + ?. Maya: A♠, 6♥, total soft 17, To play, "
        "bet 100."
    )


def test_alt_text_of_seven_seats_with_four_hands_each_leaves_no_hand_out():
    cards = "8S " * 7 + "TD " + "8H " * 7 + "TC " + "8D 8C TS JS QS KS " * 7
    rules = PRESETS["vegas"].changed({"decks": 8})
    round = play(cards, "split " * 3 + "stand " * 4, bet=100_000, seats=7, rules=rules)
    text = alt_text(scene(round, ["W" * 32] * 7))
    assert len(text) <= 1024
    assert text.count("18, Loss") == 28
