"""`blackjack edge`: the house edge of a set of rules."""

import argparse
import json

from bot.cli.arguments import add_rules, read_rules
from engine.odds import house_edge


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules(parser)
    parser.add_argument(
        "--json", action="store_true", help="print the player's expectation per unit bet"
    )


def run(args: argparse.Namespace) -> int:
    edge = house_edge(read_rules(args))
    if args.json:
        print(json.dumps({"ev": -edge}))
        return 0
    print(f"House edge: {edge:.3%}{' (these rules favour the player)' if edge < 0 else ''}")
    print(
        f"With the best play off a full shoe, you {'win' if edge < 0 else 'lose'} "
        f"{abs(edge) * 1000:.2f} chips on average for every 1,000 that you bet."
    )
    return 0
