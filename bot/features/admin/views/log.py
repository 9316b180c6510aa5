"""What admins and staff have done, in words."""

from collections.abc import Sequence

from bot.features.admin.actions.house_settings import Scope
from bot.features.admin.actions.members import LOG_PAGE
from bot.features.admin.views.panel import Page
from bot.features.admin.views.settings import change_in_words
from bot.store.admin_log import Action, Deed, Logged
from bot.views.screen import Screen, button, embed_of
from bot.views.words import N_, _, chips, number, plain, when

_DEEDS = {
    Deed.GRANT: N_("Balance of {player}: {before} → **{after}**"),
    Deed.SEASON: N_("Started season {number}"),
    Deed.IMPORT: N_("Imported balances ({count}). Their total: {before} → **{after}**"),
    Deed.UNDO_IMPORT: N_("Undid an import ({count}). Its balances: {before} → **{after}**"),
    Deed.EXPORT: N_("Exported balances ({count})"),
    Deed.TOURNAMENT: N_("Started a tournament. The house's prize: {after}"),
    Deed.FINISH: N_("Finished a tournament early"),
    Deed.CANCEL: N_("Cancelled a tournament"),
}
_RESTRICTIONS = {
    (Deed.SUSPEND, True): N_("Suspended {player} from play"),
    (Deed.SUSPEND, False): N_("Let {player} play again"),
    (Deed.HIDE, True): N_("Hid {player} from the leaderboard"),
    (Deed.HIDE, False): N_("Put {player} back on the leaderboard"),
}
_ROLES = {
    (Deed.ROLE_PRICE, True): N_("Put {role} on sale for **{price}**"),
    (Deed.ROLE_PRICE, False): N_("Stopped selling {role}"),
    (Deed.CHAMPION_ROLE, True): N_("Made {role} the champion's role"),
    (Deed.CHAMPION_ROLE, False): N_("Stopped giving {role} to the champion"),
}


def log_screen(lines: Sequence[Logged], scope: Scope, is_admin: bool) -> Screen:
    shown = lines[:LOG_PAGE]
    text = "\n".join(f"{when(each.at)} · {log_line(each)}" for each in shown)
    back = ("casino", scope, Page.HOME) if is_admin else ("casino-members", scope)
    row = [button(_("Back"), *back)]
    if len(lines) > LOG_PAGE:
        row.append(button(_("Older"), "casino-log", scope, shown[-1].id))
    return Screen(
        embed=embed_of(_("What admins and staff did"), {}, text or _("Nothing yet.")), rows=[row]
    )


def log_line(logged: Logged) -> str:
    nobody = _("Monthly seasons") if logged.action.deed is Deed.SEASON else _("The host")
    actor = _("Former player") if logged.account else nobody
    where = f" · <#{logged.action.channel}>" if logged.action.channel else ""
    return f"**{plain(logged.actor or actor)}**{where}\n" + _deed(logged.action, logged.target)


def _deed(action: Action, target: str | None) -> str:
    if action.deed is Deed.SETTING:
        return change_in_words(action)
    if about_role := _ROLES.get((action.deed, bool(action.after))):
        return _(about_role).format(role=f"<@&{action.subject}>", price=chips(action.after or 0))
    player = plain(target) if target else _("a member")
    if action.deed in (Deed.SUSPEND, Deed.HIDE):
        return _(_RESTRICTIONS[action.deed, action.after]).format(player=player)
    before, after = chips(action.before or 0), chips(action.after or 0)
    count = number(int(action.subject or 0))
    line = _(_DEEDS[action.deed])
    return line.format(player=player, before=before, after=after, count=count, number=action.after)
