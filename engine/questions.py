"""One practice hand off a full shoe: dealing it, and marking an answer."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product
from random import Random

from engine.cards import CARDS, Card
from engine.hand import BLACKJACK, Total
from engine.odds import RANKS, UPCARDS, Advice, advise, chart
from engine.odds.counts import ACE, TEN
from engine.review import Kind, Situation
from engine.round import Round
from engine.rules import Rules
from engine.seat import Move
from engine.shoe import Shoe, Stack

# Totals outside these play themselves, so they come up only for a player who has missed them.
_WORTH_ASKING = {Kind.HARD: range(8, 18), Kind.SOFT: range(13, 20), Kind.PAIR: RANKS}
_THREE_CARD_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Question:
    rules: Rules
    cards: tuple[Card, ...]
    upcard: Card
    insuring: bool = False

    @classmethod
    def deal(cls, situation: Situation, rules: Rules, rng: Random) -> "Question":
        """Cards that put a player in `situation`, which must be `possible`."""
        hands = _hands(rules.max_hands > 1)[situation.kind, situation.total]
        size = 3 if rng.random() < _THREE_CARD_SHARE else 2
        ranks = rng.choice([hand for hand in hands if len(hand) == size] or hands)
        dealt: list[Card] = []
        for rank in (*ranks, situation.upcard):
            dealt.append(rng.choice([c for c in CARDS if c.points == rank and c not in dealt]))
        return cls(rules, tuple(dealt[:-1]), dealt[-1], situation.kind is Kind.INSURANCE)

    @property
    def round(self) -> Round:
        """The question as a real round, so that the table's own rules say which moves are legal."""
        first, second, *drawn = self.cards
        # Any hole card that makes no natural will do, since odds never look at it.
        shown = (*self.cards, self.upcard)
        hole = next(card for card in CARDS if card.points not in (ACE, TEN) and card not in shown)
        stack = Stack((first, self.upcard, second, hole, *drawn))
        rules = replace(self.rules, insurance=self.insuring)
        round = Round.deal(rules, Shoe.full(rules.decks), stack, [0])
        for _ in drawn:
            round = round.play(0, Move.HIT)
        return round

    @property
    def situation(self) -> Situation:
        return Situation.of(self.round, 0)


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    move: Move


@dataclass(frozen=True, slots=True)
class Mark:
    answer: Answer
    advice: Advice
    right: bool
    """The move was the best, or the chart's: nobody loses a streak by following the chart."""


@lru_cache(maxsize=256)
def mark(answer: Answer) -> Mark:
    """Judge a legal move. This works out odds, so it takes a moment."""
    advice = advise(answer.question.round, 0)
    right = not advice.cost(answer.move) or answer.move is _by_the_chart(answer.question)
    return Mark(answer, advice, right)


def possible(situation: Situation, rules: Rules) -> bool:
    if situation.kind is Kind.INSURANCE:
        return rules.insurance
    return (situation.kind, situation.total) in _hands(rules.max_hands > 1)


def syllabus(rules: Rules) -> list[Situation]:
    """The situations that are worth asking anyone about."""
    situations = [
        Situation(kind, total, upcard)
        for kind, totals in _WORTH_ASKING.items()
        for total, upcard in product(totals, UPCARDS)
    ]
    situations += [Situation(Kind.INSURANCE, 0, ACE)] * 4
    return [situation for situation in situations if possible(situation, rules)]


def _by_the_chart(question: Question) -> Move | None:
    situation, sheet = question.situation, chart(question.rules)
    rows = {Kind.HARD: sheet.hard, Kind.SOFT: sheet.soft, Kind.PAIR: sheet.pairs}
    for row in rows.get(situation.kind, ()):
        if row.hand == situation.total:
            cell = row.cells[UPCARDS.index(situation.upcard)]
            return cell.move if cell.move in question.round.moves(0) else cell.fallback
    return None


@cache
def _hands(may_split: bool) -> dict[tuple[Kind, int], list[tuple[int, ...]]]:
    """The ranks of every hand of two or three cards that has a decision, by kind and total."""
    hands: dict[tuple[Kind, int], list[tuple[int, ...]]] = defaultdict(list)
    for ranks in (*product(RANKS, repeat=2), *product(RANKS, repeat=3)):
        dealt, total = (Total.from_points(sum(held), ACE in held) for held in (ranks[:2], ranks))
        if max(dealt.score, total.score) >= BLACKJACK:
            continue
        if len(ranks) == 2:
            hands[Kind.INSURANCE, 0].append(ranks)
        if may_split and ranks == (ranks[0], ranks[0]):
            hands[Kind.PAIR, ranks[0]].append(ranks)
        else:
            hands[Kind.SOFT if total.is_soft else Kind.HARD, total.score].append(ranks)
    return dict(hands)
