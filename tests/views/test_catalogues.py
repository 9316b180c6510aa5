"""Each catalogue against the source's English, and the command that keeps it so."""

import ast
import re
import sys
from pathlib import Path

import pytest
from babel.messages import Catalog

from bot.locales import __main__ as command
from bot.locales.catalogues import faults, read, refreshed, source_messages, write
from bot.views import languages
from bot.views.languages import DISCORD_LANGUAGES, ENGLISH, LANGUAGES, LOCALES, catalogue, closest

TRANSLATED = sorted(LANGUAGES.keys() - {ENGLISH})


@pytest.fixture(scope="module")
def english():
    return source_messages()


def catalog_of(*messages, **options):
    catalog = Catalog(locale="de")
    for english, own in messages:
        catalog.add(english, own, **options)
    return catalog


def test_the_bot_speaks_five_languages_by_discords_names_for_them():
    assert {"de", "es", "fr", "pt-BR"} <= set(TRANSLATED) <= set(DISCORD_LANGUAGES)
    spoken = {"es-ES": "es", "es-419": "es", "pt-BR": "pt-BR", "en-GB": "en", "tlh": "en"}
    assert {locale: closest(locale) for locale in spoken} == spoken


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_complete_and_current(english, language):
    found = list(faults(read(LOCALES / f"{language}.po"), english))
    assert not found, "run `python -m bot.locales`, and translate what it lists"


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_button_is_called_by_its_label(english, language):
    translate = catalogue(language).gettext
    singular = {each.id for each in english if not each.pluralizable}
    named = [(text, label) for text in singular for label in re.findall(r"\*\*(.+?)\*\*", text)]
    named = [(text, label) for text, label in named if label in singular]
    assert len(named) > 10
    for text, label in named:
        assert f"**{translate(label)}**" in translate(text)


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_chart_has_a_letter_for_each_move(language):
    letters = catalogue(language).pgettext("chart", "HSDPR")
    assert len(letters) == len(set(letters)) == 5


@pytest.mark.parametrize(
    ("own", "fault"),
    [
        ("", "missing"),
        ("Setze **{betrag}** mit `/blackjack`", "other placeholders"),
        ("Setze **{chips** mit `/blackjack`", "other placeholders"),
        ("Setze {chips} mit `/blackjack`", "other placeholders"),
        ("Setze **{chips}** mit `/spielen`", "other placeholders"),
    ],
)
def test_a_bad_translation_is_named(own, fault):
    text = "Bet **{chips}** with `/blackjack`"
    (found,) = faults(catalog_of((text, own)), catalog_of((text, "")))
    assert found.startswith(fault)
    assert text in found


def test_each_plural_form_is_checked():
    decks = ("{count} deck", "{count} decks")
    for forms in (("{count} Deck",), ("{count} Deck", ""), ("ein Deck", "{count} Decks")):
        assert list(faults(catalog_of((decks, forms)), catalog_of((decks, ""))))


def test_reworded_english_keeps_its_old_translation_to_start_from(tmp_path):
    path, english = tmp_path / "de.po", catalog_of(("Take another card!", ""))
    write(path, catalog_of(("Take another card.", "Nimm noch eine Karte.")))
    assert [fault.split(":")[0] for fault in faults(read(path), english)] == ["stale", "missing"]

    write(path, refreshed(path, english))

    assert list(faults(read(path), english)) == ["fuzzy: 'Take another card!'"]
    assert read(path)["Take another card!"].string == "Nimm noch eine Karte."


def test_a_new_language_is_one_file(tmp_path, monkeypatch, capsys):
    for module in (command, languages):
        monkeypatch.setattr(module, "LOCALES", tmp_path)
    monkeypatch.setattr(command, "LANGUAGES", [ENGLISH])
    monkeypatch.setattr(command, "source_messages", lambda: catalog_of(("Hit", ""), ("Deal", "")))
    monkeypatch.setattr(sys, "argv", ["locales", "it"])

    assert command.main() == 1
    assert "it.po: 2 to mend" in capsys.readouterr().out
    (path,) = tmp_path.iterdir()
    path.write_text(path.read_text().replace('"Hit"\nmsgstr ""', '"Hit"\nmsgstr "Carta"'))

    assert languages.on_disk() == {"en": "English", "it": "Italiano"}
    assert list(map(catalogue.__wrapped__("it").gettext, ("Hit", "Deal"))) == ["Carta", "Deal"]


def test_no_message_hides_in_an_f_string_where_python_3_11_cannot_find_it():
    sources = (Path(__file__).parents[2] / "bot").rglob("*.py")
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())))
    f_strings = [ast.unparse(node) for node in nodes if isinstance(node, ast.JoinedStr)]
    assert [each for each in f_strings if re.search(r"(_|gettext)\(\\?['\"]", each)] == []
