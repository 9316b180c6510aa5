"""Players who may pay a match's fee from the start."""

import time

from bot.casino.house import House
from bot.casino.passing import ROUNDS_TO_GIVE
from bot.casino.wallets import wallet_of
from bot.store.standings import standings


def make_regulars(db, guild, users):
    """Open their wallets, and credit them with the rounds that the rules on gifts ask for."""
    for user in users:
        wallet = wallet_of(db, guild, user, f"p{user}", House(), time.time())
        played = {"rounds": ROUNDS_TO_GIVE, "profit": 0}
        db.execute(standings.update().filter_by(account=wallet.account), played)
