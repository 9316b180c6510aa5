"""`blackjack setup`: create the Discord app, save its token, and check the result."""

import argparse
import asyncio
import os
import re
import sys
from getpass import getpass

import discord

from bot.cli.advice import COMMAND, PORTAL, UNREACHABLE, unreachable
from bot.cli.arguments import UsageError
from bot.cli.checks.app import SERVER_SCOPES, USER_SCOPES, install_faults
from bot.cli.doctor import run_checks
from bot.config import BadSetting, clean_token
from bot.env_file import BadEnvFile, env_path, read_env, save_env
from bot.logs import start_logging
from bot.views.invite import PERMISSIONS, invite_link

_TRIES = 5
_STEPS = f"""\
Make the bot's Discord app:

  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token, then Copy. Leave the privileged intents off.
"""
# The portal shows these values too, and people copy them instead of the token by mistake.
_LOOKALIKES = {
    r"\d{17,20}": "Application ID",
    r"[0-9a-f]{64}": "Public Key",
    r"[\w-]{32}": "Client Secret",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The token is asked for, or read from standard input, and saved in .env."


def run(args: argparse.Namespace) -> int:
    path = env_path()
    start_logging("ERROR")
    try:
        saved = read_env(path).get("DISCORD_TOKEN", "")
        print(_STEPS)
        token, app = _ask_until_accepted(saved)
    except BadEnvFile as error:
        raise UsageError(str(error)) from None
    except (*UNREACHABLE, OSError) as error:
        print(f"{unreachable(error)} Nothing was saved.", file=sys.stderr)
        return 1
    try:
        save_env(path, "DISCORD_TOKEN", token)
    except OSError as error:
        raise UsageError(
            f"The token works, but {path} cannot be written ({error.strerror})."
        ) from None
    print(f"That is the token of {app.name}. It is saved in {path}, which only you can read.")
    if os.environ.get("DISCORD_TOKEN"):
        print("DISCORD_TOKEN is also set in this shell, and that one wins. Unset it.")
    _offer_scopes(token, app)
    print()
    if not run_checks(token):
        print(f"Fix that, and check again with `{COMMAND} doctor`.")
    print(f"\nAdd the bot to your server:\n\n  {invite_link(app.id)}\n")
    print(f"Then start it with `{COMMAND} run`, and type /blackjack in any channel.")
    return 0


def _ask_until_accepted(saved: str) -> tuple[str, discord.AppInfo]:
    for _ in range(_TRIES):
        keep = ", or press Enter to keep the saved one" if saved else ""
        try:
            typed = _ask(f"Paste the token (it stays hidden){keep}: ")
        except EOFError:
            break
        try:
            token = _as_token(typed.strip() or saved)
            return token, asyncio.run(_application(token))
        except BadSetting as error:
            print(error)
        except discord.LoginFailure:
            print("Discord refused that token. Press Reset Token again, and copy the new one.")
    raise UsageError("No token was accepted, so nothing was saved.")


def _ask(prompt: str) -> str:
    if sys.stdin.isatty():
        return getpass(prompt)
    typed = input(prompt)
    print()
    return typed


def _as_token(typed: str) -> str:
    if not (token := clean_token(typed.removeprefix("DISCORD_TOKEN="))):
        raise BadSetting("Nothing was pasted. In some terminals, pasting is a right-click.")
    for pattern, name in _LOOKALIKES.items():
        if re.fullmatch(pattern, token):
            raise BadSetting(f"That looks like the {name}. The token is on the Bot page.")
    return token


async def _application(token: str) -> discord.AppInfo:
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        assert client.application
        return client.application


def _offer_scopes(token: str, app: discord.AppInfo) -> None:
    if not (faults := list(install_faults(app))):
        return
    print("\nThe app's Add App button would not install all that the bot needs:")
    print(*(f"  {fault}" for fault in faults), sep="\n")
    try:
        answer = input("Replace its install scopes and permissions with the bot's own? [y/N] ")
    except EOFError:
        answer = ""
        print()
    if answer.strip().lower() in ("y", "yes"):
        try:
            asyncio.run(_set_scopes(token))
        except (*UNREACHABLE, discord.LoginFailure, OSError) as error:
            print(f"They were not set. {unreachable(error)}")


async def _set_scopes(token: str) -> None:
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        assert client.application
        await client.application.edit(
            guild_install_scopes=SERVER_SCOPES,
            guild_install_permissions=PERMISSIONS,
            user_install_scopes=USER_SCOPES,
        )
