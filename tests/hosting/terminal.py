"""A real pseudo-terminal, to type into and read from."""

import os
import pty

from tests.loopback import FakeDiscord


class Terminal:
    def __init__(self) -> None:
        self.keyboard, self.device = pty.openpty()
        self.screen = ""

    def read(self) -> None:
        self.screen += os.read(self.keyboard, 4096).decode()

    async def shows(self, text: str, times: int = 1) -> None:
        assert await FakeDiscord.until(lambda: self.screen.count(text) >= times, 30), self.screen

    def enter(self, text: str) -> None:
        os.write(self.keyboard, f"{text}\n".encode())
