"""The sender reads a game as it was at one moment."""

from datetime import UTC, datetime

from sqlalchemy.util import await_only

from engine.play.notices import _sending as sending
from engine.play.runner import Runner
from engine.store import outbox
from engine.store.database import Database


async def test_a_wait_that_appears_during_a_read_is_not_put_down_to_an_earlier_action(table, monkeypatch):
    bot, read_untold = table.env.bot, outbox.untold
    bot.outbox.close()
    gift = await table.gm.does("gm twists", character="Ada", amount=1)
    (game_id,) = await sending.games_owed(bot.runner, bot.serves, datetime.now(UTC))

    def untold_and_then_an_offer(*arguments):
        found = read_untold(*arguments)
        await_only(table.gm.does("gm bad-luck", character="Bo", level="minor", description="Rain"))
        return found

    monkeypatch.setattr(outbox, "untold", untold_and_then_an_offer)
    # The table's own database reads without yielding, so nothing could happen meanwhile.
    database = await Database.open(table.url)
    try:
        owed = await sending.owed(Runner(database), game_id, datetime.now(UTC), answering=(), answered=(), nudgers=())
    finally:
        await database.close()
    assert table.posted()[-1].message.id > gift.message.id
    assert [(len(post.notice.told), post.notice.requests) for post in owed.plan.posts] == [(1, [])]
