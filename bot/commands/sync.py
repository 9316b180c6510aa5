"""Tell Discord the commands, but only when they have changed."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from bot.store import notes
from bot.store.db.database import Database
from bot.views.languages import catalogue, closest

log = logging.getLogger(__name__)

_Where = app_commands.TranslationContextLocation
# Names stay as they are, so that friends with different languages type the same commands.
_NAMES = (_Where.command_name, _Where.group_name, _Where.parameter_name)


class _Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        translation = catalogue(closest(locale.value)).gettext(string.message)
        return None if translation == string.message else translation


async def sync(tree: app_commands.CommandTree, database: Database, dev_guild: int | None) -> None:
    """With a `dev_guild`, the commands go to that server alone, where they show at once."""
    await tree.set_translator(translator := _Translator())
    payload = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    name = f"commands of {tree.client.application_id}"
    last = await database.read(notes.recall, name)
    last_guild, last_digest = json.loads(last) if last else (None, None)
    if (last_guild, last_digest) == (dev_guild, digest):
        return
    guild = discord.Object(dev_guild) if dev_guild else None
    if guild:
        tree.copy_global_to(guild=guild)
    try:
        await tree.sync(guild=guild)
    except discord.Forbidden:
        log.warning("The bot is not in the DEV_GUILD_ID server. Invite it there and restart.")
        return
    await database.write(notes.note, name, json.dumps([dev_guild, digest]))
    if last_guild and last_guild != dev_guild:
        try:  # Left there, its copies would show beside the global commands.
            await tree.sync(guild=discord.Object(last_guild))
        except (discord.Forbidden, discord.NotFound):
            log.info("The bot has left the former DEV_GUILD_ID server")
