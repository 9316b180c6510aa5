"""A player's own rules, for practice and for their table in a DM."""

from bot.store import table_json
from engine.rules import PRESETS
from tests.club import buttons, text, whisper


async def choose(club, preset, command="train"):
    shown = (await club.ann.slash(club.channel, command)).response
    await club.press(club.ann, "Change rules", shown)
    await club.ann.select(shown, [preset], custom_id=f"own-preset:{command}")
    return shown


async def test_drills_and_the_chart_follow_them_and_the_servers_tables_do_not(club):
    shown = await choose(club, "simple")
    await club.press(club.ann, "Done", shown)
    await club.restart()

    assert text(shown).startswith("Your own rules: **Simple**")
    assert list(buttons(shown)) == ["Hit", "Stand", "Change rules"]
    assert "Pairs" not in buttons((await club.ann.slash(club.channel, "strategy")).response)
    assert "Pairs" in buttons((await club.bob.slash(club.channel, "strategy")).response)
    assert "House rules: Standard" in whisper(await club.ann.slash(club.channel, "rules"))


async def test_one_rule_can_be_changed_and_all_can_be_given_up(club):
    shown = await choose(club, "european", "strategy")
    await club.ann.select(shown, ["late_surrender"], custom_id="own-rule:strategy")
    refused = await club.ann.select(shown, ["True"], custom_id="own-value:strategy:late_surrender")
    assert "**Hole card**" in whisper(refused)

    await club.ann.select(shown, ["decks"], custom_id="own-rule:strategy")
    await club.ann.select(shown, ["2"], custom_id="own-value:strategy:decks")
    assert "Your rules: Custom\nAs in **European**, but:\n- The shoe holds 2 decks." in text(shown)
    await club.press(club.ann, "Use the table's rules", shown)
    assert club.sql("SELECT * FROM preferences") == []


async def test_a_dm_deals_by_them_and_its_clock_keeps_the_shoe(club):
    await choose(club, "european")
    club.stack("TS 6H 9D TC 2S")
    await club.ann.user.slash("blackjack")
    await club.wait(601)

    ((state,),) = club.sql("SELECT state FROM tables")
    table = table_json.load(state)
    assert (table.rules, table.round.rules) == (PRESETS["european"],) * 2
    assert (table.round.is_over, len(table.shoe)) == (True, 6 * 52 - 5)
