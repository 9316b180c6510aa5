"""What a player is privately told about the table's message."""

from bot.casino.session import SeatedElsewhere
from bot.casino.sitting import TableState
from bot.store.tables import Room
from bot.views.refusals import automod, explain
from bot.views.screen import Screen
from bot.views.words import _


def table_is_at(state: TableState) -> Screen:
    return Screen(
        _("Done. The table is here: {link}").format(link=_link(state.room, state.message))
    )


def not_shown(by_automod: bool = False) -> Screen:
    cause = automod() if by_automod else _("Discord won't let me show your cards here.")
    promise = _("I'll keep trying. If I can't before the clock runs out, your bet comes back.")
    return Screen(f"{cause} {promise}")


def kept_private() -> Screen:
    return Screen(
        _(
            "Only you can see this table, so friends can't join. An admin can add me to the "
            "server, or give you **Use External Apps**."
        )
    )


@explain.register
def _seated_elsewhere(refusal: SeatedElsewhere) -> str:
    line = _("You're still at another table: {link} `/blackjack` brings it here.")
    return line.format(link=_link(refusal.stored.room, refusal.stored.message))


def _link(room: Room, message: int) -> str:
    return f"https://discord.com/channels/{room.guild or '@me'}/{room.channel}/{message}"
