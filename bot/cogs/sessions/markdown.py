"""The story as a Markdown file, which is zipped if it is too big for Discord."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from discord.utils import DEFAULT_FILE_SIZE_LIMIT_BYTES

from bot.cogs.sessions import unfinished
from bot.cogs.sessions.moments import Moment
from bot.cogs.sessions.plot_story import PlotStories
from bot.cogs.shared import display
from bot.ui import esc, text
from engine.formats import markup
from engine.play.sessions.recap import Recap, Unfinished

# What Discord takes in any server. An interaction says if its own server takes more.
UPLOAD_LIMIT = DEFAULT_FILE_SIZE_LIMIT_BYTES


class MarkdownFile:
    """It is compressed as it is written, so that a long story takes little memory."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._zipped = BytesIO()
        self._archive = ZipFile(self._zipped, "w", ZIP_DEFLATED)
        self._text = self._archive.open(f"{name}.md", "w")

    def write(self, blocks: Iterable[str]) -> None:
        self._text.write(markup.without_codes("".join(f"{block}\n\n" for block in blocks)).encode())

    def attachment(self, upload_limit: int) -> tuple[str, bytes]:
        """Finish the file, and give its name and contents."""
        self._text.close()
        with self._archive as archive:
            [entry] = archive.infolist()
            if entry.file_size <= upload_limit:
                return entry.filename, archive.read(entry)
        return f"{self._name}.zip", self._zipped.getvalue()


def paragraph(lines: Iterable[str]) -> str:
    """Markdown joins lines unless they end in two spaces, and a quote takes in any line that follows it."""
    split = [line.removeprefix("-# ") for line in "\n".join(lines).splitlines()]
    return "".join(f"{line}\n\n" if line.startswith("> ") else f"{line}  \n" for line in split).rstrip()


def listed(heading: str, entries: Sequence[str]) -> list[str]:
    """A list under its heading, or nothing if it is empty."""
    items = ["- " + entry.replace("\n", "  \n  ") for entry in entries]
    return [heading, "\n".join(items)] if items else []


def between_title(next_session: int) -> str:
    return "Before the first session" if next_session == 1 else "Between sessions"


def scenes(recap: Recap, story: Sequence[Moment], level: str) -> list[str]:
    """Each scene under a heading of this level, such as `##`."""
    told = {moment.receipt.action.id: paragraph(moment.in_full) for moment in story}
    blocks = []
    for scene, happened in recap.scenes:
        paragraphs = [told[receipt.action.id] for receipt in happened if receipt.action.id in told]
        if paragraphs or scene.title:
            blocks += [f"{level} {display.titled('Scene', scene)}", *paragraphs]
    return blocks


def still_open(threads: Unfinished, plots: PlotStories) -> list[str]:
    return listed(f"## Unfinished as of {threads.as_of:%Y-%m-%d %H:%M} UTC", unfinished.in_full(threads, plots))


def recap_file(recap: Recap, story: Sequence[Moment], upload_limit: int) -> tuple[str, bytes]:
    session = recap.session
    file = MarkdownFile(f"{text.slug(recap.game)}-session-{session.number}")
    file.write([f"# {esc(recap.game)}: {display.titled('Session', session)}", f"{session.started_at:%Y-%m-%d}"])
    if before := [paragraph(moment.in_full) for moment in story if not moment.receipt.action.session]:
        file.write([f"## {between_title(session.number)}", *before])
    file.write(scenes(recap, story, "##"))
    if recap.threads:
        file.write(still_open(recap.threads, PlotStories(moment.receipt for moment in story)))
    file.write(listed("## Twists", [f"{esc(name)}: {' → '.join(map(str, twists))}" for name, twists in recap.balances]))
    return file.attachment(upload_limit)
