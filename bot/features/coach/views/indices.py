"""The plays that change with the Hi-Lo count."""

from collections.abc import Sequence

from bot.views.advice import counted
from bot.views.screen import Screen, embed_of
from bot.views.words import _, move_name
from engine.hand import Total
from engine.odds import Index, rank_label
from engine.rules import Rules


def indices_screen(indices: Sequence[Index], rules: Rules) -> Screen:
    method = _(
        "Count +1 for each 2 to 6, and −1 for each 10 or ace. "
        "Divide by the decks left and round down: that is the *true count*."
    )
    blocks = [method, "\n".join(map(_line, indices))]
    embed = embed_of(_("Plays that change with the count"), {}, "\n\n".join(blocks))
    fresh = _("These rules shuffle before every round, so only the cards on the table count.")
    embed.set_footer(text=_("The most useful come first.") if rules.penetration else fresh)
    return Screen(embed=embed)


def _line(index: Index) -> str:
    line = _("{hand}: {above} from **{count}**, or else {below}")
    above, below = move_name(index.above), move_name(index.below)
    if not index.hand:
        return _("**{above}** from **{count}**").format(above=above, count=counted(index.count))
    return line.format(hand=_hand(index), above=above, count=counted(index.count), below=below)


def _hand(index: Index) -> str:
    total = Total.from_points(sum(index.hand), 1 in index.hand)
    name = str(total.score)
    if len(index.hand) > 2:
        name = _("{total} (three cards)").format(total=total.score)
    elif total.is_soft or index.hand[0] == index.hand[1]:
        name = ",".join(map(rank_label, sorted(index.hand)))
    return _("**{hand}** v {upcard}").format(hand=name, upcard=rank_label(index.upcard))
