"""What each hand of a finished round wins or loses."""

from dataclasses import dataclass
from enum import StrEnum

from engine.hand import Total
from engine.round import Round
from engine.seat import Hand, Move, Seat


class Outcome(StrEnum):
    NATURAL = "natural"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"


class Verdict(StrEnum):
    """What a whole round came to for a seat, with all of its hands and its insurance."""

    WON = "won"
    EVEN = "even"
    LOST = "lost"

    @classmethod
    def of(cls, net: int) -> "Verdict":
        return cls.WON if net > 0 else cls.LOST if net < 0 else cls.EVEN


_WORTH = {Outcome.NATURAL: 1, Outcome.WIN: 1, Outcome.PUSH: 0}


@dataclass(frozen=True, slots=True)
class HandResult:
    outcome: Outcome
    net: int


@dataclass(frozen=True, slots=True)
class SeatResult:
    hands: tuple[HandResult, ...]
    insurance: int
    """The net of the insurance bet."""
    has_natural: bool = False
    """Whether the seat was dealt a natural, even one that only tied the dealer's."""

    @property
    def net(self) -> int:
        return sum(hand.net for hand in self.hands) + self.insurance

    @property
    def verdict(self) -> Verdict:
        """The chips decide. Where none moved, as in a free round, each hand counts as one."""
        if self.insurance or any(hand.net for hand in self.hands):
            return Verdict.of(self.net)
        return Verdict.of(sum(_WORTH.get(hand.outcome, -1) for hand in self.hands))


def settle(round: Round) -> tuple[SeatResult, ...]:
    if not round.is_over:
        raise ValueError("the round is still running")
    return tuple(
        SeatResult(
            tuple(_hand_result(round, seat, hand) for hand in seat.hands),
            2 * seat.insurance if round.dealer_has_natural else -seat.insurance,
            round.is_natural(seat.hands[0]),
        )
        for seat in round.seats
    )


def _hand_result(round: Round, seat: Seat, hand: Hand) -> HandResult:
    outcome, stake = _outcome(round, hand), hand.stake(seat.bet)
    nets = {
        Outcome.NATURAL: round.rules.blackjack_pays.winnings(stake),
        Outcome.WIN: stake,
        Outcome.PUSH: 0,
        Outcome.SURRENDER: -stake // 2,
    }
    return HandResult(outcome, nets.get(outcome, -stake))


def _outcome(round: Round, hand: Hand) -> Outcome:
    mine, dealer = hand.total, Total.of(round.dealer)
    if hand.ended_by is Move.SURRENDER:
        return Outcome.SURRENDER
    if mine.is_bust:
        return Outcome.BUST
    if round.is_natural(hand):
        return Outcome.PUSH if round.dealer_has_natural else Outcome.NATURAL
    if round.dealer_has_natural:  # Without a hole card, it can meet a 21 that was drawn.
        return Outcome.LOSS
    if dealer.is_bust or mine.score > dealer.score:
        return Outcome.WIN
    return Outcome.PUSH if mine.score == dealer.score else Outcome.LOSS
