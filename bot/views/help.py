"""The game on one screen."""

import discord

from bot.views.screen import FELT, Screen
from bot.views.words import _


def help_screen() -> Screen:
    goal = _(
        "Type `/blackjack` to get your cards. **Get closer to 21 than the dealer, without going "
        "over.** Number cards count their number, J, Q and K count 10, and an ace counts 11 or 1. "
        "A total is *soft* while its ace counts 11."
    )
    sections = {
        _("Your move"): _(
            "**Hit** takes a card. **Stand** keeps what you have.\n"
            "**Double** doubles your bet for one last card. "
            "**Split** turns a pair into two hands.\n"
            "Not sure? **Hint** shows you the best move."
        ),
        _("Who wins"): _(
            "The dealer draws up to 17. A win pays your bet, and a tie (a *push*) returns it. "
            "An ace and a 10 as your first cards is *blackjack*: `/rules` says what it pays."
        ),
        _("With friends"): _(
            "`/blackjack wait:True` holds the deal so that up to seven can join. "
            "Everyone plays at once, each against the dealer."
        ),
        _("More"): _(
            "Chips: `/balance` `/daily` `/give` `/leaderboard`\n"
            "Get better: `/train` `/strategy` `/stats` `/history`\n"
            "Stay in control: `/limits` `/privacy` `/verify` `/seed`"
        ),
    }
    embed = discord.Embed(title=_("How to play blackjack"), description=goal, colour=FELT)
    for name, text in sections.items():
        embed.add_field(name=name, value=text, inline=False)
    embed.set_footer(text=_("Chips are play money. They can't be bought or cashed out."))
    return Screen(embed=embed)
