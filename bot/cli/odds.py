"""`blackjack odds`: what each legal move is worth, for one hand."""

import argparse
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cli.arguments import UsageError, add_rules, read_rules
from engine.cards import Card, Rank, Suit
from engine.hand import Total
from engine.odds import Advice, Impossible, advise_hand, full_shoe, rank_label, remove
from engine.odds.counts import ACE, TEN
from engine.rules import Rules

_WORDS = {rank.name: rank.value for rank in Rank} | {"10": "T"}
_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\N{VARIATION SELECTOR-16}")
_CARD = re.compile(rf"({'|'.join(_WORDS)}|[{''.join(Rank)}])([{''.join(Suit)}]?)")


class _Typed(NamedTuple):
    rank: Rank
    suit: str
    """The suit is empty if none was typed."""

    @property
    def points(self) -> int:
        return Card(self.rank, Suit.SPADES).points


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--player", required=True, nargs="+", metavar="CARDS", help="your hand: T6, 10 6 or K,6"
    )
    parser.add_argument("--upcard", required=True, metavar="CARD", help="the dealer's face-up card")
    parser.add_argument(
        "--removed",
        nargs="*",
        action="extend",
        default=[],
        metavar="CARDS",
        help="other cards that are gone from the shoe, as in 55A",
    )
    add_rules(parser)
    parser.add_argument("--json", action="store_true", help="print each value per unit bet")


def run(args: argparse.Namespace) -> int:
    rules = read_rules(args)
    player, upcards = _read("--player", args.player), _read("--upcard", [args.upcard])
    if len(upcards) != 1:
        raise UsageError(f"--upcard takes one card, not {args.upcard[:20]!r}")
    seen = [*player, *upcards, *_read("--removed", args.removed)]
    _check_copies(seen, rules.decks)
    hand, upcard = [card.points for card in player], upcards[0].points
    try:
        unseen = remove(full_shoe(rules.decks), (card.points for card in seen))
        advice = advise_hand(hand, upcard, unseen, rules)
    except Impossible as error:
        raise UsageError(str(error)) from None
    if args.json:
        print(json.dumps(advice.values))
    else:
        print(*_explain(advice, player, upcard, rules), sep="\n")
    return 0


def _read(flag: str, texts: Sequence[str]) -> list[_Typed]:
    cards = []
    text = unicodedata.normalize("NFKC", " ".join(texts)).upper().translate(_SUITS)
    for word in re.findall(r"[^\s,;+/-]+", text):
        if rest := _CARD.sub("", word):
            where = "" if rest == word else f" in {word[:20]!r}"
            raise UsageError(
                f"{flag}: {rest[:20]!r}{where} is not a card; write A, 2 to 10, T, J, Q or K"
            )
        cards += [_Typed(Rank(_WORDS.get(rank, rank)), suit) for rank, suit in _CARD.findall(word)]
    return cards


def _check_copies(cards: Sequence[_Typed], decks: int) -> None:
    """Refuse more copies of a face card or a suited card than the shoe holds.

    The odds count cards only by points, so they would not notice. A T with no suit is not checked
    here, because it stands for any ten-valued card.
    """
    names = [card.rank + card.suit for card in cards if card.suit]
    names += [card.rank for card in cards if card.points == TEN and card.rank is not Rank.TEN]
    for name, copies in Counter(names).items():
        if copies > (held := decks * (len(Suit) if len(name) == 1 else 1)):
            raise UsageError(f"the card {name} is used {copies} times, but the shoe holds {held}")


def _explain(advice: Advice, player: list[_Typed], upcard: int, rules: Rules) -> Iterator[str]:
    points = [card.points for card in player]
    total = Total.from_points(sum(points), ACE in points)
    yield (
        f"You hold {' '.join(card.rank.label for card in player)} "
        f"({'soft ' if total.is_soft else ''}{total.score}). The dealer shows {rank_label(upcard)}"
        f"{', and has no blackjack' if rules.has_naturals and upcard in (ACE, TEN) else ''}."
    )
    yield f"Best move: {advice.best}\n"
    yield "On average, for every 100 chips that you bet:"
    for move in sorted(advice.values, key=lambda move: (advice.cost(move), move != advice.best)):
        value = 100 * advice.values[move]
        yield f"  {move:<10}{'wins' if value >= 0 else 'loses':<6}{abs(value):6.2f}"
    if advice.bust == 0:
        yield "\nOne more card cannot bust you."
    elif advice.bust is not None:
        yield f"\nOne more card busts you {advice.bust:.1%} of the time."
