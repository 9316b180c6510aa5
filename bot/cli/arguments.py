"""Arguments that several subcommands share."""

import argparse

from engine.rules import CHOICES, PRESETS, BadRule, Rules


class UsageError(Exception):
    """Ends the command with its message and exit code 2."""


def add_rules(parser: argparse.ArgumentParser, default: str = "standard") -> None:
    parser.add_argument(
        "--rules", type=str.lower, choices=PRESETS, default=default, help=f"default: {default}"
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"change one rule: {', '.join(CHOICES)}",
    )


def read_rules(args: argparse.Namespace) -> Rules:
    settings: dict[str, object] = {**PRESETS[args.rules].to_json()}
    for setting in args.set:
        name, equals, value = setting.partition("=")
        if not equals:
            raise UsageError(f"--set takes NAME=VALUE, as in decks=6, not {setting!r}")
        settings[name.strip().lower().replace("-", "_")] = value
    try:
        return Rules.from_json(settings)
    except BadRule as error:
        raise UsageError(str(error)) from None
