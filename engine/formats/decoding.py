"""A file's bytes as text, whichever way Notepad or a spreadsheet saved them."""

import codecs
import re

from engine.formats.report import Report, SheetMistakes

_AS_CSV = "Save it as CSV (File, Save As, CSV UTF-8) and send that."
_AS_TEXT = "Save it as plain text (.txt), or paste its text into the form."
_PICTURE = "a picture. Type or paste the sheet as text; a link to the picture can go on its Portrait line."
# How a file begins, something that it contains, and what it then is.
_NOT_TEXT = (
    (rb"PK\x03\x04", b"xl/workbook", f"an Excel workbook (.xlsx). {_AS_CSV}"),
    (rb"PK\x03\x04", b"word/document", f"a Word document (.docx). {_AS_TEXT}"),
    (rb"PK\x03\x04", b"opendocument.spreadsheet", f"a spreadsheet (.ods). {_AS_CSV}"),
    (rb"PK\x03\x04", b"opendocument.text", f"a word processor's document (.odt). {_AS_TEXT}"),
    (rb"PK\x03\x04|\x1f\x8b", b"", "an archive, such as .zip, .xlsx or .docx. Send plain text (.txt) or CSV."),
    (rb"\xd0\xcf\x11\xe0", b"", "an Excel or Word file (.xls, .doc). Save it as CSV or plain text (.txt)."),
    (rb"%PDF-", b"", "a PDF. Copy its text into a plain text file (.txt), or paste it into the form."),
    (rb"\{\\rtf", b"", f"rich text (.rtf). {_AS_TEXT}"),
    (rb"(?i)\s*+<(?:!doctype|html|\?xml)", b"", "a web page or XML. Save it as CSV or plain text (.txt)."),
    (rb"\s*+(?:\[\s*+)?\{\s*+\"", b"", "JSON. If it is a game's export, /game import takes it."),
    (rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0|II\*\0|MM\0\*|\0...ftyp", b"", _PICTURE),
)
# UTF-32's mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# "ANSI", and Excel's "CSV (Macintosh)" and "CSV (MS-DOS)". The likeliest is first.
_LEGACY = ("cp1252", "mac_roman", "cp850")
# What text decoded the wrong way is full of: rare signs, capitals or opening marks inside words, heaps of accents.
_ODD = re.compile(
    "[^\0-\x7f\xa0À-ÖØ-öø-ÿŒœŠšŽž‘’“”„«»–—…•·×°€£¡¿]|[a-z][À-ÖØ-ÞŒŠŽ‘“„«•¡¿]|[A-Z][À-ÖØ-Þ][a-z]|[À-ÿ]{4}|[a-z][”…»][a-z]"
)


def decode(data: bytes, report: Report) -> str:
    for start, inside, what in _NOT_TEXT:
        if re.match(start, data) and inside in data:
            raise SheetMistakes(f"This file is {what}")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = _legacy(data.removeprefix(codecs.BOM_UTF8), report) if encoding == "utf-8-sig" else "\0"
    if "\0" in text.rstrip("\0") or text == "\0":
        raise SheetMistakes("This file isn't text, or it is damaged. Save it as plain text (.txt) or CSV, in UTF-8.")
    return text


def _unmarked(data: bytes) -> str:
    """Labels and digits are ASCII, so in UTF-16 a good share of every second byte is zero."""
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) * 8 > len(data):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def _legacy(data: bytes, report: Report) -> str:
    """Line by line, since a file that two programs have written to can be partly UTF-8."""
    lines = data.splitlines(keepends=True)
    foreign = {number: line for number, line in enumerate(lines, 1) if line.decode(errors="ignore").encode() != line}
    sample = b"".join(foreign.values())
    oddness = {name: len(_ODD.findall(sample.decode(name, "replace"))) for name in _LEGACY}
    encoding = min(_LEGACY, key=oddness.__getitem__)
    if oddness[_LEGACY[0]]:
        report.skip(min(foreign), "The file isn't in UTF-8, so its accents are a guess. If wrong, save it as UTF-8.")
    return "".join(line.decode(encoding if n in foreign else "utf-8", "replace") for n, line in enumerate(lines, 1))
