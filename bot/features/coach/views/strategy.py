"""The strategy chart, as a picture or in words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import groupby

import discord

from bot.casino.house import House
from bot.pictures.chart import Grid, Symbol, draw_strategy
from bot.pictures.themes import Theme
from bot.views.rule_menus import Origin, practising, rules_button
from bot.views.screen import FELT, Screen, Upload, button
from bot.views.words import N_, _, move_name, pgettext
from engine.odds import UPCARDS, Cell, Chart, Row, rank_label
from engine.seat import Move

Lines = Mapping[str, Sequence[Cell]]
"""By a heading such as "13–16" or "8,8": a cell for each upcard."""


class Sheet(StrEnum):
    WHOLE = "whole"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    TEXT = "text"
    COUNT = "count"


_LABELS = {
    Sheet.WHOLE: N_("All"),
    Sheet.HARD: N_("Hard"),
    Sheet.SOFT: N_("Soft"),
    Sheet.PAIRS: N_("Pairs"),
    Sheet.TEXT: N_("Text"),
}
_TITLES = {
    Sheet.HARD: N_("Hard totals: no ace counts 11"),
    Sheet.SOFT: N_("Soft totals: an ace counts 11"),
    Sheet.PAIRS: N_("Pairs"),
}


def strategy_screen(chart: Chart, sheet: Sheet, theme: str | None) -> Screen:
    """Without a `theme`, there is only the text."""
    parts = {Sheet.HARD: _totals(chart.hard), Sheet.SOFT: _totals(chart.soft)}
    if chart.pairs:
        parts[Sheet.PAIRS] = {"{0},{0}".format(rank_label(r.hand)): r.cells for r in chart.pairs}
    embed = discord.Embed(title=_("The best move for each hand"), colour=FELT)
    embed.set_footer(text=_("For a full shoe. These moves are never marked wrong."))
    if theme is None:
        embed.description = _text(parts)
        return Screen(embed=embed)
    sheets = [*parts, Sheet.WHOLE, Sheet.TEXT]
    sheet = sheet if sheet in sheets else Sheet.HARD  # Splits may have been turned off since.
    picture = None
    if sheet is Sheet.TEXT:
        embed.description = _text(parts)
    else:
        embed.description = _("Find your hand on the left, and the dealer's card along the top.")
        picture = _picture({sheet: parts[sheet]} if sheet in parts else parts, Theme(theme))
        embed.set_image(url=picture.url)
    styles = {sheet: discord.ButtonStyle.primary}
    row = [
        button(_(_LABELS[each]), "strategy", each, style=styles.get(each, discord.ButtonStyle.grey))
        for each in sheets
    ]
    return Screen(
        embed=embed, rows=[row], upload=picture, as_text=strategy_screen(chart, sheet, None)
    )


def with_choices(screen: Screen, sheet: Sheet, house: House) -> Screen:
    """Say whose rules these are, and offer the other page and other rules."""
    other = (_("Chart"), Sheet.HARD) if sheet is Sheet.COUNT else (_("Counting"), Sheet.COUNT)
    row = [button(other[0], "strategy", other[1]), rules_button(Origin.STRATEGY)]
    as_text = screen.as_text and with_choices(screen.as_text, sheet, house)
    return replace(screen, text=practising(house), rows=[*screen.rows, row], as_text=as_text)


def _totals(rows: Sequence[Row]) -> Lines:
    """Neighbours that are played alike share a line, which keeps the chart short."""
    alike = groupby(rows, lambda row: row.cells)
    return {_span([str(row.hand) for row in run]): cells for cells, run in alike}


def _span(run: Sequence[str]) -> str:
    return run[0] if len(run) == 1 else f"{run[0]}–{run[-1]}"


def _meaning(cell: Cell) -> str:
    if not cell.fallback:
        return move_name(cell.move)
    line = _("{move} (or else {fallback})")
    return line.format(move=move_name(cell.move), fallback=move_name(cell.fallback))


def _picture(parts: Mapping[Sheet, Lines], theme: Theme) -> Upload:
    # Translators: the chart's five different letters for Hit, Stand, Double, Split and Surrender.
    own = pgettext("chart", "HSDPR")
    letters = str.maketrans("HSDPRhsdpr", own + own.lower())

    def mark(cell: Cell) -> Symbol:
        return Symbol(cell.code.translate(letters), cell.move)

    grids = [
        Grid(_(_TITLES[part]), {hand: list(map(mark, cells)) for hand, cells in lines.items()})
        for part, lines in parts.items()
    ]
    used = {cell for lines in parts.values() for cells in lines.values() for cell in cells}
    keys = sorted(used, key=lambda cell: (list(Move).index(cell.move), cell.code))
    png = draw_strategy(grids, {mark(cell): _meaning(cell) for cell in keys}, theme)
    alt_text = _(
        "A grid of the best move for each hand against each of the dealer's cards. "
        "The Text button gives the whole chart in words."
    )
    return Upload("strategy.png", png, alt_text)


def _text(parts: Mapping[Sheet, Lines]) -> str:
    """A list, as a grid of letters would wrap on a phone and mean nothing read aloud."""
    blocks = [_("Find your hand. After each move come the dealer's cards to make it against.")]
    for part, lines in parts.items():
        hands = (f"**{hand}** · {_moves(cells)}" for hand, cells in lines.items())
        blocks.append("\n".join([f"__{_(_TITLES[part])}__", *hands]))
    return "\n\n".join(blocks)


def _moves(cells: Iterable[Cell]) -> str:
    spans: dict[Cell, list[str]] = {}
    for cell, run in groupby(zip(cells, UPCARDS, strict=True), lambda pair: pair[0]):
        spans.setdefault(cell, []).append(_span([rank_label(upcard) for _cell, upcard in run]))
    return " · ".join(f"{_meaning(cell)}: {', '.join(each)}" for cell, each in spans.items())
