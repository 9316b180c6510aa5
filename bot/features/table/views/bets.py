"""What a player is privately told, asked and offered about their bet."""

from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.casino.wallets import Funds
from bot.features.table.actions.play import Placed
from bot.views.amounts import LONGEST_BET, bare, in_english, suggested_words
from bot.views.menus import suggestion
from bot.views.screen import Screen, button, form
from bot.views.words import _, as_count, chips, ngettext
from engine.chips import CHIP, BadBet, parse_bet


def bet_form() -> discord.ui.Modal:
    example = _("For example: 50, 1.5k, half, 25%, free")
    return form(_("Place your bet"), "bet-form", _("How many chips?"), example, LONGEST_BET)


def bet_note(placed: Placed) -> Screen | None:
    """What the table itself does not tell the bettor."""
    lines = []
    if placed.out_of_chips:
        lines.append(
            _("You're short of the minimum, so this hand is free. `/daily` gives you chips.")
        )
    if not placed.change.before.running:
        return Screen("\n".join(lines)) if lines else None
    if placed.amount:
        held = _("A round is being played. Your bet of **{chips}** is held for the next one.")
        lines.append(held.format(chips=chips(placed.amount)))
    else:
        lines.append(_("A round is being played. You have a free hand in the next one."))
    return Screen("\n".join(lines), rows=[[button(_("Take it back"), "take-back")]])


def taken_back() -> Screen:
    return Screen(_("Your bet is back in your wallet."))


def suggestions(typed: str, funds: Funds) -> list[Choice[str]]:
    """Bets that the player can make, led by what their typing comes to."""
    allowed = funds.house.bets
    usual = [str(allowed.low * times // CHIP) for times in (1, 2, 5, 10)]
    words = [*usual, *suggested_words()]
    typed = typed.strip()[:LONGEST_BET]
    matching = [word for word in words if bare(word).startswith(bare(typed))]
    choices = {}
    for word in [typed, *matching]:
        with suppress(BadBet):
            amount = parse_bet(in_english(word), funds.balance, allowed)
            worth = ngettext("{chips} chip", "{chips} chips", as_count(amount))
            worth = worth.format(chips=chips(amount)) if amount else _("free hand")
            # A label such as "1,000 chips" reads as its bet by itself.
            is_plain = word.isdigit() and amount
            choices[word] = Choice(name=worth, value=word) if is_plain else suggestion(word, worth)
    return list(choices.values())
