"""Short pieces of play that take several steps. Each step says which rows it must leave.

A step that could rightly be done again, such as making a note, has `once=False`, and is not raced.
"""

from tests.faults.steps import control

# Two holders make two rows, so that half of a change would show.
_ON_TWO = {"character": "Ada, the world", "level": "major", "kind": "complication"}
_SCORES = {"core-value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}
_TERMS = {"type": "minor", "capability": "Cognitech", "minimum": 3, "profession": "Researcher"}
_SOMEONE_IS_READY = """replace(participants, '"accepted":""', '') LIKE '%accepted%'"""


async def secret_effect(run):
    await run.watch("SELECT secret FROM effect WHERE description {mark}")
    giving = run.command(run.gm, "gm effect", _ON_TWO | {"description": run.mark, "secret": True})
    given = await run.change("a secret Effect", giving, [(True,)] * 2, once=False)
    run.check_secret()
    await run.change("Reveal an Effect", run.button(run.gm, given, "Reveal"), [(False,)] * 2)


async def _start_a_project(run):
    proposing = run.command(run.player, "project", _TERMS | {"name": run.mark})
    await run.change("propose a Project", proposing, [("proposed",)])
    await run.pinged(run.gm, f"a Project needs its time: {run.mark}")
    card = await run.card(run.gm, "Name the time")
    await run.keep_live(run.gm, card, "Name the time")
    naming = await run.form(run.gm, card, "Name the time", {"time": "A month"})
    await run.change("name its time", naming, [("under_way",)])


async def project(run):
    await run.watch("SELECT state FROM project WHERE name {mark}", "SELECT level FROM effect WHERE description {mark}")
    await _start_a_project(run)
    finishing = await run.form(run.gm, await run.card(run.gm, "Finish"), "Finish", {"advantage": run.mark})
    await run.change("finish a Project", finishing, [("finished",), ("moderate",)])


async def downtime(run):
    await run.watch("SELECT state FROM project WHERE name {mark}", "SELECT level FROM effect WHERE description {mark}")
    await _start_a_project(run)
    before = [("under_way",), ("major",), ("major",)]
    giving = run.command(run.gm, "gm effect", _ON_TWO | {"description": run.mark})
    await run.change("an open Effect", giving, before, once=False)

    page = await run.look(run.command(run.gm, "session downtime", {"time": run.mark}))
    ours = [option["value"] for option in control(page, "Finish Projects…")["options"] if option["label"] == run.mark]
    await run.look(run.button(run.gm, page, "Finish Projects…", ours))
    after = [("finished",), ("moderate",), ("moderate",)]
    await run.change("Downtime", run.button(run.gm, page, "Pass: the rest fade"), after)
    await run.change("undo a Downtime", run.button(run.gm, await run.card(run.gm, "Details"), "Undo"), before)


async def prepared_conflict(run):
    await run.watch(
        "SELECT 'prepared' FROM prepared_conflict WHERE title {mark}", "SELECT state FROM conflict WHERE title {mark}"
    )
    options = {"against": "party", "character": "Mob 2 1 2", "title": run.mark, "preview": True}
    preview = await run.look(run.command(run.gm, "conflict", options))
    kept = await run.change("keep a conflict", run.button(run.gm, preview, "Keep for later"), [("prepared",)])
    run.check_secret()
    page = await run.look(run.button(run.gm, kept, "Prepared"))
    # The newest comes first.
    discarding = run.button(run.gm, page, "Discard…", [control(page, "Discard…")["options"][0]["value"]])
    await run.change("open what was kept", run.button(run.gm, page, "Open"), [("prepared",), ("open",)], once=False)
    await run.change("discard what was kept", discarding, [("open",)])


async def ready_by_post(run):
    await run.watch(f"SELECT {_SOMEONE_IS_READY} FROM conflict WHERE title {{mark}}")
    opening = run.command(run.player, "conflict", _SCORES | {"against": f"{run.mark} 3 2 4", "title": run.mark})
    opened = await run.change("a conflict by post", opening, [(False,)], once=False)
    await run.change("Ready", run.button(run.player, opened, "Ready"), [(True,)])
    await run.pinged(run.gm, "the stakes are ready", run.mark)


async def plot_outcome(run):
    await run.watch(
        "SELECT state, awaits_outcome, outcome IS NOT NULL FROM plot WHERE name {mark}",
        "SELECT level FROM effect WHERE description {mark}",
    )
    starting = run.command(run.gm, "plot start", {"name": run.mark, "price": 1})
    await run.change("start a Plot", starting, [("open", False, False)])
    paying = run.command(run.gm, "plot add", {"plot": run.mark})
    await run.change("complete a Plot", paying, [("complete", True, False)])
    answers = {"outcome": run.mark, "effect": ["major advantage"]}
    telling = await run.form(run.gm, await run.card(run.gm, "What it bought"), "What it bought", answers)
    await run.change("a Plot's outcome", telling, [("complete", False, True), ("major",)])


async def note(run):
    await run.watch("SELECT kind, private, event LIKE '%amended%' FROM action WHERE {game} AND event {mark}")
    noting = run.command(run.player, "note", {"text": run.mark, "private": True})
    card = await run.change("a private note", noting, [("Noted", True, False)], once=False)
    editing = await run.form(run.player, card, "Edit", {"text": f"{run.mark}, amended"})
    await run.change("edit a note", editing, [("Noted", True, True)])
    run.check_secret()
    await run.change("Reveal a note", run.button(run.player, card, "Reveal"), [("NoteRevealed", False, True)])


async def away_and_back(run):
    await run.watch("SELECT away FROM seat WHERE {game} AND NOT gm")
    for _ in range(2):
        # A run that a kill cut off may have left them away.
        [(away,)] = run.rows
        label, me = "Back" if away else "Away", await run.look(run.command(run.player, "twists"))
        await run.change(label, run.button(run.player, me, label), [(not away,)])


ERRANDS = (secret_effect, project, downtime, prepared_conflict, ready_by_post, plot_outcome, note, away_and_back)


async def game_for(rig, errand):
    game = await rig.game()
    if errand is ready_by_post:
        await game.gm("game settings", {"pace": "by-post"})
    return game
