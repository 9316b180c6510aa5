"""Nobody but an admin, and no control but a real one, changes a setting."""

from tests.club import whisper
from tests.panel import Panel

STORED = ("houses WHERE settings != '{}'", "ledger", "seasons")


def form(*typed):
    return [{"type": 18, "component": {"type": 4, "custom_id": "x", "value": v}} for v in typed]


def stored(club):
    return [row for table in STORED for row in club.sql(f"SELECT * FROM {table}")]


def fitting(reader):
    """A word that a route's reader takes."""
    return next(iter(reader)).value if hasattr(reader, "__members__") else "1"


async def test_the_command_and_every_control_take_manage_server(club):
    panel = await Panel.open(club)
    routes = [route for name, route in club.bot.routes.items() if name.startswith("casino")]
    ids = [":".join([route.name, *map(fitting, route.readers)]) for route in routes]

    results = [await club.ann.slash(club.channel, "casino")]
    for each in ids:
        club.env.backend.advance_clock(1)
        results.append(panel.forge(each, "vegas", user=club.ann))
        await club.settle()
    await club.settle()

    assert {"casino-preset:server", "casino-grant-form:grant"} < set(ids)
    for result in results:
        assert "takes the **Manage Server** permission" in whisper(result)
    assert not stored(club)


async def test_tampered_ids_and_values_are_answered_and_change_nothing(club):
    panel = await Panel.open(club)
    results = [
        panel.forge("casino:galaxy:rules"),
        panel.forge("casino-preset:server"),
        panel.forge("casino-preset:server", "@everyone"),
        panel.forge("casino-rule:server", "__class__"),
        panel.forge("casino-value:server:decks", "9"),
        panel.forge("casino-value:server:has_naturals", "True"),
        panel.forge("casino-choose:server:table:move_seconds", "0"),
        panel.forge("casino-choose:server:look:theme", "../x"),
        panel.forge("casino-choose:channel:look:starting_chips", "5"),
        panel.forge("casino-channels", "general"),
        panel.forge("casino-channels", str(club.guild.id)),
        panel.forge("casino-bets-form:server", components=form("5")),
        panel.forge("casino-amount-form:bets", components=form("5")),
        panel.forge("casino-amount-form:daily", components=form()),
        panel.forge("casino-grant-form:grant", components=form(str(club.ann.id), "5")),
        panel.forge("casino-season-start:7"),
        panel.forge("casino-monthly-channel", "general"),
        panel.forge(f"history:{10**30}"),
        panel.forge("replay-from:0"),
        panel.forge("replay:\0:0:-1:next"),
        panel.forge("verify:' OR 1=1"),
    ]
    await club.settle()

    for result in results:
        assert result.acknowledged
    assert not stored(club)
