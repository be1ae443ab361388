"""**More**: the rest of the game behind buttons, and the forms that stand in for commands."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cogs.board import BoardAction
from bot.cogs.conflicts.prepared_buttons import PREPARE, PREPARED
from bot.cogs.effects import EffectAction
from bot.cogs.history import HistoryAction
from bot.cogs.npcs import cast_button
from bot.cogs.projects import ProjectAction
from bot.cogs.sessions import SessionAction
from bot.cogs.sessions.downtime import DowntimeAction
from bot.cogs.shared import SharedAction
from bot.cogs.shared.display import theme_options
from bot.ui import (
    Button,
    Card,
    ComponentAction,
    CustomId,
    Form,
    Menu,
    Option,
    SelectField,
    Style,
    TextField,
    cut,
    small,
)
from bot.ui.cards import options_of
from engine.play import limits
from engine.play.board.views import More
from engine.play.shared import naming, sheet_lines
from engine.records.rows import Character, PlotState, Scene
from engine.records.subjects import AWAITING
from engine.rules import Level, Sheet
from engine.rules.names import Choice
from engine.rules.refusals import NotNow

# With more players than this, long names can push some off the board.
_ALWAYS_ON_THE_BOARD = 6
# It stands where the kind of card does in the value of an option that calls up a secret conflict.
SECRET = "secret"


def _buttons(**actions: ComponentAction) -> list[Button]:
    return [Button(label.replace("_", " "), CustomId(action)) for label, action in actions.items()]


def _for_everyone(more: More) -> list[list[Button]]:
    lists = _buttons(Effects=EffectAction.PAGE, Plots=BoardAction.PLOTS, Projects=ProjectAction.LIST)
    history = _buttons(Notes=HistoryAction.NOTES_PAGE, Log=HistoryAction.LOG_PAGE, Undo=SharedAction.UNDO)
    story = _buttons(Recap=SessionAction.RECAP, Chronicle=SessionAction.CHRONICLE)
    players = _buttons(Players=BoardAction.PLAYERS) if len(more.party) > _ALWAYS_ON_THE_BOARD else []
    return [lists, [cast_button(), *history], [*story, *players]]


def _for_a_player() -> list[Button]:
    return _buttons(
        Conflict=BoardAction.CONFLICT,
        Reserve=BoardAction.RESERVE,
        Read=BoardAction.READ,
        Pay_into_a_Plot=BoardAction.PAY_PLOT,
    )


def _for_a_gm(more: More) -> list[list[Button]]:
    """Each row fits a phone's width."""
    any_time = _buttons(Give_an_Effect=EffectAction.ADD, Downtime=DowntimeAction.BEGIN)
    away = Button("Who is away", CustomId(BoardAction.WHO_IS_AWAY))
    prepare = PREPARED if more.prepared else replace(PREPARE, label="Prepare")
    if not more.in_session:
        return [[Button("Start a session", CustomId(BoardAction.START), Style.MAIN), prepare], any_time, [away]]
    # A GM with a character has this one among the player's.
    conflict = [] if more.sheet else _buttons(Conflict=BoardAction.CONFLICT)
    return [
        [*conflict, *_buttons(Bad_Luck=BoardAction.BAD_LUCK, Cutscene=BoardAction.CUTSCENE)],
        [*_buttons(Next_scene=BoardAction.SCENE, Gift=BoardAction.GIFT), prepare],
        any_time,
        [away, Button("End the session", CustomId(BoardAction.END), Style.DANGER)],
    ]


def _to_call_up(more: More) -> list[Option]:
    def option(kind: str, ref: str, names: Iterable[object], description: str) -> Option:
        return Option(f"{kind}.{ref}", cut(", ".join(map(str, filter(None, names))), 100), description)

    first_waits = {wait.subject: wait for wait in reversed(more.waits) if wait.subject.kind in AWAITING}
    awaiting = [
        option(subject.kind, subject.ref, (wait.who, *wait.about), subject.kind.title())
        for subject, wait in first_waits.items()
    ]
    secret = [
        option(SECRET, view.id, (one.who for one in view.participants), "Secret conflict") for view in more.secret
    ]
    return [*awaiting, *secret]


def card(more: More) -> Card:
    for_a_player = [_for_a_player()] if more.in_session and more.sheet else []
    rows = [*(_for_a_gm(more) if more.gm else []), *for_a_player, *_for_everyone(more)]
    call_up = Menu("Call up a card", CustomId(SharedAction.CALL_UP), _to_call_up(more))
    lines = ["### More", small(f"**Undo** takes back {'the last action here' if more.gm else 'your last action'}.")]
    return Card(lines, controls=[call_up, *rows], private=True, again=CustomId(BoardAction.MORE))


