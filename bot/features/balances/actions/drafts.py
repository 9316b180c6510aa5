"""Keeping a file's rows between its preview and its import, a slice at a time."""

import hashlib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from fractions import Fraction
from itertools import islice

from bot.features.balances.actions.previews import ImportPreview, ScaledRow, weigh
from bot.features.balances.actions.reading.rows import FileRow, Remarks
from bot.store import imports
from bot.store.db.database import Database
from bot.store.imports import Import, ImportStage
from bot.store.schema import Transaction
from engine.refusals import Refusal

KEPT_SECONDS = 60 * 60
PAGE = 200

Pause = Callable[[], Awaitable[None]]
"""Called between slices, so that players go first."""


class PreviewGone(Refusal):
    """It has expired, or was confirmed, cancelled or replaced."""


async def keep(
    database: Database,
    realm: int,
    remarks: Remarks,
    rows: Iterable[FileRow],
    now: float,
    pause: Pause,
) -> Import:
    """A server has one preview at a time, so this drops any earlier one."""
    draft, digest, left = await database.write(_open, realm, remarks, now), 0, iter(rows)
    while page := list(islice(left, PAGE)):
        digest ^= digest_of(page)
        await database.write(_add, draft, page)
        await pause()
    return await database.write(_close, draft, f"{digest:x}")


def digest_of(rows: Iterable[FileRow]) -> int:
    """It does not depend on the order of the rows."""
    digest = 0
    for row in rows:
        if not row.skip:
            digest ^= int(hashlib.sha256(f"{row.user_id} {row.amount}".encode()).hexdigest(), 16)
    return digest


async def preview(
    database: Database, draft: Import, scale: Fraction, now: float, pause: Pause
) -> ImportPreview:
    found, after = ImportPreview(), 0
    while page := await database.read(_weigh_page, draft, after, scale, now):
        found.count(page)
        after = page[-1].of.row
        await pause()
    return found


def waiting(db: Transaction, realm: int, number: int, now: float, lock: bool = False) -> Import:
    draft = imports.find(db, realm, number, lock)
    if not draft or draft.stage is not ImportStage.PREVIEW or draft.at <= now - KEPT_SECONDS:
        raise PreviewGone
    return draft


def drop(db: Transaction, realm: int, number: int) -> None:
    imports.drop_unconfirmed(db, realm, id=number)


def sweep(db: Transaction, dropped: Import) -> bool:
    """Delete a slice of a dropped preview. False once it is gone."""
    found = imports.find(db, dropped.realm, dropped.id, lock=True)
    if not found or found.stage is not ImportStage.DROPPED:
        return False
    if page := imports.rows(db, found, 0, PAGE):
        imports.delete_rows(db, found, page[-1][0])
    else:
        imports.delete(db, found)
    return bool(page)


def _open(db: Transaction, realm: int, remarks: Remarks, now: float) -> Import:
    imports.drop_unconfirmed(db, realm)
    return imports.create(db, realm, now, remarks)


def _add(db: Transaction, draft: Import, page: Sequence[FileRow]) -> None:
    imports.add_rows(db, _still(db, draft, lock=True), page)


def _close(db: Transaction, draft: Import, digest: str) -> Import:
    ready = _still(db, draft, lock=True)._replace(stage=ImportStage.PREVIEW, digest=digest)
    return imports.save(db, ready)


def _weigh_page(
    db: Transaction, draft: Import, after: int, scale: Fraction, now: float
) -> list[ScaledRow]:
    page = [FileRow(*row) for row in imports.rows(db, _still(db, draft), after, PAGE)]
    return weigh(db, draft.realm, page, scale, now)


def _still(db: Transaction, draft: Import, lock: bool = False) -> Import:
    found = imports.find(db, draft.realm, draft.id, lock)
    if not found or found.stage is not draft.stage:
        raise PreviewGone
    return found
