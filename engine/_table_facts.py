"""The fields and read-only queries of `engine.table.Table`, which adds the transitions."""

from dataclasses import dataclass, field

from engine.clocks import Window
from engine.fairness import commit
from engine.players import Bet, InNextRound, NotSeated, Place, RoundIsOver, is_absent
from engine.record import fair_deal
from engine.round import Round
from engine.rules import Rules
from engine.shoe import Shoe
from engine.taps import Tap


@dataclass(frozen=True, slots=True)
class TableFacts:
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
    taps: tuple[Tap, ...] = ()
    """The latest taps, which are kept to recognise a double tap."""
    watched: bool = False
    """Someone without a seat waits for each round, so even a lone seat has the shared clock."""

    @property
    def running(self) -> Round | None:
        return self.round if self.round and not self.round.is_over else None

    @property
    def is_live(self) -> bool:
        return bool(self.running or self.waiting)

    @property
    def commitment(self) -> bytes:
        """The commitment of the next round with a stake. It means nothing during a round."""
        return commit(self.secret, self._shoe_for(staked=True))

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
        waiting = {bet.player: playing.get(bet.player, 0) + bet.amount for bet in self.waiting}
        return playing | waiting

    @property
    def regulars(self) -> set[int]:
        """The players whom the next round waits for: the last one's, unless they were absent."""
        seated = enumerate(self.places)
        round = self.round
        return {p.player for n, p in seated if round and not is_absent(round, n, p)}

    def bet_of(self, player: int) -> Bet | None:
        return next((bet for bet in self.waiting if bet.player == player), None)

    def _shoe_for(self, staked: bool) -> Shoe:
        """Free hands could count a shoe down at no cost, so a stake after them gets a new one."""
        was_free = self.round and not any(seat.bet for seat in self.round.seats)
        return Shoe.full(self.rules.decks) if staked and was_free else self.shoe

    def seat_of(self, player: int) -> int | None:
        return next((i for i, place in enumerate(self.places) if place.player == player), None)

    def seat_in(self, code: str, player: int) -> tuple[Round, int]:
        """The running round called `code`, and the player's seat in it."""
        if not self.running or self.code != code:
            raise RoundIsOver
        if (seat := self.seat_of(player)) is None:
            raise InNextRound if self.bet_of(player) else NotSeated
        return self.running, seat
