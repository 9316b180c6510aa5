"""Calls that a release offered and the bot no longer makes. Only `bot.moved` leads here."""

from dataclasses import replace

from bot.casino.caller import Caller
from bot.features.admin.views.chip_pages import new_season_question
from bot.features.stats import views as stats_views
from bot.features.stats.actions import Stats
from bot.store import departures, seasons
from bot.store.schema import Transaction
from bot.store.seasons import Season
from bot.views.screen import Screen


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
