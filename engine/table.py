"""A table across rounds: who has bet, when the cards come, and whose clock runs out.

Players are opaque numbers. Time and the next secret arrive as a `Moment`.
"""

from dataclasses import dataclass, field, replace

from engine.clocks import DOUBLE_CLICK, LONG_ABSENCE, RECENT_PLAY, SOLO_CLOCK, Clock, Window
from engine.fairness import FairDeal, commit
from engine.players import (
    AlreadyPlaying,
    Bet,
    Click,
    NoBetWaiting,
    NotSeated,
    Outdated,
    Place,
    RoundIsOver,
    TableFull,
    TooSoonToDeal,
)
from engine.record import fair_deal
from engine.round import Phase, Round
from engine.rules import Rules
from engine.seat import Move
from engine.shoe import MAX_SEATS, Shoe

__all__ = [
    "AlreadyPlaying",
    "Bet",
    "Click",
    "Moment",
    "NoBetWaiting",
    "NotSeated",
    "Outdated",
    "Place",
    "RoundIsOver",
    "Table",
    "TableFull",
    "TooSoonToDeal",
]


@dataclass(frozen=True, slots=True)
class Moment:
    now: float
    secret: bytes = field(repr=False)
    """Unused so far. It becomes the next round's, if a round ends at this moment."""


