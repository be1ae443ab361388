"""Break engine/rules in one small way at a time, in a scratch copy, and list what tests/rules fails to notice.

    uv run --no-sync --with mutmut==2.5.1 python scripts/mutate.py [MODULE ...]

mutmut 2 makes the mutants, since version 3 leaves out constants and properties, which hold most of the rules.
Its own runner starts Python for each one; forking is several times quicker.
"""

import difflib
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import hypothesis.strategies  # noqa: F401 (loaded once, ahead of the forks)
import mutmut  # type: ignore[import-not-found]
import pytest

ROOT = Path(__file__).resolve().parent.parent
NEEDED = ("engine/__init__.py", "engine/rules/*.py", "tests/rules/*.py", "bot/cogs/help/rules.md", "README.md")
CONFTEST = """
from hypothesis import HealthCheck, Phase, settings
settings.register_profile(
    "quick", derandomize=True, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
"""


def mutants(source: str) -> Iterator[str]:
    for which in mutmut.list_mutations(mutmut.Context(source=source)):
        # These mutants switch `frozen` and `slots`, which are no rule of the game.
        if not which.line.startswith("@dataclass"):
            yield mutmut.mutate(mutmut.Context(source=source, mutation_id=which))[0]


def tests_pass(module: Path) -> bool:
    """The module's own tests go first, as the likeliest to fail."""
    shutil.rmtree(module.parent / "__pycache__", ignore_errors=True)
    child = os.fork()
    if child == 0:
        signal.alarm(60)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        files = sorted(Path("tests/rules").glob("test_*.py"), key=lambda path: module.stem not in path.stem)
        os._exit(pytest.main(["-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", *map(str, files)]))
    return os.waitpid(child, 0)[1] == 0


def main() -> None:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        sys.path.insert(0, scratch)
        for path in (path for pattern in NEEDED for path in ROOT.glob(pattern)):
            path.parent.relative_to(ROOT).mkdir(parents=True, exist_ok=True)
            shutil.copy(path, path.relative_to(ROOT))
        Path("conftest.py").write_text(CONFTEST)
        modules = [one for one in sorted(Path("engine/rules").glob("*.py")) if one.stem in (sys.argv[1:] or [one.stem])]
        if not tests_pass(modules[0]):
            sys.exit("The tests fail even with nothing broken.")
        survived = []
        for module in modules:
            source = module.read_text("utf-8")
            for mutant in mutants(source):
                module.write_text(mutant, "utf-8")
                survived.append(tests_pass(module))
                if survived[-1]:
                    lines = difflib.ndiff(source.splitlines(), mutant.splitlines())
                    print(module.name, *(line[2:].strip() for line in lines if line[0] == "+"), flush=True)
            module.write_text(source, "utf-8")
        print(f"{survived.count(False)} killed, {survived.count(True)} survived")


if __name__ == "__main__":
    main()
