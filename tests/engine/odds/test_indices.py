"""Hi-Lo indices, against a published list and against hints off real shoes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from engine.hand import Total
from engine.moves import hand_moves
from engine.odds import (
    HI_LO,
    RANKS,
    advise_hand,
    full_shoe,
    indices,
    remove,
)
from engine.odds.indices import every_index
from engine.rules import PRESETS
from engine.seat import Move
from tests.engine.games import random_rules

pytestmark = pytest.mark.slow

VEGAS = PRESETS["vegas"]

# These are Don Schlesinger's Illustrious 18 and Fab 4, from the page that docs/odds.md cites.
# A key is a total, an upcard, and the move to make at the count and above.
ILLUSTRIOUS_18 = {
    (0, 1, "insure"): 3,
    (16, 10, "stand"): 0,
    (15, 10, "stand"): 4,
    (20, 5, "split"): 5,
    (20, 6, "split"): 4,
    (10, 10, "double"): 4,
    (12, 3, "stand"): 2,
    (12, 2, "stand"): 3,
    (11, 1, "double"): 1,
    (9, 2, "double"): 1,
    (10, 1, "double"): 4,
    (9, 7, "double"): 3,
    (16, 9, "stand"): 5,
    (13, 2, "stand"): -1,
    (12, 4, "stand"): 0,
    (12, 5, "stand"): -2,
    (12, 6, "stand"): -1,
    (13, 3, "stand"): -2,
}
FAB_4 = {
    (14, 10, "surrender"): 3,
    (15, 10, "surrender"): 0,
    (15, 9, "surrender"): 2,
    (15, 1, "surrender"): 2,
}


def total(index):
    return Total.from_points(sum(index.hand), 1 in index.hand)


def counts(plays):
    plays = (each for each in plays if each.hand == (10, 10) or len(set(each.hand)) != 1)
    return {(total(each).score, each.upcard, each.above): each.count for each in plays}


def test_six_decks_give_the_published_indices_within_a_point():
    ours = counts(every_index(replace(VEGAS, late_surrender=False)))
    gaps = {play: ours[play] - count for play, count in ILLUSTRIOUS_18.items()}
    gaps |= {play: counts(indices(VEGAS))[play] - count for play, count in FAB_4.items()}
    assert {play: gap for play, gap in gaps.items() if gap} == {
        (16, 10, "stand"): 1,
        (15, 1, "surrender"): -1,
    }


def test_insurance_is_the_most_useful_play():
    first = indices(VEGAS)[0]
    assert (first.hand, first.below, first.above) == ((), Move.DECLINE, Move.INSURE)


def test_with_surrender_only_a_hit_sixteen_chooses_between_hitting_and_standing():
    plays = [each for each in indices(VEGAS) if (sum(each.hand), each.upcard) == (16, 10)]
    assert {len(each.hand): each.above for each in plays} == {2: Move.SURRENDER, 3: Move.STAND}


def check_legal_and_distinct(rules):
    plays = indices(rules)
    assert 15 <= len(plays) <= 25
    names = Counter()
    for each in plays:
        moves = (
            hand_moves(rules, each.hand) if each.hand else rules.insurance * ("insure", "decline")
        )
        assert len({each.below, each.above} & set(moves)) == 2, each
        names[len(each.hand), total(each), Move.SPLIT in moves, each.upcard] += 1
    assert set(names.values()) == {1}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("preset", ["simple", "vegas", "european"])
def test_each_play_comes_once_and_has_two_legal_moves(preset):
    check_legal_and_distinct(PRESETS[preset])


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(20))
def test_any_rules_have_indices(seed):
    check_legal_and_distinct(random_rules(Random(seed)))


def spread(cards, size, rng):
    """Take evenly spaced cards, so that each rank has its share to within a card."""
    offset = rng.random()
    return [cards[int((number + offset) * len(cards) / size)] for number in range(size)]


def shoe_at(count, seen, rng):
    """A typical three decks of unseen cards out of six, with this true count."""
    shoe = remove(full_shoe(6), seen)
    cards = [rank for rank in RANKS for _ in range(shoe[rank - 1])]
    low, middle, high = ([c for c in cards if HI_LO[c - 1] == tag] for tag in (1, 0, -1))
    lows = (120 - 3 * count) // 2
    left = spread(low, lows, rng) + spread(high, lows + 3 * count, rng)
    left += spread(middle, 156 - len(left), rng)
    return tuple(map(left.count, RANKS))


@pytest.mark.parametrize("preset", ["vegas", "european"])
def test_hints_off_real_shoes_favour_each_move_on_its_side_of_the_index(preset):
    rules, rng = PRESETS[preset], Random(1)
    for each in filter(lambda each: each.hand, indices(rules)):
        for count, move in ((each.count - 2, each.below), (each.count + 2, each.above)):
            values = Counter()
            for _ in range(6):
                unseen = shoe_at(count, [*each.hand, each.upcard], rng)
                values.update(advise_hand(each.hand, each.upcard, unseen, rules).values)
            assert max(values, key=values.get) is move, (each, count)


@pytest.mark.slow
def test_threads_and_every_cut_share_one_answer():
    cuts = [replace(PRESETS["simple"], decks=2, penetration=cut) for cut in (0.0, 0.5, 0.75)]
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(indices, cuts))) == 1
    assert indices(cuts[0]) is indices(cuts[1])
