"""`blackjack restore`: fill the bot's own, empty database from a backup."""

import argparse

from bot.cli.copy import copy_whole
from bot.cli.stores import finish
from bot.config import database_url, load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file that `backup` wrote")
    parser.epilog = "Stop the bot first, and set DATABASE_URL to a new file or an empty database."


def run(args: argparse.Namespace) -> int:
    return finish(_restore(args.file))


async def _restore(file: str) -> int:
    source, target = database_url(file, name="FILE"), load_settings().database_url
    if problems := await copy_whole(source, target, keep_secrets=False):
        return problems
    print("Restored. Start the bot.")
    return 0
