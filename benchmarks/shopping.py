"""A visit to `/shop` on the loopback Discord, from the command to the tap on Buy."""

import asyncio

from tests.loopback.messages import buttons, choices
from tests.loopback.world import DEADLINE


class Visit:
    def __init__(self, discord, channel, user):
        self._discord, self._channel, self._user = discord, channel, user
        self._key = None
        self.sent = []

    @property
    def message(self):
        return self._channel.messages.get(self._key)

    async def pick(self, kind, choose):
        """Look at the item that `choose` takes from a kind. Return Buy's id, if it is offered."""
        discord, who, menu = self._discord, (self._channel, self._user), f"shop-item:{kind}"
        self.sent.append(opened := await discord.slash(*who, "shop"))
        self._key = opened.original if await opened.wait() else None
        if not (self.message and await self._shows(lambda message: message["components"])):
            return None
        if not choices(self.message, menu):
            await self.tap(f"shop:{kind}", self.message)
        if not await self._shows(lambda message: choices(message, menu)):
            return None
        item = choose(choices(self.message, menu))
        self.sent.append(await discord.choose(*who, self.message, menu, item))
        if not await self._shows(lambda message: f":{item}:" in str(message["components"])):
            return None
        return next((c for c in buttons(self.message).values() if c.startswith("shop-buy")), None)

    async def tap(self, control, message):
        self.sent.append(await self._discord.click(self._channel, self._user, message, control))
        return self.sent[-1]

    async def is_confirmed(self):
        return await self._shows(lambda message: "✅" in str(message["embeds"]))

    async def _shows(self, wanted):
        """Give up once the last interaction's deadline has passed."""
        while not (found := self.message and wanted(self.message)) and self.sent[-1].age < DEADLINE:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        return bool(found)
