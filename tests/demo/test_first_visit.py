"""What a visitor meets in the demo's first minutes, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, Tab, chromium, demo

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_tab(browser):
    with demo() as url:
        yield lambda *player, size=PHONE: Tab(browser, url, *player, size=size)
        for context in browser.contexts:
            context.close()


def test_a_tab_finds_a_button_by_its_first_word_and_a_table_by_its_parts(open_tab):
    tab = open_tab("Ace")
    tab.slash("casino")
    tab.slash("balance")

    expect(tab.button("Settings for")).to_have_text("Settings for this channel")
    expect(tab.button("Sett")).to_have_count(0)
    expect(tab.table.locator(".component-button")).not_to_have_count(0)
