"""The rows of tests/data/reference, which another program computed."""

import csv

import pytest

from tests.engine.games import DATA


def each_row(name, every=1):
    rows = csv.DictReader((DATA / "reference" / f"{name}.csv").read_text().splitlines())
    params = [pytest.param(row, id=f"line {line}") for line, row in enumerate(rows, start=2)]
    return pytest.mark.parametrize("row", params[::every])


def exactly(value):
    return pytest.approx(float(value), abs=1e-9)
