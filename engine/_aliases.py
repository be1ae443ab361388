"""Import paths that a release offered and that have since moved. They are for library users, not for this project."""

from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each released module of `engine`, and the modules that hold its names now. Of two equal names, the first is meant.
MOVED = {
    "play.builder": ["play.characters.builder"],
    "play.builder.build": ["play.characters.builder.build"],
    "play.builder.drafts": ["play.characters.builder.drafts"],
    "play.builder.origins": ["play.characters.builder.origins"],
    "play.builder.steps": ["play.characters.builder.steps"],
    "play.complications": ["play.twists.complications"],
    "play.conflicts.clicks": ["play.conflicts.recording"],
    "play.conflicts.slips": ["play.conflicts.immunity_checks"],
    "play.erasing": ["play.privacy.erasing"],
    "play.gifts": ["play.twists.gifts"],
    "play.immunities": ["play.twists.immunities"],
    "play.live": ["play.board.live_cards"],
    "play.notes": ["play.history.notes"],
    "play.purge": ["play.games.removed_servers"],
    "play.reading": ["play.characters.reading_people"],
    "play.ready_made": ["play.characters.ready_made"],
    "play.recap": ["play.sessions.recap"],
    "play.shared.asking": ["play.shared.questions"],
    "play.shared.authorship": ["play.characters.authorship"],
    "play.shared.countering": ["play.shared.softening"],
    "play.shared.saving": ["play.characters.saving"],
    "play.shared.whereabouts": ["play.shared.running_scenes"],
    "play.status": ["play.board.whole_table", "play.twists.hands", "play.help.standing"],
    "play.suggestions": [
        "play.autocomplete",
        "play.shared.suggestions",
        "play.games.suggestions",
        "play.conflicts.suggestions",
        "play.plots",
        "play.scenes",
    ],
    "play.themes": ["play.twists.themes"],
    "play.transfer": ["play.games.transfer"],
    "play.turns": ["play.board.turns", "play.board.links"],
    "play.undo": ["play.history.undo"],
    "play.upkeep": ["play.games.upkeep"],
    "play.waiting": ["play.board.waits", "play.shared.waits", "play.conflicts.waits"],
    "store.trouble": ["store.errors"],
}


class AliasImporter(MetaPathFinder, Loader):
    """Python asks this only for a module that has no file."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith("engine.") or name.removeprefix("engine.") not in MOVED:
            return None
        has_modules = any(f"engine.{old}".startswith(f"{name}.") for old in MOVED)
        return ModuleSpec(name, self, is_package=has_modules)

    def exec_module(self, module: ModuleType) -> None:
        for home in reversed(MOVED[module.__name__.removeprefix("engine.")]):
            names = vars(import_module(f"engine.{home}"))
            vars(module).update({name: value for name, value in names.items() if not name.startswith("_")})
