import csv
import io
import re
from random import Random

import pytest

from bot.cli.main import main
from tests.engine.games import DATA

ROWS = list(csv.DictReader((DATA / "rounds.csv").read_text().splitlines()))
HIT_OR_STAND = 'Would you like to "hit" or "stand"?'


@pytest.fixture
def play(monkeypatch, capsys):
    """Run the game with seeded secrets and piped answers, and give back its lines."""
    monkeypatch.setattr("secrets.token_bytes", Random(1).randbytes)

    def play(answers, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
        assert main(["play", *arguments]) == 0
        return capsys.readouterr().out.splitlines()

    return play


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["case"])
def test_a_round_asks_once_for_each_move_and_ends_with_its_net(row, play):
    moves = row["moves"].split()
    lines = play(moves, "--rules", row["rules"], "--bet", row["bet"], "--cards", row["cards"])
    assert lines[-1] == f"Net: {row['net']}"
    assert [line.split("? ")[1] for line in lines if line.startswith("Would you")] == moves


def test_a_bust_reads_as_promised(play):
    assert play(["hit"], "--name", "Ann", "--cards", "4S TH TD 9C KD") == [
        "Welcome to blackjack, Ann!",
        "The dealer: ? + 10",
        "You: 4 + 10 = 14",
        f"{HIT_OR_STAND} hit",
        "The dealer: ? + 10",
        "You: 14 + 10 = 24 BUSTED!",
        "You busted. Dealer wins.",
    ]


def test_an_ace_is_soft_until_it_would_bust(play):
    lines = play(["hit"], "--cards", "AS TH 5D 8C 6H")
    assert [line for line in lines if line.startswith("You:")] == [
        "You: A + 5 = soft 16",
        "You: 16 + 6 = 12",
    ]


def test_after_a_stand_the_dealer_shows_the_hole_card_and_each_draw(play):
    assert play(["stand"], "--cards", "TS 2H 9D 3C AS 8D KH")[4:] == [
        "The dealer: 3 + 2 = 5",
        "The dealer: 5 + A = soft 16",
        "The dealer: 16 + 8 = 14",
        "The dealer: 14 + 10 = 24 BUSTED!",
        "Dealer busted. You win!",
    ]


def test_split_hands_come_in_turn_and_settle_one_by_one(play):
    answers = ["split", "hit", "double"]
    assert play(answers, "--rules", "vegas", "--cards", "8S 9H 8D TC 5S KD 3S 9S")[3:] == [
        'Would you like to "hit", "stand", "double", "split" or "surrender"? split',
        "The dealer: ? + 9",
        "You, hand 1: 8 + 5 = 13",
        'Would you like to "hit", "stand" or "double"? hit',
        "The dealer: ? + 9",
        "You, hand 1: 13 + 10 = 23 BUSTED!",
        "You, hand 2: 8 + 3 = 11",
        'Would you like to "hit", "stand" or "double"? double',
        "The dealer: ? + 9",
        "You, hand 2: 11 + 9 = 20",
        "The dealer: 10 + 9 = 19",
        "Hand 1: You busted. Dealer wins.",
        "Hand 2: 20 beats 19. You win!",
    ]


@pytest.mark.parametrize(
    ("cards", "answers", "ending"),
    [
        ("TS KH 8D 8C", ["s"], ["You both have 18. It's a push."]),
        ("TS KH 8D 9C", ["s"], ["19 beats 18. Dealer wins."]),
        ("AS 9H KD 7C", [], ["The dealer: 7 + 9 = 16", "Blackjack pays 3:2. You win!"]),
        ("TS KH 6D 9C", ["r"], ["You surrendered. Dealer wins half your bet."]),
        ("TS AH 9D KC", ["y"], ["Dealer has blackjack. Dealer wins.", "Your insurance pays 2:1."]),
        ("TS AH 9D 7C", ["y", "s"], ["The dealer: 7 + A = soft 18", "19 beats 18. You win!"]),
    ],
)
def test_the_ending_says_who_won(cards, answers, ending, play):
    assert play(answers, "--rules", "vegas", "--cards", cards)[-len(ending) :] == ending


def test_a_late_blackjack_is_said_to_take_the_double_too(play):
    said = play(["d"], "--rules", "european", "--cards", "6S KH 5D 9C AC")
    assert said[-1] == "Dealer has blackjack, which takes your double too. Dealer wins."


@pytest.mark.parametrize("answer", ["h", "HIT", " Hit ", '"hit"', "hit me!", "\ufeffhit\r"])
def test_a_hit_is_taken_however_it_is_typed(answer, play):
    assert play([answer], "--cards", "4S TH TD 9C KD")[-1] == "You busted. Dealer wins."


