"""The plays that change with the Hi-Lo count."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.views.advice import counted
from bot.views.screen import Screen, embed_of
from bot.views.words import _, move_name
from engine.hand import Total
from engine.odds import UPCARDS, Index, rank_label
from engine.rules import Rules
from engine.seat import Move


def indices_screen(indices: Sequence[Index], rules: Rules) -> Screen:
    method = _(
        "True count: +1 for each 2 to 6, −1 for each 10 or ace, "
        "divided by the decks left and rounded down."
    )
    key = _(
        "Each dealer's card is followed by the `true count` that the move needs. Below it, hit."
    )
    embed = embed_of(_("Plays by the count"), {}, "\n".join([key, *_lines(indices)]))
    fresh = _("The cards are shuffled before every round.")
    embed.set_footer(text=method if rules.penetration else f"{method} {fresh}")
    return Screen(embed=embed)


def _lines(indices: Sequence[Index]) -> Iterator[str]:
    """A line for each hand and move."""
    for _key, run in groupby(in_chart_order(indices), _place):
        first, *_others = plays = list(run)
        move = move_name(first.above)
        if not first.hand:
            yield f"**{move}** `{counted(first.count)}`"
            continue
        if first.below is not Move.HIT:
            line = _("{move} (or else {fallback})")
            move = line.format(move=move, fallback=move_name(first.below))
        counts = (f"{rank_label(each.upcard)}\u00a0`{counted(each.count)}`" for each in plays)
        yield f"**{hand_name(first)}** · {move}: {', '.join(counts)}"


def in_chart_order(indices: Sequence[Index]) -> list[Index]:
    return sorted(indices, key=lambda each: (_place(each), UPCARDS.index(each.upcard)))


def _place(index: Index) -> tuple[bool, bool, int, int, Move, Move]:
    hand, total = index.hand, Total.of_ranks(index.hand)
    is_pair = len(hand) == 2 and hand[0] == hand[1]
    return is_pair, total.is_soft, total.score, len(hand), index.above, index.below


def hand_name(index: Index) -> str:
    total = Total.of_ranks(index.hand)
    if len(index.hand) > 2:
        return _("{total} (three cards)").format(total=total.score)
    if total.is_soft or index.hand[0] == index.hand[1]:
        return ",".join(map(rank_label, sorted(index.hand)))
    return str(total.score)
