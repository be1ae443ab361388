"""The folders follow the features. import-linter checks the order in which they may import each other."""

import ast
import importlib
from collections import defaultdict
from inspect import ismodule
from pathlib import Path

import grimp
import pytest

from engine._aliases import MOVED

ROOT = Path(__file__).parents[2]


def folders(parent):
    return {path.parent.name for path in (ROOT / parent).glob("*/*.py")} - {"shared"}


def test_each_feature_has_a_folder_in_the_engine_the_bot_and_the_tests():
    assert folders("engine/play") == folders("bot/cogs")
    assert folders("engine/play") - folders("tests") == set()


def test_what_is_shared_is_used_by_two_features():
    graph = grimp.build_graph("bot", "engine", cache_dir=None)
    users = defaultdict(set)
    for side in ("bot.cogs", "engine.play"):
        for module in graph.find_children(f"{side}.shared"):
            importers = graph.find_downstream_modules(module)
            users[module] = {name.split(".")[2] for name in importers if name.startswith(f"{side}.")} - {"shared"}
    assert {module: features for module, features in users.items() if len(features) < 2} == {}


def test_nothing_in_the_project_imports_by_an_alias():
    aliases = {f"engine.{old}" for old in MOVED}
    found = []
    for path in (path for top in ("bot", "engine", "scripts", "tests") for path in (ROOT / top).rglob("*.py")):
        text = path.read_text("utf-8")
        for node in ast.parse(text).body if "from engine." in text else ():
            if isinstance(node, ast.ImportFrom):
                names = {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
                found += [(str(path), name) for name in names & aliases]
    assert found == []


@pytest.mark.parametrize("old", MOVED)
def test_each_alias_imports(old):
    home = importlib.import_module(f"engine.{MOVED[old][0]}")
    public = {name: value for name, value in vars(home).items() if not name.startswith("_") and not ismodule(value)}
    assert public.items() <= vars(importlib.import_module(f"engine.{old}")).items()
