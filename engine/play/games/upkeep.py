"""Background work: removing leftovers, and the few facts that the installation remembers."""

from datetime import datetime, timedelta
from functools import partial

from engine.play import privacy
from engine.play.runner import Runner
from engine.store import deletion, drafts, games, installation

# How long the games of a server that removed the bot are kept.
GRACE = timedelta(days=30)
# An import that has taken this long was cut off by a crash.
ABANDONED = timedelta(hours=1)


async def tidy(runner: Runner, now: datetime) -> None:
    """Remove what a crash or the passing of time left behind."""
    database = runner.database
    for row in await database.read(games.absences):
        if row.arriving_since and now - row.arriving_since >= ABANDONED:
            await deletion.finish(database, row.game_id)
    await privacy.finish_erasures(runner, now)
    await database.write(partial(drafts.expire, now=now))
    # Also for a purge, and for an erasure whose own scrub found a reader in the way.
    await database.scrub()


async def recall(runner: Runner, key: str) -> str | None:
    return await runner.database.read(partial(installation.recall, key=key))


async def remember(runner: Runner, key: str, value: str) -> None:
    await runner.database.write(partial(installation.remember, key=key, value=value))
