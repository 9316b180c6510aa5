"""The odds by plain recursion over cards: the tests' oracle and the benchmark's baseline.

It shares no arithmetic with `engine.odds`. A hand is a sorted tuple of ranks, and a value is the
net win times the chance of passing the peek, until `values` divides by that chance.
"""

from functools import cache
from itertools import combinations_with_replacement

RANKS = range(1, 11)


def score(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 11 else sum(hand)


def plus(hand, rank):
    return tuple(sorted((*hand, rank)))


def next_cards(shoe):
    """Each rank that can come, its chance, and the shoe that it leaves."""
    size = sum(shoe)
    for place, copies in enumerate(shoe):
        if copies:
            yield place + 1, copies / size, (*shoe[:place], copies - 1, *shoe[place + 1 :])


class Recursion:
    def __init__(self, upcard, rules):
        self.upcard, self.rules = upcard, rules
        self.dealer, self.hit = cache(self._dealer), cache(self._hit)

    def _dealer(self, points, has_ace, shoe):
        """The chances of 17 to 21 and of a bust. A natural is in none."""
        soft = has_ace and points <= 11
        total = points + 10 * soft
        if total > 17 or (total == 17 and not (soft and self.rules.hit_soft_17)):
            return [float(min(total, 22) == ending) for ending in range(17, 23)]
        chances = [0.0] * 6
        for rank, chance, rest in next_cards(shoe):
            if points != self.upcard or not self.is_natural(rank):
                then = self.dealer(points + rank, has_ace or rank == 1, rest)
                chances = [a + chance * b for a, b in zip(chances, then, strict=True)]
        return chances

    def is_natural(self, hole):
        return self.rules.has_naturals and {self.upcard, hole} == {1, 10}

    def natural(self, shoe):
        return sum(chance for rank, chance, _ in next_cards(shoe) if self.is_natural(rank))

    def passes(self, shoe):
        return 1 - self.natural(shoe) if self.rules.hole_card else 1

    def stand(self, hand, shoe):
        if (mine := score(hand)) > 21:
            return -self.passes(shoe)
        *standing, bust = self.dealer(self.upcard, self.upcard == 1, shoe)
        net = bust + sum(p * ((mine > t) - (mine < t)) for t, p in enumerate(standing, start=17))
        return net if self.rules.hole_card else net - self.natural(shoe)

    def _hit(self, hand, shoe):
        return sum(p * self.best(plus(hand, rank), rest) for rank, p, rest in next_cards(shoe))

    def best(self, hand, shoe):
        stand = self.stand(hand, shoe)
        return stand if score(hand) >= 21 else max(stand, self.hit(hand, shoe))

    def double(self, hand, shoe):
        return 2 * sum(p * self.stand(plus(hand, rank), rest) for rank, p, rest in next_cards(shoe))

    def may_double(self, hand):
        allowed = {"any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}
        return len(hand) == 2 and score(hand) in allowed[self.rules.double_on]

    def values(self, hand, shoe):
        """Every move of an unsplit hand but the split, after the peek."""
        hand, passes = tuple(sorted(hand)), self.passes(shoe)
        values = {"stand": self.stand(hand, shoe) / passes}
        if score(hand) < 21:
            values["hit"] = self.hit(hand, shoe) / passes
            if self.may_double(hand):
                values["double"] = self.double(hand, shoe) / passes
            if self.rules.late_surrender and len(hand) == 2:
                values["surrender"] = -0.5
        return values

    def split_hands(self, pair, shoe, hands, resplits):
        """Deal out `hands` hands of one `pair` card, each in turn, against one dealer's hand."""

        @cache
        def move(hand):
            own = tuple(n - hand.count(r) + (r == pair) * 2 for r, n in enumerate(shoe, start=1))
            if (pair == 1 and not self.rules.hit_split_aces) or score(hand) >= 21:
                return "stand"
            values = {"stand": self.stand(hand, own), "hit": self.hit(hand, own)}
            if pair != 1 and self.rules.double_after_split and self.may_double(hand):
                values["double"] = self.double(hand, own)
            return max(values, key=values.get)

        @cache
        def play(done, hand, waiting, resplits, left):
            if not hand and not waiting:
                return sum(stake * self.stand((total,), left) for total, stake in done)
            if not hand:
                return play(done, (pair,), waiting - 1, resplits, left)
            if hand == (pair, pair) and resplits:
                return play(done, (), waiting + 2, resplits - 1, left)
            choice = "hit" if len(hand) == 1 else move(hand)
            if choice == "stand":
                return play(plus(done, (score(hand), 1)), (), waiting, resplits, left)
            value = 0
            for rank, chance, rest in next_cards(left):
                after = plus(hand, rank)
                state = (plus(done, (score(after), 2)), ()) if choice == "double" else (done, after)
                value += chance * play(*state, waiting, resplits, rest)
            return value

        return play((), (), hands, resplits, shoe) / self.passes(shoe)


def expectation(rules, whole=None):
    """One round off `whole` or a full shoe, for rules without splits."""
    total = 0
    for upcard, chance, shoe in next_cards(whole or (4 * rules.decks,) * 9 + (16 * rules.decks,)):
        odds, size = Recursion(upcard, rules), sum(shoe)
        for low, high in combinations_with_replacement(RANKS, 2):
            ways = shoe[low - 1] * (shoe[high - 1] - 1 if low == high else 2 * shoe[high - 1])
            if ways <= 0:
                continue
            rest = tuple(n - (low, high).count(rank) for rank, n in enumerate(shoe, start=1))
            passes = odds.passes(rest)
            if (low, high) == (1, 10) and rules.has_naturals:
                value = (1 - odds.natural(rest)) * {"3:2": 1.5, "6:5": 1.2}[rules.blackjack_pays]
            elif not passes:
                value = -1
            else:
                value = passes * max(odds.values((low, high), rest).values()) - (1 - passes)
            total += chance * ways / (size * (size - 1)) * value
    return total
