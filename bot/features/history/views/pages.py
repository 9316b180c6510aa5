"""A player's past rounds, a page at a time."""

import discord
from discord import SelectOption
from discord.app_commands import Choice

from bot.features.history.actions import History
from bot.views.menus import menu, suggestion
from bot.views.round import outcome_name, result_name, stake
from bot.views.screen import FELT, Screen, button
from bot.views.words import _, when
from engine.hand import Total
from engine.payout import Outcome, settle
from engine.record import replay
from engine.round import Round


def history_screen(history: History) -> Screen:
    if not (history.rounds or history.voids):
        return Screen(_("You haven't played a round here yet. `/blackjack` deals one."))
    lines, options = [], []
    for number, played in enumerate(history.rounds, start=1):
        round = replay(played.record)
        result, totals = _result(round, played.seat), _totals(round, played.seat)
        lines.append((played.at, f"{number}. **{result}** · {totals} · {stake(played.bet)}"))
        options.append(
            SelectOption(label=f"{number}. {result}", value=played.code, description=totals)
        )
    void = _("**Void**: I couldn't show the cards, so the bet went back")
    lines += [(line.at, f"{void} · {stake(line.wallet)}") for line in history.voids]
    newest_first = sorted(lines, key=lambda line: -line[0])
    description = "\n".join(f"{text} · {when(at)}" for at, text in newest_first)
    rows = [[menu(_("Replay a round…"), options, "replay-from", history.top)]] if options else []
    newer, older = history.newer, history.older
    if newer or older:
        # A button with nowhere to go still needs an id of its own.
        rows.append(
            [
                button(_("Newer"), "history", newer or 0, enabled=newer is not None),
                button(_("Older"), "history", older or 0, enabled=older is not None),
            ]
        )
    embed = discord.Embed(title=_("Your rounds"), description=description, colour=FELT)
    return Screen(embed=embed, rows=rows)


def round_suggestions(typed: str, history: History) -> list[Choice[str]]:
    typed = typed.strip().lower()
    return [
        suggestion(each.code, _result(replay(each.record), each.seat), stake(each.bet))
        for each in history.rounds
        if each.code.startswith(typed)
    ]


def _result(round: Round, seat: int) -> str:
    return result_name(settle(round)[seat])


def _totals(round: Round, seat: int) -> str:
    """A dealer's natural is named, since it beats a drawn 21. So is the one that ties it."""
    sitter, dealer = round.seats[seat], Total.of(round.dealer)
    own, against = ", ".join(str(hand.total.score) for hand in sitter.hands), str(dealer.score)
    if round.dealer_has_natural:
        against = outcome_name(Outcome.NATURAL)
        own = against if round.is_natural(sitter.hands[0]) else own
    line = _("{totals}, dealer bust") if dealer.is_bust else _("{totals} against {dealer}")
    line = line.format(totals=own, dealer=against)
    return line + " · " + _("insured") if sitter.insured else line
