"""The forms for a Project's terms, its modifiers, its time and its end."""

from bot.cogs.projects import ProjectAction, wording
from bot.ui import CustomId, Form, Option, SelectField, TextField, esc
from bot.ui.cards import options_of
from engine.play import limits
from engine.play.effects.giving import PARTY, WORLD
from engine.play.projects import ProjectView
from engine.play.shared import naming, sheet_lines
from engine.records.rows import Character
from engine.records.rows.projects import Project, ProjectState
from engine.rules import Level, Sheet
from engine.rules.projects import RATING_RANGE, Difficulty, Group, ProjectType
from engine.rules.sheet import CAPABILITY_RANGE

YES = "yes"


def _numbers(numbers: range) -> list[Option]:
    return [Option(str(number), str(number)) for number in numbers]


def _profession(sheet: Sheet, chosen: str) -> TextField | SelectField:
    """A list of the sheet's Professions, unless one that isn't on the sheet may be wanted."""
    options = options_of(sheet_lines.profession_choices(sheet))
    if sheet.omnicompetent or not options or chosen not in ("", *(option.value for option in options)):
        return TextField("profession", "Profession", limits.TITLE, chosen)
    return SelectField("profession", "Profession", options, [chosen])


def _term_fields(sheet: Sheet, project: Project | None) -> list[TextField | SelectField]:
    types = [Option(kind, wording.type_label(kind)) for kind in ProjectType]
    capabilities = options_of(sheet_lines.rating_choices(sheet.capabilities))
    minimum = project.terms.minimum if project else CAPABILITY_RANGE[0]
    return [
        TextField("name", "What is to be made", limits.TITLE, project.name.text if project else ""),
        SelectField("type", "Type", types, [project.terms.type] if project else []),
        SelectField("capability", "Capability that it needs", capabilities, [project.capability] if project else []),
        SelectField("minimum", "That Capability's minimum", _numbers(CAPABILITY_RANGE), [str(minimum)]),
        _profession(sheet, project.profession.text if project else ""),
    ]


def new(character: Character) -> Form:
    form_id = CustomId(ProjectAction.NEW, who=character.id)
    return Form(f"A Project of {character.name}", form_id, _term_fields(character.sheet, None))


def terms(view: ProjectView) -> Form:
    form_id = CustomId(ProjectAction.TERMS, view.project.id)
    return Form("The Project's terms", form_id, _term_fields(view.character.sheet, view.project))


def modifiers(view: ProjectView) -> Form:
    now = view.project.terms
    resources = [Option("no", "No"), Option(YES, "Yes: 1 step quicker")]
    difficulties = [
        Option(Difficulty.SIMPLE, "Simple: 1 step quicker"),
        Option(Difficulty.USUAL, "Neither"),
        Option(Difficulty.COMPLEX, "Complex: 1 step slower"),
    ]
    groups = [Option(group, wording.GROUPS[group]) for group in Group]
    fields = [
        SelectField("resources", "Outside resources", resources, [YES if now.resources else "no"]),
        SelectField("difficulty", "Simple or complex", difficulties, [now.difficulty]),
        SelectField("group", "It affects all of", groups, [now.group], hint="2 steps slower for each level."),
        SelectField("rating", "Profession rating that it needs", _numbers(RATING_RANGE), [str(now.rating)]),
    ]
    return Form("The Project's modifiers", CustomId(ProjectAction.MODIFIERS, view.project.id), fields)


def time(view: ProjectView) -> Form:
    project = view.project
    about = "\n".join([f"**{esc(project.name, 200)}**", *wording.working(view)])
    field = TextField("time", "How long it takes", limits.TITLE, str(project.time or ""), "Such as: six weeks.")
    return Form("Name the time", CustomId(ProjectAction.TIME, project.id, detail=view.version), [about, field])


def finish(view: ProjectView) -> Form:
    finished = view.project.state is ProjectState.FINISHED
    maker = [] if view.character.retired else naming.player_choices([view.character])
    holders = options_of([*maker, PARTY, WORLD])
    levels = [Option(level, level.title()) for level in Level if level.lasts]
    hint = "" if finished else "Leave this empty if it leaves none."
    fields: list[TextField | SelectField | str] = [
        f"**{esc(view.project.name, 200)}**",
        TextField("advantage", "The Advantage that it leaves", limits.DESCRIPTION, hint=hint, required=finished),
        SelectField("level", "Its level", levels, [Level.MODERATE]),
        SelectField("on", "For whom", holders, [holders[0].value]),
    ]
    title = "Leave an Advantage" if finished else "Finish the Project"
    return Form(title, CustomId(ProjectAction.FINISH, view.project.id), fields)
