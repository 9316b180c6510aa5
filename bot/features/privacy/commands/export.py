"""The Export button. Exports take turns, and each gives way to clicks between its pages."""

import asyncio
from tempfile import TemporaryFile
from weakref import WeakKeyDictionary

from bot.commands.ask import Ask, Host
from bot.commands.background import wait_until_idle
from bot.commands.handlers import route
from bot.features.privacy.actions.export import Export, open_stakes
from bot.features.privacy.views import already_exporting, export_screen
from bot.store import personal


class _Exports:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.players: set[int] = set()


_exports: WeakKeyDictionary[Host, _Exports] = WeakKeyDictionary()


@route("export")
async def send_export(ask: Ask) -> None:
    exports, user = _exports.setdefault(ask.host, _Exports()), ask.caller.user_id
    if user in exports.players:
        await ask.privately(already_exporting())
        return
    exports.players.add(user)
    try:
        await ask.defer()  # The upload alone can take longer than Discord waits.
        async with exports.turn:
            with TemporaryFile() as spool:
                await _send(ask, Export(ask.caller, spool))
    finally:
        exports.players.remove(user)


async def _send(ask: Ask, export: Export) -> None:
    database = ask.host.database
    export.add("open_stakes", await ask.read(open_stakes))
    for first in await database.read(personal.pages, ask.caller.user_id):
        page: personal.RowsPage | None = first
        while page:
            rows, page = await database.read(personal.read, page)
            await wait_until_idle(ask.host)
            export.add(first.table.name, rows)
    files = export.files()
    while file := await asyncio.to_thread(next, files, None):
        await ask.privately(export_screen(file))
