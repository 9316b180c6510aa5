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
MARKS = {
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
    return _verdict(round, results[0]), colour


def _verdict(round: Round, result: SeatResult) -> str:
    """For a player alone: who won and, where the totals don't show it, why."""
    outcomes, leaning = {hand.outcome for hand in result.hands}, _leaning(result)
    if outcomes == {Outcome.NATURAL}:
        return _("Blackjack!")
    if leaning > 0:
        dealer_bust = dealer_outcome(round) is Outcome.BUST
        return _("The dealer went over 21. You win!") if dealer_bust else _("You win!")
    if leaning == 0:
        return _("You break even")
    if round.dealer_has_natural:
        return _("Dealer wins with blackjack")
    return _("You went over 21. Dealer wins") if outcomes == {Outcome.BUST} else _("Dealer wins")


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


def dealer_outcome(round: Round) -> Outcome | None:
    """What there is to say of the dealer's hand once the round is over, beside its total."""
    if round.dealer_has_natural:
        return Outcome.NATURAL
    return Outcome.BUST if Total.of(round.dealer_shows).is_bust else None


def early_outcome(round: Round, hand: Hand) -> Outcome | None:
    """What a hand has come to while others still play."""
    if round.phase is Phase.INSURANCE:
        return None
    if hand.total.is_bust:
        return Outcome.BUST
    if hand.ended_by is Move.SURRENDER:
        return Outcome.SURRENDER
    return Outcome.NATURAL if round.is_natural(hand) else None


def progress(round: Round, seat: int, hand: int) -> tuple[str, bool]:
    """Where a hand without an outcome stands, and whether the table waits for it."""
    sitter = round.seats[seat]
    if round.phase is Phase.INSURANCE:
        return (_("to decide"), True) if round.awaits(seat) else (_("decided"), False)
    if hand == sitter.active:
        return _("to play"), True
    return _("up next") if sitter.hands[hand].is_open else _("stands"), False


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
        if round.phase is Phase.PLAY and any(seat.insured is not None for seat in round.seats):
            line += " · " + _("no blackjack")
    elif (outcome := dealer_outcome(round)) is Outcome.NATURAL:
        line = f"{cards(shown)} · **{outcome_name(outcome)}**"
    else:
        bust = f" · {outcome_name(outcome)}" if outcome else ""
        line = f"{cards(shown)} · **{total(score)}**{bust}"
    dealer = _("Dealer")
    return f"**{dealer}**\n{line}"


def _hand(seat: Seat, hand: Hand, *notes: str) -> str:
    parts = [cards(hand.cards), f"**{total(hand.total)}**"]
    if hand.ended_by is Move.DOUBLE:
        doubled = _("doubled to {chips}").format(chips=chips(hand.stake(seat.bet)))
        parts.append(doubled if seat.bet else _("doubled"))
    return " · ".join([*parts, *filter(None, notes)])


def _playing(round: Round, index: int, deadline: float | None) -> list[str]:
    seat = round.seats[index]
    lines = [_hand(seat, hand, _status(round, index, n)) for n, hand in enumerate(seat.hands)]
    if seat.insurance and round.phase is Phase.INSURANCE:
        lines.append(_("Insured for {chips}").format(chips=chips(seat.insurance)))
    elif seat.insurance:  # Play goes on only once the dealer has peeked and found no natural.
        lines.append(_("Insurance {net}").format(net=signed(-seat.insurance)))
    if round.awaits(index) and deadline:
        insuring = round.phase is Phase.INSURANCE
        clock = _("⏳ Auto-decline {when}") if insuring else _("⏳ Auto-stand {when}")
        lines.append(clock.format(when=when(deadline)))
    return lines


def _status(round: Round, seat: int, hand: int) -> str:
    if outcome := early_outcome(round, round.seats[seat].hands[hand]):
        return _marked(outcome)
    words, awaited = progress(round, seat, hand)
    return f"**{words}**" if awaited else words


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
    return f"{MARKS[outcome]} {outcome_name(outcome)}"
