"""The recap's file: the whole session, scene by scene."""

from bot.cogs.sessions import unfinished
from bot.cogs.sessions.moments import Moment
from bot.cogs.shared import display, receipts
from bot.ui import esc, text
from engine.play.sessions.recap import Recap


def _told(moment: Moment) -> str:
    wording = moment.wording
    quote = f"> {esc(wording.quote, 4_000)}" if wording.quote else ""
    return "  \n".join(text.lines(receipts.headline(wording), wording.story, quote))


def file(recap: Recap, story: list[Moment]) -> tuple[str, bytes]:
    session = recap.session
    by_scene: dict[int, list[str]] = {}
    for moment in story:
        by_scene.setdefault(moment.scene.number, []).append(_told(moment))
    blocks = [f"# {esc(recap.game)}: {display.titled('Session', session)}", f"{session.started_at:%Y-%m-%d}"]
    for scene, _ in recap.scenes:
        blocks += [f"## {display.titled('Scene', scene)}", *by_scene.get(scene.number, ())]
    sections = {"Twists": [f"{esc(name)}: {' → '.join(map(str, twists))}" for name, twists in recap.balances]}
    if threads := recap.threads:
        sections[f"Unfinished as of {threads.as_of:%Y-%m-%d %H:%M} UTC"] = unfinished.in_full(threads)
    for title, lines in sections.items():
        blocks += [f"## {title}", "\n".join(f"- {line}" for line in lines)] if lines else []
    return f"{text.slug(recap.game)}-session-{session.number}.md", ("\n\n".join(blocks) + "\n").encode()
