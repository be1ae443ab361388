"""The buttons of the board, of **Me** and of **More**."""

from dataclasses import replace
from typing import Any

from bot.cogs.board import BoardAction, cards, me, more
from bot.cogs.characters import cards as character_cards
from bot.cogs.characters import reading_people as reading_card
from bot.cogs.conflicts.opening import open_conflict
from bot.cogs.cutscenes import cards as cutscene_cards
from bot.cogs.plots.cards import list_card
from bot.cogs.sessions import routes as session_routes
from bot.cogs.shared import SharedAction, receipts
from bot.cogs.shared.live import draw
from bot.cogs.twists import cards as twist_cards
from bot.runtime import errors
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, Button, Card, CustomId, here
from engine.formats.scores import read_number
from engine.play import board, characters, cutscenes, plots, scenes
from engine.play.board import live_cards
from engine.play.board.views import MOST_PLAYERS, party_for_gm
from engine.play.characters import reading_people
from engine.play.conflicts import steps
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions
from engine.play.refusals import Gone
from engine.play.shared.naming import value_of
from engine.play.twists import complications, gifts
from engine.records.subjects import AWAITING, Shown, Subject
from engine.rules import Level
from engine.rules.refusals import BadInput


def _amount(form: Answers) -> int:
    if (amount := read_number(form["amount"])) is None:
        raise BadInput("The amount must be a whole number, not “{}”.", form["amount"])
    return amount


def _me(click: Click) -> Route[Any]:
    return board.me(value_of(click.ref) if click.ref else None), lambda found: here(me.card(found, click.ref))


def _call_up(click: Click) -> Route[Any]:
    kind, _, ref = click.who.partition(".")
    if kind == more.SECRET:
        return steps.show(ref), draw
    if kind not in AWAITING:
        raise Gone("card")
    return live_cards.call_up(Subject(Shown(kind), ref)), draw


def _plots(found: list[plots.PlotView]) -> Card:
    return here(replace(list_card(found, private=True), again=CustomId(BoardAction.PLOTS)))


def _conflict(click: Click, form: Answers) -> Route[Any]:
    options = Options(
        against=form["against"],
        picks=Picks(),
        mine=SideOptions(),
        theirs=SideOptions(),
        goal=form["goal"],
        title=form["title"],
        character=form["character"] or None,
    )
    return open_conflict(options)


def _pay_plot(click: Click, form: Answers) -> Route[Any]:
    return plots.pay(form["plot"], _amount(form), form["theme"], form["core_value"]), receipts.card


def _gift(click: Click, form: Answers) -> Route[Any]:
    give = gifts.give_reserve if form["what"] == "reserve" else gifts.give_twists
    return give(", ".join(form.several("character")), _amount(form), form["reason"]), receipts.card


def _bad_luck(click: CustomId, form: Answers) -> Route[Any]:
    terms = Level(form["level"]), form["description"], form["core_value"].strip()
    return complications.offer_bad_luck(form["character"], *terms), twist_cards.offer


def _cutscene(click: CustomId, form: Answers) -> Route[Any]:
    whom = ", ".join(form.several("character"))
    return cutscenes.open_cutscene(whom, form["hazard"], Level(form["level"])), cutscene_cards.opened


errors.button_for("/session start", lambda _: Button("Start a session", CustomId(BoardAction.START)))
errors.button_for("/plot list", lambda _: Button("Plots", CustomId(BoardAction.PLOTS)))
errors.form_labels(
    BoardAction.CONFLICT,
    {"against": "Against", "character": "Who starts it", "group": None, "their-group": None, "preview": None},
)
on_click(BoardAction.PAGE, lambda click: (board.here(MOST_PLAYERS), lambda found: here(cards.card(found))))
on_click(BoardAction.ME, _me)
on_click(BoardAction.MORE, lambda click: (board.more(MOST_PLAYERS), lambda found: here(more.card(found))))
on_click(SharedAction.CALL_UP, _call_up)
on_click(BoardAction.SHEET, lambda click: (characters.show(value_of(click.ref)), character_cards.show))
on_click(BoardAction.PLAYERS, lambda click: (board.here(), lambda found: cards.players(found, click.page)))
on_click(BoardAction.PLOTS, lambda click: (plots.listing(), _plots))
on_click(BoardAction.CONFLICT, lambda click: (board.more(MOST_PLAYERS), more.conflict))
on_submit(BoardAction.CONFLICT, _conflict)
on_click(BoardAction.RESERVE, lambda click: (board.more(MOST_PLAYERS), more.reserve))
on_submit(
    BoardAction.RESERVE,
    lambda click, form: (gifts.spend_reserve(form["reason"], None, form["profession"]), receipts.card),
)
on_click(BoardAction.READ, lambda click: (board.more(MOST_PLAYERS), more.read))
on_submit(BoardAction.READ, lambda click, form: (reading_people.read(form["target"], None), reading_card.card))
on_click(BoardAction.PAY_PLOT, lambda click: (board.more(MOST_PLAYERS), more.pay_plot))
on_submit(BoardAction.PAY_PLOT, _pay_plot)
on_click(BoardAction.SCENE, lambda click: (board.to_open_scene(), lambda found: more.next_scene(*found)))
on_submit(
    BoardAction.SCENE,
    lambda click, form: (scenes.next_scene(form["title"], ", ".join(form.several("who")), form["join"]), receipts.card),
)
on_click(BoardAction.GIFT, lambda click: (party_for_gm(), more.gift))
on_submit(BoardAction.GIFT, _gift)
on_click(BoardAction.BAD_LUCK, lambda click: (party_for_gm(), more.bad_luck))
on_submit(BoardAction.BAD_LUCK, _bad_luck)
on_click(BoardAction.CUTSCENE, lambda click: (party_for_gm(), more.cutscene))
on_submit(BoardAction.CUTSCENE, _cutscene)
on_click(BoardAction.START, lambda click: (party_for_gm(), lambda _: more.titled("A new session", BoardAction.START)))
on_submit(BoardAction.START, lambda click, form: session_routes.start(form["title"]))
on_click(BoardAction.END, lambda click: session_routes.end())
