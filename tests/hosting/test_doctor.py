"""`blackjack doctor`: each finding about the computer and the app, against the loopback Discord."""

import socket
import sqlite3
import time
from email.utils import formatdate

import pytest

from tests.loopback import payloads
from tests.loopback.payloads import install

COMMANDS, BOTH = ["applications.commands"], ["applications.commands", "bot"]


async def test_before_the_first_start_all_is_well_and_nothing_is_created(doctor, env_file, discord):
    found = await doctor()
    assert (found.problems, sqlite3.sqlite_version in found.ok) == ("", True)
    assert "the first start sets it up" in found.notes
    assert "Commands: Not registered yet" in found.notes
    assert (list(env_file.parent.iterdir()), discord.commands) == ([env_file], [])


async def test_after_a_start_every_check_passes(doctor, start, discord):
    await start()
    found = await doctor()
    assert (found.problems, found.notes, discord.gateway.identified) == ("", "", 0)
    assert [line.split(":")[0] for line in found.ok.splitlines()] == [
        *("Python", "Settings", "Database", "Token", "Certificates", "Clock", "Install scopes"),
        *("Interactions Endpoint URL", "Commands"),
    ]


async def test_commands_that_have_gone_are_named(doctor, start, discord):
    await start()
    discord.commands = [each for each in discord.commands if each["name"] != "daily"]
    assert "Discord lacks /daily. Restart" in (await doctor()).problems


async def test_a_dev_servers_commands_are_looked_for_there(doctor, start, discord, monkeypatch):
    await start()
    guild = discord.channel().guild
    monkeypatch.setenv("DEV_GUILD_ID", str(guild))
    assert "in the DEV_GUILD_ID server. Restart" in (await doctor()).problems
    discord.guild_commands[guild] = discord.commands
    assert (await doctor()).problems == ""
    monkeypatch.setenv("DEV_GUILD_ID", "5")
    assert "not in the DEV_GUILD_ID server" in (await doctor()).problems


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("", "Token: DISCORD_TOKEN is not set. Run"),
        ("DISCORD_TOKEN=old.s3cret.x", "Token: Discord refused DISCORD_TOKEN. Get a new one"),
        ("LOG_LEVEL=s3cret", "Settings: LOG_LEVEL must be"),
        ("DATABASE_URL=pasted.s3cret.token", "Token: DISCORD_TOKEN is not set"),
    ],
)
async def test_a_setting_is_named_without_its_value(doctor, env_file, settings, said):
    env_file.write_text(settings)
    assert said in (await doctor()).problems


async def test_an_old_sqlite_is_named_by_the_doctor_and_at_the_start(doctor, start, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    assert "needs 3.35 or later" in (await doctor()).problems
    code, output = await start()
    assert (code, "needs 3.35 or later" in output) == (2, True)


async def test_missing_certificates_are_named_by_the_doctor_and_at_the_start(
    doctor, start, untrusted
):
    problems = (await doctor()).problems
    assert problems.startswith("Certificates:")
    assert "Install Certificates.command" in problems
    code, output = await start()
    assert (code, "Install Certificates.command" in output) == (1, True)


async def test_without_a_network_the_rest_is_still_checked(doctor, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        found = await doctor()
    assert "Cannot reach Discord" in found.problems
    assert ("Database" in found.notes, "Certificates" in found.ok) == (True, False)


@pytest.mark.parametrize(("hours", "said"), [(1, "behind"), (-1, "ahead of")])
async def test_a_wrong_clock_is_named(doctor, discord, monkeypatch, hours, said):
    def dated(*call, respond=discord._respond):
        response = respond(*call)
        response.headers["Date"] = formatdate(time.time() + hours * 3600, usegmt=True)
        return response

    monkeypatch.setattr(discord, "_respond", dated)
    assert f"seconds {said} Discord" in (await doctor()).problems


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ({"0": {}}, "User Install is not ticked"),
        ({"1": {}}, "Guild Install is not ticked"),
        ({"0": install(COMMANDS), "1": {}}, "Guild Install lacks the scope bot"),
        ({"0": {}, "1": install([])}, "User Install lacks the scope applications.commands"),
        ({"0": install(BOTH, 2048), "1": {}}, "View Channel, Embed Links, Attach Files, Send"),
    ],
)
async def test_what_an_install_lacks_is_named(doctor, discord, config, said):
    discord.application["integration_types_config"] = config
    problems = (await doctor()).problems
    assert (said in problems, "Installation page" in problems) == (True, True)


@pytest.mark.parametrize("servers", [{}, payloads.install(BOTH, 8)])
async def test_no_defaults_or_an_administrators_are_enough(doctor, discord, servers):
    discord.application["integration_types_config"] = {"0": servers, "1": {}}
    assert (await doctor()).problems == ""


async def test_every_problem_is_listed_in_one_run(doctor, discord):
    discord.application["interactions_endpoint_url"] = "http://127.0.0.1/s3cret"
    discord.application["bot_require_code_grant"] = True
    grant, endpoint = (await doctor()).problems.splitlines()
    assert "Turn off Requires OAuth2 Code Grant" in grant
    assert "Clear it on the app's General Information page" in endpoint
