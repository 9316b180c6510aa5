"""A table's rules, bets, clocks and house edge, in plain words."""

from discord import ButtonStyle

from bot.casino.house import House
from bot.features.rules.actions import Terms
from bot.views.refusals import explain
from bot.views.rule_menus import Origin, rule_menus
from bot.views.rule_words import (
    bets_in_words,
    clock_in_words,
    edge_in_words,
    rules_in_brief,
    rules_in_words,
    rules_name,
)
from bot.views.screen import Screen, button, embed_of
from bot.views.words import _


def rules_screen(terms: Terms, edge: float) -> Screen:
    house = terms.house
    notes = [explain(terms.barred)] if terms.barred else []
    if terms.changing:
        notes.append(_("These rules start with the next round. The one in play keeps its own."))
    sections = {
        _("Bets"): bets_in_words(house.bets),
        _("Clock"): clock_in_words(house.move_seconds),
        _("House edge"): edge_in_words(edge),
    }
    title = _("House rules: {name}").format(name=rules_name(house.rules))
    embed = embed_of(title, sections, "\n\n".join([*notes, rules_in_words(house.rules)]))
    if not house.hints:
        embed.set_footer(text=_("Hints are off at this table."))
    return Screen(embed=embed)


def own_rules_screen(house: House, edge: float, origin: Origin, rule: str | None) -> Screen:
    title = _("Your rules: {name}").format(name=rules_name(house.rules))
    if not house.own_rules:
        title = _("Choose your own rules")
    told = rules_in_brief(house.rules) + "\n\n" + _("The second menu lists every rule.")
    embed = embed_of(title, {_("House edge"): edge_in_words(edge)}, told)
    embed.set_footer(text=_("For /train, /strategy and your next round in a DM with me."))
    ways_back = {Origin.TRAIN: ("train-resume",), Origin.STRATEGY: ("strategy", "hard")}
    buttons = []
    if origin in ways_back:
        buttons.append(button(_("Done"), *ways_back[origin], style=ButtonStyle.primary))
    if house.own_rules:
        buttons.append(button(_("Use the table's rules"), "own-none", origin))
    return Screen(embed=embed, rows=[*rule_menus(house.rules, rule, "own", origin), buttons])
