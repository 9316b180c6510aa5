"""The table's message: the round, the bets that wait, the commitments and the picture."""

from dataclasses import replace

import discord

from bot.casino.sitting import TableState
from bot.features.table.views.buttons import table_buttons
from bot.features.table.views.line import name_of, table_line
from bot.views import round as round_view
from bot.views.scene import round_picture
from bot.views.screen import FELT, Screen, Upload
from bot.views.words import _, plain, speaking, when
from engine.record import fair_deal
from engine.shoe import Shoe
from engine.table import Table

_LONGEST_DESCRIPTION = 4096


def table_screen(state: TableState) -> Screen:
    with speaking(_language(state)):
        return _screen(state)


def result_screen(state: TableState) -> Screen:
    """The result in one line, for a message that the table has left."""
    table = replace(state.table, waiting=(), window=None)
    with speaking(_language(state)):
        return Screen(table_line(replace(state, table=table)))


def call_screen(state: TableState) -> Screen:
    """The betting window, with a mention for those who waited through the last round."""
    users = [each.user_id for bet in state.table.waiting if (each := state.players.get(bet.player))]
    with speaking(_language(state)):
        text = _("{players}: you're in the next round.")
    text = text.format(players=" ".join(f"<@{user}>" for user in users))
    screen = table_screen(state)
    return replace(screen, text=f"{text} {screen.text}", mentions=users)


def moved_screen(state: TableState) -> Screen:
    with speaking(_language(state)):
        return Screen(_("The table has moved down. ↓"))


def _language(state: TableState) -> str:
    return state.house.language or state.room.locale


def _screen(state: TableState) -> Screen:
    table = state.table
    title, colour = _("Place your bets"), FELT
    if table.round and not table.window:
        title, colour = round_view.headline(table.round)
    blocks = [_goal(state), _round(state), _shoe(table), _bets(state)]
    text = "\n\n".join(filter(None, blocks))
    if len(text.encode("utf-16")) // 2 > _LONGEST_DESCRIPTION:
        text = text.replace("` `", " ")
    embed = discord.Embed(title=title, colour=colour, description=text)
    embed.set_footer(text=_footer(table))
    if picture := _picture(state):
        embed.set_image(url=picture.url)
    return Screen(table_line(state), embed, table_buttons(state), picture, version=table.version)


def _goal(state: TableState) -> str:
    """For the hand that a newcomer gets from a bare `/blackjack`: alone, on the minimum."""
    round = state.table.running
    if round and len(round.seats) == 1 and round.seats[0].bet <= state.house.bets.low:
        return _("Get closer to 21 than the dealer, without going over. **Hit** takes a card.")
    return ""


def _round(state: TableState) -> str:
    table = state.table
    if not table.round:
        return ""
    names = [plain(name_of(state, place.player)) for place in table.places]
    deadlines = [place.clock.deadline for place in table.places]
    text = round_view.describe(table.round, names, deadlines, state.balances)
    return _heading(_("Last round")) + "\n" + text if table.window else text


def _heading(text: str) -> str:
    return f"__{text}__"


def _shoe(table: Table) -> str:
    rules = table.running.rules if table.running else table.rules
    shoe = table.running.first_shoe if table.running else table.shoe
    if not rules.penetration or shoe != Shoe.full(rules.decks):
        return ""
    if table.running:
        return _("🔀 Dealt from a freshly shuffled shoe.")
    return _("🔀 The dealer shuffles the shoe for the next round.")


def _bets(state: TableState) -> str:
    table = state.table
    bets = [
        f"**{plain(name_of(state, bet.player))}** · {round_view.stake(bet.amount)}"
        for bet in table.waiting
    ]
    if table.window:
        closing = _("⏳ Cards come {when}. Press **Join** to take a seat.")
        closing = _("⏳ Cards come {when}.") if state.private else closing
        heading = [_heading(_("Next round"))] if table.round else []
        return "\n".join([*heading, *bets, closing.format(when=when(table.window.closes_at))])
    if bets:
        return "\n".join([_heading(_("Next round")), *bets])
    if state.house.closed:
        return _("This table is closed.")
    return "" if table.round else _("No bets yet. Press **Join** to take a seat.")


def _footer(table: Table) -> str:
    lines = []
    if table.round and not table.window:
        commitment = fair_deal(table.round).commitment.hex()
        lines.append(_("This deal: {commitment}").format(commitment=commitment))
    if not table.running:
        lines.append(_("Next deal: {commitment}").format(commitment=table.commitment.hex()))
    return "\n".join(lines)


def _picture(state: TableState) -> Upload | None:
    names = [name_of(state, place.player) for place in state.table.places]
    theme = state.house.theme_in(state.room)
    ribbon = _("Last round") if state.table.window else ""
    return round_picture(state.table.round, names, theme, ribbon)
