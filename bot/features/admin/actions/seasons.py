"""Starting a new season.

That writes one row, however many wallets the server has. Each wallet goes back to the starting
chips when it is next used (`wallets.wallet_of`), and until then `wallets.funds` shows it so.
"""

from bot.casino import staff
from bot.casino.caller import Caller
from bot.casino.house import house_of
from bot.features.admin.actions.house_settings import IDLE_REDRAWN
from bot.store import houses, matches, seasons
from bot.store.admin_log import Action, Deed
from bot.store.houses import WHOLE_SERVER
from bot.store.schema import Transaction
from bot.store.seasons import Season


def next_season(db: Transaction, caller: Caller) -> Season:
    """The season that would start now."""
    number = seasons.current(db, caller.room.realm).number + 1
    return Season(number, caller.now, house_of(db, caller.room).starting_chips)


def start_season(db: Transaction, caller: Caller, expected_season: int) -> Season | None:
    """End season `expected_season`, and return the next. None if it is not the one running."""
    if (season := next_season(db, caller)).number != expected_season + 1:
        return None
    seasons.add(db, caller.room.realm, season)
    staff.record(db, caller, Action(Deed.SEASON, expected_season, season.number))
    matches.look_again(db, caller.room.realm)
    return season


def tables_in_use(db: Transaction, caller: Caller) -> list[int]:
    return houses.tables_under(db, caller.room.realm, WHOLE_SERVER, IDLE_REDRAWN)
