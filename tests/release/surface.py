"""What programs can rely on, read from the code that is installed.

`python -m tests.release.surface > tests/data/release-N.json` freezes it for a new release.
"""

import argparse
import ast
import inspect
import json
import re
from enum import EnumType
from importlib import import_module
from pathlib import Path

import bot
from bot.cli.main import SUBCOMMANDS
from bot.client import BlackjackBot
from bot.config import NAMES, Settings

ROOT = Path(bot.__file__).parents[1]
_PUBLIC = re.compile(
    r"engine/(?!(\w+/)*_[a-z])|bot/(commands/(ask|handlers|reply)|views/(screen|menus|words)|casino/settled"
    r"|client|config|features/table/message/__init__)\.py"
)
"""As docs/architecture.md lists them."""


def new_bot():
    return BlackjackBot(Settings("sqlite:///never-opened.db", shard_count=1))


def commands():
    """Each slash command's options: type, whether required, and the values offered."""

    def option(each):
        return [each.type.name, each.required, [choice.value for choice in each.choices]]

    found = new_bot().tree.get_commands()
    return {each.name: {p.name: option(p) for p in each.parameters} for each in found}


def controls():
    """Each control id's arguments: "text", "number", or the words that it takes."""

    def argument(read):
        if isinstance(read, EnumType):
            return [each.value for each in read]
        return "text" if read is str else "number"

    return {name: list(map(argument, each.readers)) for name, each in new_bot().routes.items()}


def flags():
    def of(name):
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"bot.cli.{name}").add_arguments(parser)
        return [word for each in parser._actions for word in each.option_strings or [each.dest]]

    return {name: of(name) for name in SUBCOMMANDS}


def parameters(function):
    """Such as `["db", "lock=", "*rest"]`. A keyword-only one starts with a colon."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # An exception or a decorated handler has no signature.
        return None
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": ":"}
    return [marks.get(p.kind.name, "") + p.name + "=" * (p.default is not p.empty) for p in found]


def resolve(module, dotted):
    found = import_module(module)
    for name in dotted.split("."):
        found = getattr(found, name)
    return found


def names():
    """By module: each public function, class and method, with its parameters."""

    def defined(body, prefix=""):
        for node in body:
            kinds = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
            if isinstance(node, kinds) and not node.name.startswith("_"):
                yield prefix + node.name
                if isinstance(node, ast.ClassDef):
                    yield from defined(node.body, f"{node.name}.")

    def signature(value):
        return None if isinstance(value, EnumType) else parameters(value)

    found = {}
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("engine/**/*.py")]):
        relative = path.relative_to(ROOT).as_posix()
        if _PUBLIC.match(relative):
            module = relative.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            own = defined(ast.parse(path.read_text("utf-8")).body)
            found[module] = {name: signature(resolve(module, name)) for name in own}
    return {module: own for module, own in found.items() if own}


def metrics():
    sources = (ROOT / "bot" / name for name in ("metrics.py", "monitor.py"))
    return [
        n for each in sources for n in re.findall(r'"(blackjack_\w+)"', each.read_text("utf-8"))
    ]


if __name__ == "__main__":
    parts = {"commands": commands(), "controls": controls(), "flags": flags(), "names": names()}
    members = [f'"settings": {json.dumps(NAMES)}', f'"metrics": {json.dumps(metrics())}']
    for part, found in parts.items():
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(found[key])}" for key in sorted(found))
        members.append(f'"{part}": {{\n{lines}\n}}')
    print("{\n" + ",\n".join(members) + "\n}")
