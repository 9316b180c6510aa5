"""Logs in to Discord, which checks the certificates, the token and the computer's clock."""

import asyncio
import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.cli.advice import WRONG_TOKEN
from bot.cli.checks.report import Report

TIMEOUT_SECONDS = 30
_MOST_SECONDS_OFF = 5


class Probe(discord.Client):
    """A client that never opens the gateway, so it takes no click from a running bot."""

    def __init__(self) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._read_date)
        super().__init__(intents=discord.Intents.none(), http_trace=trace)
        self.seconds_ahead: float | None = None

    async def _read_date(self, _: object, __: object, call: aiohttp.TraceRequestEndParams) -> None:
        if date := call.response.headers.get("Date"):
            # The header is cut to whole seconds, so on average it is half a second early.
            self.seconds_ahead = time.time() - parsedate_to_datetime(date).timestamp() - 0.5


async def check_login(report: Report, client: Probe, token: str) -> discord.AppInfo | None:
    try:
        await asyncio.wait_for(client.login(token), TIMEOUT_SECONDS)
    except discord.LoginFailure:
        report.problem("Token", WRONG_TOKEN)
    else:
        report.ok("Token", f"Discord knows it as {client.user}.")
    report.ok("Certificates", "Python trusts the connection to Discord.")
    _check_clock(report, client.seconds_ahead)
    return client.application


def _check_clock(report: Report, ahead: float | None) -> None:
    if ahead is None:
        report.note("Clock", "Discord's answer had no time to compare with.")
    elif abs(ahead) <= _MOST_SECONDS_OFF:
        report.ok("Clock", f"Within {_MOST_SECONDS_OFF} seconds of Discord's.")
    else:
        report.problem(
            "Clock",
            f"This computer is {abs(ahead):,.0f} seconds {'ahead of' if ahead > 0 else 'behind'} "
            "Discord, so players would see wrong countdowns. Turn on automatic time in the "
            "system's settings. On Linux: timedatectl set-ntp true",
        )
