"""A round, worded for its picture and for the picture's alt text."""

from collections.abc import Sequence

from bot.pictures.scene import Scene, ShownHand, ShownSeat, Standing
from bot.views.words import _, chips, signed, total
from engine.hand import Total
from engine.payout import HandResult, Outcome, SeatResult, settle
from engine.round import Phase, Round
from engine.seat import Hand, Move

LONGEST_ALT_TEXT = 1024
_STANDINGS = {
    Outcome.NATURAL: Standing.NATURAL,
    Outcome.WIN: Standing.WON,
    Outcome.PUSH: Standing.PUSHED,
}


def scene(round: Round, names: Sequence[str]) -> Scene:
    """`names` are raw display names, by seat."""
    results = settle(round) if round.is_over else (None,) * len(round.seats)
    seats = tuple(_seat(round, seat, names[seat], result) for seat, result in enumerate(results))
    return Scene(_("Dealer"), _dealer(round), seats)


def alt_text(round: Round, names: Sequence[str]) -> str:
    shown = scene(round, names)
    lines = [f"{shown.dealer_name}: {shown.dealer.total}."]
    lines += [f"{s.name}: {h.total}, {h.status}." for s in shown.seats for h in s.hands]
    return " ".join(lines)[:LONGEST_ALT_TEXT]


def _dealer(round: Round) -> ShownHand:
    shows = round.dealer_shows
    count = Total.of(shows)
    if not round.is_over:
        return ShownHand((*shows, None), str(count.score))
    status = _("Blackjack") if round.dealer_has_natural else _("Bust") if count.is_bust else ""
    return ShownHand(shows, str(count.score), status=status)


def _seat(round: Round, seat: int, name: str, result: SeatResult | None) -> ShownSeat:
    sitter = round.seats[seat]
    hands = tuple(
        _hand(round, seat, index, result.hands[index] if result else None)
        for index in range(len(sitter.hands))
    )
    insurance = ""
    if sitter.insurance and round.phase is Phase.INSURANCE:
        insurance = chips(sitter.insurance)
    elif sitter.insurance:
        # Play goes on only once the dealer has peeked and found no natural.
        insurance = signed(result.insurance if result else -sitter.insurance)
    return ShownSeat(name, _("Seat {number}").format(number=seat + 1), hands, insurance)


def _hand(round: Round, seat: int, index: int, result: HandResult | None) -> ShownHand:
    sitter = round.seats[seat]
    hand = sitter.hands[index]
    if result:
        standing, status = _STANDINGS.get(result.outcome, Standing.LOST), _outcome(result.outcome)
    elif round.phase is Phase.INSURANCE:
        asked = round.awaits(seat)
        standing = Standing.TO_MOVE if asked else Standing.IDLE
        status = _("Insurance?") if asked else _("Insured") if sitter.insured else _("Waiting")
    elif index == sitter.active:
        standing, status = Standing.TO_MOVE, _("To move")
    else:
        standing, status = _resting(round, hand)
    return ShownHand(
        hand.cards,
        total(hand.total) if hand.is_open and not result else str(hand.total.score),
        standing,
        status,
        stake=chips(hand.stake(sitter.bet)) if sitter.bet else _("Free"),
        net=signed(result.net) if result and sitter.bet else "",
        doubled=hand.ended_by is Move.DOUBLE,
    )


def _resting(round: Round, hand: Hand) -> tuple[Standing, str]:
    if hand.total.is_bust:
        return Standing.LOST, _outcome(Outcome.BUST)
    if hand.ended_by is Move.SURRENDER:
        return Standing.LOST, _outcome(Outcome.SURRENDER)
    if round.is_natural(hand):
        return Standing.NATURAL, _outcome(Outcome.NATURAL)
    if hand.is_open:
        return Standing.IDLE, _("Waiting")
    return Standing.IDLE, _("Doubled") if hand.ended_by is Move.DOUBLE else _("Stands")


def _outcome(outcome: Outcome) -> str:
    return {
        Outcome.NATURAL: _("Blackjack"),
        Outcome.WIN: _("Won"),
        Outcome.PUSH: _("Push"),
        Outcome.LOSS: _("Lost"),
        Outcome.BUST: _("Bust"),
        Outcome.SURRENDER: _("Surrendered"),
    }[outcome]
