"""Reading a message's payload, as a player reads the message."""

import re


def buttons(message):
    """The id of each button that can be pressed, by its label."""
    controls = (control for row in message["components"] for control in row["components"])
    return {c["label"]: c["custom_id"] for c in controls if "label" in c and not c.get("disabled")}


def version(message):
    """The version of the table on a message, or None if it shows no table."""
    footer = message["embeds"][0].get("footer", {}).get("text", "") if message["embeds"] else ""
    found = re.search(r" · v(\d+)$", footer)
    return int(found[1]) if found else None
