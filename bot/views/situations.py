"""A kind of hand in words, such as "Hard 16 against 10"."""

from bot.views.words import _
from engine.odds import rank_label
from engine.review import Kind, Situation


def situation_name(situation: Situation) -> str:
    name = {
        Kind.HARD: _("Hard {total} against {upcard}"),
        Kind.SOFT: _("Soft {total} against {upcard}"),
        Kind.PAIR: _("Pair {rank}-{rank} against {upcard}"),
        Kind.INSURANCE: _("Insurance"),
    }[situation.kind]
    total, upcard = situation.total, rank_label(situation.upcard)
    return name.format(total=total, rank=rank_label(total), upcard=upcard)
