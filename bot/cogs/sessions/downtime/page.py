"""The GM's private Downtime page, and what it becomes once the time has passed."""

from dataclasses import replace

from bot.cogs.effects import menus
from bot.cogs.sessions.downtime import DowntimeAction, page_text
from bot.ui import Button, Card, CustomId, Form, Menu, Option, Style, TextField, cut, esc, small, text
from bot.ui.cards import MOST_OPTIONS
from engine.play import limits
from engine.play.sessions.downtime_page import DowntimePage
from engine.play.sessions.downtime_plan import Fate, Plan, version

_MENUS = {Fate.KEEP: "Keep as they are…", Fate.STEP: "Step down…", Fate.END: "End…"}
_SWITCHES = {Fate.KEEP: "Keep some", Fate.STEP: "Step some down", Fate.END: "End some"}
# The second half of a Project's value in its menu.
FINISH, GO_ON = "finish", "on"


def card(page: DowntimePage, fate: Fate = Fate.KEEP) -> Card:
    """The menu of Effects gives one `fate` at a time, since a message has no room for three such menus."""
    this_page = CustomId(DowntimeAction.PAGE, ref=page.plan.id, who=fate, detail=str(page.number))
    switches = [Button(label, replace(this_page, who=other)) for other, label in _SWITCHES.items() if other is not fate]
    time = Button("Change the time", replace(this_page, action=DowntimeAction.TIME))
    controls: list[Menu | list[Button]] = [
        Menu(_MENUS[fate], replace(this_page, action=DowntimeAction.CHOOSE), _effect_options(page), several=True),
        [*(switches if page.entries else []), *([time] if page.plan.time else [])],
        Menu("Finish Projects…", replace(this_page, action=DowntimeAction.PROJECTS), _projects(page), several=True),
        Menu("Go to page…", replace(this_page, detail=""), _distant_pages(page)),
        _page_turns(page, this_page),
        _confirmations(page),
    ]
    return Card(page_text.lines(page), controls=controls, private=True, again=this_page)


def _effect_options(page: DowntimePage) -> list[Option]:
    """Each value has the Effect's version, so that a choice applies only to the Effect as the menu showed it."""
    views = [entry.view for entry in page.entries]
    return [
        replace(option, value=f"{view.effect.id}.{version(view.effect)}")
        for view, option in zip(views, menus.options(views), strict=True)
    ]


def _projects(page: DowntimePage) -> list[Option]:
    options = []
    for found in page.projects:
        project = found.project
        if project.id in page.plan.finishing:
            options.append(Option(f"{project.id}.{GO_ON}", f"Don't finish {cut(project.name, 80)}"))
        else:
            options.append(Option(f"{project.id}.{FINISH}", cut(project.name, 100), found.character.name))
    return options


def _page_turns(page: DowntimePage, this_page: CustomId) -> list[Button]:
    turns = {"Previous": page.number - 1, "Next": page.number + 1}
    pages = range(len(page.first_owners))
    return [Button(label, replace(this_page, detail=str(to))) for label, to in turns.items() if to in pages]


def _distant_pages(page: DowntimePage) -> list[Option]:
    """Pages at even intervals, as many as one menu holds. **Next** reaches those in between."""
    owners = page.first_owners
    if len(owners) < 3:
        return []
    numbers = range(0, len(owners), len(owners) // MOST_OPTIONS + 1)
    return [Option(str(number), f"{number + 1}: {cut(page_text.name(owners[number]), 20)}") for number in numbers]


def _confirmations(page: DowntimePage) -> list[Button]:
    action = DowntimeAction.PASS if page.plan.time else DowntimeAction.ASK_AND_PASS
    step_down, keep = (CustomId(action, ref=page.plan.id, who=rest) for rest in (Fate.STEP, Fate.KEEP))
    if not page.tally.rest:
        return [Button("Let it pass", keep, Style.MAIN)]
    return [Button("Pass: the rest fade", step_down, Style.MAIN), Button("Pass: the rest stay", keep)]


def time_form(plan: Plan, form_id: CustomId) -> Form:
    return Form("Downtime", form_id, [TextField("time", "How much time passes", limits.TITLE, plan.time, "A month.")])


def done(plan: Plan) -> Card:
    """It tells the GM what the table's receipt leaves out. After an undo it is drawn as the page again."""
    secret, spared = (plan.result.secret_effects, plan.result.left_alone) if plan.result else (0, 0)
    lines = text.lines(
        f"{page_text.ICON} **Time has passed**",
        f"> {esc(plan.time)}",
        f"🔒 {text.count(secret, 'secret Effect')} changed too, and the table wasn't told." if secret else "",
        small("Your `/log` says which, and so does the receipt's **Details**." if secret else ""),
        f"⚠️ Left alone, as new or changed since you saw them: {text.count(spared, 'Effect')}." if spared else "",
        small("After an **Undo**, your choices come back here."),
    )
    return Card(lines, private=True, again=CustomId(DowntimeAction.PAGE, ref=plan.id, who=Fate.KEEP, detail="0"))
