"""Find what features declare, so that a new one needs no registration."""

import pkgutil
from collections.abc import Collection, Iterable, Iterator
from importlib import import_module
from types import ModuleType


def modules(name: str, skip: Collection[str] = ()) -> Iterator[ModuleType]:
    """Import a module and, if it is a package, every module in it at any depth."""
    yield (module := import_module(name))
    for child in pkgutil.iter_modules(getattr(module, "__path__", ())):
        if child.name not in skip:
            yield from modules(f"{name}.{child.name}", skip)


def declared(found: Iterable[ModuleType]) -> list[object]:
    """The modules' top-level values. One that several of them import is listed once."""
    return list({id(value): value for each in found for value in vars(each).values()}.values())
