"""The message's own text: one line that is enough to play by, for whoever sees no embeds."""

from bot.casino.sitting import TableState
from bot.views.advice import matchup
from bot.views.round import MARKS, dealer_outcome, early_outcome, headline, outcome_name
from bot.views.words import _, cards, plain, signed, total, when
from engine.hand import Total
from engine.payout import SeatResult, settle
from engine.round import Phase, Round


def table_line(state: TableState) -> str:
    table = state.table
    names = [plain(name_of(state, place.player)) for place in table.places]
    if table.running:
        return _playing(table.running, names)
    last = _result(table.round, names) if table.round else ""
    if table.unseen:
        last = _("I couldn't show the last deal, so it is void and its bets went back.")
    if table.window:
        coming = _("⏳ Cards come {when}.").format(when=when(table.window.closes_at))
        return f"{last} {coming}".strip()
    return last or _("Place your bets")


def name_of(state: TableState, account: int) -> str:
    player = state.players.get(account)
    return player.name if player else _("Former player")


def _playing(round: Round, names: list[str]) -> str:
    question = [_("Insurance?")] if round.phase is Phase.INSURANCE else []
    if len(names) > 1:
        seats = (_seat(round, seat, name) for seat, name in enumerate(names))
        return " · ".join([*question, _("Dealer") + f" {cards([round.upcard])}", *seats])
    hands, active = round.seats[0].hands, round.seats[0].active or 0
    which = _("hand {number} of {hands}").format(number=active + 1, hands=len(hands))
    split = [which] if len(hands) > 1 else []
    return " · ".join([*question, names[0], *split, matchup(hands[active], round.upcard)])


def _seat(round: Round, seat: int, name: str) -> str:
    """In bold while the table waits for it, and then with the total of the hand to play."""
    sitter = round.seats[seat]
    if round.awaits(seat):
        return f"**{name} {total(sitter.hands[sitter.active or 0].total)}**"
    outcomes = ((hand, early_outcome(round, hand)) for hand in sitter.hands)
    return f"{name} " + "/".join(f"{h.total.score}{MARKS[o] if o else ''}" for h, o in outcomes)


def _result(round: Round, names: list[str]) -> str:
    results, outcome = settle(round), dealer_outcome(round)
    dealer = _("Dealer") + f" {outcome_name(outcome) if outcome else Total.of(round.dealer).score}"
    best_first = sorted(range(len(names)), key=lambda seat: -results[seat].net)
    seats = [_settled(round, seat, names[seat], results[seat]) for seat in best_first]
    verdict = [f"**{headline(round)[0]}**"] if len(names) == 1 else []
    return " · ".join([*verdict, *seats, dealer])


def _settled(round: Round, seat: int, name: str, result: SeatResult) -> str:
    pairs = zip(round.seats[seat].hands, result.hands, strict=True)
    hands = "/".join(f"{hand.total.score} {MARKS[each.outcome]}" for hand, each in pairs)
    return f"{name} {hands}" + (f" {signed(result.net)}" if result.net else "")
