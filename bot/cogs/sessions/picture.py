"""The recap's picture: each player's Twists over the session, under its scenes."""

from bot.cogs.shared import display
from bot.ui import cut, text
from engine.play.sessions.recap import PurseHistory, Recap
from engine.records.rows import Scene
from engine.rules import MOST_TWISTS

# More rows would make a picture so tall that a phone shrinks it past reading.
MOST_PLAYERS = 8
_ALT_TEXT = 1_024


def start_to_end(purse: PurseHistory) -> str:
    twists = list(purse.twists.values())
    return f"{twists[0]} → {display.of_ten(twists[-1])}"


def _scene_labels(scene: Scene) -> list[str]:
    titled = (
        [f"{scene.number} · {cut(scene.title, most)}" for most in (60, 40, 30, 24, 18, 14, 11, 9, 7)]
        if scene.title
        else []
    )
    return [*titled, f"Scene {scene.number}", str(scene.number)]


def _alt_text(recap: Recap, purses: list[PurseHistory]) -> str:
    sentences = [f"Chart of Twists over {text.count(len(recap.scenes), 'scene')}."]
    for purse in purses:
        twists = list(purse.twists.values())
        course = f"{twists[0]} at first, lowest {min(twists)}, highest {max(twists)}, {twists[-1]} at last"
        sentences.append(f"{cut(purse.name, 50)}: {course}.")
    sentences += [f"Scene {scene.number}: {cut(scene.title, 40)}." for scene, _ in recap.scenes if scene.title]
    return cut(" ".join(sentences), _ALT_TEXT)


def picture(recap: Recap) -> tuple[str, bytes, str] | None:
    """Its file's name, the PNG and its alt text. In a crowded game it shows those whose Twists moved most."""
    if not recap.purses:
        return None
    from bot.ui.chart import Band, Series, step_chart

    busiest = sorted(recap.purses, key=lambda purse: -len(purse.twists))[:MOST_PLAYERS]
    purses = [purse for purse in recap.purses if purse in busiest]
    numbers = sorted(receipt.action.number for _, happened in recap.scenes for receipt in happened)
    places = {number: place for place, number in enumerate(numbers)}
    bands = [
        Band(_scene_labels(scene), places[happened[0].action.number], places[happened[-1].action.number])
        for scene, happened in recap.scenes
        if happened
    ]
    series = []
    for number, purse in enumerate(purses, 1):
        character, _, player = purse.name.rpartition(" (")
        names = [purse.name, *(cut(name, most) for name in (character, player.rstrip(")")) for most in (34, 20))]
        series.append(Series([*filter(None, names), f"Player {number}"], start_to_end(purse), purse.twists))
    return "twists.png", step_chart(bands, series, len(numbers), MOST_TWISTS), _alt_text(recap, purses)
