"""A table's rules, bets, clocks and house edge, in plain words."""

import discord

from bot.casino.terms import Terms
from bot.views.refusals import explain
from bot.views.rule_words import rules_in_words, rules_name
from bot.views.screen import FELT, Screen
from bot.views.words import _, chips, percent
from engine.chips import BetRange
from engine.clocks import MOVES_A_ROUND, SOLO_CLOCK


def rules_screen(terms: Terms, edge: float) -> Screen:
    house = terms.house
    notes = [explain(terms.barred)] if terms.barred else []
    if terms.changing:
        notes.append(_("These rules start with the next round. The one in play keeps its own."))
    embed = discord.Embed(
        title=_("House rules: {name}").format(name=rules_name(house.rules)),
        description="\n\n".join([*notes, rules_in_words(house.rules)]),
        colour=FELT,
    )
    sections = {
        _("Bets"): bets_in_words(house.bets),
        _("Clock"): clock_in_words(house.move_seconds),
        _("House edge"): edge_in_words(edge),
    }
    for name, text in sections.items():
        embed.add_field(name=name, value=text, inline=False)
    if not house.hints:
        embed.set_footer(text=_("Hints are off at this table."))
    return Screen(embed=embed)


def bets_in_words(bets: BetRange) -> str:
    line = _("**{low}** to **{high}** chips, or a free hand.")
    return line.format(low=chips(bets.low), high=chips(bets.high))


def clock_in_words(seconds: int) -> str:
    line = _(
        "With others, **{move} seconds** a move and {round} a round. Alone, {minutes} minutes. "
        "When time runs out, the hand stands."
    )
    return line.format(move=seconds, round=seconds * MOVES_A_ROUND, minutes=SOLO_CLOCK // 60)


def edge_in_words(edge: float) -> str:
    if edge < 0:
        line = _(
            "**−{share}**: with perfect play, players gain that share of their bets over time."
        )
    else:
        line = _(
            "**{share}**: with perfect play, the house keeps that share of all bets over time."
        )
    return line.format(share=percent(abs(edge), 2))