@dataclass(frozen=True, slots=True)
class Table:
    rules: Rules
    """The rules, the shoe and the secret are those of the next round."""
    shoe: Shoe = field(repr=False)
    secret: bytes = field(repr=False)
    move_seconds: int = 30
    version: int = 0
    waiting: tuple[Bet, ...] = ()
    window: Window | None = None
    round: Round | None = None
    """The running round, or else the last one."""
    places: tuple[Place, ...] = ()
    ended_at: float = 0
    unseen: bool = False
    """The last deal is known not to have reached its players. Without a `round`, it was void."""

    @classmethod
    def open(cls, rules: Rules, secret: bytes) -> "Table":
        return cls(rules, Shoe.full(rules.decks), secret)

    @property
    def running(self) -> Round | None:
        return self.round if self.round and not self.round.is_over else None

    @property
    def is_live(self) -> bool:
        return bool(self.running or self.waiting)

    @property
    def commitment(self) -> bytes:
        """The next round's. It means nothing while a round is running."""
        return commit(self.secret, self.shoe)

    @property
    def code(self) -> str | None:
        return fair_deal(self.round).code if self.round else None

    @property
    def deadline(self) -> float | None:
        if self.running:
            return min(self.places[seat].clock.deadline for seat in self.awaited)
        return self.window.closes_at if self.window else None

    @property
    def awaited(self) -> list[int]:
        """The seats that have yet to act."""
        return [seat for seat in range(len(self.places)) if self.round and self.round.awaits(seat)]

    @property
    def stakes(self) -> dict[int, int]:
        """What each player has on the table."""
        seats = zip(self.places, self.running.seats, strict=True) if self.running else ()
        playing = {place.player: seat.stake for place, seat in seats}
        return playing | {bet.player: bet.amount for bet in self.waiting}

    def seat_of(self, player: int) -> int | None:
        return next((i for i, place in enumerate(self.places) if place.player == player), None)

    def seat_in(self, code: str, player: int) -> tuple[Round, int]:
        """The running round called `code`, and the player's seat in it."""
        if not self.running or self.code != code:
            raise RoundIsOver
        if (seat := self.seat_of(player)) is None:
            raise NotSeated
        return self.running, seat

    def under(self, rules: Rules, move_seconds: int) -> "Table":
        """Take up new rules from the next round on. The secret stays."""
        if (rules, move_seconds) == (self.rules, self.move_seconds):
            return self
        shoe = self.shoe if rules.decks == self.rules.decks else Shoe.full(rules.decks)
        return replace(
            self, rules=rules, move_seconds=move_seconds, shoe=shoe.for_next_round(rules)
        )

    def admit(self, player: int, click: Click | None = None) -> None:
        """Refuse a player who cannot bet now, whatever the amount."""
        seat = self.seat_of(player)
        if seat is not None and click:
            # The second half of a double click must not stake again after an instant result.
            place = self.places[seat]
            if click.at < place.acted_at + DOUBLE_CLICK and click.seen < place.acted_version:
                raise Outdated
        if self.running and seat is not None:
            raise AlreadyPlaying
        if len(self._others(player)) >= MAX_SEATS:
            raise TableFull

    def bet(self, bet: Bet, moment: Moment) -> "Table":
        self.admit(bet.player)
        waiting = {each.player: each for each in self.waiting}
        replaced = waiting.get(bet.player)
        waiting[bet.player] = replace(bet, wait=True) if replaced and replaced.wait else bet
        table = replace(self._next(), waiting=tuple(waiting.values()))
        if self.running:
            return table._with_clocks(restart=[], now=moment.now)
        last_players = {place.player for place in self.places}
        all_back = last_players <= waiting.keys()
        if self.window:
            ready = all_back and bool(last_players)
        else:
            ready = all_back or moment.now >= self.ended_at + RECENT_PLAY
        if ready and not any(each.wait for each in table.waiting):
            return table._deal(moment)
        return replace(table, window=self.window or Window.open(moment.now))

    def leave(self, player: int) -> "Table":
        if self.running and self.seat_of(player) is not None:
            raise AlreadyPlaying
        self._require_bet(player)
        waiting = self._others(player)
        table = replace(self._next(), waiting=waiting, window=self.window if waiting else None)
        if self.running and len(self.places) == 1 and not waiting:
            return table._with(0, replace(self.places[0], clock=self.places[0].clock.relax()))
        return table

    def deal_now(self, player: int, moment: Moment) -> "Table":
        if not self.window:
            raise Outdated
        self._require_bet(player)
        if moment.now < self.window.deal_allowed_at:
            raise TooSoonToDeal(self.window.deal_allowed_at)
        return self._next()._deal(moment)

    def move(self, code: str, player: int, move: Move, click: Click, moment: Moment) -> "Table":
        round, seat = self.seat_in(code, player)
        place = self.places[seat]
        if click.at < place.acted_at + DOUBLE_CLICK or click.seen < place.acted_version:
            raise Outdated
        table = replace(self._next(), unseen=False)
        table = table._with(seat, replace(place, acted_at=click.at, acted_version=table.version))
        return table._continue(round.play(seat, move), [seat], moment)

    def hinted(self, code: str, player: int) -> "Table":
        """Note a hint. Nothing on show changes, so the version stays."""
        round, seat = self.seat_in(code, player)
        table = replace(self, unseen=False)
        if not round.awaits(seat):
            return table
        place = self.places[seat]
        hinted = tuple(sorted({*place.hinted, _decisions(round, seat)}))
        return table._with(seat, replace(place, hinted=hinted))

    def never_shown(self, code: str) -> "Table":
        """Note that a deal could not be shown. A player who has acted on it has seen it."""
        untouched = self.running and not self.running.plays
        if untouched and self.code == code and not any(place.hinted for place in self.places):
            return replace(self, unseen=True)
        return self

    def shown_late(self, code: str, now: float) -> "Table":
        """The cards have only now reached their players, who get their whole time."""
        if not self.running or self.code != code:
            return self
        return replace(self, unseen=False).resume(now, down_for=0)

    def expire(self, moment: Moment) -> "Table":
        """Close the window, or stand the seats whose time is up. An unseen round is void."""
        if self.deadline is None or moment.now < self.deadline:
            return self
        table, round = self._next(), self.running
        if not round:
            return table._deal(moment)
        if self.unseen:
            window = Window.open(moment.now) if self.waiting else None
            return replace(table, round=None, places=(), secret=moment.secret, window=window)
        phase = round.phase
        for seat in self.awaited:
            place = self.places[seat]
            while (
                place.clock.deadline <= moment.now and round.phase is phase and round.awaits(seat)
            ):
                place = replace(place, timed_out=(*place.timed_out, _decisions(round, seat)))
                table = table._with(seat, replace(place, acted_version=table.version))
                round = round.play(seat, Move.DECLINE if phase is Phase.INSURANCE else Move.STAND)
        return table._continue(round, [], moment)

    def resume(self, now: float, down_for: float) -> "Table":
        """Give everyone their time back after the bot could not take clicks."""
        table = self._next()
        if down_for <= LONG_ABSENCE:
            places = tuple(replace(place, clock=place.clock.reset()) for place in self.places)
            table = replace(table, places=places, window=self.window and Window.open(now))
            table = table._with_clocks(self.awaited, now)
            for seat in self.awaited:  # A longer absence just before may have given it more.
                if self.places[seat].clock.deadline > table.places[seat].clock.deadline:
                    table = table._with(seat, self.places[seat])
            return table
        places = tuple(
            replace(place, clock=Clock(place.clock.move_seconds, now + SOLO_CLOCK))
            for place in self.places
        )
        # A bet this young was placed since the bot came back.
        kept = tuple(bet for bet in self.waiting if bet.at > now - RECENT_PLAY)
        window = Window.open(now) if kept and self.window else None
        return replace(table, places=places, waiting=kept, window=window)

    def close(self, moment: Moment) -> "Table":
        """Return the waiting bets, and stand every hand."""
        table = replace(self._next(), waiting=(), window=None)
        while table.running:
            places = tuple(replace(p, clock=replace(p.clock, deadline=0)) for p in table.places)
            table = replace(table, places=places).expire(moment)
        return table

    def _deal(self, moment: Moment) -> "Table":
        deal = FairDeal(self.secret, self.commitment, tuple(bet.seed for bet in self.waiting))
        round = Round.deal(self.rules, self.shoe, deal, [bet.amount for bet in self.waiting])
        clock = Clock(self.move_seconds)
        places = tuple(Place(bet.player, bet.at, self.version, clock) for bet in self.waiting)
        table = replace(self, waiting=(), window=None, round=round, places=places, unseen=False)
        return table._continue(round, list(range(len(places))), moment)

    def _continue(self, round: Round, moved: list[int], moment: Moment) -> "Table":
        table = replace(self, round=round)
        if not round.is_over:
            new_phase = self.round is not None and self.round.phase is not round.phase
            return table._with_clocks(table.awaited if new_phase else moved, moment.now)
        shoe = round.shoe if round.rules.decks == self.rules.decks else Shoe.full(self.rules.decks)
        return replace(
            table,
            shoe=shoe.for_next_round(self.rules),
            secret=moment.secret,
            window=Window.open(moment.now) if self.waiting else None,
            ended_at=moment.now,
        )

    def _with_clocks(self, restart: list[int], now: float) -> "Table":
        """Restart the clocks of some seats, and cut a lone seat's short if others are waiting."""
        company = len(self.places) + len(self.waiting) > 1
        insuring = self.round is not None and self.round.phase is Phase.INSURANCE
        table = self
        for seat in self.awaited:
            place = self.places[seat]
            if seat in restart:
                table = table._with(
                    seat, replace(place, clock=place.clock.start(now, company, insuring))
                )
            elif len(self.places) == 1 and company:
                table = table._with(seat, replace(place, clock=place.clock.hurry(now)))
        return table

    def _require_bet(self, player: int) -> None:
        if self._others(player) == self.waiting:
            raise NoBetWaiting

    def _others(self, player: int) -> tuple[Bet, ...]:
        return tuple(bet for bet in self.waiting if bet.player != player)

    def _with(self, seat: int, place: Place) -> "Table":
        return replace(self, places=(*self.places[:seat], place, *self.places[seat + 1 :]))

    def _next(self) -> "Table":
        return replace(self, version=self.version + 1)


def _decisions(round: Round, seat: int) -> int:
    return sum(play.seat == seat for play in round.plays)
