"""The game on one screen."""

from bot.views.screen import Screen, embed_of
from bot.views.words import _


def help_screen() -> Screen:
    goal = _(
        "**Get closer to 21 than the dealer, without going over.** J, Q and K count 10. "
        "An ace counts 11 (a *soft* total) or 1. `/blackjack` deals your cards."
    )
    sections = {
        _("Your move"): _(
            "**Hit** takes a card. **Stand** stops.\n"
            "**Double**: twice the bet, one last card.\n"
            "**Split**: a pair becomes two hands.\n"
            "Not sure? Press **Hint**."
        ),
        _("Who wins"): _(
            "The dealer draws up to 17. A win pays your bet, and a tie (a *push*) returns it. "
            "An ace with a 10 is *blackjack*: see `/rules`."
        ),
        _("Bets and friends"): _(
            "`/blackjack bet:50` sets your bet. Add `wait:True` to let friends join."
        ),
        _("More"): _(
            "Chips: `/balance` `/daily` `/give` `/leaderboard`\n"
            "Get better: `/train` `/strategy` `/stats` `/history`\n"
            "Stay in control: `/limits` `/privacy` `/verify` `/seed`\n"
            "Admins: `/casino`"
        ),
    }
    embed = embed_of(_("How to play blackjack"), sections, goal)
    embed.set_footer(text=_("Chips are play money. They can't be bought or cashed out."))
    return Screen(embed=embed)
