"""docs/commands.md, held against the real command tree and the real parsers."""

import argparse
import re
from importlib import import_module

from bot.cli.main import SUBCOMMANDS
from tests.club import new_bot
from tests.engine.manual import table


def usages(heading):
    return [row[0] for row in table("commands.md", heading)[1:]]


def test_every_slash_command_is_listed_with_its_options(sqlite_path):
    def usage(command):
        options = (each.name if each.required else f"[{each.name}]" for each in command.parameters)
        return " ".join([f"/{command.name}", *options])

    commands = new_bot(sqlite_path).tree.get_commands()
    assert sorted(usages("In Discord")) == sorted(map(usage, commands))


def test_every_terminal_command_is_listed_with_its_flags():
    def flags(usage):
        return set(re.findall(r"--[\w-]+", usage.replace("RULES", "--rules --set")))

    def real_flags(name):
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"bot.cli.{name}").add_arguments(parser)
        return flags(parser.format_usage())

    listed = {usage.split()[1]: flags(usage) for usage in usages("In a terminal")}
    assert listed == {name: real_flags(name) for name in SUBCOMMANDS}
