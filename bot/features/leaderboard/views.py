"""A page of the leaderboard."""

import discord

from bot.features.leaderboard.actions import BoardPage, NoLeaderboard, RankedEntry
from bot.store.boards import Order
from bot.store.standings import DECISIONS_TO_RANK
from bot.views.refusals import explain
from bot.views.screen import FELT, Row, Screen, button
from bot.views.words import N_, _, chips, number, percent, plain, signed

ORDERS = {Order.CHIPS: N_("Chips"), Order.PROFIT: N_("Profit"), Order.SKILL: N_("Skill")}
_TITLES = {
    Order.CHIPS: N_("Most chips"),
    Order.PROFIT: N_("Most won at the table"),
    Order.SKILL: N_("Best play"),
}
_MEANINGS = {
    Order.CHIPS: N_("Chips in the wallet and in play."),
    Order.PROFIT: N_("Wins less losses. Daily chips and gifts don't count."),
    Order.SKILL: N_("The share of a bet given up per decision, without hints. Lower is better."),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard_screen(page: BoardPage, owner: int) -> Screen:
    order = page.board.order
    lines = "\n".join(_line(line, page) for line in page.lines) or _("Nobody is ranked yet.")
    description = f"*{_(_MEANINGS[order])}*\n\n{lines}"
    embed = discord.Embed(title=_(_TITLES[order]), description=description, colour=FELT)
    embed.add_field(name=_("Your rank"), value=_own_rank(page))
    footer = (
        _("Season {season} · Page {page} of {pages}") if page.last > 1 else _("Season {season}")
    )
    pages = {"page": number(page.number), "pages": number(page.last)}
    embed.set_footer(text=footer.format(season=page.board.season, **pages))
    return Screen(embed=embed, rows=_buttons(page, owner))


def _line(line: RankedEntry, page: BoardPage) -> str:
    name = plain(line.entry.name)
    if page.own and page.own.entry.account == line.entry.account:
        name = f"**{name}**"
    rank = _MEDALS.get(line.rank) or f"`{number(line.rank)}`"
    return f"{rank} {name} · **{_score(line, page.board.order)}**"


def _score(line: RankedEntry, order: Order) -> str:
    if order is Order.SKILL:
        return percent(abs(line.entry.score), 2)
    return (signed if order is Order.PROFIT else chips)(int(line.entry.score))


def _own_rank(page: BoardPage) -> str:
    order = page.board.order
    if own := page.own:
        line = _("**{rank}** of {size}, with **{score}**")
        return line.format(rank=number(own.rank), size=number(page.size), score=_score(own, order))
    if order is Order.SKILL:
        line = _("You're ranked after {needed} decisions without a hint. You've made {made}.")
        return line.format(needed=DECISIONS_TO_RANK, made=page.own_decisions)
    return _("You're ranked after your first round for chips this season.")


def _buttons(page: BoardPage, owner: int) -> list[Row]:
    shown, styles = page.board.order, discord.ButtonStyle
    orders = [
        button(
            _(name), "board", owner, order, style=styles.primary if order is shown else styles.grey
        )
        for order, name in ORDERS.items()
    ]
    at = page.number
    paging = [
        button(_("Previous"), "board-page", owner, shown, at - 1, enabled=at > 1),
        button(_("Next"), "board-page", owner, shown, at + 1, enabled=at < page.last),
        button(_("Find me"), "board-me", owner, shown),
    ]
    return [orders, paging] if page.last > 1 else [orders]


@explain.register
def _no_leaderboard(refusal: NoLeaderboard) -> str:
    return _(
        "Leaderboards belong to servers that have added me. Here you play with your personal "
        "wallet, which nobody else sees. `/stats` shows how you're doing."
    )
