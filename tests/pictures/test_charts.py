from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from bot.pictures.chart import Grid, Symbol, draw_strategy
from bot.pictures.themes import Ink, Theme
from bot.pictures.winnings import Captions, draw_winnings
from engine.seat import Move

HIT, STAND = Symbol("H", Move.HIT), Symbol("S", Move.STAND)
HARD = Grid("Hard totals", {"16": [STAND] * 5 + [HIT] * 5})


def pixels(picture):
    return np.asarray(Image.open(BytesIO(picture)))


def winnings(actual, expected, amount=str):
    captions = Captions("Actual", "Expected", "Rounds")
    return pixels(draw_winnings(actual, expected, captions, amount, str, Theme.CLASSIC))


def test_marks_run_from_the_two_to_the_ace():
    chart = pixels(draw_strategy([HARD], {}, Theme.CLASSIC))
    stands, hits = np.nonzero(chart == Ink.GOLD)[1], np.nonzero(chart == Ink.PAPER)[1]
    assert stands.max() < hits.min()


def test_a_grid_without_rows_is_left_out():
    with_pairs = draw_strategy([HARD, Grid("Pairs", {})], {}, Theme.CLASSIC)
    assert with_pairs == draw_strategy([HARD], {}, Theme.CLASSIC)


def test_a_wordy_legend_takes_more_lines():
    short, long = ({HIT: "Hit " * n, STAND: "Stand " * n} for n in (1, 30))
    heights = [len(pixels(draw_strategy([HARD], each, Theme.CLASSIC))) for each in (short, long)]
    assert heights[0] < heights[1]


@pytest.mark.parametrize("totals", [[], [1000], [-5], [0] * 50, [10**13], range(0, -50_000, -10)])
def test_any_history_has_its_line_and_a_zero_on_its_axis(totals):
    marks = []
    chart = winnings(totals, [-0.4] * len(totals), lambda mark: marks.append(mark) or str(mark))
    assert (chart[64:360] == Ink.GOLD).any()
    assert 0 in marks
    assert marks[0] <= min(totals, default=0) <= max(totals, default=0) <= marks[-1]
    assert len(marks) <= 7


def test_one_big_round_among_thousands_is_not_smoothed_away():
    actual = [0] * 5000
    actual[1234] = 1000
    rows = np.nonzero(winnings(actual, [0] * 5000)[64:360] == Ink.GOLD)[0]
    assert rows.max() - rows.min() > 260


def test_histories_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="2 actual totals do not match 1"):
        winnings([1, 2], [1])