def test_other_input_asks_again(play):
    lines = play(["", "yes", "hti", "\x1b[2J", " stay "], "--cards", "TS TH TD 9C")
    assert sum(line.startswith(HIT_OR_STAND) for line in lines) == 5
    assert lines[-1] == "20 beats 19. You win!"
    assert all(line.isprintable() for line in lines)


@pytest.mark.parametrize(
    ("rules", "cards", "answers", "why"),
    [
        ("simple", "5S TH 6D 7C", ["double"], "These rules don't have that move"),
        ("standard", "5S TH 6D 7C", ["split"], "only two cards of equal value"),
        ("standard", "5S TH 6D 7C 2S", ["hit", "double"], "only on your first two cards"),
        ("vegas", "5S AH 6D 7C", ["hit"], "Insurance comes first"),
    ],
)
def test_a_move_that_is_not_allowed_says_why_and_asks_again(rules, cards, answers, why, play):
    *_, reason, question = play(answers, "--rules", rules, "--cards", cards)
    assert why in reason
    assert question.startswith("Would you like")


def test_a_hint_values_each_move_and_gives_the_hole_card_no_say(play):
    one, other = (
        play(["hint"], "--rules", "vegas", "--bet", "100", "--cards", f"TS TH 6D {hole}")
        for hole in ("2C", "KC")
    )
    assert one == other
    assert one[4:7] == [
        "The best move is to surrender.",
        "On average, in chips:",
        "  surrender   -50.00",
    ]
    assert [line.split()[0] for line in one[7:10]] == ["hit", "stand", "double"]
    assert one[10] == "A hit busts 61% of the time."  # 189 of the 309 unseen cards.
    assert one[11].startswith("Would you like to")


def test_a_hint_on_insurance_counts_the_tens(play):
    # 96 of the 309 unseen cards are tens: half a bet at 2:1 is worth 96/309 - 213/618.
    assert play(["?"], "--rules", "vegas", "--cards", "9S AH 9D KC")[4:8] == [
        "The best move is to decline insurance.",
        "On average, in bets:",
        "  decline     +0.000",
        "  insure      -0.034",
    ]


def test_it_asks_for_a_name_and_plays_until_the_player_stops(play):
    lines = play(["Ann", "stand", "maybe", "YES", "stand", "no"], "--bet", "1k")
    nets = [int(line.removeprefix("Net: ")) for line in lines if line.startswith("Net: ")]
    assert lines[:2] == ["Welcome to blackjack!", "What is your name? Ann"]
    assert len(nets) == 2
    assert re.fullmatch(rf"Thanks for playing, Ann! .* 2 rounds: \+?{sum(nets)}", lines[-1])


def test_a_shoe_lasts_across_rounds_and_its_shuffle_is_announced(play):
    answers = ["stand", "yes"] * 60
    lines = play(answers, "--name", "Ann", "--set", "decks=2", "--set", "penetration=0.5")
    _, *shoes, _ = "\n".join(lines).split("The dealer shuffles a shoe of 2 decks.")
    assert len(shoes) >= 3
    for shoe in shoes:
        rounds = shoe.count("You: ")
        cards = 3 * rounds + len(re.findall(r"The dealer: [^?]", shoe))
        assert 52 <= cards < 52 + 10


@pytest.mark.parametrize("answers", [[], ["Ann"], ["Ann", "quit"]])
def test_the_end_of_input_or_quit_leaves_without_a_result(answers, play):
    assert play(answers)[-1].startswith(("What is your name?", HIT_OR_STAND))


def test_ctrl_c_leaves_quietly(monkeypatch, capsys):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert main(["play"]) == 130
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--cards", ""], "too few"),
        (["--cards", "4S TH TD"], "too few"),
        (["--cards", "4S TH TD 9C"], "needs more than 4 cards"),
        (["--cards", "4S TH TD 9C 2S 4S"], "has 4S 2 times, and the shoe holds 1"),
        (["--cards", "4S TH 1D 9C"], "'1D' is not a card"),
        (["--bet", "12.5"], "not a whole number of chips"),
        (["--bet", "0"], "above 0"),
        (["--set", "decks=9"], "decks cannot be '9'"),
        (["--set", "insurance=yes"], "hit and stand only"),
    ],
)
def test_a_usage_error_names_its_cause(arguments, cause, play, capsys):
    with pytest.raises(SystemExit, match="2"):
        play(["hit"], *arguments)
    assert cause in capsys.readouterr().err
