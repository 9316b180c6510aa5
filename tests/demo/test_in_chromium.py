"""With DEMO_SCREENSHOT=docs/images/demo.png, these also take the picture for the README."""

import os
import re
from itertools import product

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import PHONE, Tab, chromium, demo

pytestmark = pytest.mark.slow

TRIES = 10
"""The cards are really shuffled, and a blackjack can end a round before anyone moves."""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_tab(browser):
    with demo() as url:
        yield lambda *player, **options: Tab(browser, url, *player, **options)
        for context in browser.contexts:
            context.close()


def to_play(tab):
    """The names of those who have yet to act."""
    return re.findall(r"(?m)^(\w+) .*◀", tab.table.inner_text())


def play_sensibly(tab, player):
    """Hit or stand as basic strategy does with a hard total."""
    while player in to_play(tab):
        text = tab.table.locator(".embed-description").inner_text()
        if "Insurance costs" in text:
            tab.press("No insurance")
            continue
        total = int(re.findall(r"\d+", re.search(rf"(?m)^{player} .*◀", text)[0])[-1])
        upcard = re.search(r"(?m)^Dealer\W*(\w+)", text)[1]
        stands_on = {"2": 13, "3": 13, "4": 12, "5": 12, "6": 12}.get(upcard, 17)
        tab.press("Hit" if total < stands_on else "Stand")


def test_a_newcomer_plays_alone_on_a_phone(open_tab):
    tab = open_tab("Rookie", size=PHONE)
    tab.slash("blackjack", bet=50)
    for _ in range(TRIES):
        if to_play(tab):
            break
        tab.press("Again")
    expect(tab.table.locator(".embed-card img")).to_be_visible()
    expect(tab.button("Hint")).to_be_in_viewport()
    assert to_play(tab) == ["Rookie"]

    tab.press("Stand")

    assert not to_play(tab)
    assert re.search(r"Rookie · bet 50 .*\nBalance: [\d,.]+", tab.table.inner_text())
    expect(tab.button("Again")).to_be_in_viewport()


def test_selects_open_under_a_picture_and_show_the_bots_own_choice(open_tab):
    tab = open_tab("Ace")
    tab.slash("stats")
    tab.slash("history")
    tab.choose("1. ")
    expect(tab.newest).to_contain_text("The deal")

    tab.slash("casino")
    tab.press("Rules")
    tab.choose("Decks")
    tab.press("Table")
    selects = tab.newest.locator(".select-trigger")
    expect(selects).to_contain_text(["30 seconds a move", "Allow play only in…"])
    tab.press("Settings for this channel")
    expect(tab.newest).to_contain_text("this channel only")


def test_three_friends_share_a_round_on_real_clocks(open_tab):
    ace, others = open_tab("Ace", size=(438, 1100), scale=2), open_tab("Deuce")
    for _ in range(TRIES):
        # Small bets, as the regulars' week of play leaves them with any number of chips.
        ace.slash("blackjack", bet=20, wait=True)
        others.sees("Cards come")
        others.press("Join")
        others.become("Rookie")
        others.press("Bet…")
        others.submit("50")
        others.become("Deuce")
        ace.sees(re.compile("Rookie 50.*Cards come in [1-5] seconds?", re.S), within=15)
        expect(ace.table).not_to_contain_text("Cards come", timeout=10_000)
        if to_play(ace):
            break

    *first, last = to_play(ace)
    for player in first:
        others.become(player)
        play_sensibly(others, player)
    if path := os.environ.get("DEMO_SCREENSHOT"):
        ace.sees(re.compile("^[^◀]*◀[^◀]*$"))
        ace.screenshot(path, of=ace.table)
        Image.open(path).quantize(dither=Image.Dither.NONE).save(path, optimize=True)
    others.become(last)
    others.sees(re.compile("Auto-stand in [2-5] seconds"), within=30)
    others.press("Stand", wait=0)

    settled = (f"{name} 🪙[^🪙]*[⭐✅🤝❌💥]" for name in ("Ace", "Deuce", "Rookie"))
    for tab, pattern in product((others, ace), settled):
        tab.sees(re.compile(pattern))
    for tab in (others, ace):  # At three seats, a highlight takes the balances' room.
        tab.sees(re.compile("Balance: Ace .* Deuce .* Rookie|New badge|wins in a row|Now ahead"))
    expect(ace.button("Again")).to_be_visible()
