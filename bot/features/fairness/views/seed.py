"""A player's own seed, and what it is for."""

import discord

from bot.features.fairness.actions.own_seed import LONGEST_SEED, BadSeed
from bot.views.refusals import explain
from bot.views.screen import Screen, button, form
from bot.views.words import _, plain


def seed_screen(seed: str | None) -> Screen:
    if seed is None:
        text = _(
            "You have no seed of your own. A seed is any text that you choose. It's mixed into "
            "the draw when you bet, so the host's secret alone can't decide your cards."
        )
        return Screen(text, rows=[[button(_("Set a seed…"), "seed")]])
    text = _(
        "Your seed: **{seed}**\nIt's mixed into the draw for each bet that you place from now on, "
        "in every server. It protects you best when it's new: change it once a result shows the "
        "next 🔒 code. `/verify` confirms that it was used."
    )
    buttons = [button(_("Change it…"), "seed"), button(_("Clear it"), "seed-clear")]
    return Screen(text.format(seed=plain(seed, LONGEST_SEED)), rows=[buttons])


def seed_form() -> discord.ui.Modal:
    example = _("A few words that nobody could guess")
    return form(_("Your seed"), "seed-form", _("Any text"), example, LONGEST_SEED)


@explain.register
def _bad_seed(refusal: BadSeed) -> str:
    return _("A seed is 1 to {most} characters of ordinary text.").format(most=LONGEST_SEED)
