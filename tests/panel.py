"""The verbs to work a private message with: `/casino`'s panel, `/history` and the like."""

import discord
from simcord import interactions
from simcord.results import InteractionResult, ResponseMessage

from tests.club import text


def new_admin(club, name="Boss"):
    role = club.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))
    return club.member(name, roles=[role])


class Panel:
    def __init__(self, club, user, opened):
        assert opened.response.ephemeral
        self.club, self.user, self._opened = club, user, opened.response

    @classmethod
    async def open(cls, club, user=None, command="casino", channel=None):
        user = user or new_admin(club)
        return cls(club, user, await user.slash(channel or club.channel, command))

    @property
    def message(self):
        env, opened = self.club.env, self._opened
        return ResponseMessage(env, env.backend.get_message(opened.channel_id, opened.id))

    @property
    def text(self):
        return text(self.message)

    @property
    def controls(self):
        return [each for row in self.message.components for each in row["components"]]

    @property
    def chosen(self):
        """The labels that its selects show as chosen."""
        options = (option for each in self.controls for option in each.get("options", ()))
        return [option["label"] for option in options if option.get("default")]

    async def press(self, *labels):
        for label in labels:
            result = await self.club.press(self.user, label, self.message)
        return result

    async def choose(self, *labels):
        """Pick options in turn, each by the start of its label."""
        for label in labels:
            select, value = next(
                (each["custom_id"], option["value"])
                for each in self.controls
                for option in each.get("options", ())
                if option["label"].startswith(label)
            )
            await self.user.select(self.message, [value], custom_id=select)

    async def fill(self, label, **fields):
        return await self.user.submit_modal(await self.press(label), fields)

    def forge(self, custom_id, *values, user=None, **data):
        """Send what no control on the message would, without waiting. Then `club.settle`."""
        backend, snapshot = self.club.env.backend, self.club.snapshot(self.message)
        is_form = "components" in data
        if not is_form:
            data |= {"component_type": 3, "values": list(values)}
        record, payload = interactions.base_payload(
            backend,
            type=5 if is_form else 3,
            channel_id=snapshot.channel_id,
            guild_id=self.club.guild.id,
            user_id=(user or self.user).id,
            data={"custom_id": custom_id, **data},
        )
        record.source_message_id = snapshot.id
        backend.emit("INTERACTION_CREATE", payload | {"message": snapshot.payload})
        return InteractionResult(self.club.env, record)
