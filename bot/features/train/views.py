"""A drill: how the last answer went, and the next hand."""

import discord

from bot.casino.caller import Caller
from bot.features.train.actions import NoDrill, Practice
from bot.views.advice import EXAMPLE_BET, matchup, value_lines, worth
from bot.views.refusals import explain
from bot.views.round import LOST, WON
from bot.views.scene import round_picture
from bot.views.screen import FELT, Row, Screen, button
from bot.views.words import _, chips, move_name, number
from engine.drill import Drill
from engine.moves import house_moves
from engine.questions import Mark, Question
from engine.seat import INSURANCE_MOVES, Hand


def drill_screen(practice: Practice, mark: Mark | None, caller: Caller) -> Screen:
    drill = practice.drill
    if mark:
        title = _("✅ Right") if mark.right else _("❌ Not quite")
        colour = WON if mark.right else LOST
        embed = discord.Embed(title=title, description=_feedback(mark), colour=colour)
    else:
        welcome = _("Pick the best move under this table's rules. No chips are at stake.")
        embed = discord.Embed(title=_("Practice"), description=welcome, colour=FELT)
    embed.add_field(name=_("Next hand") if mark else _("Your hand"), value=_question(drill))
    streak, best = number(drill.streak), number(drill.best_streak)
    embed.set_footer(text=_("Streak {streak} · Best {best}").format(streak=streak, best=best))
    theme = practice.house.theme_in(caller.room)
    if picture := round_picture(drill.question.round, [caller.name], theme):
        embed.set_image(url=picture.url)
    return Screen(embed=embed, rows=[_buttons(drill)], upload=picture)


def _hand(question: Question) -> str:
    return matchup(Hand(question.cards), question.upcard)


def _question(drill: Drill) -> str:
    lines = [_hand(drill.question)]
    if drill.question.insuring:
        lines.append(_("The dealer offers insurance. Do you take it?"))
    if drill.question.situation in drill.owed:
        lines.append(_("🔁 You missed a hand like this before."))
    return "\n".join(lines)


def _feedback(mark: Mark) -> str:
    move, advice = mark.answer.move, mark.advice
    if not advice.cost(move):
        verdict = _("**{move}** is best.")
    elif mark.right:
        verdict = _("The chart says **{move}**, but with these very cards **{best}** is better.")
    else:
        verdict = _("**{best}** is best. **{move}** gives up {chips}.")
    cost = worth(advice.cost(move), EXAMPLE_BET)
    verdict = verdict.format(move=move_name(move), best=move_name(advice.best), chips=cost)
    heading = _("On average, in chips, for a bet of {bet}:").format(bet=chips(EXAMPLE_BET))
    values = value_lines(advice, EXAMPLE_BET)
    return "\n".join([_hand(mark.answer.question), verdict, "", heading, *values])


def _buttons(drill: Drill) -> Row:
    """The house's moves keep their places, as at the table. No colour hints at the answer."""
    question = drill.question
    legal = question.round.moves(0)
    shown = (m for m in house_moves(question.rules) if (m in INSURANCE_MOVES) == question.insuring)
    return [
        button(move_name(move), "drill", drill.number, move, enabled=move in legal)
        for move in shown
    ]


@explain.register
def _no_drill(_refusal: NoDrill) -> str:
    return _("That practice has ended. Use `/train` to start again.")
