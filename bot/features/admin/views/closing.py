"""The question before a table closes on its matches."""

from discord import ButtonStyle

from bot.features.admin.actions.house_settings import Scope
from bot.features.admin.views.panel import Page
from bot.views.screen import Screen, button, embed_of
from bot.views.words import _, ngettext, number


def calls_off(matches: int) -> str:
    text = ngettext(
        "This calls off {count} duel or tournament here. Every fee goes back, and nobody wins.",
        "This calls off {count} duels or tournaments here. Every fee goes back, and nobody wins.",
        matches,
    )
    return text.format(count=number(matches))


def closing_question(matches: int, scope: Scope, is_admin: bool) -> Screen:
    back = ("casino", scope, Page.TABLE) if is_admin else ("casino-members", scope)
    answers = [  # Close this table is never first in its row, so a double tap misses this.
        button(_("Close it anyway"), "casino-close-yes", scope, style=ButtonStyle.danger),
        button(_("Cancel"), *back),
    ]
    embed = embed_of(_("Close this table"), {}, calls_off(matches))
    return Screen(embed=embed, rows=[answers])
