"""A realm is the scope in which a wallet counts. It is a server's only if `server_of` says so.

A server's realm is numbered by the server's id. Every other realm has a number of 0 or below, so
nothing that happens to servers reaches it by mistake.
"""

PERSONAL = 0
"""Direct messages, and servers where only a player has installed the app."""


def server_of(realm: int) -> int | None:
    return realm if realm > 0 else None


def realm_of_match(match_id: int) -> int:
    return -match_id


def match_of(realm: int) -> int | None:
    return -realm if realm < 0 else None
