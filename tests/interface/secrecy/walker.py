"""Someone who tries everything in a game: each command and option, and then whatever the answers offer."""

from collections import Counter
from dataclasses import dataclass, replace
from inspect import signature

from discord import app_commands

from bot.cogs.shared import SharedAction
from bot.runtime import drafts, errors, interactions
from bot.runtime.delivery import cards_of
from bot.ui import Form
from engine.play.runner import Runner
from engine.play.shared.questions import AskFirst
from engine.rules import Refusal
from tests.interface.secrecy import requests
from tests.interface.secrecy.requests import WORDS, Command, MessageCommand
from tests.interface.secrecy.story import HIDDEN_NPC, MARK, USUAL_OPTIONS

# How many presses in a row are followed, and how many different presses of one action are tried.
DEPTH, PRESSES = 4, 2


@dataclass
class Answer:
    """`questions` are those that were asked first. `error` is the refusal or the fault, if there was one."""

    request: object
    reply: object = ()
    questions: tuple = ()
    error: Exception | None = None
    action: object = None
    # The answers that led to it.
    after: tuple = ()

    @property
    def is_fault(self):
        return self.error is not None and not isinstance(self.error, Refusal)

    @property
    def public_cards(self):
        return [] if isinstance(self.reply, Form) else [card for card in cards_of(self.reply) if not card.private]

    def __str__(self):
        return repr((self.questions, repr(self.error) if self.is_fault else self.reply))


class Walker:
    """Whatever it changes is rolled back, so each command meets the same game. `answers` go by the way to them."""

    def __init__(self, game, database, member):
        self.game, self.database, self.member = game, database, member
        self.runner = Runner(database)
        self.answers, self.suggested = {}, {}
        self._tried, self._times = set(), Counter()

    def _interaction(self, **filled):
        return requests.interaction_of(self.member, self.game.channel, self.runner, **filled)

    async def send(self, request):
        """It goes ahead whenever it is asked."""
        self.game.ids.restart(repr(request))
        answer, caller = Answer(request), interactions.caller(self._interaction())

        async def routed(runner, caller):
            use_case, show = await request.route(self._interaction())
            return show(await use_case(runner, caller))

        while isinstance((outcome := await self.runner.run(routed, caller)).error, AskFirst):
            question = outcome.error
            assert question.key not in dict(caller.answered), f"{request} asks again: {question}"
            answer.questions += (f"{question} {list(question.answers)}",)
            caller = replace(caller, answered=(*caller.answered, (question.key, next(iter(question.answers), ""))))
        answer.reply, answer.error, answer.action = outcome.result or (), outcome.error, outcome.action
        if isinstance(answer.error, Refusal):
            answer.reply = errors.refused(answer.error, getattr(request, "custom_id", None), drafts.NOTHING)
        return answer

    async def try_out(self, request, *, depth=DEPTH, after=()):
        """Send a request, and then what its answer offers."""
        async with self.database.rolled_back():
            answer = replace(await self.send(request), after=after)
            self.answers[tuple(repr(step.request) for step in (*after, answer))] = answer
            if isinstance(answer.reply, Form):
                await self._fill_in(answer.reply, depth=depth, after=(*after, answer))
            elif depth:
                await self.press(requests.presses_in(answer.reply), depth=depth - 1, after=(*after, answer))

    async def _fill_in(self, form, *, depth, after):
        """The first time that a field is met, the hidden NPC's name is tried in it too."""
        (filled,) = requests.presses_in(form)
        await self.try_out(filled, depth=depth, after=after)
        for key in filled.typed_in:
            field = filled.name, key, self.game.names_a_secret(filled)
            if field not in self._tried:
                self._tried.add(field)
                await self.try_out(filled.with_text(key, HIDDEN_NPC), depth=0, after=after)

    async def press(self, presses, *, depth=DEPTH, after=()):
        # These are all chosen first, or the way down from one would meet the next too deep to follow it.
        chosen = [press for press in presses if self._is_worth_trying(press, after)]
        for press in chosen:
            await self.try_out(press, depth=depth, after=after)

    async def try_everything(self, names):
        if self.member is self.game.gm:
            await self.press([press for parts in self.game.gms_cards for press in requests.presses_on(parts)])
        # The newest messages go first, since their buttons are the likeliest to work still.
        posted = [press for _, parts in reversed(self.game.seen) for press in requests.presses_on(parts)]
        await self.press(posted)
        # A secret action could stand in the way of any undo, so none is skipped.
        for press in dict.fromkeys(press for press in posted if press.custom_id.action is SharedAction.UNDO):
            await self.try_out(press, depth=0)
        await self.try_commands()
        await self.try_names(names)

    async def retrace(self, answer):
        """What the steps that led to an answer in another game lead to in this one."""
        async with self.database.rolled_back():
            return [await self.send(step.request) for step in (*answer.after, answer)][-1]

    def _is_worth_trying(self, press, after):
        # Presses that name a secret, or follow from naming one, have allowances of their own.
        follows = bool(after) and self.game.names_a_secret(after[0].request)
        kind = press.name, self.game.names_a_secret(press), follows
        if repr(press) in self._tried or self._times[kind] >= PRESSES:
            return False
        self._tried.add(repr(press))
        self._times[kind] += 1
        return True

    async def suggest(self, command, option, typed, **filled):
        key = (f"autocomplete /{command.qualified_name} {option.name} {typed!r} {filled}",)
        if key not in self.suggested:
            # discord.py has no public way to call an option's autocomplete.
            complete = command._params[option.name].autocomplete
            cog = [command.binding] if len(signature(complete).parameters) > 2 else []
            self.suggested[key] = await complete(*cog, self._interaction(**filled), typed)
        return [choice.value for choice in self.suggested[key]]

    async def _values(self, command, option):
        if not option.autocomplete:
            return requests.values_for(option)
        if suggested := await self.suggest(command, option, ""):
            return suggested[:2]
        return (await self.suggest(command, option, "", character="Ada"))[:1] or [WORDS]

    async def simplest(self, command):
        """With its required options. The GM has no character, and so names one."""
        name, options = f"/{command.qualified_name}", {}
        for option in command.parameters:
            if option.required or (option.name == "character" and self.member is self.game.gm):
                options[option.name] = (await self._values(command, option))[0]
        return Command(command, name, options | USUAL_OPTIONS.get(name, {}))

    async def try_commands(self):
        """Each with its required options, and then with each value of each option in turn."""
        for command in self.game.commands:
            if isinstance(command, app_commands.ContextMenu):
                await self.try_out(MessageCommand(command, command.name))
                continue
            simplest = await self.simplest(command)
            await self.try_out(simplest)
            for option in command.parameters:
                for value in await self._values(command, option):
                    if simplest.options.get(option.name) != value:
                        await self.try_out(simplest.with_options(**{option.name: value}))

    async def try_names(self, names):
        """Type the names into every option that takes text, and their beginning into its autocomplete."""
        for command in self.game.slash_commands:
            simplest = await self.simplest(command)
            for option in filter(requests.takes_text, command.parameters):
                # Free text may be posted only by a later press, as Downtime's is.
                depth = 0 if option.autocomplete else 1
                for name in names if option.autocomplete else names[:1]:
                    await self.try_out(simplest.with_options(**{option.name: name}), depth=depth)
                if option.autocomplete:
                    await self.suggest(command, option, MARK)
                    await self.suggest(command, option, "", character=names[0])
