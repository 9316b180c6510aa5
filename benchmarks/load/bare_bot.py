"""The baseline: discord.py alone, which answers every click with one embed and one file."""

import io
import os
import random

import discord

PICTURE = random.Random(0).randbytes(15_200)  # The mean size of a one-seat table's picture.
EMBED = discord.Embed(title="Hit or stand?", description="Dealer\n" * 20)
EMBED.set_image(url="attachment://table.png").set_footer(text="This deal · v1")

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)


@client.event
async def on_interaction(interaction):
    picture = discord.File(io.BytesIO(PICTURE), "table.png")
    await interaction.response.edit_message(embed=EMBED, attachments=[picture])


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
