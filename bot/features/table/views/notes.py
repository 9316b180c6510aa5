"""What a player is privately told about the table's message."""

from bot.casino.sitting import TableState
from bot.views.refusals import automod
from bot.views.screen import Screen
from bot.views.words import _


def table_is_at(state: TableState) -> Screen:
    room = state.room
    link = f"https://discord.com/channels/{room.guild or '@me'}/{room.channel}/{state.message}"
    return Screen(_("Done. The table is here: {link}").format(link=link))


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
