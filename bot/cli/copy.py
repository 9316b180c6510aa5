"""`blackjack copy`: move to another database, and audit the result."""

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
    if problems := await copy_whole(None, database_url(typed, name="URL"), keep_secrets):
        return problems
    print("Copied. Set DATABASE_URL to the new database, and start the bot.")
    return 0


async def copy_whole(source_url: str | None, url: str, keep_secrets: bool) -> int:
    """Copy `source_url`, or else the bot's own database, and return the audit's exit code."""
    async with own_database(source_url) as source, copy_of(source, url) as target:
        # A backup cannot be told from a stopped bot's file, so the safe choice is the default.
        if not keep_secrets:
            await target.write(copying.renew_secrets)
            print("Each table between rounds has a new secret.")
        return await report(target)
