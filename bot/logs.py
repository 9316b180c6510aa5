"""Logging that keeps tokens and secrets out, at any level."""

import logging
import re

import discord

_SECRETS = re.compile(
    r"""
    (?P<kept> /(?:webhooks|interactions)/\d+/ ) [\w.%-]+   # an interaction's token, in a URL
    | (?P<user> ://[^\s:/@]*: ) [^\s@]+ (?=@)              # a password, in a URL
    | (?P<option> password= ) [^\s&'"]+                    # a password, as an option
    | aW50ZXJhY3Rpb246 [\w-]+                              # "interaction:" in base 64
    """,
    re.VERBOSE,
)


class _Redacting(logging.Formatter):
    """Hides secrets in the formatted line, because a library's exception can quote a request."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _SECRETS.sub(r"\g<kept>\g<user>\g<option>[hidden]", super().format(record))
        return line.replace(self._token, "[hidden]") if self._token else line


def start_logging(level_name: str, token: str | None = None) -> None:
    """Set up logging. `LOG_LEVEL` can make the libraries log less, but never at debug level.

    Their debug lines hold whole gateway events, with tokens, and whole rows, with hole cards.
    """
    level = logging.getLevelNamesMapping()[level_name]
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord").setLevel(max(level, logging.INFO))
    # The bot does not use voice channels, so warnings about missing voice libraries are turned off.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
