"""Settled rounds: each one's record, and who sat where."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    select,
)

from bot.store.accounts import accounts
from bot.store.schema import Serial, Transaction, metadata
from bot.store.tables import Room
from engine.payout import settle
from engine.record import Record, fair_deal, to_record
from engine.round import Round
from engine.table import Place

rounds = Table(
    "rounds",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("realm", BigInteger, nullable=False),
    Column("code", Text, nullable=False),
    Column("channel", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("record", Text, nullable=False),
    Index(None, "realm", "code", unique=True),
    sqlite_autoincrement=True,
)
seats = Table(
    "seats",
    metadata,
    Column("round", ForeignKey(rounds.c.id, ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("account", ForeignKey(accounts.c.id, ondelete="CASCADE"), nullable=False),
    Column("bet", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("hinted", JSON, nullable=False),
    Column("timed_out", JSON, nullable=False),
    Index(None, "account", "round"),
)


class PastSeat(NamedTuple):
    account: int
    hinted: list[int]
    timed_out: list[int]


class PastRound(NamedTuple):
    id: int
    channel: int
    at: float
    record: Record
    seats: tuple[PastSeat, ...]


_ADD = rounds.insert().returning(rounds.c.id)
_ADD_SEATS = seats.insert()
_SEATS = (
    select(seats.c.account, seats.c.hinted, seats.c.timed_out)
    .where(seats.c.round == bindparam("round"))
    .order_by(seats.c.seat)
)


def add(db: Transaction, room: Room, round: Round, places: Sequence[Place], at: float) -> int:
    row = {
        "realm": room.realm,
        "code": fair_deal(round).code,
        "channel": room.channel,
        "at": at,
        "record": json.dumps(to_record(round), separators=(",", ":")),
    }
    number: int = db.execute(_ADD, row).scalar_one()
    sitters = [
        {
            "round": number,
            "seat": index,
            "account": place.player,
            "bet": seat.bet,
            "net": result.net,
            "hinted": place.hinted,
            "timed_out": place.timed_out,
        }
        for index, (place, seat, result) in enumerate(
            zip(places, round.seats, settle(round), strict=True)
        )
    ]
    db.execute(_ADD_SEATS, sitters)
    return number


def find(db: Transaction, realm: int, code: str) -> PastRound | None:
    row = db.execute(select(rounds).where(rounds.c.realm == realm, rounds.c.code == code)).first()
    if row is None:
        return None
    sitters = tuple(PastSeat(*seat) for seat in db.execute(_SEATS, {"round": row.id}))
    return PastRound(row.id, row.channel, row.at, json.loads(row.record), sitters)
