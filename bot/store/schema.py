"""What every table shares. Each module of the store declares its own tables beside its queries.

Amounts are tenths of a chip, and times are Unix seconds.
"""

from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import BigInteger, Connection, Integer, MetaData, Table
from sqlalchemy.dialects import postgresql, sqlite

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# SQLite counts up by itself only in a column of exactly this type, which is 64 bits there.
Serial = BigInteger().with_variant(Integer, "sqlite")

Transaction = Connection

DAY = 24 * 60 * 60

Insert = sqlite.Insert | postgresql.Insert
INSERTS: dict[str, Callable[[Table], Insert]] = {
    "sqlite": sqlite.insert,
    "postgresql": postgresql.insert,
}
"""By dialect. Each has its own class for ON CONFLICT, with the same methods."""


def put(db: Transaction, table: Table, row: Mapping[str, Any]) -> None:
    """Insert a row, or overwrite the one with its primary key."""
    insert = INSERTS[db.dialect.name](table)
    db.execute(insert.values(row).on_conflict_do_update(index_elements=table.primary_key, set_=row))
