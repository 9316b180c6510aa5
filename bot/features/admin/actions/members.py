"""What staff see of a member, what they can do about them, and the record of all such acts."""

from dataclasses import dataclass, replace

from bot.casino import staff, wallets
from bot.casino.caller import Caller
from bot.features.admin.actions.house_settings import Edit, Scope, choose
from bot.store import accounts, admin_log, champions, ledger, purchases, restrictions, standings
from bot.store.accounts import Player
from bot.store.admin_log import Action, Deed, Logged
from bot.store.ledger import Line, Reason
from bot.store.locks import lock_players
from bot.store.restrictions import Restriction
from bot.store.schema import Transaction
from engine.refusals import Refusal

LOG_PAGE = 6
_LINES, _GIFTS = 4, 3


class NotOnOneself(Refusal):
    """Staff cannot lift what was imposed on them."""


class EveryoneAsStaff(Refusal): ...


class ShopRoleAsStaff(Refusal):
    """Whoever bought or won the role would become staff."""


@dataclass(frozen=True, slots=True)
class MemberCard:
    """It holds nothing of the player's own limits."""

    user_id: int
    restriction: Restriction
    funds: wallets.Funds | None = None
    """None without a wallet."""
    rounds: int = 0
    lines: tuple[Line, ...] = ()
    gifts: tuple[Line, ...] = ()
    given: int = 0
    received: int = 0
    others: tuple[Player, ...] = ()


def choose_staff_role(db: Transaction, caller: Caller, role: int) -> Edit:
    """With 0, there is none."""
    realm = caller.room.realm
    if role == caller.room.guild:
        raise EveryoneAsStaff
    if role and role in (champions.role_of(db, realm), *purchases.roles_on_sale(db, realm)):
        raise ShopRoleAsStaff
    return choose(db, caller, Scope.SERVER, "staff_role", role)


def card(db: Transaction, caller: Caller, user_id: int) -> MemberCard:
    realm = caller.room.realm
    restriction = restrictions.find(db, realm, user_id)
    if (wallet := accounts.find(db, realm, user_id)) is None:
        return MemberCard(user_id, restriction)
    account = wallet.account
    lines = [each for each in ledger.recent(db, account, 2 * _LINES) if each.wallet][:_LINES]
    gifts = ledger.recent(db, account, _GIFTS, Reason.GIFT)
    others = accounts.named(db, {each.other for each in (*lines, *gifts) if each.other})
    return MemberCard(
        user_id,
        restriction,
        wallets.funds(db, replace(caller, user_id=user_id)),
        standings.career(db, account).rounds,
        tuple(lines),
        tuple(gifts),
        *ledger.gift_totals(db, account),
        tuple(others.values()),
    )


def restrict(db: Transaction, caller: Caller, user_id: int, how: Deed, on: bool) -> MemberCard:
    """`how` is `Deed.SUSPEND` or `Deed.HIDE`."""
    if user_id == caller.user_id and not caller.is_admin:
        raise NotOnOneself
    realm = caller.room.realm
    lock_players(db, caller.user_id, user_id)
    was = restrictions.find(db, realm, user_id)
    now = was._replace(suspended=on) if how is Deed.SUSPEND else was._replace(hidden=on)
    if now != was:
        restrictions.save(db, realm, user_id, now)
        if how is Deed.HIDE:
            champions.look_again(db, realm)
        member = staff.member_account(db, caller, user_id)
        staff.record(db, caller, Action(how, not on, on, other=member))
    return card(db, caller, user_id)


def log_page(db: Transaction, caller: Caller, before: int) -> list[Logged]:
    """One line more than a page, if there is one."""
    return admin_log.page(db, caller.room.realm, before, LOG_PAGE + 1)
