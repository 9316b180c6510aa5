"""The table's two rows of buttons. The moves keep their places, also between rounds."""

from discord import ButtonStyle

from bot.casino.sitting import TableState
from bot.views.screen import Control, Row, button
from bot.views.words import _, move_name
from engine.round import Phase, house_moves
from engine.seat import INSURANCE_MOVES, Move
from engine.table import Table

_STYLES = dict.fromkeys((Move.HIT, Move.STAND, *INSURANCE_MOVES), ButtonStyle.primary)


def table_buttons(state: TableState, takes_bets: bool = True) -> list[Row]:
    table = state.table
    round = table.running
    possible = {move for seat in table.awaited for move in round.moves(seat)} if round else set()

    def move_button(move: Move) -> Control:
        style = _STYLES.get(move, ButtonStyle.secondary)
        code = table.code or "none"
        return button(move_name(move), "move", code, move, style=style, enabled=move in possible)

    offered = house_moves(table.round.rules if table.round else table.rules)
    moves = [move_button(move) for move in offered if move not in INSURANCE_MOVES]
    if not round:
        return [moves, _between_rounds(table, takes_bets)]
    hint = button(_("Hint"), "hint", table.code, enabled=state.house.hints)
    insurance = map(move_button, INSURANCE_MOVES) if round.phase is Phase.INSURANCE else ()
    join = [] if state.private else [button(_("Join"), "again")]
    return [moves, [hint, *join, *insurance]]


def _between_rounds(table: Table, takes_bets: bool) -> Row:
    # Join and Play again are one button under two names, so a click in flight always counts.
    betting = table.window or not table.round
    again = _("Join") if betting else _("Play again")
    bets = [
        button(again, "again", style=ButtonStyle.success, enabled=takes_bets),
        button(_("Bet…"), "bet", enabled=takes_bets),
    ]
    if betting:
        is_open = table.window is not None
        leave = button(_("Leave"), "leave", enabled=is_open)
        return [*bets, leave, button(_("Deal"), "deal", enabled=is_open)]
    review = button(_("Review"), "review", table.code)
    return [*bets, review, button(_("Verify"), "verify", table.code)]
