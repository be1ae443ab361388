"""The `.env` file, read as editors save it and people type it."""

import codecs
import io
import re
import tempfile
from pathlib import Path

from dotenv.parser import parse_stream

from bot.hosting.trouble import SetupTrouble

ENV_FILE = Path(".env")
# NUL too: it is what remains when PowerShell's `>>` appends UTF-16 to a UTF-8 file.
INVISIBLE = re.compile("[\0\u200b-\u200f\u2060\ufeff]")


def read_env_file(path: Path) -> dict[str, str]:
    """The file's non-empty values, by lower-case name. `$` is left alone, since passwords have it."""
    values = {}
    for line in parse_stream(io.StringIO(_text_of(path))):
        if line.error or (line.key and line.value is None):
            # The parser counts from the blank lines above a statement. The line may hold a secret: don't quote it.
            text = line.original.string
            number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise SetupTrouble(f"Line {number} of {path} must read NAME=value, or start with # to be a comment.")
        if line.key and (value := unwrap(line.value or "")):
            values[line.key.lower()] = value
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
        raise SetupTrouble(f"{path} can't be written ({error.strerror}): set {name} in the environment.") from None


def unwrap(value: str) -> str:
    """Drop the spaces and quotes that `docker run --env-file`, cmd.exe and word processors leave on a value."""
    value = INVISIBLE.sub("", value).strip()
    if len(value) > 1 and value[0] + value[-1] in ('""', "''", "``", "“”", "‘’", "<>"):
        return value[1:-1].strip()
    return value


def _text_of(path: Path) -> str:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        if path.is_dir():  # a common name for a virtual environment
            return ""
        raise SetupTrouble(f"{path} can't be read: {error.strerror}.") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", INVISIBLE.sub("", text))
