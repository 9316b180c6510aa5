"""Seeded tests that try a little by default, and much more in the slow run."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

SEEDED = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
# Unlike st.text(), this needs no table of Unicode built first, which takes seconds.
ANY_TEXT = st.lists((st.integers(0, 0x7F) | st.integers(0, 0x10FFFF)).map(chr)).map("".join)


def tries(quick, long):
    """Run a test with each number as its `tries`."""
    return pytest.mark.parametrize("tries", [quick, pytest.param(long, marks=pytest.mark.slow)])


def for_any(*strategies, quick, long):
    """As Hypothesis's `given`, with a number of examples for each run."""

    def decorate(check):
        @tries(quick, long)
        def test(tries):
            settings(SEEDED, max_examples=tries)(given(*strategies)(check))()

        return test

    return decorate
