import asyncio

import pytest

from engine.clocks import DOUBLE_CLICK
from tests.loopback.messages import buttons
from tests.loopback.process import Bot
from tests.loopback.server import Discord


@pytest.mark.slow
async def test_the_real_process_plays_a_round(tmp_path):
    async with Discord() as discord:
        channel = discord.channel()
        async with Bot(discord, tmp_path) as bot:
            assert await (await discord.slash(channel, 7, "blackjack", bet="100")).wait()
            while "Stand" not in buttons(channel.table):  # A natural needs no move.
                await asyncio.sleep(DOUBLE_CLICK)
                await discord.press(channel, 7, "Play again")
            await asyncio.sleep(DOUBLE_CLICK)
            await discord.press(channel, 7, "Stand")
            assert "Balance" in channel.table["embeds"][0]["description"]
            assert channel.table["attachments"][0]["size"] > 1000
            assert await bot.stop() == 0
        assert not discord.breaches
        assert "Traceback" not in bot.log
