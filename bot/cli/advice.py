"""The cause and the fix of a failed login to Discord, for `run`, `setup` and `doctor`."""

import os

import aiohttp
import discord

# run.py sets BLACKJACK_COMMAND, because its users have no `blackjack` on their PATH.
COMMAND = os.environ.get("BLACKJACK_COMMAND", "blackjack")
PORTAL = "https://discord.com/developers/applications"
WRONG_TOKEN = (
    f"Discord refused DISCORD_TOKEN. Get a new one at {PORTAL} (your app, Bot, Reset Token), "
    f"then run `{COMMAND} setup`."
)
UNREACHABLE = (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, TimeoutError)


def unreachable(error: BaseException) -> str:
    if isinstance(error, discord.HTTPException):
        return f"Discord answered {error.status} ({error.text[:300]}). Try again later."
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"Python cannot verify Discord's certificate ({error.certificate_error}). "
            "With python.org's Python on macOS, run Install Certificates.command, in its folder "
            "under Applications. On Linux, install ca-certificates. Also check the computer's "
            "date, and behind a proxy set SSL_CERT_FILE to the proxy's certificate."
        )
    return f"Cannot reach Discord ({type(error).__name__}). Check the network."
