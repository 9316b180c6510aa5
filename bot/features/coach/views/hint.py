"""A hint: the best move, what each move is worth, and the chance to bust."""

import discord

from bot.features.coach.actions.hands import HintsOff, Turn
from bot.views.advice import EXAMPLE_BET, bust_line, matchup, ranked, value_lines
from bot.views.refusals import explain
from bot.views.screen import FELT, Screen
from bot.views.words import N_, _, chips, move_name
from engine.odds import Advice
from engine.review import hand_in_play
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


def hint_screen(turn: Turn, advice: Advice) -> Screen:
    round, bet = turn.round, turn.round.seats[turn.seat].bet
    hand = matchup(hand_in_play(round, turn.seat), round.upcard)
    values = [_heading(turn, advice), *value_lines(advice, bet)]
    if advice.values[advice.best] < 0:
        values.append(_("Every move loses on average here, and the best one loses least."))
    blocks = [
        "\n".join(filter(None, [hand, _(_MEANINGS[advice.best]), _shortfall(turn, advice)])),
        "\n".join(values),
        bust_line(advice),
    ]
    title = _("Best move: {move}").format(move=move_name(advice.best))
    embed = discord.Embed(title=title, description="\n\n".join(filter(None, blocks)), colour=FELT)
    embed.set_footer(text=_("Worked out from the cards on show. Any one hand can go either way."))
    return Screen(embed=embed)


def _heading(turn: Turn, advice: Advice) -> str:
    bet = turn.round.seats[turn.seat].bet
    if not bet:
        line = _("This hand is free. On average, in chips, if you had bet {bet}:")
    elif Move.INSURE in advice.values:
        line = _("On average, in chips, for the side bet alone:")
    else:
        line = _("On average, in chips, with your bet of {bet}:")
    return line.format(bet=chips(bet or EXAMPLE_BET))


def _shortfall(turn: Turn, advice: Advice) -> str:
    """The next best move, for a player who cannot pay for the best."""
    price = turn.round.seats[turn.seat].price
    within_reach = next(move for move in ranked(advice) if price(move) <= turn.balance)
    if within_reach is advice.best:
        return ""
    line = _("That takes {needed} chips and you have {balance}, so press **{move}** instead.")
    needed, balance = chips(price(advice.best)), chips(turn.balance)
    return line.format(needed=needed, balance=balance, move=move_name(within_reach))


@explain.register
def _hints_off(_refusal: HintsOff) -> str:
    return _("Hints are off at this table. **Review** shows the best moves after the round.")
