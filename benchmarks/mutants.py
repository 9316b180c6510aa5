"""Mutation testing with mutmut, in a scratch copy. docs/testing.md gives the method and figures.

python benchmarks/mutants.py {engine,odds,ledger} FOLDER [MUTANT...]
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The engine's tests need none of the fixtures above them, which are slow to load.
ENGINE_ONLY = ["--confcutdir=tests/engine", "-pno:asyncio"]
PARTS = {
    "engine": {
        "only_mutate": ["engine/*"],
        "do_not_mutate": ["engine/odds/*"],
        "pytest_add_cli_args_test_selection": ["tests/engine", "--ignore=tests/engine/odds"],
        "pytest_add_cli_args": ENGINE_ONLY,
    },
    "odds": {
        "only_mutate": ["engine/odds/*"],
        "pytest_add_cli_args_test_selection": ["tests/engine/odds"],
        "pytest_add_cli_args": ENGINE_ONLY,
    },
    "ledger": {
        "only_mutate": ["bot/store/ledger.py"],
        "pytest_add_cli_args_test_selection": ["tests/store/test_ledger.py", "-k", "sqlite"],
    },
}
SETTINGS = {
    "source_paths": ["engine", "bot"],
    "also_copy": ["docs"],
    # Each mutant starts from a process that has filled no cache with right answers.
    "process_isolation": "forkserver",
    "timeout_constant": 20,
    "timeout_multiplier": 3,
    "use_git_change_detection": False,
}
DECORATED = re.compile(
    r"^(?P<indent> *)@(?P<decorator>property|cache|lru_cache\(.*\)).*\n"
    r"(?P<function> *def (?P<name>\w+).*\n(?:(?P=indent)[ )].*\n|\n)+)",
    re.MULTILINE,
)


def undecorated(source: str) -> str:
    """mutmut skips decorated functions, so have each decorator wrap a plain one."""
    return DECORATED.sub(_plain, source)


def _plain(match: re.Match[str]) -> str:
    name, indent = match["name"], match["indent"]
    function = match["function"].replace(f"def {name}", f"def plain_{name}", 1)
    target = f"lambda self: self.plain_{name}()" if indent else f"plain_{name}"
    return f"{function}{indent}{name} = {match['decorator']}({target})\n\n"


def copy(part: str, folder: Path) -> None:
    for name in ("engine", "bot", "tests", "docs"):
        skip = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, folder / name, ignore=skip, dirs_exist_ok=True)
    for path in (folder / "engine").rglob("*.py"):
        path.write_text(undecorated(path.read_text("utf-8")), "utf-8")
    lines = [f"{name} = {json.dumps(value)}" for name, value in (SETTINGS | PARTS[part]).items()]
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    (folder / "pyproject.toml").write_text("\n".join([project, "[tool.mutmut]", *lines]), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Which faults would the tests let through?")
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("folder", type=Path, help="scratch space, which keeps the results")
    parser.add_argument("mutants", nargs="*", help="run only these, by name or pattern")
    args = parser.parse_args()
    copy(args.part, args.folder)
    os.chdir(args.folder)
    for command in (["run", "--max-children=1", *args.mutants], ["results"]):
        subprocess.run([sys.executable, "-m", "mutmut", *command], check=True)


if __name__ == "__main__":
    main()