def _sheet(more: More) -> Sheet:
    if more.sheet is None:
        raise NotNow("You have no character in this game yet. Make one with `/character create`.")
    return more.sheet


def _party(characters: list[Character], label: str, *, several: bool) -> SelectField:
    if not characters:
        raise NotNow("Nobody has a character yet. `/character create` makes one.")
    party = options_of(naming.player_choices(characters))
    return SelectField("character", label, party, [party[0].value] if len(party) == 1 else [], several=several)


def _level(label: str, usual: Level) -> SelectField:
    return SelectField("level", label, [Option(level, f"{level.title()} ({level.price})") for level in Level], [usual])


def conflict(more: More) -> Form:
    hint = "Names, party, or scores: Guard 3 2 4."
    fields = [
        TextField("against", "Against", 500, hint=hint),
        TextField("goal", "Goal", limits.GOAL, required=False),
        TextField("title", "Title", limits.TITLE, required=False),
    ]
    if more.gm:
        fields.append(TextField("character", "Who starts it", 500, hint=hint, required=not more.sheet))
    return Form("Start a conflict", CustomId(BoardAction.CONFLICT), fields)


def reserve(more: More) -> Form:
    sheet = _sheet(more)
    fields: list[SelectField | TextField] = [TextField("reason", "What for", limits.GOAL)]
    if sheet.bonus_reserve and sheet.professions:
        hint = f"Your Bonus Reserve goes first with {sheet.bonus_reserve}."
        professions = options_of(sheet_lines.profession_choices(sheet))
        fields.append(SelectField("profession", "Profession in use", professions, hint=hint, required=False))
    return Form(f"Spend Reserve: {sheet.name}", CustomId(BoardAction.RESERVE), fields)


def read(more: More) -> Form:
    return Form(f"{_sheet(more).name} reads someone", CustomId(BoardAction.READ), [TextField("target", "Whom", 100)])


def pay_plot(more: More) -> Form:
    sheet = _sheet(more)
    plots = [
        Option(naming.value_of(view.id), str(view.progress.name))
        for view in more.plots
        if view.progress.state is PlotState.OPEN
    ]
    if not (plots and sheet.core_values):
        raise NotNow("Paying in takes an open Plot, and a Core Value that ties you to it. `/plot start` begins one.")
    values, once = options_of(sheet_lines.rating_choices(sheet.core_values)), "Only the first time for each Plot."
    fields: list[SelectField | TextField] = [
        SelectField("plot", "Plot", plots, [plots[0].value]),
        TextField("amount", "Twists", 4, "1"),
        SelectField("theme", "The Theme that ties you to it", theme_options(sheet), hint=once, required=False),
        SelectField("core_value", "And the Core Value", values, hint=once, required=False),
    ]
    return Form("Pay into a Plot", CustomId(BoardAction.PAY_PLOT), fields)


def titled(heading: str, action: BoardAction) -> Form:
    return Form(heading, CustomId(action), [TextField("title", "Title", limits.TITLE, required=False)])


def next_scene(party: list[Character], scenes: list[Choice[Scene]]) -> Form:
    fields: list[SelectField | TextField] = [TextField("title", "Title", limits.TITLE, required=False)]
    if len(party) > 1:
        hint = "To split or reunite the party. Leave it empty for whoever is in the scene here."
        fields.append(SelectField("who", "Who goes", options_of(naming.player_choices(party)), (), hint, False, True))
    if scenes:
        fields.append(SelectField("join", "Or send them to", options_of(scenes), required=False))
    return Form("The next scene", CustomId(BoardAction.SCENE), fields)


def gift(party: list[Character]) -> Form:
    fields: list[SelectField | TextField] = [
        _party(party, "To whom", several=True),
        SelectField("what", "What", [Option("twists", "Twists"), Option("reserve", "Reserve")], ["twists"]),
        TextField("amount", "How many", 5, "1", "Below 0 to take."),
        TextField("reason", "Why", limits.GOAL, required=False),
    ]
    return Form("A gift", CustomId(BoardAction.GIFT), fields)


def bad_luck(party: list[Character]) -> Form:
    description = TextField("description", "What goes wrong", limits.DESCRIPTION, long=True)
    value = TextField("core_value", "Their Core Value that it comes of", 100, required=False)
    fields = (_party(party, "For whom", several=False), description, _level("Level", Level.MINOR), value)
    return Form("Offer Bad Luck", CustomId(BoardAction.BAD_LUCK), fields)


def cutscene(party: list[Character]) -> Form:
    hazard = TextField("hazard", "What is about to kill them", limits.TITLE)
    fields = (
        _party(party, "Who is in peril", several=True),
        hazard,
        _level("The Effect that gets them out", Level.MODERATE),
    )
    return Form("Instant death cutscene", CustomId(BoardAction.CUTSCENE), fields)
