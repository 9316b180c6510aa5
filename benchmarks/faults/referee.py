"""Remember what was shown of matches, and hold their fees, prizes and winners to it."""

import asyncio
import re
import time
from collections import Counter, defaultdict

from sqlalchemy import select

from benchmarks.faults.rivals import boards
from bot.store import entries, matches
from bot.store.ledger import Reason, ledger
from tests.loopback.messages import button_id, buttons
from tests.loopback.world import EPHEMERAL

_ENTRY_LINES = (Reason.ENTRY, Reason.ENTRY_BACK, Reason.PRIZE)
_PASSER_BY = 10**6 - 1
_LONGEST_REDRAW = 30


class Referee:
    def __init__(self):
        self.counts = Counter()
        self._match_on = {}
        self._winners = defaultdict(set)
        self._leaks = set()

    def see(self, message):
        embed, key = next(iter(message["embeds"]), {}), message["id"]
        if about := re.search(r"(?:tournament-enter|duel-again):(\d+)", str(buttons(message))):
            self._match_on[key] = int(about[1])
        heading = f"{message['content']} {embed.get('title')}"
        won = re.search(r"Tournament won by ([^…\n]*)|🏆 (\w+) wins the duel", heading)
        if won and key in self._match_on:
            self._winners[self._match_on[key]].update(re.findall(r"p\d+", won[0]))
        if "🏁 Your stack" in embed.get("description", "") and not message["flags"] & EPHEMERAL:
            self._leaks.add(key)

    async def check_the_end(self, discord, rivals):
        """Every match can end, and then no board stays open, or not beyond a press on it."""
        found = [f"Match {match} does not end." for match in await rivals.run_out()]
        for board in list(boards(rivals.arena)):
            sent = await discord.click(rivals.arena, _PASSER_BY, board, button_id(board, "Play"))
            await sent.wait()
        end = time.monotonic() + _LONGEST_REDRAW
        while any(boards(rivals.arena)) and time.monotonic() < end:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return found + [f"Board {each['id']} is still open." for each in boards(rivals.arena)]

    def problems(self, db):
        found = [f"Message {key} showed a private table in public." for key in self._leaks]
        lines = defaultdict(list)
        for line in db.execute(select(ledger).where(ledger.c.kind.in_(_ENTRY_LINES))):
            lines[int(re.search(r"\d+", line.key)[0])].append(line)
        for number in db.scalars(select(matches.matches.c.id)).all():
            match, entrants = matches.find(db, number), entries.of_match(db, number)
            self.counts[f"{'duels' if match.is_duel else 'tournaments'}: {match.ending}"] += 1
            self.counts["entry fees"] += len(entrants)
            found += _check_chips(number, lines[number])
            first = {each.name for each in entrants if each.place == 1}
            # A winner who has deleted their data has no name to compare.
            if None not in first and (wrong := self._winners[number] - first):
                found.append(f"Match {number} showed {min(wrong)} as a winner, who is none.")
        self.counts["winners shown"] = sum(map(len, self._winners.values()))
        return found


def _check_chips(match, lines):
    """The house adds no prize here, so the wallets get back exactly what they paid."""
    if made := sum(line.wallet for line in lines):
        yield f"Match {match} paid out {made} tenths more than its fees."
    paid = Counter(line.account for line in lines if line.kind == Reason.ENTRY)
    settled = Counter(line.account for line in lines if line.kind != Reason.ENTRY)
    if paid != settled or max(paid.values(), default=1) > 1:
        yield f"Match {match} did not charge and pay each entrant once."
