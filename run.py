#!/usr/bin/env python3
"""Set everything up in .venv, and run the bot.

python3 run.py              connect to Discord, or show the demo if there is no token
python3 run.py COMMAND ...  any `blackjack` command: see --help
python3 run.py test ...     the tests, with any of pytest's arguments
"""

# This import lets older Pythons load the file and reach the version check.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

OLDEST = (3, 11)
NEWEST = (3, 14)  # The NumPy in constraints.txt has no wheel for a later one.
WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if WINDOWS else "bin/python"))


def main(arguments: list[str]) -> int:
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        found, command = sys.version.split()[0], "py -3.13" if WINDOWS else "python3.13"
        sys.exit(
            f"This needs Python 3.11 to 3.14, not {found}. "
            f"Get 3.13 from https://www.python.org, and run: {command} run.py"
        )
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        workers = ["-n", "auto"] if (os.cpu_count() or 1) > 1 else []
        return become([PYTHON, "-m", "pytest", *workers, *arguments[1:]])
    install("demo,postgres")
    os.environ.setdefault("BLACKJACK_ENV_FILE", str(ROOT / ".env"))
    os.environ["BLACKJACK_COMMAND"] = f"{'py' if WINDOWS else 'python3'} {sys.argv[0]}"
    return become([PYTHON, "-P", "-m", "bot", *arguments])


def install(extras: str) -> None:
    """Install the pinned versions, unless nothing has changed since the last time."""
    inputs = b"".join((ROOT / name).read_bytes() for name in ("constraints.txt", "pyproject.toml"))
    wanted = hashlib.sha256(inputs + os.fsencode(f"{ROOT} {sys.base_prefix}")).hexdigest()
    marker = VENV / f"installed-{extras}"
    if os.path.exists(PYTHON) and marker.exists() and marker.read_text() == wanted:
        return
    print("Installing into .venv. This takes a minute, once.", file=sys.stderr, flush=True)
    if not has_pip():
        create_venv()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = ["--constraint", "constraints.txt", "--editable", f".[{extras}]"]
    if subprocess.call([*pip, *project], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(
            "The install failed, for the reason above. Run this again to pick it up.\n"
            "If a library could not be built, use the 64-bit Python 3.13 from python.org. "
            "On Windows on ARM, take its x64 installer."
        )
    marker.write_text(wanted)


def has_pip() -> bool:
    try:
        return not subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode
    except OSError:
        return False


def create_venv() -> None:
    try:
        venv.create(VENV, clear=True, symlinks=not WINDOWS, with_pip=True)
    except subprocess.CalledProcessError:
        sys.exit("This Python has no venv module. On Debian or Ubuntu: apt install python3-venv")
    except OSError as error:
        sys.exit(f"Cannot create {VENV}: {error.strerror}.")


def become(command: list[str]) -> int:
    """Replace this process with `command`, so that it gets Ctrl-C and other signals directly.

    Windows cannot replace a process, so there this one ignores Ctrl-C and waits for `command`.
    """
    if not WINDOWS:
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
