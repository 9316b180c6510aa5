"""The first schema."""

import pkgutil
from importlib import import_module

from alembic import op

import bot.store
from bot.store.schema import metadata

revision = "1"
down_revision = None

# The ledger is append only. A line goes only when its whole server is purged.
_GUARDS = {
    "sqlite": (
        """CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger
        BEGIN SELECT RAISE(ABORT, 'the ledger is append only'); END""",
        """CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger
        WHEN EXISTS (SELECT 1 FROM accounts WHERE id = OLD.account
            AND realm NOT IN (SELECT realm FROM departures WHERE purging))
        BEGIN SELECT RAISE(ABORT, 'the ledger is append only'); END""",
    ),
    "postgresql": (
        """CREATE FUNCTION ledger_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF TG_OP = 'UPDATE' OR EXISTS (SELECT 1 FROM accounts WHERE id = OLD.account
                AND realm NOT IN (SELECT realm FROM departures WHERE purging)) THEN
                RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append only';
            END IF;
            RETURN OLD;
        END $$""",
        """CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE ON ledger
        FOR EACH ROW EXECUTE FUNCTION ledger_append_only()""",
    ),
}


def upgrade() -> None:
    for module in pkgutil.iter_modules(bot.store.__path__):
        import_module(f"bot.store.{module.name}")
    metadata.create_all(op.get_bind())
    for statement in _GUARDS[op.get_bind().dialect.name]:
        op.execute(statement)
