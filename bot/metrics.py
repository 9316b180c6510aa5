"""What the bot counts as it works. `bot.monitor` serves it."""

from enum import StrEnum, auto

from prometheus_client import Counter, Histogram


class Handling(StrEnum):
    ANSWERED = auto()
    REFUSED = auto()
    STORE_DOWN = auto()
    UNDELIVERED = auto()
    BUG = auto()


STORE_FAILURES = Counter(
    "blackjack_store_failures", "Interactions and timers that found the database down."
)
JOB_FAILURES = Counter("blackjack_job_failures", "Runs of a timer that failed.", ["job"])
_INTERACTIONS = Counter("blackjack_interactions", "Commands, clicks and forms.", ["outcome"])
# The labels are made here, so that each series starts at 0 and a click looks up no label.
_BY_OUTCOME = {outcome: _INTERACTIONS.labels(outcome.value) for outcome in Handling}
_SECONDS = Histogram(
    "blackjack_answer_seconds",
    "From an interaction's arrival until Discord has taken the whole answer.",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10),
)


def count_interaction(outcome: Handling, seconds: float) -> None:
    _BY_OUTCOME[outcome].inc()
    _SECONDS.observe(seconds)
