"""The languages that the bot speaks: English, and one for each catalogue in `bot/locales`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import discord
from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).parents[1] / "locales"
ENGLISH = "en"
DISCORD_LANGUAGES = sorted(
    {name for each in discord.Locale for name in (each.value, each.value.split("-")[0])}
    - {"en", "en-GB", "en-US"}
)
"""The names that a catalogue can have, for `closest` ever to choose it."""


class _OwnNames(Mapping[str, str]):
    """A name is looked up when it is shown, since Babel takes 2 MB for each language."""

    def __init__(self, languages: Sequence[str]) -> None:
        self._languages = languages

    def __getitem__(self, language: str) -> str:
        if language not in self:
            raise KeyError(language)
        name = Locale.parse(language, sep="-").get_display_name() or language
        return name[0].upper() + name[1:]

    def __contains__(self, language: object) -> bool:
        return language in self._languages

    def __iter__(self) -> Iterator[str]:
        return iter(self._languages)

    def __len__(self) -> int:
        return len(self._languages)


def on_disk() -> Mapping[str, str]:
    """Each language, and what it calls itself."""
    translated = sorted(path.stem for path in LOCALES.glob("*.po"))
    return _OwnNames((ENGLISH, *translated))


LANGUAGES = on_disk()


def closest(locale: str) -> str:
    """The language for a Discord locale: `es` for `es-419`, and English if there is none."""
    return next((each for each in (locale, locale.split("-")[0]) if each in LANGUAGES), ENGLISH)


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled in memory, so that a language is one file and no build step can be forgotten."""
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
