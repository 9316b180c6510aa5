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


def test_a_click_counts_though_the_table_is_drawn_anew_under_the_finger(open_tab):
    ace, deuce, rookie = open_tab("Ace"), open_tab("Deuce"), open_tab("Rookie")
    ace.slash("blackjack", wait=True)
    expect(rookie.table.locator(".embed-card")).to_be_visible()
    rookie.button("Join").hover()
    held = rookie.button("Join").element_handle()
    rookie.page.mouse.down()
    deuce.press("Join")
    rookie.page.wait_for_function("button => !button.isConnected", arg=held)
    rookie.button("Join").hover()

    with rookie.page.expect_response("**/api/action", timeout=5000) as click:
        rookie.page.mouse.up()

    assert click.value.json()["settlement"] == "settled"


def test_a_short_channel_sits_just_above_the_composer(open_tab):
    tab = open_tab()
    message = tab.newest.bounding_box()
    composer = tab.page.locator("#channel-composer").bounding_box()

    assert 0 <= composer["y"] - message["y"] - message["height"] < 16


def test_a_command_typed_in_full_is_sent_by_one_enter_or_the_send_button(open_tab):
    tab = open_tab("Rookie")
    composer, keyboard = tab.page.locator("#channel-composer-input"), tab.page.keyboard
    composer.press_sequentially("/blackjack")
    keyboard.press("Enter")
    expect(tab.table.locator(".embed-card img")).to_be_visible()

    expect(composer).to_be_focused()
    keyboard.type("/rules")
    tab.page.get_by_role("button", name="Send").click()
    expect(tab.page.locator(".channel-message:has(.embed-card)")).to_have_count(2)


def test_options_can_still_be_picked_from_the_keyboard(open_tab):
    tab = open_tab("Rookie")
    composer, keyboard = tab.page.locator("#channel-composer-input"), tab.page.keyboard
    composer.press_sequentially("/give")
    keyboard.press("Enter")
    expect(tab.page.get_by_label("player, required")).to_be_focused()
    expect(tab.page.locator(".command-error")).to_have_count(0)
    tab.page.get_by_label("Exit command mode").click()

    composer.fill("/blackjack")
    keyboard.press("Tab")
    expect(tab.page.locator(".command-suggestion")).to_contain_text(["wait"])
