"""Reads and writes the `.env` file, allowing for the marks and quotes that editors and shells leave in it."""

import io
import logging
import re
import tempfile
from pathlib import Path

from dotenv import dotenv_values

from bot.hosting.errors import SetupError
from engine.formats.decoding import decode

ENV_FILE = Path(".env")
# Zero-width characters, and the NULs that remain when PowerShell's `>>` appends UTF-16 to a UTF-8 file.
INVISIBLE = re.compile("[\0\u200b-\u200f\u2060\ufeff]")
# One setting: a line, or several if a quoted value runs on. Each is parsed apart, because dotenv would skip a bad
# one with only a warning.
STATEMENT = re.compile(r"""(?m)^[^\S\n]*[^#\s](?:[^=\n]*= *(?:"[^"]*"|'[^']*'))?.*""")
logging.getLogger("dotenv").setLevel(logging.ERROR)


def read_env_file(path: Path) -> dict[str, str]:
    """The file's non-empty values, by lower-case name. `$` is left alone, since passwords have it."""
    values: dict[str, str] = {}
    text = _text_of(path)
    for statement in STATEMENT.finditer(text):
        found = dotenv_values(stream=io.StringIO(statement[0]), interpolate=False)
        if not found or None in found.values():
            number = text.count("\n", 0, statement.start()) + 1
            raise SetupError(f"Line {number} of {path} must read NAME=value, or start with # to be a comment.")
        values |= {name.lower(): bare for name, value in found.items() if (bare := unwrap(value or ""))}
    return values


def write_env_value(path: Path, name: str, value: str) -> None:
    """Set one value and keep the other lines. Only its owner can read the file afterwards."""
    lines = [line for line in _text_of(path).splitlines() if not re.match(rf"(?i)\s*(export\s+)?{name}\s*=", line)]
    path = path.resolve()
    try:
        # Written beside it and then renamed, so that a full disk can't empty the file.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            draft.write_text("\n".join([*lines, f"{name}={value}", ""]), encoding="utf-8")
            draft.replace(path)
    except OSError as error:
        raise SetupError(f"{path} can't be written ({error.strerror}): set {name} in the environment.") from None


def unwrap(value: str) -> str:
    """Drop the spaces and quotes that `docker run --env-file`, cmd.exe and word processors leave on a value."""
    value = INVISIBLE.sub("", value).strip()
    if len(value) > 1 and value[0] + value[-1] in ('""', "''", "``", "“”", "‘’", "<>"):
        return value[1:-1].strip()
    return value


def _text_of(path: Path) -> str:
    try:
        # A folder of this name is often a virtual environment.
        text = decode(path.read_bytes()).text if path.exists() and not path.is_dir() else ""
    except OSError as error:
        raise SetupError(f"{path} can't be read: {error.strerror}.") from None
    except UnicodeError:
        raise SetupError(f"{path} can't be read: save it as UTF-8.") from None
    return re.sub(r"\r\n?", "\n", INVISIBLE.sub("", text))
