"""Why a match ended without a winner."""

from bot.store.matches import Ending, Match
from bot.views.words import N_, _

_CAUSES = {
    Ending.NO_CONTEST: N_("Too few played."),
    Ending.CANCELLED: N_("It was cancelled."),
    Ending.NEW_SEASON: N_("A new season has begun."),
    Ending.CLOSED: N_("Play was closed in this channel."),
    Ending.NOT_SHOWN: N_("Discord wouldn't let me show the cards."),
}


def ending_in_words(match: Match) -> str:
    cause = _(_CAUSES[match.ending or Ending.CANCELLED])
    return cause + " " + _("Everyone has their chips back.") if match.terms.fee else cause
