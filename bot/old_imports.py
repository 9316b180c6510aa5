"""An import hook that serves the old names in `bot.moved`, so that none needs a file."""

from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

from bot.moved import MOVED

_MODULES = {old.partition(":")[0] for old in MOVED}


class OldImports(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        if (spec := PathFinder.find_spec(name, path)) is None:
            return ModuleSpec(name, _MovedModule())
        spec.loader = _ModuleThatLostNames(name, str(spec.origin))
        return spec


class _MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        if home := MOVED.get(module.__name__):
            found = vars(resolve_name(home)).items()
            vars(module).update({name: value for name, value in found if name[:2] != "__"})
        for old, new in MOVED.items():
            owner, _, name = old.partition(":")
            if owner == module.__name__ and name:
                cls, _, attribute = name.rpartition(".")
                setattr(getattr(module, cls) if cls else module, attribute, resolve_name(new))


class _ModuleThatLostNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        """A lost name is looked up when it is asked for, as its new home may import this module."""

        def lost(name: str) -> object:
            if new := MOVED.get(f"{self.name}:{name}"):
                return resolve_name(new)
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")

        super().exec_module(module)
        vars(module)["__getattr__"] = lost
