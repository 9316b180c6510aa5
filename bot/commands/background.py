"""Background work lets the interactions in flight go first."""

import asyncio

from bot.commands.ask import Ask, Host

_PAUSE = 0.005
_MOST_PAUSES = 40


async def wait_until_idle(host: Host, but: Ask | None = None) -> None:
    """Wait until every interaction in flight is only waiting for Discord, or for 0.2 seconds."""
    for _ in range(_MOST_PAUSES):
        if all(ask.has_called_discord or ask is but for ask in host.in_flight):
            return
        await asyncio.sleep(_PAUSE)
