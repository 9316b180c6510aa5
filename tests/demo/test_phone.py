"""The table on a phone, measured in Chromium: it fits, and a double tap costs nothing."""

import re
import sys
import time

import pytest
from playwright.sync_api import expect

from bot.views.languages import LANGUAGES
from engine.rules import PRESETS
from tests.browser import DESKTOP, PHONE, Tab, chromium, demo

pytestmark = pytest.mark.slow

NARROW = (320, 640)
_MEASURE = """() => [...document.querySelectorAll(".channel-message")].flatMap((message) => {
  const rows = [...message.querySelectorAll(".component-row")];
  if (!rows.length) return [];
  const box = (selector) => message.querySelector(selector).getBoundingClientRect();
  const bottom = rows.at(-1).getBoundingClientRect().bottom;
  const lines = (boxes) => new Set([...boxes].map((each) => Math.round(each.top / 8))).size;
  const digits = new Range();
  digits.selectNodeContents(message.querySelector(".embed-footer").lastChild);
  return [{
    text: message.innerText,
    whole: bottom - box(".message-content").top,
    fromSeats: bottom - box(".embed-description").top,
    footer: lines(digits.getClientRects()),
    rows: rows.map((row) => lines([...row.children].map((each) => each.getBoundingClientRect()))),
  }];
})"""

_FROM_THE_TITLE = """() => [...document.querySelectorAll(".embed-card")].map((card) => {
  const message = card.closest(".channel-message");
  const height = message.getBoundingClientRect().bottom - card.getBoundingClientRect().top;
  return { text: message.innerText, height };
})"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def url(browser):
    with demo((sys.executable, "-m", "tests.demo.staged")) as url:
        yield url
        for context in browser.contexts:
            context.close()


def measure(tab):
    tab.reload()
    tab.page.wait_for_function("() => [...document.images].every((each) => each.complete)")
    return tab.page.evaluate(_MEASURE)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_table_fits_one_screen_and_its_buttons_two_rows(browser, url, language):
    tab, narrow = Tab(browser, url, size=PHONE), Tab(browser, url, size=NARROW)
    room = tab.page.locator("#channel-timeline").bounding_box()["height"]
    for preset in PRESETS:
        tab.slash("stage", script=f"{preset} {language}")
        tables = measure(tab)
        assert len(tables) >= 24
        for table in tables:
            height = table["fromSeats" if "Wolfgang" in table["text"] else "whole"]
            assert (height <= room, table["footer"]) == (True, 1), table
        for table in measure(narrow):
            assert table["rows"] in ([1], [1, 1]), table


@pytest.mark.parametrize("language", LANGUAGES)
def test_matches_fit_one_screen_and_no_row_of_buttons_wraps(browser, url, language):
    tab, narrow = Tab(browser, url, size=PHONE), Tab(browser, url, size=NARROW)
    room = tab.page.locator("#channel-timeline").bounding_box()["height"]
    tab.slash("stage", script=f"matches {language}")
    shown = measure(tab)
    assert len(shown) >= 15
    assert [each for each in shown if each["whole"] > room] == []
    assert tab.newest.bounding_box()["height"] <= room  # The podium has no buttons.
    assert [each for each in measure(narrow) if set(each["rows"]) != {1}] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_help_and_stats_fit_one_screen(browser, url, language):
    tab = Tab(browser, url, size=PHONE)
    room = tab.page.locator("#channel-timeline").bounding_box()["height"]
    tab.slash("stage", script=f"pages {language}")
    tab.reload()
    tab.page.wait_for_function("() => [...document.images].every((each) => each.complete)")
    pages = tab.page.locator(".channel-message").all()[-len(PRESETS) - 1 :]
    for page in pages:
        assert page.locator(".embed-footer").count() == 1
        assert page.bounding_box()["height"] <= room, page.inner_text()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_page_of_the_panel_and_the_badges_fit_one_screen(browser, url, language):
    tab = Tab(browser, url, size=PHONE)
    room = tab.page.locator("#channel-timeline").bounding_box()["height"]
    tab.slash("stage", script=f"panel {language}")
    tab.reload()
    pages = tab.page.evaluate(_FROM_THE_TITLE)
    assert len(pages) >= 25
    assert [each for each in pages if each["height"] > room] == []


def test_a_second_tap_on_cancel_keeps_the_tournament(browser, url):
    tab = Tab(browser, url, size=PHONE)
    tab.slash("tournament", start=60)
    tab.slash("tournament")
    expect(tab.newest).to_contain_text("starts in")
    tapped = tab.button("Cancel it").bounding_box()

    tab.press("Cancel it")

    danger = tab.button("Cancel the tournament").bounding_box()
    assert danger["y"] + danger["height"] <= tapped["y"]


def in_play(tab):
    """The table's hands and bets, without its countdown."""
    sealed = tab.page.locator(".embed-footer", has_text="🔒")  # Verify may have answered below.
    table = tab.page.locator(".channel-message", has=sealed).last
    return re.sub(r"⏳.*", "", table.locator(".embed-description").inner_text())


DOUBLE_TAPS = [
    ("TS TH 2D 9C", [], "Stand"),
    ("TS TH 2D 9C KD", [], "Hit"),
    ("TS TH 2D 9C 2S KD", [], "Hit"),
    ("5S TH 6D 9C 2S", [], "Double"),
    ("TS TH 6D 9C", [], "Surrender"),
    ("8S TH 8D 9C 8H 2S", [], "Split"),
    ("8S TH 8D 9C 2S 3S", ["Split"], "Stand"),
    ("TS AH 6D 9C", [], "Insure"),
    ("TS AH 6D KC", [], "No insurance"),
    ("TS TH 2D 9C, TS TH QD 9C", ["Stand"], "Again"),
    ("TS TH 2D 9C, AS 9H KD 7C", ["Stand"], "Again"),
    ("TS TH 2D 9C, TS AH QD 9C", ["Stand"], "↓50"),
    ("TS TH 2D 9C, 8S TH 8D 9C", ["Stand"], "↑200"),
]


@pytest.mark.parametrize("size", [NARROW, PHONE, DESKTOP], ids=str)
def test_a_second_tap_on_the_same_spot_costs_nothing(browser, url, size):
    tab = Tab(browser, url, "Rookie", size=size)
    for cards, before, label in DOUBLE_TAPS:
        tab.slash("stage", script=f"vegas: {cards}")
        tab.slash("blackjack", bet=100)
        for each in before:
            tab.press(each)
        tab.page.wait_for_timeout(1050)
        box, shown = tab.button(label).bounding_box(), in_play(tab)
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        tab.page.mouse.click(*spot)
        first_tap = time.monotonic()
        while in_play(tab) == shown:
            assert time.monotonic() < first_tap + 0.9, "too slow a machine to tap twice in a second"
        after_one = in_play(tab)
        tab.page.wait_for_timeout(max(0, 500 - 1000 * (time.monotonic() - first_tap)))
        tab.page.mouse.click(*spot)
        tab.page.wait_for_timeout(600)
        assert in_play(tab) == after_one, (cards, label)
        tab.page.keyboard.press("Escape")  # The second tap may have opened the Bet form.
        while "◀" in in_play(tab):
            tab.press("No insurance" if "Insurance costs" in in_play(tab) else "Stand")
