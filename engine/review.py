"""A round's decisions, each beside the best move that the cards on show allowed."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Card
from engine.odds import advise
from engine.record import Record, steps
from engine.round import Phase, Round
from engine.seat import Hand, Move


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"
    INSURANCE = "insurance"


@dataclass(frozen=True, slots=True, order=True)
class Situation:
    """A kind of hand, as a strategy chart tells them apart. Ranks are points: an ace is 1."""

    kind: Kind
    total: int
    """For a pair, the rank of one card. For insurance, where the hand does not matter, 0."""
    upcard: int

    @classmethod
    def of(cls, round: Round, seat: int) -> "Situation":
        """What a seat has to decide on. A pair that may not split is just its total."""
        hand, upcard = hand_in_play(round, seat), round.upcard.points
        if round.phase is Phase.INSURANCE:
            return cls(Kind.INSURANCE, 0, upcard)
        if Move.SPLIT in round.moves(seat):
            return cls(Kind.PAIR, hand.cards[0].points, upcard)
        return cls(Kind.SOFT if hand.total.is_soft else Kind.HARD, hand.total.score, upcard)

    @classmethod
    def parse(cls, key: str) -> "Situation":
        kind, total, upcard = key.split("-")
        return cls(Kind(kind), int(total), int(upcard))

    def __str__(self) -> str:
        """A key to store, such as `hard-16-10`."""
        return f"{self.kind}-{self.total}-{self.upcard}"


@dataclass(frozen=True, slots=True)
class Decision:
    hand: Hand
    upcard: Card
    situation: Situation
    move: Move
    best: Move
    cost: float
    """The expected loss against `best`, per unit of the seat's bet. Exactly 0 if as good."""


def hand_in_play(round: Round, seat: int) -> Hand:
    sitter = round.seats[seat]
    return sitter.hands[sitter.active or 0]


def judge(round: Round, seat: int, move: Move) -> Decision:
    """Weigh a legal move that `seat` is about to make."""
    advice = advise(round, seat)
    hand, situation = hand_in_play(round, seat), Situation.of(round, seat)
    return Decision(hand, round.upcard, situation, move, advice.best, advice.cost(move))


def review_seat(record: Record, seat: int) -> tuple[Decision, ...]:
    """The seat's decisions, in the order that `Place.hinted` and `Place.timed_out` count."""
    rounds = list(steps(record))
    made = zip(rounds, rounds[-1].plays, strict=False)
    return tuple(judge(before, seat, play.move) for before, play in made if play.seat == seat)
