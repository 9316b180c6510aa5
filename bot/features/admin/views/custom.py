"""The forms for a server's currency, its time zone, and its guards against second accounts."""

import discord

from bot.casino.currency import LONGEST_NAME, PLAIN_CHIPS, BadCurrencyName
from bot.casino.days import UnknownZone
from bot.casino.house import House
from bot.features.admin.actions.custom import MOST_DAYS, BadAccountAge, BadEmoji
from bot.views.amounts import LONGEST_BET
from bot.views.refusals import explain, explain_as
from bot.views.screen import Field, form_of
from bot.views.words import N_, _, counting_in
from engine.chips import format_chips

_LONGEST_EMOJI = 64
_LONGEST_ZONE = 40


def currency_form(house: House) -> discord.ui.Modal:
    money = house.money
    with counting_in(PLAIN_CHIPS):
        name = _line("name", money.name, _("Empty for chips"), LONGEST_NAME)
    singular = _line("singular", money.singular, _("Empty if it is the same"), LONGEST_NAME)
    hint = _("Paste one, or type the :name: of one from this server")
    fields = {
        _("Name for several, such as coins"): name,
        _("Name for one, such as coin"): singular,
        _("Emoji"): _line("emoji", money.emoji, hint, _LONGEST_EMOJI),
    }
    return form_of(_("Currency"), "casino-currency-form", fields)


def zone_form(house: House) -> discord.ui.Modal:
    field = _line("text", house.time_zone, "Europe/Berlin, New York, UTC-8", _LONGEST_ZONE)
    facts = _("Days end at midnight there, from tomorrow on. A city follows daylight saving.")
    return form_of(_("Time zone"), "casino-zone-form", {_("City or UTC offset"): field}, facts)


def safeguards_form(house: House) -> discord.ui.Modal:
    cap = format_chips(house.passing_cap)
    fields = {
        _("Minimum Discord account age, in days"): _line("days", str(house.account_days), "0", 4),
        _("Most that a player can pass on in a day"): _line("cap", cap, "0", LONGEST_BET),
    }
    facts = _("For gifts and match fees. 0 turns it off.")
    return form_of(_("Against second accounts"), "casino-safeguards-form", fields, facts)


def _line(name: str, current: str, hint: str, longest: int) -> Field:
    return discord.ui.TextInput(
        custom_id=name,
        default=current or None,
        placeholder=hint,
        max_length=longest,
        required=False,
    )


@explain.register
def _bad_name(refusal: BadCurrencyName) -> str:
    line = _(
        "A currency needs a name of up to {most} letters, digits and spaces, starting with a "
        "letter. An emoji goes in its own field."
    )
    return line.format(most=LONGEST_NAME)


@explain.register
def _unknown_zone(refusal: UnknownZone) -> str:
    line = _("I don't know that time zone. Type a large city in English, or an offset: {examples}")
    examples = refusal.similar or ("Berlin", "America/New_York", "UTC-8")
    return line.format(examples=", ".join(f"`{each}`" for each in examples))


@explain.register
def _bad_age(refusal: BadAccountAge) -> str:
    return _("The account age is a whole number of days from 0 to {most}.").format(most=MOST_DAYS)


explain_as(
    {
        BadEmoji: N_(
            "I can't find that emoji. Paste a single one, such as 💎, or type the name of one of "
            "this server's own."
        )
    }
)
