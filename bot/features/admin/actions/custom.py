"""An admin names the currency, sets the time zone, and guards against second accounts."""

from collections.abc import Mapping

from bot.casino import days
from bot.casino.caller import Caller
from bot.casino.currency import BadCurrencyName, is_emoji, read_name
from bot.casino.staff import server_house
from bot.features.admin.actions.house_settings import Edit, Scope, choose_all, read_chips
from bot.store import houses
from bot.store.locks import lock_players
from bot.store.schema import Transaction
from engine.refusals import Refusal

MOST_DAYS = 365
_OFF = ("", "0", "off", "none")


class BadEmoji(Refusal): ...


class BadAccountAge(Refusal): ...


def set_currency(
    db: Transaction, caller: Caller, name: str, singular: str, emoji: str, own: Mapping[str, str]
) -> Edit:
    """`own` has the server's custom emoji as messages write them, by each way to type one."""
    name, singular, emoji = read_name(name), read_name(singular), emoji.strip()
    if singular and not name:
        raise BadCurrencyName
    if emoji and not is_emoji(emoji) and emoji != server_house(db, caller.room.realm).money.emoji:
        if (found := own.get(emoji) or own.get(emoji.strip(":").lower())) is None:
            raise BadEmoji
        emoji = found
    chosen = {"currency": name, "currency_singular": singular, "currency_emoji": emoji}
    return choose_all(db, caller, Scope.SERVER, chosen)


def set_zone(db: Transaction, caller: Caller, zone: str) -> Edit:
    """Today goes on until it is over in both zones, so the change gives nobody a new day."""
    lock_players(db, caller.user_id)
    houses.lock(db, caller.room.realm)
    house = server_house(db, caller.room.realm)
    if zone == house.time_zone:
        return choose_all(db, caller, Scope.SERVER, {})
    today = house.day_at(caller.now)
    # A zone that was chosen earlier today, perhaps by mistake, must not keep today long.
    earlier = house.held_day
    due = earlier.due if earlier and caller.now < earlier.due else house.day_ends(today)
    held = days.HeldDay(today, house.day_ends(today - 1), due)
    return choose_all(db, caller, Scope.SERVER, {"time_zone": zone, "held_day": list(held)})


def set_safeguards(db: Transaction, caller: Caller, age: str, cap: str) -> Edit:
    age, cap = age.strip().lower(), cap.strip().lower()
    if age not in _OFF and not (age.isdecimal() and int(age) <= MOST_DAYS):
        raise BadAccountAge
    chosen = {
        "account_days": 0 if age in _OFF else int(age),
        "passing_cap": 0 if cap in _OFF else read_chips(cap),
    }
    return choose_all(db, caller, Scope.SERVER, chosen)
