"""`blackjack copy`: move the games to another database, and audit them there."""

import argparse

from bot.cli.audit import report
from bot.cli.stores import copy_of, finish, own_database
from bot.config import database_url


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="an empty database: postgres://... or a file")
    parser.epilog = "Stop the bot first: what is played after the copy starts stays behind."


def run(args: argparse.Namespace) -> int:
    return finish(_copy(args.url))


async def _copy(typed: str) -> int:
    url = database_url(typed, name="URL")
    async with own_database() as source, copy_of(source, url) as target:
        if problems := await report(target):
            return problems
    print("Copied. Set DATABASE_URL to the new database, and start the bot.")
    return 0
