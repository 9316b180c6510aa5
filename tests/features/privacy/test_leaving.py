"""What becomes of a server's data when the bot leaves it, through the real bot."""

from simcord.backend import serializers

DAY = 24 * 3600


def kept(club):
    return bool(club.sql("SELECT * FROM accounts"))


async def gateway(club, event, **payload):
    club.env.backend.emit(event, {"id": str(club.guild.id), **payload})
    await club.settle()


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await club.ann.slash(club.channel, "daily")
    await gateway(club, "GUILD_DELETE")

    await club.wait(30 * DAY - 60)
    assert kept(club)
    await club.wait(60)
    assert not kept(club)


async def test_a_removal_while_the_bot_was_offline_is_noticed_at_its_start(club):
    await club.ann.slash(club.channel, "daily")
    del club.env.backend.guilds[club.guild.id]
    await club.restart(down_for=40 * DAY)
    await club.settle()
    assert kept(club)

    await club.wait(30 * DAY)
    assert not kept(club)


async def test_coming_back_calls_the_purge_off_and_an_outage_starts_none(club):
    await club.ann.slash(club.channel, "daily")
    backend = club.env.backend
    joined = serializers.guild_create_payload(backend, backend.guilds[club.guild.id])
    del joined["unavailable"]
    await gateway(club, "GUILD_DELETE")
    assert len(club.sql("SELECT * FROM departures")) == 1
    await gateway(club, "GUILD_CREATE", **joined)
    await club.env.advance_time(3)  # discord.py waits for more of the server before it tells.
    assert club.sql("SELECT * FROM departures") == []

    await gateway(club, "GUILD_DELETE", unavailable=True)
    await club.wait(31 * DAY)
    await club.wait(31 * DAY)
    assert kept(club)
