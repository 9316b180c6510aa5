"""Every way to change one field of a record."""

from copy import deepcopy

from engine.cards import CARDS
from engine.payout import Outcome
from engine.rules import CHOICES
from engine.seat import Move

GONE = object()
JUNK = [None, True, -1, 0.5, 1e300, "", "x", "１", "TD\n", [], [[]], {}, GONE]


def paths(value, path=()):
    """The way to every value inside a record."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def at(record, path):
    for key in path:
        record = record[key]
    return record


def changed(record, path, value):
    record = deepcopy(record)
    if value is GONE:
        del at(record, path[:-1])[path[-1]]
    else:
        at(record, path[:-1])[path[-1]] = value
    return record


def lookalikes(record, path):
    """Other well-formed values for the field."""
    value = at(record, path)
    match path:
        case ("rules", name):
            others = (0, 0.05, 0.99) if name == "penetration" else CHOICES[name]
        case ("cards", _):
            others = [str(card) for card in CARDS if card.rank == value[0]][:2]
        case (*_, "move"):
            others = list(Move)
        case (*_, "seat"):
            others = [1, 2, 3, 7]
        case (*_, "outcomes", _):
            others = list(Outcome)
        case (*_, "own_seed"):
            others = ["", "ab" * 32]
        case _ if isinstance(value, str):
            others = [value[:-1] + digit for digit in "01"]
        case _ if isinstance(value, int):
            others = [value + 10]
        case _ if isinstance(value, list):
            others = [value[:-1], value + value[-1:]]
        case _:
            others = []
    return [other for other in others if other != value]
