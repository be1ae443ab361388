"""Loaded code is most of the bot's memory, so what is seldom needed is loaded only then."""

import re
from pathlib import Path

from tests.hosting.table import Launch, play_session
from tests.loopback import FakeDiscord

SELDOM_NEEDED = {
    *("alembic", "mako"),  # a migration
    *("charset_normalizer", "defusedxml", "openpyxl"),  # a spreadsheet, or a file that isn't UTF-8
    "PIL",  # a recap's chart
    *("bot.demo", "simcord"),
    *("asyncpg", "greenlet", "sqlalchemy.dialects.postgresql", "sqlalchemy.ext.asyncio", "sqlalchemy.orm"),
}


async def test_a_session_on_sqlite_loads_nothing_that_is_seldom_needed(
    discord: FakeDiscord, launch: Launch, tmp_path: Path
) -> None:
    (tmp_path / ".env").write_text("# Café\nBACKUPS_KEPT=1\n", encoding="utf-8")
    await (await launch()).stop()

    bot = await launch(env={"PYTHONVERBOSE": "1"})
    await play_session(discord)
    await bot.stop()
    loaded = set(re.findall(r"import '([\w.]+)'", bot.log))
    assert "sqlalchemy.dialects.sqlite" in loaded
    assert loaded & SELDOM_NEEDED == set()
