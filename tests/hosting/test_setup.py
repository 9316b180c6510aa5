"""`blackjack setup`, against the loopback Discord."""

import socket

import pytest

from bot.config import load_settings
from tests.loopback import payloads
from tests.loopback.server import TOKEN
from tests.loopback.world import Refused

pytestmark = pytest.mark.usefixtures("discord")


async def test_each_wrong_paste_is_explained_until_the_token_is_saved(blackjack, env_file):
    env_file.write_text("LOG_LEVEL=debug\nDISCORD_TOKEN=\n", encoding="utf-16")
    pastes = ["", "123456789012345678", "s3cret_-" * 4, "old.s3cret.x", f' "Bot {TOKEN}" ']

    code, output = await blackjack("setup", typed="\n".join(pastes))

    assert code == 0
    for said in ("Nothing was pasted", "Application ID", "Client Secret", "Discord refused"):
        assert said in output
    assert "client_id=1000&scope=bot+applications.commands&permissions=274877959168" in output
    assert TOKEN not in output
    assert "s3cret" not in output
    assert (load_settings().token, load_settings().log_level) == (TOKEN, "DEBUG")


async def test_enter_keeps_the_saved_token_and_the_apps_faults_are_named(
    blackjack, env_file, monkeypatch
):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\n")
    monkeypatch.setitem(payloads.APPLICATION_INFO, "bot_require_code_grant", True)
    monkeypatch.setitem(payloads.APPLICATION_INFO, "interactions_endpoint_url", "http://127.0.0.1")
    monkeypatch.setenv("DISCORD_TOKEN", "another")
    code, output = await blackjack("setup", typed="\n")
    assert (code, env_file.read_text()) == (0, f"DISCORD_TOKEN={TOKEN}\n")
    for said in ("Code Grant", "Interactions Endpoint URL", "also set in this shell"):
        assert said in output


async def test_a_refused_token_does_not_replace_the_saved_one(blackjack, env_file):
    env_file.write_text("DISCORD_TOKEN=saved")
    code, output = await blackjack("setup", typed="a.b.c\n")
    assert (code, env_file.read_text()) == (2, "DISCORD_TOKEN=saved")
    assert "nothing was saved" in output


async def test_without_a_network_nothing_is_saved(blackjack, env_file, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        code, output = await blackjack("setup", typed=TOKEN)
    assert (code, "Cannot reach Discord" in output, env_file.exists()) == (1, True, False)


async def test_a_file_that_cannot_be_written_is_named(blackjack, env_file):
    env_file.mkdir()
    code, output = await blackjack("setup", typed=TOKEN)
    assert (code, f"{env_file} cannot be written" in output) == (2, True)
    assert list(env_file.parent.iterdir()) == [env_file]


@pytest.fixture
def new_app(discord):
    """An app that servers add without its bot, and that users cannot add."""
    config = {"0": payloads.install(["applications.commands"])}
    discord.application["integration_types_config"] = config
    return config


async def test_a_first_setup_ends_with_checks_that_pass(blackjack, env_file):
    code, output = await blackjack("setup", typed=TOKEN)
    assert (code, "All is well" in output, "[y/N]" in output) == (0, True, False)
    assert list(env_file.parent.iterdir()) == [env_file]


async def test_a_yes_sets_the_install_scopes(blackjack, discord, new_app):
    code, output = await blackjack("setup", typed=f"{TOKEN}\n Yes\n")
    assert (code, "All is well" in output) == (0, True)
    config = discord.application["integration_types_config"]
    assert [each["oauth2_install_params"] for each in config.values()] == [
        {"scopes": ["applications.commands", "bot"], "permissions": 274877959168},
        {"scopes": ["applications.commands"], "permissions": 0},
    ]


@pytest.mark.parametrize("answer", ["", "\n", "n\n"])
async def test_anything_else_leaves_them_and_names_the_fix(blackjack, discord, new_app, answer):
    code, output = await blackjack("setup", typed=f"{TOKEN}\n{answer}")
    assert (code, "Installation page" in output, load_settings().token) == (0, True, TOKEN)
    assert discord.application["integration_types_config"] is new_app


async def test_scopes_that_discord_refuses_cost_no_token(blackjack, discord, new_app, monkeypatch):
    def refuse_edits(method, *call, route=discord._route):
        if method == "PATCH":
            raise Refused(400, 50035, "Invalid Form Body")
        return route(method, *call)

    monkeypatch.setattr(discord, "_route", refuse_edits)
    code, output = await blackjack("setup", typed=f"{TOKEN}\ny\n")
    assert (code, load_settings().token) == (0, TOKEN)
    for said in ("They were not set", "Invalid Form Body", "Installation page"):
        assert said in output


async def test_missing_certificates_are_not_blamed_on_the_network(blackjack, untrusted):
    code, output = await blackjack("setup", typed=TOKEN)
    assert (code, "Install Certificates.command" in output) == (1, True)
