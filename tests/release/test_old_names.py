"""The old names serve programs written against a release, and nothing in this project."""

import ast
import subprocess
import sys
from collections import Counter
from pkgutil import resolve_name

import pytest

from bot.moved import MOVED
from tests.release.surface import ROOT

pytestmark = pytest.mark.slow

OLD_PROGRAM = """
import asyncio, sys
from bot.casino import play, sitting
from bot.casino.admin import *
from bot.casino.caller import Caller
from bot.casino.records import check
from bot.store import boards, standings
from bot.store.database import Database
from bot.store.ledger import Kind
from bot.store.tables import Room

async def main():
    database = Database.at(sys.argv[1])
    def at(second):
        return Caller(1, "Ann", Room(1, 1, 9, 9, "en", False), second, second, second, seen=99)
    table = (await database.write(play.bet, at(1), "10")).change.state.table
    while table.running:
        move = table.running.moves(0)[1]
        change = await database.write(play.move, at(table.version + 1), table.code, move)
        table = change.state.table
    career = await database.read(standings.career, table.places[0].player)
    checked = await database.read(check, at(50), table.code)
    print(career.rounds, checked.outcome.is_over, Kind.STAKE, bool(boards.Place), bool(Settings))
    await database.close()

asyncio.run(main())
"""


def nodes(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_text("utf-8"))))


def test_a_program_with_the_old_imports_plays_a_round_that_counts(sqlite_path):
    command = [sys.executable, "-c", OLD_PROGRAM, f"sqlite:///{sqlite_path}"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("1 True stake True True\n", "")


def test_an_old_name_is_the_very_thing_that_its_new_name_is():
    for old, new in MOVED.items():
        if ":" in old:
            assert resolve_name(old) is resolve_name(new)
    with pytest.raises(AttributeError, match="no attribute 'Nothing'"):
        resolve_name("bot.store.ledger:Nothing")


def test_the_project_imports_no_old_name():
    for path, node in nodes("bot", "engine", "tests", "benchmarks"):
        if isinstance(node, ast.ImportFrom):
            used = {f"{node.module}{dot}{each.name}" for each in node.names for dot in ".:"}
            assert not MOVED.keys() & {node.module, *used}, path
        elif (
            isinstance(node, ast.Constant) and path.name != "moved.py"
        ):  # As `monkeypatch` takes it.
            assert str(node.value).rpartition(".")[0] not in MOVED, path


def test_no_two_classes_share_a_name():
    classes = (node.name for _, node in nodes("bot", "engine") if isinstance(node, ast.ClassDef))
    assert [name for name, times in Counter(classes).items() if times > 1] == []
