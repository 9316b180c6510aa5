"""A past round, move by move."""

from enum import StrEnum

import discord

from bot.casino.records import Finished
from bot.views.round import describe, headline
from bot.views.scene import round_picture
from bot.views.screen import FELT, Screen, button
from bot.views.words import _, move_name, plain, when
from engine.players import decisions
from engine.record import steps
from engine.round import Round


class Seek(StrEnum):
    DEAL = "deal"
    BACK = "back"
    NEXT = "next"
    RESULT = "result"


def replay_screen(found: Finished, top: int, shown: int, seek: Seek, theme: str | None) -> Screen:
    """The step that `seek` reaches from the one `shown`. `top` is the page to go back to."""
    rounds = list(steps(found.past.record))
    last = len(rounds) - 1
    step = {Seek.DEAL: 0, Seek.BACK: shown - 1, Seek.NEXT: shown + 1, Seek.RESULT: last}[seek]
    step = max(0, min(step, last))
    round = rounds[step]
    names = [name or _("Former player") for name in found.names]
    title = _("Move {step} of {last}").format(step=step, last=last) if step else _("The deal")
    table = describe(round, [plain(name) for name in names])
    embed = discord.Embed(
        title=title,
        description=f"{_event(found, round, names)}\n\n{table}",
        colour=headline(round)[1] if round.is_over else FELT,
    )
    if upload := round_picture(round, names, theme):
        embed.set_image(url=upload.url)
    seeks = [
        (_("Start"), Seek.DEAL, step > 0),
        (_("Previous"), Seek.BACK, step > 0),
        (_("Next"), Seek.NEXT, step < last),
        (_("Result"), Seek.RESULT, step < last),
    ]
    rows = [
        [button(label, "replay", found.code, top, step, to, enabled=on) for label, to, on in seeks],
        [
            button(_("Your rounds"), "history", top),
            button(_("Review"), "review", found.code),
            button(_("Verify"), "verify", found.code),
        ],
    ]
    return Screen(embed=embed, rows=rows if last else rows[1:], upload=upload)


def _event(found: Finished, round: Round, names: list[str]) -> str:
    if not round.plays:
        return _("Round `{code}`, played {when}.").format(code=found.code, when=when(found.past.at))
    seat, move = round.plays[-1]
    decision = decisions(round, seat) - 1
    if decision in found.past.seats[seat].timed_out:
        line = _("{player} ran out of time: **{move}**")
    else:
        line = _("{player} chose **{move}**")
    return line.format(player=plain(names[seat]), move=move_name(move))
