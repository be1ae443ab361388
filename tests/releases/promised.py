"""The engine's promised names and their arguments. Run as a script, it lists those of the engine on the path."""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import pkgutil
import typing

NAMED = {
    "engine.formats.game": "read write write_personal fit",
    "engine.formats.scores": "read_number read_opponent",
    "engine.formats.sheets": "read_text read_file Reading SheetMistakes",
    "engine.formats.writing": "write_text write_csv",
    "engine.play.caller": "Caller",
    "engine.play.runner": "Runner",
    "engine.store.database": "Database",
}
RUNNER = "engine.play.runner"
# The runner supplies these to a use case.
SUPPLIED = {"Table", "Lobby", "Transaction", "Runner", "Caller"}


def is_use_case(value):
    return inspect.isfunction(value) and value.__code__.co_filename.endswith("runner.py") and bool(value.__closure__)


def undecorated(function):
    while is_use_case(function):
        function = next(filter(inspect.isfunction, inspect.getclosurevars(function).nonlocals.values()))
    return function


def signature(value):
    """As a caller sees it. None for what takes no arguments of ours: a constant, an enum, a type alias."""
    constructed = inspect.isclass(value) and inspect.isfunction(value.__init__) and not issubclass(value, enum.Enum)
    if not (constructed or inspect.isfunction(value) or inspect.ismethod(value)):
        return None
    found = inspect.signature(undecorated(value))
    parameters = list(found.parameters.values())
    while is_use_case(value) and parameters and getattr(parameters[0].annotation, "__name__", "") in SUPPLIED:
        del parameters[0]
    return found.replace(parameters=parameters)


def arguments(value):
    """Such as ["name", "level=", "*", "npc"]."""
    if (found := signature(value)) is None:
        return None
    listed = []
    for parameter in found.parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in listed:
            listed.append("*")
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            listed.append(parameter.name + ("" if parameter.default is parameter.empty else "="))
    return listed


def breach(promised, value):
    """Why a call written for the `promised` arguments would now fail or mean something else, if it would."""
    found, names = signature(value), [name.rstrip("=") for name in promised if name != "*"]
    if found is None:
        return "it takes no arguments now"
    positional = names[: promised.index("*")] if "*" in promised else names
    if list(found.parameters)[: len(positional)] != positional:
        return f"its arguments are now {list(found.parameters)}"
    try:
        found.bind(*positional, **dict.fromkeys(names[len(positional) :]))
        found.bind(**dict.fromkeys(name for name in names if name in promised))
    except TypeError as error:
        return str(error)
    return None


def _modules(package):
    """A module whose name begins with an underscore is plumbing, and promises nothing."""
    root = importlib.import_module(package)
    names = (found.name for found in pkgutil.walk_packages(root.__path__, f"{package}."))
    return [root, *(importlib.import_module(name) for name in names if "._" not in name)]


def _public(module):
    """What it exports, or else what it defines."""
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        names += [getattr(target, "id", None) or getattr(target, "name", "_") for target in targets]
    public = (name for name in getattr(module, "__all__", names) if not name.startswith("_"))
    return {name: getattr(module, name) for name in public if not isinstance(getattr(module, name), typing.TypeVar)}


def _classes(annotation):
    if inspect.isclass(annotation) and annotation.__module__.startswith("engine."):
        yield annotation
        if dataclasses.is_dataclass(annotation):
            for hint in typing.get_type_hints(annotation).values():
                yield from _classes(hint)
    for inner in typing.get_args(annotation):
        yield from _classes(inner)


def promised():
    found = {
        f"{module}:{name}": pkgutil.resolve_name(f"{module}:{name}")
        for module in NAMED
        for name in NAMED[module].split()
    }
    for module in _modules("engine.rules"):
        found |= {f"{module.__name__}:{name}": value for name, value in _public(module).items()}
    for module in _modules("engine.play"):
        for name, value in _public(module).items():
            if is_use_case(value):
                found[f"{module.__name__}:{name}"] = value
                for parameter in signature(value).parameters.values():
                    found |= {f"{kind.__module__}:{kind.__name__}": kind for kind in _classes(parameter.annotation)}
    for path, kind in list(found.items()):
        if inspect.isclass(kind) and path == f"{kind.__module__}:{kind.__name__}":
            fields = getattr(kind, "__dataclass_fields__", ())
            members = (name for name in (*vars(kind), *getattr(kind, "__members__", ())) if name not in fields)
            found |= {f"{path}.{name}": getattr(kind, name) for name in members if not name.startswith("_")}
    return {path: arguments(value) for path, value in sorted(found.items())}


if __name__ == "__main__":
    print(
        "{\n" + ",\n".join(f"{json.dumps(path)}: {json.dumps(listed)}" for path, listed in promised().items()) + "\n}"
    )
