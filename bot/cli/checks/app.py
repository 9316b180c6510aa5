"""Checks the app's settings in the developer portal, and its commands."""

from collections.abc import Iterator

import discord

from bot.cli.advice import COMMAND
from bot.cli.checks.report import Report
from bot.views.invite import PERMISSIONS, invite_link

SERVER_SCOPES = ["applications.commands", "bot"]
USER_SCOPES = ["applications.commands"]


def permission_names(permissions: discord.Permissions) -> str:
    """List the permissions by the names that Discord's settings give them."""
    names = (name.replace("read_messages", "view_channel") for name, held in permissions if held)
    return ", ".join(name.replace("_", " ").title() for name in names)


def install_faults(app: discord.AppInfo) -> Iterator[str]:
    for name, config, scopes in (
        ("Guild Install", app.guild_integration_config, SERVER_SCOPES),
        ("User Install", app.user_integration_config, USER_SCOPES),
    ):
        if not config:
            yield f"{name} is not ticked."
        # An app without default settings is added by the invite link, which has its own.
        elif defaults := config.oauth2_install_params:
            if missing := [scope for scope in scopes if scope not in defaults.scopes]:
                yield f"{name} lacks the scope {' and '.join(missing)}."
            granted = defaults.permissions
            if "bot" in scopes and not (granted.administrator or granted >= PERMISSIONS):
                yield f"{name} lacks the permissions {permission_names(PERMISSIONS & ~granted)}."


def check_app(report: Report, app: discord.AppInfo) -> None:
    if faults := " ".join(install_faults(app)):
        report.problem(
            "Install scopes",
            f"{faults} Change that on the app's Installation page, or let `{COMMAND} setup` do it.",
        )
    else:
        report.ok("Install scopes", "Servers and users can add the app.")
    if app.bot_require_code_grant:
        report.problem(
            "Invite link",
            "It will not work. Turn off Requires OAuth2 Code Grant on the app's Bot page.",
        )
    if app.interactions_endpoint_url:
        report.problem(
            "Interactions Endpoint URL",
            "It is set, so Discord sends every command there and none to the bot. "
            "Clear it on the app's General Information page.",
        )
    else:
        report.ok("Interactions Endpoint URL", "It is not set, so commands reach the bot.")


async def check_commands(
    report: Report, client: discord.Client, wanted: set[str], dev_guild: int | None, synced: bool
) -> None:
    """`synced` says whether a start has ever given this app its commands."""
    app = client.application_id or 0
    try:
        if dev_guild:
            listed = await client.http.get_guild_commands(app, dev_guild)
        else:
            listed = await client.http.get_global_commands(app)
    except (discord.Forbidden, discord.NotFound):
        report.problem(
            "Commands",
            "The bot is not in the DEV_GUILD_ID server. Correct or remove that setting, "
            f"or add the bot there: {invite_link(app)}",
        )
        return
    where = " in the DEV_GUILD_ID server" if dev_guild else ""
    if not (missing := sorted(wanted - {each["name"] for each in listed})):
        report.ok("Commands", f"Discord has all {len(wanted)}{where}.")
    elif synced:
        report.problem(
            "Commands",
            f"Discord lacks /{', /'.join(missing)}{where}. Restart the bot, which puts them back. "
            "If they go again, stop any other program that uses this token.",
        )
    else:
        report.note("Commands", f"Not registered yet. `{COMMAND} run` does that as it starts.")
