"""The base class of every refused request."""


class Refusal(Exception):
    """A request that cannot be taken. It changed nothing, and its type says why."""
