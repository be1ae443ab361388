"""How each kind of wait is worded, and the buttons that answer it. The board, **Me** and notices all use these."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.cogs.conflicts import ConflictAction
from bot.cogs.cutscenes.events import cutscene_buttons
from bot.cogs.plots.events import outcome_button, proposal_buttons
from bot.cogs.projects import cards as project_cards
from bot.cogs.shared import call_up_button
from bot.cogs.twists.events import offer_buttons
from bot.ui import Button, ComponentAction, CustomId, Style
from engine.play.shared.waits import Need, Wait


@dataclass(frozen=True)
class NeedWording:
    """The sentences take `who` is awaited and what it is `about`. They begin in lower case, to follow a mention."""

    icon: str
    # It follows "Waiting for Ines".
    on_the_board: str
    of_one: str
    buttons: Callable[[Wait], list[Button]]
    # For several players at once, and for the GM where no one character is awaited.
    of_several: str = ""
    of_the_gm: str = ""
    # For one person who answers for several characters.
    of_characters: str = ""
    # For those whom the GM runs. A name may be a plural, so no verb has to agree with it.
    of_npcs: str = ""


def _button(label: str, action: ComponentAction, wait: Wait) -> Button:
    return Button(label, CustomId(action, wait.subject.ref, wait.part), Style.MAIN)


def _see_stakes(wait: Wait) -> list[Button]:
    """A player agrees to stakes only on the card, where they have seen them."""
    return [call_up_button(wait.subject, "See stakes")]


NEEDS = {
    Need.APPROACH: NeedWording(
        icon="⚔️",
        on_the_board="to choose an approach",
        of_one="{who} needs an approach against {about}",
        of_characters="{who} need approaches against {about}",
        of_several="choose your approaches against {about}",
        of_npcs="choose an approach for {who} against {about}",
        buttons=lambda wait: [_button("Approach", ConflictAction.APPROACH, wait)],
    ),
    Need.GOAL: NeedWording(
        icon="⚔️",
        on_the_board="to give a new goal",
        of_one="goals clashed, and {who} needs a new one",
        of_characters="goals clashed, and {who} need new ones",
        of_several="your goals clashed, so pick new ones",
        of_npcs="goals clashed, so pick a new one for {who}",
        buttons=lambda wait: [_button("Goal", ConflictAction.GOAL, wait)],
    ),
    Need.READY: NeedWording(
        icon="⚔️",
        on_the_board="to be ready",
        of_one="is {who} ready to face {about}?",
        of_characters="are {who} ready to face {about}?",
        of_several="are you ready to face {about}?",
        # It shows the stakes in private, and **Ready** is under them.
        buttons=lambda wait: [_button("See stakes", ConflictAction.READY, wait)],
    ),
    Need.RESOLVE: NeedWording(
        icon="⚔️",
        on_the_board="to resolve",
        of_one="does {who} agree to the stakes against {about}?",
        of_characters="do {who} agree to the stakes?",
        of_several="do you agree to the stakes?",
        of_the_gm="the stakes are ready for {about}",
        buttons=lambda wait: _see_stakes(wait) if wait.who else [_button("Resolve", ConflictAction.RESOLVE, wait)],
    ),
    Need.ANSWER: NeedWording(
        icon="🍀",
        on_the_board="to answer Bad Luck",
        of_one="{who} is offered Bad Luck: {about}",
        buttons=lambda wait: offer_buttons(wait.subject.ref),
    ),
    Need.SAVE: NeedWording(
        icon="💀",
        on_the_board="to escape peril",
        of_one="{who} is in peril: {about}",
        of_characters="{who} are in peril: {about}",
        of_several="you are in peril: {about}",
        buttons=lambda wait: cutscene_buttons(wait.subject.ref, wait.part),
    ),
    Need.PRICE: NeedWording(
        icon="🧩",
        on_the_board="to price a Plot",
        of_one="a Plot needs its price: {about}",
        buttons=lambda wait: proposal_buttons(wait.subject.ref),
    ),
    Need.OUTCOME: NeedWording(
        icon="🧩",
        on_the_board="to say what a Plot bought",
        of_one="what did the Plot “{about}” buy?",
        buttons=lambda wait: [outcome_button(wait.subject.ref)],
    ),
    Need.TIME: NeedWording(
        icon="🛠️",
        on_the_board="to name a Project's time",
        of_one="a Project needs its time: {about}",
        buttons=lambda wait: project_cards.proposal_buttons(wait.subject.ref),
    ),
}


def sentence(wait: Wait, who: str, about: str, *, several: bool = False, characters: int = 1) -> str:
    """`who` and `about` are escaped already, each as its kind of message needs."""
    wording = NEEDS[wait.need]
    template = wording.of_one
    if wait.who is None:
        template = wording.of_the_gm or template
    elif wait.seat_id is None and wording.of_npcs:
        template = wording.of_npcs
    elif several:
        template = wording.of_several or template
    elif characters > 1:
        template = wording.of_characters or template
    return template.format(who=who, about=about)
