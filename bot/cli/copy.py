"""`blackjack copy`: restore a backup or move to another database, and audit the result."""

import argparse

from bot.cli.audit import report
from bot.cli.stores import copy_of, finish, own_database
from bot.config import database_url
from bot.store import copying


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="an empty database: postgres://... or a file")
    parser.add_argument(
        "--keep-secrets",
        action="store_true",
        help="keep the commitments that tables show: for a move, never for a restore",
    )
    parser.epilog = "Stop the bot first: what is played after the copy starts stays behind."


def run(args: argparse.Namespace) -> int:
    return finish(_copy(args.url, args.keep_secrets))


async def _copy(typed: str, keep_secrets: bool) -> int:
    url = database_url(typed, name="URL")
    async with own_database() as source, copy_of(source, url) as target:
        # A backup cannot be told from a stopped bot's file, so the safe choice is the default.
        if not keep_secrets:
            await target.write(copying.renew_secrets)
            print("Each table between rounds has a new secret.")
        if problems := await report(target):
            return problems
    print("Copied. Set DATABASE_URL to the new database, and start the bot.")
    return 0
