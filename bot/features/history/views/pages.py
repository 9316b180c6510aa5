"""A player's past rounds, a page at a time."""

import discord
from discord import SelectOption
from discord.app_commands import Choice

from bot.features.history.actions import History
from bot.store.rounds import Played
from bot.views.menus import menu, suggestion
from bot.views.round import outcome_name, stake
from bot.views.screen import FELT, Screen, button
from bot.views.words import _, signed, when
from engine.hand import Total
from engine.payout import Outcome
from engine.record import replay


def history_screen(history: History) -> Screen:
    if not (history.rounds or history.voids):
        return Screen(_("You haven't played a round here yet. `/blackjack` deals one."))
    lines, options = [], []
    for number, played in enumerate(history.rounds, start=1):
        result, totals = _result(played), _totals(played)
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
        suggestion(each.code, _result(each), stake(each.bet))
        for each in history.rounds
        if each.code.startswith(typed)
    ]


def _result(played: Played) -> str:
    outcomes = played.record["results"][played.seat]["outcomes"]
    names = ", ".join(outcome_name(Outcome(each)) for each in outcomes)
    return f"{names} {signed(played.net)}" if played.net else names


def _totals(played: Played) -> str:
    round = replay(played.record)
    own = ", ".join(str(hand.total.score) for hand in round.seats[played.seat].hands)
    dealer = Total.of(round.dealer)
    line = _("{totals}, dealer bust") if dealer.is_bust else _("{totals} against {dealer}")
    return line.format(totals=own, dealer=dealer.score)
