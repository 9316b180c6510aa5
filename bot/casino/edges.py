"""House edges that have been worked out. Each takes seconds, which a restart must not cost."""

import json

from bot.store import notes
from bot.store.schema import Transaction
from engine.rules import Rules


def recall(db: Transaction, rules: Rules) -> float | None:
    found = notes.recall(db, _name(rules))
    return None if found is None else float(found)


def keep(db: Transaction, rules: Rules, edge: float) -> None:
    notes.note(db, _name(rules), str(edge))


def _name(rules: Rules) -> str:
    return f"edge of {json.dumps(rules.to_json(), sort_keys=True)}"
