"""What the manual states, as values that tests can hold against the code."""

import json
import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def vectors():
    """The record, the steps on its way, and the values reduced to cards."""
    page = (DOCS / "fairness.md").read_text("utf-8")
    return [json.loads(block) for block in re.findall(r"```json\n(.*?)```", page, re.DOTALL)]


def table(page, heading):
    """The rows of the first table under a heading, its header first, without backticks."""
    section = (DOCS / page).read_text("utf-8").split(f"## {heading}\n")[1]
    header, _rule, *rows = re.search(r"(?m)(^\|.*\n)+", section)[0].replace("`", "").splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in (header, *rows)]
