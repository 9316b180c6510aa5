import sys

import pytest

from tests.loopback.server import Discord
from tests.loopback.stores import STORES, postgres_programs


@pytest.fixture(autouse=True)
def _linux():
    if sys.platform != "linux":
        pytest.skip("only Linux can limit the files of a running process")


@pytest.fixture(params=STORES)
def kind(request):
    if request.param == "postgresql" and not postgres_programs():
        pytest.skip("PostgreSQL's server is not installed")
    return request.param


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord
