"""What checking a round has shown, with the record for checking it elsewhere."""

import json
from copy import deepcopy

import discord

from bot.casino import records
from bot.features.fairness.actions.checks import Checked, NoRoundHere, NotACode
from bot.views.refusals import explain
from bot.views.round import LOST, WON
from bot.views.screen import Screen, Upload
from bot.views.words import N_, _, cards, when
from engine.record import fair_deal
from engine.round import Round
from engine.verify import Check, FailedCheck

_FAILURES = {
    Check.SEEN: N_(
        "The commitment that you gave starts like this round's, but then differs. "
        "Check that you pasted it exactly."
    ),
    Check.COMMITMENT: N_("The revealed secret is not the one that the table committed to."),
    Check.SHOE: N_("The round was dealt from a shoe that its rules don't allow."),
    Check.CARDS: N_("A card is not the one that the secret and the seeds draw."),
    Check.MOVES: N_("The moves don't follow the rules."),
    Check.PAYOUTS: N_("A payout is not what the rules give."),
}
_MOST_CARDS_SHOWN = 40


def verify_screen(checked: Checked) -> Screen:
    found, outcome = checked.finished, checked.outcome
    record = json.dumps(found.past.record, indent=2) + "\n"
    upload = Upload(f"round-{found.code}.json", record.encode())
    embed = _failed(outcome) if isinstance(outcome, FailedCheck) else _passed(checked, outcome)
    played = _("Round `{code}`, played {when}.").format(code=found.code, when=when(found.past.at))
    embed.description = f"{played}\n\n{embed.description}"
    offline = _(
        "The commitment should start with the 🔒 digits that the table showed before you bet. "
        "To check the attached record without me: `{command}`"
    )
    offline = offline.format(command=f"blackjack verify {upload.name}")
    as_text = Screen(_("Discord won't take the round's record as a file here."), deepcopy(embed))
    embed.add_field(name=_("Check it yourself"), value=offline, inline=False)
    return Screen(embed=embed, upload=upload, as_text=as_text)


def _passed(checked: Checked, round: Round) -> discord.Embed:
    drawn = cards(round.drawn[:_MOST_CARDS_SHOWN]) + " …" * (len(round.drawn) > _MOST_CARDS_SHOWN)
    lines = [
        _("✅ The shuffle's secret matches this round's commitment."),
        _("✅ That secret and the players' bets draw exactly these cards: {cards}").format(
            cards=drawn
        ),
        _("✅ Every move was legal, and every payout is right."),
        *_own_seed(checked, round),
    ]
    embed = discord.Embed(
        title=_("This round checks out"), description="\n".join(lines), colour=WON
    )
    commitment = fair_deal(round).commitment.hex()
    return embed.add_field(name=_("Commitment"), value=f"`{commitment}`", inline=False)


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


@explain.register
def _not_a_code(refusal: NotACode) -> str:
    return _(
        "That's not a round's code. Pick a round from the list, or paste a table's commitment."
    )


@explain.register
def _no_round(refusal: NoRoundHere) -> str:
    return _("No round has been played in this channel. `/history` lists your own.")


@explain.register
def _not_finished(refusal: records.NotFinished) -> str:
    return _("That round isn't over, so its secret is still sealed. Check it when it ends.")


@explain.register
def _unknown(refusal: records.UnknownRound) -> str:
    return _("I have no finished round with that code here. Ask where it was played.")
