"""Bring every catalogue up to date with the English in the source, or start a new one."""

import argparse

from bot.locales.catalogues import faults, read, refreshed, source_messages, write
from bot.views.languages import DISCORD_LANGUAGES, ENGLISH, LANGUAGES, LOCALES


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bot.locales", description=__doc__)
    parser.add_argument("new", nargs="?", choices=DISCORD_LANGUAGES, help="a language to start")
    new, english, status = parser.parse_args().new, source_messages(), 0
    for language in sorted({*LANGUAGES, new or ENGLISH} - {ENGLISH}):
        path = LOCALES / f"{language}.po"
        write(path, refreshed(path, english))
        found = list(faults(read(path), english))
        print(f"{path.name}: {len(found)} to mend" if found else f"{path.name}: complete")
        for fault in found[:10]:
            print(f"  {fault}")
        status |= bool(found)
    return status


if __name__ == "__main__":
    raise SystemExit(main())
