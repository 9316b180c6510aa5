"""`blackjack backup`: one snapshot of either kind of database, as a SQLite file."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.arguments import UsageError
from bot.cli.signals import unwinding_on_sigterm
from bot.cli.stores import copy_of, finish, own_database
from bot.config import database_url


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file that does not exist yet")


@unwinding_on_sigterm()
def run(args: argparse.Namespace) -> int:
    file: Path = args.file.expanduser().absolute()
    if os.path.exists(file):
        raise UsageError(f"{file} already exists. Choose a new name, so that nothing is lost.")
    try:
        # The file gets its name only when complete, so an interrupted backup never looks finished.
        with TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            draft = Path(folder) / "draft.sqlite3"
            finish(_write(draft))
            # SQLite merges its write-ahead log into the file on closing. If that fails it raises no
            # error, and the log file stays.
            if draft.with_name(f"{draft.name}-wal").exists():
                raise UsageError(f"Cannot finish the file in {file.parent}. Is the disk full?")
            draft.rename(file)
    except OSError as error:
        raise UsageError(f"Cannot write in {file.parent}: {error.strerror}") from None
    print(f"Saved {file}")
    return 0


async def _write(file: Path) -> int:
    async with own_database() as source, copy_of(source, database_url(str(file))):
        return 0
