"""A round in words. The text alone tells the whole state."""

from collections.abc import Sequence

import discord

from bot.views.screen import FELT
from bot.views.words import _, cards, chips, signed, total, when
from engine.hand import Total
from engine.payout import HandResult, Outcome, SeatResult, settle
from engine.round import Phase, Round
from engine.seat import Hand, Move, Seat

WON, LOST, EVEN = discord.Colour(0x3BA55D), discord.Colour(0xD83C3E), discord.Colour(0x99AAB5)
_MARKS = {
    Outcome.NATURAL: "⭐",
    Outcome.WIN: "✅",
    Outcome.PUSH: "🤝",
    Outcome.LOSS: "❌",
    Outcome.BUST: "💥",
    Outcome.SURRENDER: "🏳️",
}


def headline(round: Round) -> tuple[str, discord.Colour]:
    if round.phase is Phase.INSURANCE:
        return _("Insurance?"), FELT
    if not round.is_over:
        return _("Hit or stand?"), FELT
    results = settle(round)
    leanings = {_leaning(result) for result in results}
    colour = {1: WON, -1: LOST}.get(min(leanings), EVEN) if len(leanings) == 1 else EVEN
    if len(results) > 1:
        return _("Round over"), colour
    if results[0].hands[0].outcome is Outcome.NATURAL:
        return _("Blackjack!"), colour
    return {1: _("You win!"), 0: _("You break even"), -1: _("Dealer wins")}[min(leanings)], colour


def describe(
    round: Round,
    names: Sequence[str],
    deadlines: Sequence[float] = (),
    balances: Sequence[int] = (),
) -> str:
    """The dealer, then each seat. `names` are already made plain."""
    results = settle(round) if round.is_over else None
    blocks = [_dealer(round)]
    for index, (seat, name) in enumerate(zip(round.seats, names, strict=True)):
        number = f"`{index + 1}` " if len(names) > 1 else ""
        lines = [f"{number}**{name}** · {stake(seat.bet)}"]
        if results:
            lines += _settled(seat, results[index], balances[index] if balances else None)
        else:
            lines += _playing(round, index, deadlines[index] if deadlines else None)
        blocks.append("\n".join(lines))
    if round.phase is Phase.INSURANCE:
        blocks.append(_("Insurance costs half your bet, and pays 2:1 if the dealer has blackjack."))
    return "\n\n".join(blocks)


def stake(amount: int) -> str:
    return _("bet {chips}").format(chips=chips(amount)) if amount else _("free hand")


def outcome_name(outcome: Outcome) -> str:
    return {
        Outcome.NATURAL: _("Blackjack"),
        Outcome.WIN: _("Win"),
        Outcome.PUSH: _("Push"),
        Outcome.LOSS: _("Loss"),
        Outcome.BUST: _("Bust"),
        Outcome.SURRENDER: _("Surrendered"),
    }[outcome]


def _leaning(result: SeatResult) -> int:
    """1 for a seat that came out ahead, -1 behind. A free hand goes by its outcomes."""
    worth = {Outcome.NATURAL: 1, Outcome.WIN: 1, Outcome.PUSH: 0}
    staked = result.insurance or any(hand.net for hand in result.hands)
    net = result.net if staked else sum(worth.get(hand.outcome, -1) for hand in result.hands)
    return (net > 0) - (net < 0)


def _dealer(round: Round) -> str:
    shown = round.dealer_shows
    score = Total.of(shown)
    if not round.is_over:
        line = f"{cards(shown)} `?` · " + _("shows {score}").format(score=score.score)
    elif round.dealer_has_natural:
        line = f"{cards(shown)} · **{outcome_name(Outcome.NATURAL)}**"
    else:
        bust = f" · {outcome_name(Outcome.BUST)}" if score.is_bust else ""
        line = f"{cards(shown)} · **{total(score)}**{bust}"
    return f"**{_('Dealer')}**\n{line}"


def _hand(seat: Seat, hand: Hand, *notes: str) -> str:
    parts = [cards(hand.cards), f"**{total(hand.total)}**"]
    if hand.ended_by is Move.DOUBLE:
        doubled = _("doubled to {chips}").format(chips=chips(hand.stake(seat.bet)))
        parts.append(doubled if seat.bet else _("doubled"))
    return " · ".join([*parts, *filter(None, notes)])


def _playing(round: Round, index: int, deadline: float | None) -> list[str]:
    seat = round.seats[index]
    lines = [_hand(seat, hand, _progress(round, seat, n)) for n, hand in enumerate(seat.hands)]
    if seat.insured:
        lines.append(_("Insured for {chips}").format(chips=chips(seat.insurance)))
    if round.awaits(index) and deadline:
        insuring = round.phase is Phase.INSURANCE
        clock = _("⏳ Declines insurance {when}") if insuring else _("⏳ Stands {when}")
        lines.append(clock.format(when=when(deadline)))
    return lines


def _progress(round: Round, seat: Seat, number: int) -> str:
    hand = seat.hands[number]
    if round.phase is Phase.INSURANCE:
        return f"**{_('to decide')}**" if seat.insured is None else _("decided")
    if hand.is_open:
        return f"**{_('to play')}**" if number == seat.active else _("up next")
    if hand.total.is_bust:
        return _marked(Outcome.BUST)
    if hand.ended_by is Move.SURRENDER:
        return _marked(Outcome.SURRENDER)
    return _marked(Outcome.NATURAL) if round.is_natural(hand) else _("stands")


def _settled(seat: Seat, result: SeatResult, balance: int | None) -> list[str]:
    lines = [_hand(seat, *pair) for pair in zip(seat.hands, map(_won, result.hands), strict=True)]
    if result.insurance:
        lines.append(_("Insurance {net}").format(net=signed(result.insurance)))
    summary = [_("Net **{net}**").format(net=signed(result.net))] if len(lines) > 1 else []
    if balance is not None:
        summary.append(_("Balance **{chips}**").format(chips=chips(balance)))
    return [*lines, " · ".join(summary)] if summary and seat.bet else lines


def _won(result: HandResult) -> str:
    return _marked(result.outcome) + (f" **{signed(result.net)}**" if result.net else "")


def _marked(outcome: Outcome) -> str:
    return f"{_MARKS[outcome]} {outcome_name(outcome)}"
