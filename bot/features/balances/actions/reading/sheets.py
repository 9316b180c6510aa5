"""A grid of cells as balances: which row is its header, and which columns count."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from bot.features.balances.actions.reading.cells import (
    Notation,
    read_id,
    read_name,
    readings,
    text_of,
)
from bot.features.balances.actions.reading.rows import (
    MOST_ROWS,
    BadFile,
    Contents,
    Defect,
    Remarks,
    Skip,
    file_row,
)

Cells = Sequence[object]

MOST_COLUMNS = 64
_SAMPLE = 200
_WHO = "user|member|player|discord|nutzer|mitglied|usuario|usuário|utilisateur|membre|membro"
_ID_TITLE = re.compile(f"(?:{_WHO}).*id|id(?:d[eou])?(?:{_WHO})|^(?:u?id|{_WHO})$")
_NAME_TITLE = re.compile(f"name|nick|^nom|pseudo|^(?:{_WHO})$")
# The first of these that fits any column decides.
_AMOUNT_TITLES = (
    "^(?:total|totalbalance|networth|gesamt)$",
    "^(?:cash|wallet|bank)(?:balance)?$",
    "balance|guthaben|kontostand|saldo|solde",
    "chips|coins|credits|currency|amount|money|fichas|jetons|betrag|montant|monedas|moedas",
)


class Columns(NamedTuple):
    header: int
    """How many of the sample's rows come before the members."""
    width: int
    user: int
    name: int | None
    amounts: list[int]
    title: str


def read_sheet(grid: Iterable[Cells], take: str, is_text: bool) -> Contents:
    """`take` is the title of the column of amounts, if the admin has named one."""
    grid = (cells[:MOST_COLUMNS] for cells in grid)
    filled = ((row, cells) for row, cells in enumerate(grid, 1) if any(map(text_of, cells)))
    sample = list(islice(filled, _SAMPLE))
    columns = _columns([cells for _, cells in sample], take)
    members: list[tuple[int, int | Skip, str, Cells]] = []
    for row, cells in islice(chain(sample, filled), columns.header, None):
        if len(members) == MOST_ROWS:
            raise BadFile(Defect.TOO_MANY_ROWS)
        # An unquoted 1,500 would otherwise be read as 1.
        overflows = is_text and any(map(text_of, cells[columns.width :]))
        user = Skip.EXTRA_CELLS if overflows else read_id(_at(cells, columns.user))
        amounts = tuple(_at(cells, column) for column in columns.amounts)
        members.append((row, user, read_name(_at(cells, columns.name)), amounts))
    notation = Notation(cell for *_, amounts in members for cell in amounts)
    rows = [file_row(row, user, name, notation.add_up(own)) for row, user, name, own in members]
    return Contents(rows, Remarks(columns.title, notation.assumed))


def _columns(sample: list[Cells], take: str) -> Columns:
    places = [(n, at) for n, cells in enumerate(sample) for at, c in enumerate(cells) if _is_id(c)]
    if not places:
        raise BadFile(Defect.NO_IDS)
    counts = Counter(at for _, at in places)
    ids = [at for at, count in counts.items() if 2 * count >= max(counts.values())]
    first = min(n for n, at in places if at in ids)
    header = _header(sample[:first], ids)
    titles = [read_name(each) for each in sample[header - 1]] if header else []
    keys, body = [_key(each) for each in titles], sample[header or first :]
    listed = ", ".join(filter(None, titles))
    named = [at for at, key in enumerate(keys) if at in ids and _ID_TITLE.search(key)]
    if len(named) > 1:  # Beside `user_id`, a plain `id` is the row's own.
        named = [at for at in named if keys[at] != "id"]
    if len(users := named or (ids if not any(map(_is_others, _of(keys, ids))) else [])) != 1:
        raise BadFile(Defect.WHICH_IDS, listed)
    width = len(titles) or min(len(sample[n]) for n, _ in places)
    others = [at for at in range(width) if at != users[0]]
    if not (amounts := _amounts(keys, others, body, take)):
        raise BadFile(Defect.WHICH_AMOUNTS, listed)
    names = (at for at in others if keys and at not in amounts + ids)
    name = next((at for at in names if _NAME_TITLE.search(keys[at])), None)
    return Columns(
        header or first, width, users[0], name, amounts, " + ".join(_of(titles, amounts))
    )


def _header(above: list[Cells], ids: list[int]) -> int:
    """The header's place from 1, among the rows above the first id. 0 if there is none."""
    worded = [
        (n, cells)
        for n, cells in enumerate(above, 1)
        if sum(map(bool, map(text_of, cells))) > 1
        and text_of(_at(cells, ids[0]))
        and not any(map(_is_amount, cells))
    ]
    titled = [n for n, cells in worded if any(_ID_TITLE.search(_key(_at(cells, at))) for at in ids)]
    return max(titled or [n for n, _ in worded], default=0)


def _amounts(keys: list[str], others: list[int], body: list[Cells], take: str) -> list[int]:
    """Nothing, unless one choice stands out."""
    if take:
        return [at for at in others if keys and keys[at] == _key(take)][:1]
    numeric = [at for at in others if any(_is_amount(_at(cells, at)) for cells in body)]
    for pattern in _AMOUNT_TITLES if keys else ():
        if found := [at for at in others if re.search(pattern, keys[at])]:
            found = [at for at in found if at in numeric] or found
            is_cash_and_bank = len(found) == 2 and sum("bank" in keys[at] for at in found) == 1
            if len(found) == 1 and keys[found[0]].startswith("bank") and len(numeric) > 1:
                return []  # It may be only a part of what a member has.
            return found if len(found) == 1 or is_cash_and_bank else []
    mostly = [at for at in numeric if 2 * sum(_is_amount(_at(c, at)) for c in body) > len(body)]
    return mostly if len(mostly) == 1 else []


def _at(cells: Cells, column: int | None) -> object:
    return cells[column] if column is not None and column < len(cells) else None


def _of(titles: list[str], columns: list[int]) -> list[str]:
    return [titles[at] for at in columns if at < len(titles)]


def _key(title: object) -> str:
    return re.sub(r"[\W_]", "", text_of(title).casefold())


def _is_others(key: str) -> bool:
    """Whether a title says that its ids are not those of members."""
    return bool(re.search("guild|server|channel|role|message", key))


def _is_id(cell: object) -> bool:
    return read_id(cell) not in (Skip.NO_ID, Skip.NOT_AN_ID)


def _is_amount(cell: object) -> bool:
    return not isinstance(readings(cell), Skip)
