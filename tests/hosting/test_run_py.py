import venv
from pathlib import Path

import pytest

import run

POSTGRES = {"--extra=postgres"}


@pytest.fixture(autouse=True)
def syncs(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> list[list[str]]:
    """A project in a temporary folder, in which uv's command lines are only recorded."""
    for name in ("pyproject.toml", "uv.lock"):
        (tmp_path / name).touch()
    venv.create(tmp_path / ".venv", symlinks=True)
    recorded: list[list[str]] = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", "")  # so that what set_up makes of it is undone
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "STAMP", tmp_path / ".venv/stamp")
    monkeypatch.setattr(run, "find_uv", lambda: "uv")
    monkeypatch.setattr(run, "step", lambda command, _: recorded.append(command))
    return recorded


@pytest.mark.parametrize(
    ("saved", "parts"),
    [
        (b"DATABASE_URL=postgres://host/db", POSTGRES),
        ('A=1\r\nexport DATABASE_URL = "postgresql+asyncpg://host/db"'.encode("utf-16"), POSTGRES),
        (b"# DATABASE_URL=postgres://host/db", set()),
        (b"DATABASE_URL=sqlite:///postgres.db", set()),
    ],
)
def test_the_postgres_extra_is_installed_only_when_the_url_needs_it(saved: bytes, parts: set[str]) -> None:
    Path(".env").write_bytes(saved)
    assert run.parts_for([]) == parts


def test_moving_to_postgres_installs_its_extra() -> None:
    assert run.parts_for(["move", "postgresql://host/db"]) == POSTGRES


def test_nothing_is_installed_again_until_the_lock_changes(syncs: list[list[str]]) -> None:
    run.set_up(POSTGRES)
    run.set_up(set())
    assert len(syncs) == 1
    Path("uv.lock").write_text("newer")
    run.set_up(set())
    assert len(syncs) == 2
    assert {"--frozen", "--inexact", *POSTGRES} <= set(syncs[1])
    assert "--python" not in syncs[1]


@pytest.mark.parametrize("change", ["upgraded", "removed"])
def test_the_environment_is_made_again_when_its_python_has_changed(syncs: list[list[str]], change: str) -> None:
    run.set_up(POSTGRES)
    if change == "upgraded":
        # The link now leads to a Python that is newer than the one that the packages were installed for.
        next(Path(".venv/lib").iterdir()).rename(".venv/lib/python3.0")
    else:
        Path(".venv/bin/python").unlink()
        Path(".venv/bin/python").symlink_to("gone")
    run.set_up(set())
    assert len(syncs) == 2
    assert {"--python", *POSTGRES} <= set(syncs[1])
