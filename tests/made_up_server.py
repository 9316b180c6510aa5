"""A made-up server's balances, in each kind of file that an admin might bring."""

import io
import json
from random import Random

from openpyxl import Workbook

KINDS = ("plain.csv", "european.csv", "tabs.tsv", "book.xlsx", "unbelievaboat.json", "red.json")


def members(count, seed=1):
    """Ids with their names and whole chips. No id ends in 0, as a rounded one does."""
    rng = Random(seed)
    ids = sorted(rng.sample(range(10**16, 14 * 10**16), count))
    return {
        each * 10 + 1: (f"Zoë {n}", int(rng.lognormvariate(8, 1.5))) for n, each in enumerate(ids)
    }


def saved_as(kind, balances, server):
    rows = [(str(user), name, chips) for user, (name, chips) in balances.items()]
    table = [("User ID", "Name", "Balance"), *rows]
    match kind:
        case "plain.csv":
            return "".join(f"{user},{name},{chips}\n" for user, name, chips in table).encode()
        case "european.csv":
            lines = (f"{name};{user};{chips:_},00\r\n" for user, name, chips in rows)
            return f"Name;Discord-ID;Guthaben\r\n{''.join(lines)}".replace("_", ".").encode(
                "cp1252"
            )
        case "tabs.tsv":
            return "".join("\t".join(map(str, row)) + "\r\n" for row in table).encode("utf-16")
        case "book.xlsx":
            return workbook(table)
        case "unbelievaboat.json":
            users = [{"user_id": u, "cash": 5, "bank": c - 5, "total": c} for u, _, c in rows]
            return json.dumps(users).encode()
        case "red.json":
            bank = {user: {"name": name, "balance": chips} for user, name, chips in rows}
            return json.dumps({"384734293238749": {"MEMBER": {str(server): bank}}}).encode()


def workbook(*sheets):
    book, file = Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
