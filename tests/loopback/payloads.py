"""The JSON that Discord sends, cut down to the fields that discord.py reads."""

import time
from itertools import count

APPLICATION = 1000
_EPOCH_MS = 1_420_070_400_000
_WHEN = "2026-01-01T00:00:00+00:00"
_MANAGE_ROLES, _EXTERNAL_APPS = 1 << 28, 1 << 50
_serial = count()


def snowflake():
    """Ids carry the time, and grow."""
    return (time.time_ns() // 10**6 - _EPOCH_MS) << 22 | next(_serial) % 2**22


def user(number):
    return {"id": str(number), "username": f"p{number}", "discriminator": "0", "avatar": None}


def install(scopes, permissions=0):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


BOT = user(APPLICATION) | {"username": "Blackjack", "bot": True}
APPLICATION_INFO = {
    "id": str(APPLICATION),
    "name": "Blackjack",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "integration_types_config": {
        "0": install(["applications.commands", "bot"], 274877959168),
        "1": install(["applications.commands"]),
    },
}


def member(number, roles=()):
    plain = {"user": user(number), "joined_at": _WHEN, "flags": 0, "permissions": "0"}
    return plain | {"roles": list(map(str, roles))}


def role(number, position, permissions=0):
    name = f"r{number}"
    return {"id": str(number), "name": name, "position": position, "permissions": str(permissions)}


def channel(place):
    return {
        "id": str(place.id),
        "guild_id": str(place.guild),
        "type": 0,
        "name": "blackjack",
        "position": 0,
        "permission_overwrites": [],
    }


def fetched_channel(place):
    """With what the bot may do there, as an overwrite for it."""
    allow = {"id": str(APPLICATION), "type": 1, "allow": str(place.permissions.value), "deny": "0"}
    return channel(place) | {"permission_overwrites": [allow]} | place.fields


def thread_fields(parent):
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _WHEN}
    counts = {"message_count": 0, "member_count": 1}
    return counts | {"type": 11, "parent_id": parent, "owner_id": "1", "thread_metadata": metadata}


def guild(number, channels, roles=()):
    """Where there are `roles`, the bot has one above them that lets it give them."""
    own = [APPLICATION] if roles else []
    return {
        "id": str(number),
        "name": "Club",
        "unavailable": False,
        "member_count": 100,
        "roles": [
            {"id": str(number), "name": "@everyone", "permissions": "0"},
            *(role(each, 1) for each in roles),
            *(role(each, 2, _MANAGE_ROLES) for each in own),
        ],
        "members": [member(APPLICATION, own)],
        "channels": [channel(each) for each in channels],
    }


def message(place, flags):
    return {
        "id": str(snowflake()),
        "channel_id": str(place.id),
        "type": 0,
        "author": BOT,
        "timestamp": _WHEN,
        "flags": flags,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
    }


def attachment(name, size):
    url = f"http://127.0.0.1/attachments/{name}"
    return {"id": str(snowflake()), "filename": name, "size": size, "url": url, "proxy_url": url}


def interaction(sent, data, clicked, roles):
    place, who = sent.channel, member(sent.user, roles)
    payload = {
        "id": str(sent.id),
        "application_id": str(APPLICATION),
        "type": sent.type,
        "token": sent.token,
        "version": 1,
        "data": data,
        "guild_id": str(place.guild),
        "channel": channel(place),
        "member": who | {"permissions": str(place.external_apps * _EXTERNAL_APPS)},
        "app_permissions": str(place.permissions.value),
        "locale": "en-US",
        "guild_locale": "en-US",
        "context": 0,
        "authorizing_integration_owners": place.owners(sent),
        "attachment_size_limit": 10 * 2**20,
    }
    return payload | {"message": clicked} if clicked else payload
