"""What a person can send to the bot, and how to find all of it from the command tree and from the bot's replies."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from inspect import signature
from types import SimpleNamespace
from typing import get_args

from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.runtime import questions, routing
from bot.runtime.delivery import cards_of
from bot.ui import Answers, CustomId, Form, Item, Menu, SelectField, TextField
from tests.interface.test_who_may import FORM
from tests.loopback import walk
from tests.support.sheets import sheet

WORDS = "Rain"
_SOMEONE_NEW = SimpleNamespace(id=77, display_name="dan", bot=False)
_PLAIN_VALUES = {OptionType.string: WORDS, OptionType.boolean: True, OptionType.user: _SOMEONE_NEW}


@dataclass(frozen=True)
class Command:
    command: app_commands.Command = field(repr=False)
    name: str
    options: dict

    async def route(self, interaction):
        parameters = signature(self.command.callback).parameters
        options = {
            name: await _transformed(parameters[name].annotation, value, interaction)
            for name, value in self.options.items()
        }
        await self.command.callback(*filter(None, [self.command.binding]), interaction, **options)
        return interaction.extras[questions.ROUTES][0]

    def with_options(self, **options):
        return replace(self, options=self.options | options)


@dataclass(frozen=True)
class Press:
    """A button or menu or, with `answers`, a submitted form. `typed_in` has the keys of that form's text fields."""

    custom_id: CustomId
    chosen: tuple = ()
    answers: Answers | None = None
    typed_in: tuple = field(default=(), repr=False)

    @property
    def name(self):
        return f"{'form' if self.answers else 'button'} {self.custom_id.action}"

    async def route(self, interaction):
        if self.answers:
            return routing.submitted(interaction, self.custom_id, self.answers)
        return await routing.pressed(interaction, self.custom_id, self.chosen)

    def with_text(self, key, text):
        return replace(self, answers=replace(self.answers, texts={**self.answers.texts, key: text}))


@dataclass(frozen=True)
class MessageCommand:
    """An item of a message's menu, used on a message that the caller can see."""

    command: app_commands.ContextMenu = field(repr=False)
    name: str

    async def route(self, interaction):
        message = SimpleNamespace(id=5, author=_SOMEONE_NEW, flags=SimpleNamespace(ephemeral=False))
        vars(message).update(content=WORDS, clean_content=WORDS, components=[], embeds=[], message_snapshots=[])
        await self.command.callback(interaction, message)
        return interaction.extras[questions.ROUTES][0]


@dataclass(frozen=True)
class File:
    text: str

    @property
    def size(self):
        return len(self.text.encode())

    async def read(self):
        return self.text.encode()


async def _transformed(annotation, value, interaction):
    for transformer in (annotation, *get_args(annotation)):
        if isinstance(transformer, app_commands.Transformer):
            return await transformer.transform(interaction, value)
    return value


class _Interaction(SimpleNamespace):
    def __repr__(self):
        # A reply can hold its interaction, which is no part of what is shown.
        return "interaction"


def interaction_of(member, channel, runner, **filled):
    """The parts of an interaction that the bot reads before it answers. A simulated Discord would be far slower."""
    granted = SimpleNamespace(manage_guild=False, administrator=False, send_messages=True)
    return _Interaction(
        id=None,
        application_id=1,
        user=SimpleNamespace(id=member.id, display_name=member.name),
        guild=None,
        guild_id=member.guild.id,
        channel=None,
        channel_id=channel.id,
        created_at=datetime(2040, 1, 1, tzinfo=UTC),
        permissions=granted,
        is_user_integration=lambda: False,
        filesize_limit=2**23,
        client=SimpleNamespace(runner=runner, application_id=1, is_in=lambda guild_id: False),
        namespace=SimpleNamespace(**filled),
        message=None,
        data={},
        extras={questions.ROUTES: []},
    )


def values_for(option):
    """What to try in a command's option that has no autocomplete."""
    if option.choices:
        return [choice.value for choice in option.choices]
    if option.type is OptionType.integer:
        return [max(1, option.min_value or 0)]
    if option.type is OptionType.attachment:
        return [File(sheet("Newcomer"))]
    assert option.type in _PLAIN_VALUES, f"Add a value for {option.type} to _PLAIN_VALUES in {__file__}."
    return [_PLAIN_VALUES[option.type]]


def presses_in(reply):
    """Every button and every option of a menu or, for a form, the form filled in."""
    if isinstance(reply, Form):
        return [_submitted(reply)]
    found = []
    for card in cards_of(reply):
        for row in (*(line.buttons for line in card.text if isinstance(line, Item)), *card.controls):
            if isinstance(row, Menu):
                found += [choice(row.custom_id, option.value) for option in row.options]
            else:
                found += [Press(as_sent(button.custom_id)) for button in row]
        found += [Press(as_sent(card.again))] if card.again else []
    return found


def presses_on(components):
    """The same for a message that was posted."""
    found = []
    for one in walk(components):
        if "options" in one:
            found += [choice(one["custom_id"], option["value"]) for option in one["options"]]
        elif "custom_id" in one:
            found.append(Press(as_sent(one["custom_id"])))
    return found


def as_sent(custom_id):
    return CustomId.read(str(custom_id))


def choice(menu_id, value):
    custom_id = as_sent(menu_id)
    return Press(replace(custom_id, who=custom_id.who or value), chosen=(value,))


def _submitted(form):
    texts = {one.key: _text_for(one) for one in form.fields if isinstance(one, TextField)}
    selects = (one for one in form.fields if isinstance(one, SelectField))
    choices = {one.key: list(one.chosen or [option.value for option in one.options[: one.required]]) for one in selects}
    return Press(as_sent(form.custom_id), answers=Answers(texts, choices), typed_in=tuple(texts))


def _text_for(text_field):
    return text_field.value or (FORM.get(text_field.key, WORDS) if text_field.required else "")


def forged(action, ref, who):
    """A press and its form that no reply offered, as an old or a misplaced button would send them."""
    custom_id = CustomId(action, ref, who)
    form = Press(custom_id, answers=Answers({}, {key: [value] for key, value in FORM.items()}))
    return [Press(custom_id), form] if action in routing.FORMS else [Press(custom_id)]


def takes_text(option):
    return option.type is OptionType.string and not option.choices
