"""The list of Plots, and the refusal that asks what ties a player to one."""

from dataclasses import replace

from bot.cogs.plots import PlotAction
from bot.cogs.shared import display
from bot.cogs.shared.live import draw
from bot.runtime.errors import cause, explain
from bot.ui import Answers, Button, Card, CustomId, Menu, Option, Style, Tone, esc, here, small, text
from bot.ui.paging import paginate
from engine.play.board.live_cards import PlotList
from engine.play.plots import Decision, PlotView, Untied
from engine.records.events import Progress
from engine.records.rows import PlotState
from engine.records.subjects import Shown, Subject

_PAGE = 8
# The `ref` of the buttons that turn a list of nothing but hidden Plots.
_HIDDEN = "hidden"


def _state(plot: Progress) -> str:
    if not plot.price:
        # In bold, under a name in bold, it would read as another Plot.
        return small(plot.state)
    return f"> {esc(plot.outcome, 300)}" if plot.outcome else display.progress(plot)


def _entry(view: PlotView) -> str:
    name = f"**{esc(view.progress.name, 100)}**{' (hidden)' if view.hidden else ''}"
    lead = small(f"Led by {esc(view.lead, 32)}") if view.lead else ""
    return "\n".join(text.lines(name, _state(view.progress), lead))


def _option(view: PlotView) -> Option:
    return Option(view.id, view.progress.name.text)


def list_card(found: list[PlotView], number: int = 0, which: str = "", *, private: bool = False) -> Card:
    """A `private` list also has what stands in for `/plot start` and `/plot manage`."""
    # Hidden Plots go last, so that the GM's pages begin where the table's do.
    ordered = sorted(found, key=lambda view: view.hidden)
    page = paginate(ordered, CustomId(PlotAction.PAGE, which), number, _entry, most=_PAGE)
    proposals = [_option(view) for view in page.items if view.progress.state is PlotState.PROPOSED]
    complete = [view for view in page.items if view.progress.state is PlotState.COMPLETE]
    untold = [_option(view) for view in complete if not view.progress.outcome]
    menus = [
        Menu("GM: price a Plot", CustomId(PlotAction.PRICE), proposals),
        Menu("GM: say what a Plot bought", CustomId(PlotAction.OUTCOME), untold),
    ]
    if not private:
        lines = page.lines or ["None is open. `/plot start` proposes or starts one."]
        return Card(["### 🧩 Plots", *lines], Tone.STORY, [*menus, page.buttons])
    menus.append(Menu("GM: manage a Plot", CustomId(PlotAction.MANAGE), [_option(view) for view in page.items]))
    buttons = [*page.buttons, Button("Start one", CustomId(PlotAction.NEW))]
    return Card(["### 🧩 Plots", *(page.lines or ["None yet."])], Tone.STORY, [*menus, buttons], private=True)


def to_manage(view: PlotView) -> Card:
    """One Plot, with a button for each thing that the GM can do to it now."""

    def decide(decision: Decision, style: Style = Style.PLAIN) -> Button:
        return Button(decision.title(), CustomId(PlotAction.DECIDE, view.id, detail=decision), style)

    plot = view.progress
    by_state = {
        PlotState.OPEN: [Button("Put Twists in", CustomId(PlotAction.GIVE, view.id)), decide(Decision.DELAY)],
        PlotState.DELAYED: [decide(Decision.RESUME)],
    }
    edit = Button("Rename" if plot.outcome else "Name and price", CustomId(PlotAction.EDIT, view.id))
    final = [decide(Decision.REVEAL)] if view.hidden else []
    if not plot.outcome:
        final.append(decide(Decision.VETO, Style.DANGER))
    controls = [by_state.get(plot.state, []), [edit, *final]]
    return Card([f"🧩 {_entry(view)}"], Tone.STORY, controls, private=True, again=CustomId(PlotAction.MANAGE, view.id))


def turned(found: list[PlotView], turn: CustomId) -> Card:
    """Another page, for the one who asked."""
    shown = [view for view in found if view.hidden or turn.ref != _HIDDEN]
    return here(list_card(shown, turn.page, turn.ref, private=True))


@draw.register
def _live_list(view: PlotList) -> Card:
    known = [plot for plot in view.plots if not plot.hidden]
    return replace(list_card(known), shows=Subject(Shown.PLOTS, view.channel))


def listed(found: list[PlotView], channel: str) -> list[Card]:
    """The table's list, and for a GM a private one of the hidden Plots."""
    public, hidden = draw(PlotList(found, channel)), [view for view in found if view.hidden]
    return [public, list_card(hidden, which=_HIDDEN, private=True)] if hidden else [public]


@explain.register
def _untied(refusal: Untied, custom_id: CustomId | None) -> list[Card]:
    ties = CustomId(PlotAction.TIES, refusal.plot_id, refusal.character_id, str(refusal.amount))
    # With a draft behind it, the form can be answered only once.
    kept = Answers({"amount": str(refusal.amount)}, {})
    return [replace(cause(refusal), controls=[[Button("Choose them", ties, Style.MAIN)]], kept=kept)]
