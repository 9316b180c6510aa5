"""What checking a round has shown, in plain words, with a page that checks it again."""

import html
import json
from importlib.resources import files

import discord

from bot.casino import records
from bot.features.fairness.actions.checks import Checked, NoRoundHere, NotACode
from bot.views.refusals import explain_as
from bot.views.round import LOST, WON
from bot.views.screen import Control, Screen, Upload, button
from bot.views.words import N_, _, cards, when
from engine.record import Record, fair_deal
from engine.round import Round
from engine.verify import Check, FailedCheck

_FAILURES = {
    Check.SEEN: N_(
        "The digits that you gave start like this round's, but then differ. "
        "Check that you pasted them exactly."
    ),
    Check.COMMITMENT: N_("The shuffle is not the one that the 🔒 digits locked in."),
    Check.SHOE: N_("The round was dealt from a shoe that its rules don't allow."),
    Check.CARDS: N_("A card is not the one that the shuffle deals."),
    Check.MOVES: N_("The moves don't follow the rules."),
    Check.PAYOUTS: N_("A payout is not what the rules give."),
}
_MOST_CARDS_SHOWN = 12
_FOOTER_DIGITS = 32
_PAGE = files("bot.features.fairness.views").joinpath("verifier.html").read_text("utf-8")


def verify_screen(checked: Checked) -> Screen:
    found, outcome = checked.finished, checked.outcome
    embed = _failed(outcome) if isinstance(outcome, FailedCheck) else _passed(checked, outcome)
    played = _("Round `{code}`, played {when}.").format(code=found.code, when=when(found.past.at))
    embed.description = f"{played}\n\n{embed.description}"
    own = button(
        _("Check it yourself"), "verify-page", found.code, style=discord.ButtonStyle.primary
    )
    return Screen(embed=embed, rows=[[own, _details(checked)]])


def page_screen(checked: Checked) -> Screen:
    """A message of its own, as Discord previews the file's source at a screen's length."""
    found = checked.finished
    refused = _("Discord won't take a file here. **Details** has the round's record as text.")
    advice = _("Download the attached page and open it in a browser. It works without me.")
    upload = Upload(f"round-{found.code}.html", page_with(found.past.record).encode())
    return Screen(advice, upload=upload, as_text=Screen(refused, rows=[[_details(checked)]]))


def _details(checked: Checked) -> Control:
    return button(_("Details"), "verify-details", checked.finished.code)


def page_with(record: Record) -> str:
    """The verifier, with the record already in its one text box."""
    text = html.escape(json.dumps(record), quote=False)
    return _PAGE.replace("</textarea>", f"{text}</textarea>")


def _passed(checked: Checked, round: Round) -> discord.Embed:
    drawn = cards(round.drawn[:_MOST_CARDS_SHOWN]) + " …" * (len(round.drawn) > _MOST_CARDS_SHOWN)
    locked = _("✅ The shuffle was locked in by these digits. Compare them with the ones you saw:")
    lines = [
        locked,
        f"🔒 `{fair_deal(round).commitment.hex()[:_FOOTER_DIGITS]}`",
        _("✅ It deals exactly these cards: {cards}").format(cards=drawn),
        _("✅ Every move was legal, and every payout is right."),
        *_own_seed(checked, round),
    ]
    return discord.Embed(title=_("This round checks out"), description="\n".join(lines), colour=WON)


def _own_seed(checked: Checked, round: Round) -> list[str]:
    if (seat := checked.finished.seat) is None:
        return []
    if checked.seed_matches:
        return [_("✅ Your own seed was part of the draw.")]
    if fair_deal(round).seeds[seat].own:
        return [_("🌱 Your seat added a seed to the draw, but not one that you have set now.")]
    return [_("🌱 You had no seed of your own in this round. `/seed` sets one.")]


def _failed(failure: FailedCheck) -> discord.Embed:
    reason = _(_FAILURES.get(failure.check, N_("The round's record is damaged.")))
    return discord.Embed(
        title=_("This round does not check out"), description=f"❌ {reason}", colour=LOST
    )


explain_as(
    {
        NotACode: N_(
            "That's not a round's code. Pick a round from the list, or paste a table's 🔒 digits."
        ),
        NoRoundHere: N_("No round has been played in this channel. `/history` lists your own."),
        records.NotFinished: N_(
            "That round isn't over, so its secret is still sealed. Check it when it ends."
        ),
        records.UnknownRound: N_(
            "I have no finished round with that code here. Ask where it was played."
        ),
    }
)
