"""A round, worded for its picture and for the picture's alt text."""

from collections.abc import Sequence

from bot.pictures.scene import Scene, ShownHand, ShownSeat, Standing
from bot.views.words import _, chips, signed, total
from engine.cards import Card, Suit
from engine.hand import Total
from engine.payout import HandResult, Outcome, SeatResult, settle
from engine.round import Phase, Round
from engine.rules import Rules
from engine.seat import Hand, Move

LONGEST_ALT_TEXT = 1024
_LONGEST_NAME = 32
_SUITS = dict(zip(Suit, "♠♥♦♣", strict=True))
_STANDINGS = {
    Outcome.NATURAL: Standing.NATURAL,
    Outcome.WIN: Standing.WON,
    Outcome.PUSH: Standing.PUSHED,
}


def scene(round: Round, names: Sequence[str]) -> Scene:
    """`names` are raw display names, by seat."""
    results = settle(round) if round.is_over else (None,) * len(round.seats)
    seats = tuple(_seat(round, seat, names[seat], result) for seat, result in enumerate(results))
    return Scene(_("Dealer"), _dealer(round), seats, _motto(round.rules))


def alt_text(round: Round, names: Sequence[str]) -> str:
    """The picture in words. A full table loses its cards, then its names, before any seat."""
    shown = scene(round, names)
    dealer = _describe(shown.dealer, with_cards=True)
    for with_cards, with_names in ((True, True), (False, True), (False, False)):
        parts = [(shown.dealer_name, dealer)]
        for seat in shown.seats:
            name = _spoken(seat.name) if with_names else ""
            hands = [_describe(hand, with_cards, with_names) for hand in seat.hands]
            if seat.insurance:
                hands.append(_("insurance {amount}").format(amount=seat.insurance))
            parts.append((name or seat.stand_in, "; ".join(hands)))
        text = " ".join(_("{name}: {hands}.").format(name=n, hands=h) for n, h in parts)
        if len(text) <= LONGEST_ALT_TEXT:
            return text
    return text[: LONGEST_ALT_TEXT - 1] + "…"


def _describe(hand: ShownHand, with_cards: bool, with_money: bool = True) -> str:
    facts = [hand.total, hand.status]
    if with_cards:
        held = ", ".join(_card(card) for card in hand.cards)
        facts[0] = _("{cards}, total {total}").format(cards=held, total=hand.total)
    if with_money and hand.stake:
        facts.append(hand.net or _("stake {amount}").format(amount=hand.stake))
    return ", ".join(filter(None, facts))


def _card(card: Card | None) -> str:
    return card.rank.label + _SUITS[card.suit] if card else _("a face-down card")


def _spoken(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))[:_LONGEST_NAME].strip()


def _motto(rules: Rules) -> str:
    dealer = _("Dealer hits soft 17") if rules.hit_soft_17 else _("Dealer stands on 17")
    if not rules.has_naturals:
        return dealer
    return _("Blackjack pays {odds}").format(odds=rules.blackjack_pays) + " ◆ " + dealer


def _dealer(round: Round) -> ShownHand:
    shows = round.dealer_shows
    count = Total.of(shows)
    if not round.is_over:
        return ShownHand((*shows, None), f"{count.score} + ?")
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
    return ShownSeat(
        name,
        _("Seat {number}").format(number=seat + 1),
        hands,
        stake=_stake(sitter.stake - sitter.insurance),
        net=signed(result.net - result.insurance) if result and sitter.bet else "",
        insurance=insurance,
    )


def _stake(amount: int) -> str:
    return chips(amount) if amount else _("Free")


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
    # Softness matters only to a player who is choosing a move.
    choosing = not result and index == sitter.active
    return ShownHand(
        hand.cards,
        total(hand.total) if choosing else str(hand.total.score),
        standing,
        status,
        stake=_stake(hand.stake(sitter.bet)),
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
