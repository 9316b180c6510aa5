"""Kill and hinder the real process while a crowd plays, then check that no hand was lost.

python -m benchmarks.faults [--database postgresql] [--clicks N] [--kills N] [--seed N]

SIGTERM ends the play early. The checks still run.
"""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.faults.trial import Plan, trial
from tests.loopback.stores import STORES, postgres_programs

_MOST_SHOWN = 50


def positive(text):
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return number


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=STORES, default=Plan.database)
    for name in ("clicks", "kills", "servers", "processes", "seed"):
        default = getattr(Plan, name)
        parser.add_argument(f"--{name}", type=positive, default=default, help=f"default {default}")
    plan = Plan(**vars(parser.parse_args()))
    if plan.database == "postgresql" and not postgres_programs():
        parser.error("PostgreSQL's initdb was not found. Install the server, or put it on PATH.")
    folder, start = Path(tempfile.mkdtemp(prefix="blackjack-logs-")), time.monotonic()
    print(f"{plan}\nThe bot's logs are in {folder}", flush=True)

    def progress(counts):
        line = f"{time.monotonic() - start:.0f} s: {counts['clicks']:,} clicks"
        print(f"{line}, {counts['SIGKILL']} kills", file=sys.stderr)

    async def run():
        enough = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, enough.set)
        return await trial(plan, folder, progress, enough)

    report = asyncio.run(run())
    for name, count in sorted(report.counts.items()):
        print(f"{count:>9,}  {name}")
    print(*report.problems[:_MOST_SHOWN], sep="\n")
    print(f"{len(report.problems):,} problem(s), in {time.monotonic() - start:.0f} s.")
    return 1 if report.problems else 0


sys.exit(main())
