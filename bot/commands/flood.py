"""Tell a flood of clicks from fast play, before it costs a transaction or a picture."""

BURST = 30
A_SECOND = 5


class Floodgate:
    """Each player may run `BURST` clicks ahead of a pace of `A_SECOND`."""

    def __init__(self) -> None:
        self._paid_off_at: dict[int, float] = {}
        self._swept_at = 0.0

    def admits(self, user: int, at: float) -> bool:
        """`at` is Discord's time, so that a backlog which arrives at once is no flood."""
        if at > self._swept_at + BURST / A_SECOND:
            self._paid_off_at = {who: due for who, due in self._paid_off_at.items() if due > at}
            self._swept_at = at
        due = max(self._paid_off_at.get(user, at), at)
        if round((due - at) * A_SECOND) >= BURST:
            return False
        self._paid_off_at[user] = due + 1 / A_SECOND
        return True
