"""The GM's forms for giving an Effect, rewording one, and filling in its details."""

from bot.cogs.effects import EffectAction
from bot.cogs.shared import display
from bot.ui import CustomId, Form, Option, SelectField, TextField, small
from bot.ui.cards import options_of
from engine.play import limits
from engine.play.effects.changing import needs_words
from engine.play.shared.open_effects import EffectView
from engine.rules import Kind, Level
from engine.rules.names import Choice

SECRET = "secret"


def add(holders: list[Choice[str]]) -> Form:
    levels = [Option(level, level.title()) for level in Level]
    kinds = [Option(kind, kind.title()) for kind in Kind]
    audiences = [Option("public", "The table"), Option(SECRET, "Only GMs, until it is revealed")]
    fields: list[TextField | SelectField] = [
        SelectField("character", "On whom", options_of(holders), several=True),
        TextField("description", "What it is", limits.DESCRIPTION, long=True),
        SelectField("kind", "Good or bad", kinds, chosen=[Kind.COMPLICATION]),
        SelectField("level", "Level", levels, chosen=[Level.MINOR]),
        SelectField("audience", "Who sees it", audiences, chosen=["public"]),
    ]
    return Form("Give an Effect", CustomId(EffectAction.ADD), fields)


def _with_readers(found: EffectView) -> str:
    readers = "🔒 Only GMs read this, until it is revealed." if found.hidden else display.TABLE_READS
    return f"{display.effect(found.note)}\n{small(readers)}"


def fill_in(found: EffectView) -> Form:
    written = str(found.effect.details or "")
    details = TextField(
        key="details",
        label="The details",
        most=limits.DESCRIPTION,
        value=written,
        hint="Empty this to remove them." if written else "",
        required=not written,
        long=True,
    )
    return Form("Fill in", CustomId(EffectAction.FILL_IN, found.effect.id), [_with_readers(found), details])


def reword(found: EffectView) -> Form:
    required = needs_words(found.effect)
    words = TextField(
        key="description",
        label="What it is",
        most=limits.DESCRIPTION,
        value=str(found.effect.description or ""),
        hint="" if required else "If this is empty, it is named after its conflict.",
        required=required,
        long=True,
    )
    return Form("Reword", CustomId(EffectAction.REWORD, found.effect.id), [_with_readers(found), words])
