"""What makes a bot on the simulated server cheap enough to start one for each test."""

from contextlib import contextmanager
from functools import cache

import pytest
import simcord
from discord import app_commands
from sqlalchemy import create_engine

from bot.discovery import modules
from bot.store.db import sqlite

_payloads = {}
_first_engine = []


class QuickEnv(simcord.Env):
    async def _settle_internal(self, **options):
        """simcord notices a timer that has gone back to sleep only by polling, every 50 ms."""
        await super()._settle_internal(**options | {"idle": 0.004})


@cache
def _modules(name):
    return list(modules(name))


def _engine(*arguments, **options):
    """An engine that shares its compiled statements, which are filed by dialect."""
    engine = create_engine(*arguments, **options)
    _first_engine[:] = _first_engine or [engine]
    engine.dialect = _first_engine[0].dialect
    engine._compiled_cache = _first_engine[0]._compiled_cache
    return engine


@contextmanager
def quick_start():
    """Find the features, translate the commands and compile the SQL once for all tests.

    Commits are not synced. A restart within a test takes none of these short cuts.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.client.modules", _modules)
        patch.setattr(sqlite, "create_engine", _engine)
        patch.setattr(sqlite, "_SQLITE_PRAGMAS", (*sqlite._SQLITE_PRAGMAS, "synchronous=OFF"))
        for kind in (app_commands.Command, app_commands.Group):

            async def payload(command, *arguments, translate=kind.get_translated_payload):
                if command not in _payloads:
                    _payloads[command] = await translate(command, *arguments)
                return _payloads[command]

            patch.setattr(kind, "get_translated_payload", payload)
        yield
