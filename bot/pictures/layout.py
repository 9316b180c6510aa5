"""Which hands a picture draws, and the box that each gets."""

from dataclasses import replace
from typing import NamedTuple

from bot.pictures.felt import RAIL, RIBBON
from bot.pictures.scene import ShownHand, ShownSeat, Standing

MOST_HANDS = 7
_MARGIN = RAIL + 4


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Plan(NamedTuple):
    width: int
    height: int
    dealer_height: int
    rows: int

    @property
    def dealer(self) -> Box:
        return Box((self.width - 600) // 2, _MARGIN + 4, 600, self.dealer_height)

    @property
    def ribbon_top(self) -> int:
        return self.dealer.top + self.dealer_height - 2

    def boxes(self, hands: int) -> list[Box]:
        """In reading order, with a short last row centred."""
        top = self.ribbon_top + RIBBON + 2
        width, height = self.width - 2 * _MARGIN, (self.height - _MARGIN - top) // self.rows
        across = -(-hands // self.rows)
        each = self.dealer.width if across == 1 else width // across
        boxes = []
        for place in range(hands):
            down, along = divmod(place, across)
            left = (self.width - each * min(across, hands - down * across)) // 2
            boxes.append(Box(left + along * each, top + down * height, each, height))
        return boxes


class Spot(NamedTuple):
    """A hand whose cards are drawn."""

    seat: ShownSeat
    hand: ShownHand
    which: str
    """Such as "2/3", for a split hand."""
    insurance: str
    others: tuple[ShownHand, ...] = ()
    """The seat's hands that are shown as totals."""


def plan(seats: int) -> Plan:
    """Two seats can split into seven hands, so any company needs both rows."""
    return Plan(640, 448, 164, rows=1) if seats == 1 else Plan(720, 630, 132, rows=2)


def spots(seats: tuple[ShownSeat, ...]) -> list[Spot]:
    if sum(len(seat.hands) for seat in seats) > MOST_HANDS:
        return [_folded(seat) for seat in seats]
    return [
        Spot(seat, hand, _which(seat, index), "" if index else seat.insurance)
        for seat in seats
        for index, hand in enumerate(seat.hands)
    ]


def _folded(seat: ShownSeat) -> Spot:
    """The hand to move, or else the last, with the money of all the seat's hands."""
    standings = [hand.standing for hand in seat.hands]
    moving = Standing.TO_MOVE in standings
    index = standings.index(Standing.TO_MOVE) if moving else len(standings) - 1
    hand = replace(seat.hands[index], stake=seat.stake, net=seat.net)
    others = seat.hands[:index] + seat.hands[index + 1 :]
    return Spot(seat, hand, _which(seat, index), seat.insurance, others)


def _which(seat: ShownSeat, index: int) -> str:
    return f"{index + 1}/{len(seat.hands)}" if len(seat.hands) > 1 else ""
