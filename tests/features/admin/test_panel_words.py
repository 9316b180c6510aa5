"""What the panel says of the settings, and of a change to them."""

from tests.club import buttons, text
from tests.panel import Panel


async def test_a_currency_is_one_line_and_one_change(club):
    panel = await Panel.open(club)
    await panel.press("Chips")
    assert "**Currency**: Chips" in text(panel.message)

    await panel.fill("Currency…", name="coins", singular="coin", emoji="💎")

    assert "**Currency**: 💎 coins, coin\n" in text(panel.message)
    assert text(panel.message).endswith("Currency: Chips → **💎 coins, coin**")


async def test_a_new_time_zone_says_that_today_goes_on(club):
    panel = await Panel.open(club)
    await panel.press("Chips")
    await panel.fill("Time zone…", text="berlin")
    assert "Today lasts until it is over in both zones." in text(panel.message)


async def test_a_channels_overview_calls_nothing_a_default_that_has_been_set(club):
    panel = await Panel.open(club)
    await panel.press("Chips", "Turn gifts off", "Overview", "Table", "Turn hints off")
    await panel.press("Settings for this channel", "Turn hints on", "Overview")

    assert f"**Hints**: On · <#{club.channel.id}>" in text(panel.message)
    assert "**Gifts between players**: Off" in text(panel.message)


async def test_a_second_tap_on_suspend_finds_it_disabled(club):
    panel = await Panel.open(club)
    await panel.press("Members")
    await panel.user.select(panel.message, [club.ann], custom_id="casino-member:server")

    await panel.press("Suspend")

    assert list(buttons(panel.message).items()) == [
        ("Let them play", True),
        ("Back", True),
        ("Suspend", False),
        ("Hide", True),
    ]
