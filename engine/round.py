"""One round, from the deal to the dealer's last card. Every legal transition is here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card
from engine.dealer import BlackjackDealer
from engine.refusals import Refusal
from engine.rules import DoubleOn, Rules
from engine.seat import INSURANCE_MOVES, Hand, Move, Seat
from engine.shoe import MOST_DEALER_POINTS, MOST_HAND_POINTS, Shoe, Source


class Phase(Enum):
    INSURANCE = auto()
    PLAY = auto()
    OVER = auto()


class Obstacle(Enum):
    """Why a seat may not make a move."""

    NOT_OFFERED = auto()
    DONE = auto()
    INSURANCE_FIRST = auto()
    INSURANCE_CLOSED = auto()
    OTHERS_INSURING = auto()
    SPLIT_ACE = auto()
    NOT_TWO_CARDS = auto()
    AFTER_SPLIT = auto()
    WRONG_TOTAL = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    THIN_SHOE = auto()


@dataclass
class IllegalMove(Refusal):
    move: Move
    obstacle: Obstacle


class Play(NamedTuple):
    seat: int
    move: Move


@lru_cache(maxsize=256)
def house_moves(rules: Rules) -> tuple[Move, ...]:
    """The moves that exist under `rules`."""
    offered = {
        Move.DOUBLE: rules.double_on != DoubleOn.NONE,
        Move.SPLIT: rules.max_hands > 1,
        Move.SURRENDER: rules.late_surrender,
        Move.INSURE: rules.insurance,
        Move.DECLINE: rules.insurance,
    }
    return tuple(move for move in Move if offered.get(move, True))


@dataclass(frozen=True, slots=True)
class Round:
    """Seats are indexed from 0. No repr shows what could give the hole card away."""

    rules: Rules
    first_shoe: Shoe
    source: Source = field(repr=False)
    shoe: Shoe = field(repr=False)
    drawn: tuple[Card, ...] = field(default=(), repr=False)
    dealer: tuple[Card, ...] = field(default=(), repr=False)
    seats: tuple[Seat, ...] = ()
    phase: Phase = Phase.PLAY
    plays: tuple[Play, ...] = ()

    @classmethod
    def deal(cls, rules: Rules, shoe: Shoe, source: Source, bets: Sequence[int]) -> "Round":
        lap, left = len(bets) + 1, shoe
        cards: tuple[Card, ...] = ()
        for number in range(2 * lap):
            cards += (source.draw(left, number),)
            left = left.without(cards[-1])
        seats = tuple(Seat(bet, (Hand(cards[index::lap]),)) for index, bet in enumerate(bets))
        insuring = rules.insurance and cards[lap - 1].points == 1
        phase = Phase.INSURANCE if insuring else Phase.PLAY
        return cls(rules, shoe, source, left, cards, cards[lap - 1 :: lap], seats, phase)._advance()

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def upcard(self) -> Card:
        return self.dealer[0]

    @property
    def dealer_shows(self) -> tuple[Card, ...]:
        """The dealer's cards that lie face up."""
        return self.dealer if self.is_over else self.dealer[:1]

    @property
    def unseen(self) -> Shoe:
        """Every card that players have not seen: the shoe, and the hole card among it."""
        shoe = self.first_shoe
        hands = (hand.cards for seat in self.seats for hand in seat.hands)
        for cards in (self.dealer_shows, *hands):
            for card in cards:
                shoe = shoe.without(card)
        return shoe

    @property
    def dealer_has_natural(self) -> bool:
        return len(self.dealer) == 2 and self.is_natural(Hand(self.dealer))

    def is_natural(self, hand: Hand) -> bool:
        return self.rules.has_naturals and hand.is_dealt_21

    def awaits(self, seat: int) -> bool:
        """Whether the round is waiting for a move from `seat`."""
        if self.phase is Phase.INSURANCE:
            return self.seats[seat].insured is None
        return self.phase is Phase.PLAY and self.seats[seat].active is not None

    def moves(self, seat: int) -> tuple[Move, ...]:
        return tuple(move for move in house_moves(self.rules) if not self.obstacle(seat, move))

    def obstacle(self, seat: int, move: Move) -> Obstacle | None:
        """The one judge of moves, for the buttons and for `play` alike."""
        if move not in house_moves(self.rules):
            return Obstacle.NOT_OFFERED
        sitter, insuring = self.seats[seat], self.phase is Phase.INSURANCE
        if insuring and sitter.insured is not None:
            return Obstacle.OTHERS_INSURING
        if move in INSURANCE_MOVES:
            return None if insuring else Obstacle.INSURANCE_CLOSED
        if insuring:
            return Obstacle.INSURANCE_FIRST
        if self.is_over or (active := sitter.active) is None:
            return Obstacle.DONE
        return self._hand_obstacle(sitter, sitter.hands[active], move)

    def _hand_obstacle(self, seat: Seat, hand: Hand, move: Move) -> Obstacle | None:
        if move in (Move.HIT, Move.DOUBLE) and hand.is_split_ace:
            return Obstacle.SPLIT_ACE
        if move in (Move.DOUBLE, Move.SPLIT, Move.SURRENDER) and len(hand.cards) != 2:
            return Obstacle.NOT_TWO_CARDS
        match move:
            case Move.SURRENDER if hand.from_split:
                return Obstacle.AFTER_SPLIT
            case Move.DOUBLE if hand.from_split and not self.rules.double_after_split:
                return Obstacle.AFTER_SPLIT
            case Move.DOUBLE if not self.rules.double_on.allows(hand.total):
                return Obstacle.WRONG_TOTAL
            case Move.SPLIT if not hand.is_pair:
                return Obstacle.NOT_A_PAIR
            case Move.SPLIT if len(seat.hands) >= self.rules.max_hands:
                return Obstacle.TOO_MANY_HANDS
            case Move.SPLIT if not self._covers_another_hand():
                return Obstacle.THIN_SHOE
        return None

    def _covers_another_hand(self) -> bool:
        """Whether the shoe lasts if every open hand, one more and the dealer draw their most."""
        hands = (hand for seat in self.seats for hand in seat.hands)
        taken = sum(MOST_HAND_POINTS if hand.is_open else _points(hand.cards) for hand in hands)
        return taken + MOST_HAND_POINTS + MOST_DEALER_POINTS <= self.first_shoe.points

    def play(self, seat: int, move: Move) -> "Round":
        if obstacle := self.obstacle(seat, move):
            raise IllegalMove(move, obstacle)
        round = replace(self, plays=(*self.plays, Play(seat, move)))
        sitter = self.seats[seat]
        if self.phase is Phase.INSURANCE:
            return round._with(seat, replace(sitter, insured=move is Move.INSURE))._advance()
        hands = list(sitter.hands)
        index = sitter.active or 0
        hand = hands[index]
        if move is Move.SPLIT:
            hands[index : index + 1] = (Hand((card,), from_split=True) for card in hand.cards)
        else:
            cards = hand.cards
            if move in (Move.HIT, Move.DOUBLE):
                round, card = round._draw()
                cards = (*cards, card)
            hands[index] = Hand(cards, hand.from_split, None if move is Move.HIT else move)
        return round._with(seat, replace(sitter, hands=tuple(hands)))._fill(seat)._advance()

    def _fill(self, seat: int) -> "Round":
        """Give a split hand its second card when its turn comes."""
        sitter = self.seats[seat]
        if (index := sitter.active) is None or len(sitter.hands[index].cards) > 1:
            return self
        round, card = self._draw()
        hand = Hand((*sitter.hands[index].cards, card), from_split=True)
        may_resplit = self.rules.resplit_aces and len(sitter.hands) < self.rules.max_hands
        if hand.is_split_ace and not (hand.is_pair and may_resplit):
            hand = replace(hand, ended_by=Move.STAND)
        hands = (*sitter.hands[:index], hand, *sitter.hands[index + 1 :])
        return round._with(seat, replace(sitter, hands=hands))._fill(seat)

    def _advance(self) -> "Round":
        """Do whatever needs no player: close insurance, peek, play the dealer's hand."""
        waiting = any(map(self.awaits, range(len(self.seats))))
        if self.phase is Phase.INSURANCE:
            return self if waiting else replace(self, phase=Phase.PLAY)._advance()
        if waiting and not self.dealer_has_natural:
            return self
        round, dealer = self, BlackjackDealer(self.rules.hit_soft_17)
        for card in self.dealer:
            dealer.take(card)
        contested = any(self._needs_beating(hand) for seat in self.seats for hand in seat.hands)
        while contested and dealer.wants_card:
            round, card = round._draw()
            dealer.take(card)
        return replace(round, dealer=tuple(dealer.hand), phase=Phase.OVER)

    def _needs_beating(self, hand: Hand) -> bool:
        return not (hand.total.is_bust or hand.ended_by is Move.SURRENDER or self.is_natural(hand))

    def _draw(self) -> tuple["Round", Card]:
        card = self.source.draw(self.shoe, len(self.drawn))
        return replace(self, shoe=self.shoe.without(card), drawn=(*self.drawn, card)), card

    def _with(self, index: int, seat: Seat) -> "Round":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def _points(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)
