"""The one way to say no."""


class Refusal(Exception):
    """A request that cannot be taken. It changed nothing, and its type says why."""
