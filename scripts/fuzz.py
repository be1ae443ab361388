"""Feed a parser random input until something other than a result or a refusal comes out.

    uv run --no-sync --with atheris python scripts/fuzz.py TARGET SECONDS

An input that fails is saved in a temporary folder, and its path is printed.
"""

import argparse
import csv
import gzip
import json
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import atheris  # type: ignore[import-untyped]
from openpyxl import Workbook

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

with atheris.instrument_imports(include=["engine"]):
    import engine.formats.sheets._xlsx_reading  # noqa: F401 (otherwise imported later, without coverage)
    from engine.formats import game, scores, sheets
    from engine.rules.refusals import Refusal


def _survives(read: Callable[[bool], sheets.Reading]) -> None:
    """Whatever can be read must also come back the same from both of our formats."""
    for npc in (False, True):
        try:
            found = read(npc).sheets
        except Refusal:
            continue
        assert sheets.read_text(sheets.write_text(found), npc=npc) == sheets.Reading(found, ())
        assert sheets.read_file(sheets.write_csv(found), npc=npc) == sheets.Reading(found, ())


def fuzz_sheet(data: bytes) -> None:
    _survives(lambda npc: sheets.read_text(data.decode(errors="surrogateescape"), npc=npc))


def fuzz_csv(data: bytes) -> None:
    _survives(lambda npc: sheets.read_file(data, npc=npc))


def fuzz_xlsx(data: bytes) -> None:
    """The input is a tab's XML, since random changes to a zip file would only break its checksums."""
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        for name in WORKBOOK.namelist():
            packed.writestr(name, data if name == FIRST_TAB else WORKBOOK.read(name))
    _survives(lambda npc: sheets.read_file(file.getvalue(), npc=npc))


def fuzz_scores(data: bytes) -> None:
    text = data.decode(errors="surrogateescape")
    scores.read_number(text)
    with suppress(Refusal):
        name, found = scores.read_opponent(text)
        assert name or found


def fuzz_game(data: bytes) -> None:
    """Whatever can be read must be readable again once written."""
    try:
        found = game.read(data)
    except Refusal:
        return
    again = game.read(game.write(found, whole=True))
    assert (len(again.rows), len(again.actions)) == (len(found.rows), len(found.actions))


def _games() -> list[bytes]:
    """Each sample whole, and cut down to its first few actions, which is far quicker to read."""
    found = _samples("games/*.json")
    for document in map(json.loads, list(found)):
        short = json.dumps(document | {"Purse": [], "Action": document["Action"][:3]}).encode()
        found += [short, gzip.compress(short), json.dumps(json.loads(short), sort_keys=True, indent=1).encode()]
    return found


def _workbook() -> zipfile.ZipFile:
    book, file = Workbook(), BytesIO()
    tab = book.create_sheet("Cast", 0)
    for row in csv.reader(_samples("sheets/cast.csv")[0].decode("utf-8-sig").splitlines()):
        tab.append(row)
    tab.merge_cells("J3:J4")
    tab["K2"] = "=B2+C2"
    tab.row_dimensions[2].hidden = tab.column_dimensions["B"].hidden = True
    book.save(file)
    return zipfile.ZipFile(file)


def _samples(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted((ROOT / "tests/formats").glob(pattern))]


WORKBOOK, FIRST_TAB = _workbook(), "xl/worksheets/sheet1.xml"
# Each target, with the inputs that it starts from.
TARGETS: dict[str, tuple[Callable[[bytes], None], list[bytes]]] = {
    "sheet": (fuzz_sheet, _samples("sheets/*.txt")),
    "csv": (fuzz_csv, [*_samples("sheets/*.csv"), b"Name;Bio;Themes;Notes\r\n'=Zo\xeb;2;Wonder: x;\"a\r\n'-b\"\r\n"]),
    "xlsx": (fuzz_xlsx, [WORKBOOK.read(FIRST_TAB)]),
    "scores": (fuzz_scores, [b"3 2 4", "Unit 7: (3+2)×4 = 20".encode(), b"Guard CV 3, Prof 2, Cap 4", b"40 rioters"]),
    "game": (fuzz_game, _games()),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=int)
    arguments = parser.parse_args()
    target, seeds = TARGETS[arguments.target]
    # The fuzzer ends the process itself, so nothing here could tidy up after it.
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{arguments.target}-"))
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={arguments.seconds}", f"-artifact_prefix={folder}/", "-timeout=10"]
    options.append(f"-max_len={4096 + max(map(len, seeds))}")
    atheris.Setup([sys.argv[0], *options, str(folder)], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
