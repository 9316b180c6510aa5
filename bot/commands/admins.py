"""Controls that are for a server's admins, or for its staff too."""

from collections.abc import Callable
from functools import wraps

from bot.casino.staff import NotAdmin, is_staff
from bot.commands.ask import Ask
from bot.commands.handlers import Handler, Route, route


def require_admin(ask: Ask) -> None:
    if not ask.caller.is_admin:
        raise NotAdmin


async def require_staff(ask: Ask) -> None:
    if not (ask.caller.is_admin or await ask.read(is_staff)):
        raise NotAdmin


def admin_route(name: str, for_staff: bool = False) -> Callable[[Handler], Route]:
    """Every control checks, since a message can outlive its owner's role."""

    def decorate(handler: Handler) -> Route:
        @wraps(handler)
        async def guarded(ask: Ask, *arguments: object) -> None:
            if for_staff:
                await require_staff(ask)
            else:
                require_admin(ask)
            await handler(ask, *arguments)

        return route(name)(guarded)

    return decorate
