"""What a player can do with their chips just now, so that a table offers nothing else."""

from dataclasses import dataclass

from bot.casino import guard
from bot.casino.house import House
from bot.store import dailies, seasons
from bot.store.accounts import Wallet
from bot.store.schema import DAY, Transaction


@dataclass(frozen=True, slots=True)
class Purse:
    balance: int
    """What is kept. After a season has ended, that is the new one's starting chips."""
    spendable: int
    """What the wallet and the player's loss limit allow them to stake."""
    can_claim: bool = False
    """They are short of the minimum bet, and have today's chips still to collect."""
    new_season: bool = False
    chose_free: bool = False


def purse(db: Transaction, realm: int, house: House, wallet: Wallet, now: float) -> Purse:
    kept = seasons.current(db, realm).starting_chips if wallet.behind else wallet.balance
    spendable = wallet.balance if wallet.in_play else kept
    if limit := guard.limit_and_room(db, realm, wallet, now):
        spendable = min(spendable, limit[1])
    can_claim = False
    if house.daily and kept < house.bets.low:
        last = dailies.last(db, wallet.account)
        can_claim = last is None or last.day < now // DAY
    return Purse(kept, spendable, can_claim, wallet.behind, wallet.last_bet == 0)
