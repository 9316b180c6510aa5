"""Keep a catalogue in step with the source's English, and find what is wrong with one."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

_SOURCES = Path(__file__).parents[1]
_KEPT = re.compile(r"\{[^{}]*\}|(?<=`)/[a-z]+|\*\*|[{}`]")
"""What a translation must hold as often as its English: placeholders, commands and markup."""


def source_messages() -> Catalog:
    english = Catalog()
    for path in sorted(_SOURCES.rglob("*.py")):
        found = extract_from_file(
            "python", path, comment_tags=["Translators:"], strip_comment_tags=True
        )
        for _line, message, comments, context in found:
            english.add(message, auto_comments=comments, context=context)
    return english


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalog: Catalog) -> None:
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel guesses at formats, and takes "25%, f" for one.
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True)


def refreshed(path: Path, english: Catalog) -> Catalog:
    """A reworded message keeps its old translation, marked fuzzy, to start from."""
    catalog = read(path) if path.exists() else _new(path.stem)
    catalog.update(english, update_creation_date=False)
    return catalog


def _new(language: str) -> Catalog:
    return Catalog(
        locale=language.replace("-", "_"),
        header_comment="# See docs/languages.md.",
        project="discord-blackjack",
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )


def faults(catalog: Catalog, english: Catalog) -> Iterator[str]:
    own, wanted = ({(m.id, m.context): m for m in each if m.id} for each in (catalog, english))
    yield from (f"stale: {own[key].id!r}" for key in own if key not in wanted)
    for key, message in wanted.items():
        if fault := _fault(own[key], catalog.num_plurals) if key in own else "missing":
            yield f"{fault}: {message.id!r}"


def _fault(message: Message, plurals: int) -> str | None:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else list(message.string or ())
    if not all(forms) or len(forms) != (plurals if message.pluralizable else 1):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    if any(Counter(_KEPT.findall(form)) != Counter(_KEPT.findall(english)) for form in forms):
        return "other placeholders, commands or markup"
    return None
