"""Calls that a release offered and the bot no longer makes. They are reached by `bot.moved`."""

from dataclasses import replace
from io import BytesIO

from bot.casino.caller import Caller
from bot.casino.sitting import TableState, state_of
from bot.casino.wallets import Funds
from bot.features.admin.views.seasons import new_season_question
from bot.features.privacy.actions import export
from bot.features.stats import views as stats_views
from bot.features.stats.actions import Stats
from bot.features.table.actions.betting import means
from bot.features.table.views.buttons import fitted_rows
from bot.store import departures, habits, personal, seasons, tables
from bot.store.personal import Rows
from bot.store.schema import Transaction
from bot.store.seasons import Season
from bot.views.advice import ranked, worth
from bot.views.screen import Row, Screen
from bot.views.words import move_name
from engine.odds import Advice


def budget(db: Transaction, caller: Caller) -> Funds:
    return means(db, caller).funds


def left(db: Transaction, guild: int, now: float) -> None:
    departures.note(db, guild, now)


def returned(db: Transaction, guild: int) -> None:
    departures.cancel(db, guild)


def current_season(db: Transaction, caller: Caller) -> Season:
    return seasons.current(db, caller.room.realm)


def season_question(season: Season, starting_chips: int) -> Screen:
    return new_season_question(Season(season.number + 1, 0, starting_chips))


def stats_screen(stats: Stats, can_attach: bool) -> Screen:
    return stats_views.stats_screen(stats if can_attach else replace(stats, theme=None))


def value_lines(advice: Advice, bet: int) -> list[str]:
    lines = []
    for move in ranked(advice):
        value, mark = advice.values[move], "▫️" if advice.cost(move) else "⭐"
        size = worth(value, bet)
        result = f"wins {size}" if value > 0 else f"loses {size}" if value else "breaks even"
        lines.append(f"{mark} **{move_name(move)}** {result}")
    return lines


def erase_table(db: Transaction, channel: int) -> None:
    tables.remove(db, [channel])


def look(db: Transaction, channel: int) -> TableState | None:
    """The channel's table that was used last. A table's id, as the clocks give it, works too."""
    stored = tables.last_used(db, channel)
    return state_of(db, stored.key if stored else channel)


def table_buttons(state: TableState, takes_bets: bool) -> list[Row]:
    house = state.house if takes_bets else replace(state.house, closed=True)
    return [each.row for each in fitted_rows(replace(state, house=house))]


def personal_rows(db: Transaction, user_id: int) -> dict[str, Rows]:
    found: dict[str, Rows] = {}
    for first in personal.pages(db, user_id):
        page: personal.RowsPage | None = first
        while page:
            rows, page = personal.read(db, page)
            found.setdefault(first.table.name, []).extend(rows)
    return found


def gather(db: Transaction, caller: Caller) -> dict[str, Rows]:
    return {"open_stakes": export.open_stakes(db, caller), **personal_rows(db, caller.user_id)}


def pack(
    found: dict[str, Rows], caller: Caller, largest: int = export.LARGEST_FILE
) -> list[export.File]:
    packed = export.Export(caller, BytesIO(), largest)
    for table, rows in found.items():
        for start in range(len(rows) + 1):
            packed.add(table, rows[start : start + 1])
    return list(packed.files())


def costliest_habit(db: Transaction, account: int) -> habits.Habit | None:
    return next(iter(habits.by_cost(db, account, 1)), None)
