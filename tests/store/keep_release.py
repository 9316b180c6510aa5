"""Play an evening that leaves a row in every table, for later releases to open.

python -m tests.store.keep_release tests/data/release-1.0.db

Make one file for each release that changes what is stored, and never remake an old one.
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from bot.casino.passing import ROUNDS_TO_GIVE
from bot.features.admin.actions import grants, house_settings, seasons
from bot.features.admin.actions.house_settings import Scope
from bot.features.coach.actions import costs, hands
from bot.features.fairness.actions import own_seed
from bot.features.limits import actions as limits
from bot.features.privacy.actions import forgetting
from bot.features.table.actions import clocks
from bot.features.train import actions as train
from bot.features.wallet.actions import daily, gifts
from bot.features.wallet.actions.gifts import Recipient
from bot.store import departures, reviews
from bot.store.db.connect import database_at
from bot.store.tables import Shards
from engine.questions import Answer, mark
from engine.seat import Move
from tests.floor import GUILD, Floor

ANN, BOB, CY, DEE = 1, 2, 3, 4


async def play_evening(floor):
    write = floor.database.write

    async def act(use_case, user, *arguments):
        return await write(use_case, floor.caller(user), *arguments)

    await act(house_settings.choose_preset, ANN, Scope.SERVER, "vegas")
    await act(house_settings.limit_bets, ANN, Scope.CHANNEL, "5", "500")
    await act(own_seed.choose, ANN, "lucky 🍀")
    await act(daily.claim, DEE)
    await act(seasons.start_season, ANN, 1)
    for user in (*[ANN] * ROUNDS_TO_GIVE, DEE):
        floor.now += 60
        await floor.bet(user, "15")
        await stand(floor, user)
    await write(costs.keep, costs.weigh(await write(reviews.waiting)))
    await act(forgetting.forget, DEE)
    await act(daily.claim, BOB)
    await act(gifts.give, ANN, Recipient(BOB, "Player 2"), "50")
    await act(grants.grant, ANN, grants.Way.GRANT, Recipient(CY, "Player 3"), "70")
    await act(limits.set_loss_limit, BOB, "400")
    await act(limits.set_loss_limit, BOB, "800")
    await act(limits.take_break, CY, limits.Span.WEEK)
    question = (await act(train.start, BOB)).drill.question
    await act(train.answer, BOB, 0, mark(Answer(question, question.round.moves(0)[0])))
    await write(departures.note, 2 * GUILD, floor.now)

    while not await in_mid_hand(floor):
        await stand(floor, ANN)
    await act(hands.hint, ANN, (await floor.table()).code)
    await floor.bet(BOB, "25")
    await write(clocks.beat, Shards(1, (0,)), floor.now)


async def stand(floor, user):
    while round := (await floor.table()).running:
        await floor.move(user, Move.STAND if Move.STAND in round.moves(0) else Move.DECLINE)


async def in_mid_hand(floor):
    """Try for a hand that has taken a card, and may take another."""
    floor.now += 60
    await floor.bet(ANN, "10")
    round = (await floor.table()).running
    if not (round and Move.HIT in round.moves(0)):
        return False
    await floor.move(ANN, Move.HIT)
    return (await floor.table()).running is not None


async def main(path):
    path.touch(exist_ok=False)
    database = database_at(f"sqlite:///{path}")
    await database.open()
    await play_evening(Floor(database))
    await database.close()
    with closing(sqlite3.connect(path)) as db:  # Small pages keep the file small.
        db.executescript("PRAGMA journal_mode=DELETE; PRAGMA page_size=1024; VACUUM")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
