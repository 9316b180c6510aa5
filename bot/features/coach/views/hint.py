"""A hint: the best move, one reason and the values, with the rest a tap away."""

import discord

from bot.features.coach.actions.hands import HintsOff, Turn
from bot.views.advice import (
    EXAMPLE_BET,
    bust_line,
    count_line,
    matchup,
    ranks_gone,
    reason,
    value_lines,
    values_in_brief,
)
from bot.views.refusals import explain
from bot.views.screen import FELT, Screen, button
from bot.views.words import N_, _, chips, move_name
from engine.odds import Advice
from engine.reasons import Explanation, cards_gone
from engine.review import hand_in_play, within_reach
from engine.seat import Move

_MEANINGS = {
    Move.HIT: N_("Take another card."),
    Move.STAND: N_("Keep these cards, and let the dealer play."),
    Move.DOUBLE: N_("Double your bet, and take exactly one more card."),
    Move.SPLIT: N_("Play your two cards as two hands, each with its own bet."),
    Move.SURRENDER: N_("Give up this hand, and get half your bet back."),
    Move.INSURE: N_("So many unseen cards count 10 that this side bet pays on average."),
    Move.DECLINE: N_("The dealer has blackjack too rarely for this side bet to pay."),
}


def brief_hint(turn: Turn, explained: Explanation, code: str) -> Screen:
    round, seat, advice = turn.round, turn.seat, explained.advice
    first = f"💡 **{move_name(advice.best)}** · " + matchup(hand_in_play(round, seat), round.upcard)
    lines = [first, reason(explained, round, seat), values_in_brief(advice, round.seats[seat].bet)]
    details = button(_("Details"), "hint-details", code, len(round.plays), turn.balance)
    return Screen("\n".join([*lines, *_out_of_reach(turn)]), rows=[[details]])


def hint_screen(turn: Turn, advice: Advice) -> Screen:
    """The value of each move that the player can make, and all that it was worked out from."""
    advice = within_reach(advice, turn.can_pay)
    round, bet = turn.round, turn.round.seats[turn.seat].bet
    hand = matchup(hand_in_play(round, turn.seat), round.upcard)
    values = [_heading(bet, advice), *value_lines(advice, bet), *_out_of_reach(turn)]
    if advice.values[advice.best] < 0:
        values.append(_("Every move loses on average here, and the best one loses least."))
    gone = _("Seen since the shuffle: {cards}").format(cards=ranks_gone(cards_gone(round)))
    blocks = [
        hand + "\n" + _(_MEANINGS[advice.best]),
        "\n".join(values),
        bust_line(advice),
        "\n".join(filter(None, [gone, count_line(round)])),
    ]
    title = _("Best move: {move}").format(move=move_name(advice.best))
    embed = discord.Embed(title=title, description="\n\n".join(filter(None, blocks)), colour=FELT)
    embed.set_footer(text=_("Exact for the cards not yet seen. Any one hand can go either way."))
    return Screen(embed=embed)


def _out_of_reach(turn: Turn) -> list[str]:
    line = "-# " + _("Without the moves that take {needed} more, as you can stake {balance}.")
    needed = chips(turn.round.dearest(turn.seat))
    return [] if turn.can_pay else [line.format(needed=needed, balance=chips(turn.balance))]


def _heading(bet: int, advice: Advice) -> str:
    if not bet:
        line = _("This hand is free. On average, in chips, if you had bet {bet}:")
    elif Move.INSURE in advice.values:
        line = _("On average, in chips, for the side bet alone:")
    else:
        line = _("On average, in chips, with your bet of {bet}:")
    return line.format(bet=chips(bet or EXAMPLE_BET))


@explain.register
def _hints_off(_refusal: HintsOff) -> str:
    return _("Hints are off at this table. **Review** shows the best moves after the round.")
