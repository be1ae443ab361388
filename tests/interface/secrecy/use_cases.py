"""Finds the engine's public use cases, notes which of them are called, and calls the rest directly."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from inspect import getclosurevars, signature
from pkgutil import walk_packages

import engine.play
from bot.ui import note
from engine.play.runner import multi_step
from engine.records.subjects import Shown, Subject

# Every decorator in `runner` ends in `multi_step`, so all use cases are closures of this one function.
_USE_CASE = multi_step(None).__code__
# What a use case that is called directly is given, by its parameters' types.
ARGUMENTS = {str: "Bo", str | None: "Bo", int: 2, bool: False, Subject: Subject(Shown.BOARD, "1")}


@dataclass(frozen=True)
class Call:
    """A use case that no command or button of a player's leads to, called as a library's user would call it."""

    use_case: object = field(repr=False)
    name: str

    async def route(self, interaction):
        run = self.use_case
        while inner := getclosurevars(run).nonlocals.get("run"):
            run = inner
        wanted = signature(run).parameters.values()
        own = [one for one in wanted if one.name not in ("table", "transaction", "runner", "caller")]
        arguments = {one.name: ARGUMENTS[one.annotation] for one in own if one.default is one.empty}
        return self.use_case(**arguments), _as_a_card


def _as_a_card(result):
    # Turns and actions' numbers count secret actions too. They order things, and nothing shows them.
    return note(re.sub(r"\bturn=\d+|Action\(id='\w+', number=\d+", "", repr(result)))


def public_use_cases():
    """Each use case, with the longest of its names: that in the module which defines it."""
    found = {}
    modules = (one.name for one in walk_packages(engine.play.__path__, "engine.play.") if "._" not in one.name)
    for module in sorted(modules, key=len):
        for name, value in vars(import_module(module)).items():
            if getattr(value, "__code__", None) is _USE_CASE and not name.startswith("_"):
                found[value] = f"{module}.{name}"
    return found


@contextmanager
def noting_calls():
    """Gives a set, which fills with the use cases that are run."""
    called = set()

    def noting(use_case, run):
        def noted(*args, **kwargs):
            called.add(use_case)
            return run(*args, **kwargs)

        return noted

    # Other modules have imported them by name, so each is changed in place.
    originals = {use_case: use_case.__closure__[0].cell_contents for use_case in public_use_cases()}
    for use_case, run in originals.items():
        use_case.__closure__[0].cell_contents = noting(use_case, run)
    try:
        yield called
    finally:
        for use_case, run in originals.items():
            use_case.__closure__[0].cell_contents = run
