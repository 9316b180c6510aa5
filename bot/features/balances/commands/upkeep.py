"""Finish what a crash or an outage has cut short, and delete previews that nobody confirmed."""

from bot.commands.ask import Host, now
from bot.commands.background import wait_until_idle
from bot.commands.handlers import chore
from bot.features.balances.actions import booking, drafts
from bot.store import imports
from bot.store.imports import UNCONFIRMED, UNDER_WAY, Import, ImportStage

_STALLED_SECONDS = 30


async def finish(host: Host, job: Import) -> Import:
    while job.stage in UNDER_WAY:
        await wait_until_idle(host)
        job = await host.database.write(booking.step, job, now())
    return job


@chore(seconds=60)
async def tend_imports(host: Host) -> None:
    database = host.database
    stages = (*UNDER_WAY, *UNCONFIRMED, ImportStage.DROPPED)
    for job in await database.read(imports.idle, host.served, now() - _STALLED_SECONDS, *stages):
        if job.stage in UNDER_WAY:
            await finish(host, job)
        elif job.stage is ImportStage.DROPPED or job.at <= now() - drafts.KEPT_SECONDS:
            await database.write(drafts.drop, job.realm, job.id)
            while await database.write(drafts.sweep, job):
                await wait_until_idle(host)
