"""The `.env` file, as editors and shells really save it."""

import codecs
import io
import os
from pathlib import Path

from dotenv.parser import parse_stream

_QUOTES = "\"'`“”‘’„«»<>"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a"))


class BadEnvFile(Exception):
    """Never quotes the file, which holds secrets."""


def env_path() -> Path:
    return Path(os.environ.get("BLACKJACK_ENV_FILE") or ".env").absolute()


def read_env(path: Path) -> dict[str, str]:
    """Names in upper case. Values are literal: a password may hold `$`, and a path `\\n`."""
    values = {}
    # Backslashes are hidden from the parser, which would read them as escapes.
    for line in parse_stream(io.StringIO(_text(path).replace("\\", "\0"))):
        if line.error or (line.key and line.value is None):
            text = line.original.string
            number = line.original.line + text[: -len(text.lstrip())].count("\n")
            raise BadEnvFile(
                f"Line {number} of {path} is not a setting. "
                "Write it as NAME=value, or start it with # to leave it out."
            )
        if line.key and (value := unwrap((line.value or "").replace("\0", "\\"))):
            values[line.key.upper()] = value
    return values


def unwrap(value: str) -> str:
    """Drop what copying and pasting leaves around a value."""
    value = value.translate(_INVISIBLE).strip()
    while len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        value = value[1:-1].strip()
    return value


def _text(path: Path) -> str:
    if path.is_dir():  # `.env` is also a common name for a virtual environment.
        return ""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise BadEnvFile(f"Cannot read {path} ({error.strerror}).") from None
    text = _decode(data).translate(_INVISIBLE)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    # PowerShell's `>>` appends UTF-16 to a UTF-8 file. Without its zeros that is plain text.
    data = data.replace(b"\0", b"").replace(codecs.BOM_UTF16_LE, b"")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
