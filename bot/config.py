"""Settings from the environment and `.env`, checked once."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.env_file import BadEnvFile, env_path, read_env, unwrap

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_LOOPBACK = "127.0.0.1"
_MOST_SHARDS = 100_000
_URL_FORMS = "a SQLite file's path, or postgresql://USER:PASSWORD@HOST/DATABASE"


class BadSetting(Exception):
    """Names the setting and the fix. Never the value: a secret can land on any line."""


@dataclass(frozen=True, slots=True)
class Settings:
    database_url: str = field(repr=False)
    token: str | None = field(default=None, repr=False)
    dev_guild_id: int | None = None
    log_level: str = "INFO"
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    metrics_port: int | None = None
    metrics_host: str = _LOOPBACK


def load_settings() -> Settings:
    """The environment wins over `.env`, and an empty value counts as not set."""
    try:
        saved = read_env(env_path())
    except BadEnvFile as error:
        raise BadSetting(str(error)) from None
    exported = {name: value for name, text in os.environ.items() if (value := unwrap(text))}
    return read_settings(saved | exported)


def read_settings(values: Mapping[str, str]) -> Settings:
    def number(name: str, most: int, fix: str) -> int | None:
        if (text := values.get(name)) is None:
            return None
        if not (re.fullmatch("[0-9]{1,20}", text) and 1 <= int(text) <= most):
            raise BadSetting(f"{name} must be {fix}.")
        return int(text)

    shard_count = number("SHARD_COUNT", _MOST_SHARDS, "the number of shards in all, as in 4")
    return Settings(
        database_url=database_url(values.get("DATABASE_URL") or str(default_database())),
        token=clean_token(values.get("DISCORD_TOKEN", "")),
        dev_guild_id=number(
            "DEV_GUILD_ID",
            2**63 - 1,
            "a server's id: turn on Developer Mode, right-click the server, Copy Server ID",
        ),
        log_level=_log_level(values.get("LOG_LEVEL", "INFO")),
        shard_count=shard_count,
        shard_ids=_shard_ids(values["SHARD_IDS"], shard_count) if "SHARD_IDS" in values else None,
        metrics_port=number("METRICS_PORT", 65535, "a port from 1 to 65535, as in 8021"),
        metrics_host=_metrics_host(values.get("METRICS_HOST", _LOOPBACK)),
    )


def default_database() -> Path:
    return user_data_path("discord-blackjack", appauthor=False) / "blackjack.sqlite3"


def clean_token(text: str) -> str | None:
    token = unwrap(re.sub(r"(?i)^bot\s+", "", unwrap(text)))
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        raise BadSetting("DISCORD_TOKEN holds a space or a sign that no token has. Paste it alone.")
    return token or None


def database_url(text: str, name: str = "DATABASE_URL") -> str:
    """Check a URL or a path, and spell it for `Database.at`. An error calls it `name`."""
    text = unwrap(text)
    if "://" not in text:
        # A mistyped URL must not quietly become a new, empty database.
        if re.match(r"[\w+]{2,}:|postgres\w*/|.*\b(host|dbname|password)=|.*:[^/\\]*@", text):
            raise BadSetting(f"{name} must be {_URL_FORMS}.")
        return _sqlite(text, name)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise BadSetting(f"{name} must be {_URL_FORMS}.") from None
    match url.get_backend_name().lower():
        case "sqlite" if not url.host:
            return _sqlite(url.database or "", name)
        case "postgres" | "postgresql":
            return _postgresql(url, name)
    raise BadSetting(f"{name} must be {_URL_FORMS}.")


def _sqlite(file: str, name: str) -> str:
    path = os.path.abspath(os.path.expanduser(file))
    if file in ("", ":memory:") or file.endswith(("/", "\\")) or os.path.isdir(path):
        raise BadSetting(f"{name} must name a file, as in data/blackjack.sqlite3.")
    return URL.create("sqlite", database=path).render_as_string()


def _postgresql(url: URL, name: str) -> str:
    if "@" in f"{url.host}{url.database}":
        raise BadSetting(f"{name} has an @ in its password. Write it as %40.")
    if not find_spec("asyncpg"):
        raise BadSetting(
            f"{name} names PostgreSQL, which needs the postgres extra. "
            'In the project\'s folder, run: pip install ".[postgres]"'
        )
    return url.set(drivername="postgresql").render_as_string(hide_password=False)


def _log_level(text: str) -> str:
    level = {"WARN": "WARNING"}.get(text.upper(), text.upper())
    if level not in LOG_LEVELS:
        raise BadSetting(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    return level


def _metrics_host(text: str) -> str:
    try:
        return _LOOPBACK if text.lower() == "localhost" else str(ip_address(text.strip("[]")))
    except ValueError:
        raise BadSetting(
            "METRICS_HOST must be an IP address with no port, as in 127.0.0.1 or 0.0.0.0."
        ) from None


def _shard_ids(text: str, count: int | None) -> tuple[int, ...]:
    if count is None:
        raise BadSetting("SHARD_IDS needs SHARD_COUNT, the number of shards in all.")
    ids: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", text).strip("[](), ")):
        span = re.fullmatch("([0-9]{1,6})(?:-([0-9]{1,6}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise BadSetting(f"SHARD_IDS must list shards from 0 to {count - 1}, as in 0,1 or 0-3.")
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))
