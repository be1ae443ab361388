"""Downloads the files that users attach to a command, and reads sheets from them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from engine.formats import sheets
from engine.rules.refusals import LimitReached


@dataclass(frozen=True)
class Upload:
    """A file that hasn't been downloaded yet, so that one too big never is."""

    size: int
    download: Callable[[], Awaitable[bytes]]

    async def read(self, most: int) -> bytes:
        if self.size > most:
            raise LimitReached(
                f"That file has {self.size:,} bytes, and the limit is {most // 2**20} MB. Nothing was read."
            )
        return await self.download()


async def read_sheets(source: str | Upload, *, npc: bool) -> sheets.Reading:
    """The sheets in a form's text or in a file. A file is parsed in a thread, so that other games aren't held up."""
    if isinstance(source, str):
        return sheets.read_text(source, npc=npc)
    return await asyncio.to_thread(sheets.read_file, await source.read(sheets.FILE_BYTES), npc=npc)
