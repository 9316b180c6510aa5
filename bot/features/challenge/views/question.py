"""A hand of the challenge, with nothing that tells how the earlier ones went."""

from datetime import date, timedelta

import discord

from bot.casino.caller import Caller
from bot.features.challenge.actions import Challenge, ChallengeOver, DeletedToday
from bot.views.advice import matchup
from bot.views.refusals import explain, explain_as
from bot.views.rule_words import rule_sentence, rules_name
from bot.views.scene import round_picture
from bot.views.screen import FELT, Screen, button
from bot.views.words import N_, _, move_name, when
from engine.challenge import HANDS
from engine.seat import Hand, Move

_ROWS = ((Move.HIT, Move.STAND), (Move.DOUBLE, Move.SPLIT, Move.SURRENDER))
_STATED_RULES = ("decks", "hit_soft_17", "double_after_split")


def question_screen(challenge: Challenge, caller: Caller, with_rules: bool) -> Screen:
    day, done = challenge.attempt.day, len(challenge.attempt.moves)
    asked = challenge.hands[done]
    title = _("{drill}: {number} of {size}")
    embed = discord.Embed(
        title=title.format(drill=_("Daily challenge"), number=done + 1, size=HANDS),
        description=("🟦" * done).ljust(HANDS, "⬜")
        + "\n"
        + matchup(Hand(asked.cards), asked.upcard),
        colour=FELT,
    )
    footer = _("{day} · {rules} rules, full shoe")
    embed.set_footer(text=footer.format(day=day_name(day), rules=rules_name(asked.rules)))
    round = asked.round
    if picture := round_picture(round, [caller.name], challenge.house.theme_in(caller.room)):
        embed.set_image(url=picture.url)
    legal = round.moves(0)
    rows = [
        [button(move_name(m), "challenge-move", day, done, m, enabled=m in legal) for m in row]
        for row in _ROWS
    ]
    return Screen(_introduction(challenge) if with_rules else None, embed, rows, picture)


def day_name(day: int) -> str:
    return (date(1970, 1, 1) + timedelta(day)).isoformat()


def _introduction(challenge: Challenge) -> str:
    line = _("Ten hands, from easy to very close. One try, and the answers come at the end.")
    if challenge.attempt.day < challenge.today:
        line = _("Finish yesterday's challenge first. Today's is waiting after it.")
    rules = challenge.hands[0].rules
    stated = " ".join(rule_sentence(rule, getattr(rules, rule)) for rule in _STATED_RULES)
    return f"{line}\n-# {stated}"


@explain.register
def _deleted_today(refusal: DeletedToday) -> str:
    line = _(
        "You deleted your data lately, so I can't tell whether you've had your one try. "
        "The next challenge opens {when}."
    )
    return line.format(when=when(refusal.next_at))


explain_as({ChallengeOver: N_("That challenge is over. Use `/challenge` for today's.")})
