"""Splits a sheet's text into lines, strips their chat, Markdown and forum markup, and finds each one's label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.formats.sheets import labels
from engine.formats.sheets.labels import COLUMN_TITLES, LISTS, NUMBERS, SWITCHES, field_of, narrow, number_of, switch_of
from engine.rules.names import clean
from engine.rules.sheet import CAPABILITIES

_SPEAKER = re.compile(r"\[[^\[\]]{0,24}\d:\d\d[^\[\]]{0,24}\] ?(?:<[^<>]{1,40}>|[^:]{1,40}:) ?")
_QUOTE_MARKS = re.compile(r"(?:>+ ?)++")
_EMOJI_CODE = re.compile(r"(?::\w{1,32}:|<a?:\w{1,32}:\d{1,20}>) ?")
_TAG = re.compile(
    r"[\[<]/?(?:b|i|u|p|br|h\d|li|ul|ol|em|strong|size|color|font|center|list|quote|code|spoiler)"
    r"(?:=[^\]>]{0,40})? ?/?[\]>]",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:-# |[*+] |[-–—・•‣◦▪▫·●○►▸➤→] ?|\d{1,2}[.)] |\[\*\] ?)")
_HEADING = re.compile(r"#{1,6} ?(?!\d)|={2,}+ ?|-{2,}+ ?")
_RULE = re.compile(r"[-=_*~–—─━═#|:+ ]*+")
_LABEL = re.compile(
    rf"(?P<open>[\W_]{{0,12}}?)(?P<label>{labels.PATTERN})(?![^\W\d_])(?:\.|\(s\)|\?)?"
    r"(?:(?: ?\([^()]{0,30}\)|(?<=value|ssion|theme) ?#?\d)(?=[*_]{0,3}:))?(?P<close>[*_`\]]{0,5})"
    r"(?P<mark> ?[:=]| ?(?:-{1,2}>|→)| ?[–—]| -+(?= |$)|-(?=[\d ]))?(?P<rest>.*)",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Line:
    """One line of a sheet's text.

    `typed` is the whole line, as notes keep it. `text` has lost its bullet or heading marks, and `value` is what
    follows the label.
    """

    number: int
    typed: str
    text: str
    gap: int = 0  # blank lines just above
    indent: int = 0
    bullet: bool = False
    heading: bool = False
    ruled: bool = False  # a rule, such as `---`, stands above
    field: str = ""
    value: str = ""
    firm: bool = False  # the label is unmistakable, and not just a sentence's first word

    @property
    def rates_capabilities(self) -> bool:
        return self.field == "Capabilities" or (self.field in CAPABILITIES and bool(re.match(r"\W*\d", self.value)))


def read_lines(text: str) -> list[Line]:
    found: list[Line] = []
    gap, ruled = 0, False
    for number, raw, typed in _unfenced(text):
        if not typed:
            gap += 1
        elif _RULE.fullmatch(typed) and len(typed) > 2:
            if found and not gap and not found[-1].field and (len(found) == 1 or found[-1].gap or found[-1].ruled):
                found[-1].heading = True  # underlined
            ruled = ruled or "|" not in typed
        elif not (found and not gap and _fill_columns(found, number, typed)):
            line = _line(number, raw, typed)
            line.gap, line.ruled = gap, ruled
            if line.text:
                found.append(line)
                gap, ruled = 0, False
    return found


def _unfenced(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, itself, and itself cleaned and out of its quotation or code block."""
    fenced = False
    for number, raw in enumerate(text.splitlines(), 1):
        typed = clean(raw)
        if typed.startswith("||") and typed.endswith("||"):
            typed = typed[2:-2].strip()
        for marks in (_SPEAKER, _QUOTE_MARKS, _EMOJI_CODE):
            if found := marks.match(typed):
                typed = typed[found.end() :]
        if typed.startswith("```"):
            fenced = not fenced
            typed = "" if re.fullmatch(r"`++[a-z]{0,12}", typed) else typed.lstrip("` ")
        if fenced and typed.endswith("```"):
            fenced, typed = False, typed.rstrip("` ")
        yield number, raw, typed


def _fill_columns(found: list[Line], number: int, typed: str) -> bool:
    """Join a row of scores to the row of labels above it."""
    above = found[-1]
    if len(above.typed) > 200 or len(typed) > 200:
        return False
    fields, scores = ([cell for cell in re.split(r"[ |]+", row) if cell] for row in (above.typed, typed))
    if not 1 < len(fields) == len(scores) or not all(field_of(field) in NUMBERS for field in fields):
        return False
    above.field, above.firm = "Capabilities", True
    above.value = ", ".join(f"{field_of(field)} {score}" for field, score in zip(fields, scores, strict=True))
    above.number, above.typed = number, above.value
    return True


def _line(number: int, raw: str, typed: str) -> Line:
    line = Line(number, typed, typed, indent=len(raw) - len(raw.lstrip()))
    text = typed
    if bullet := None if text.startswith("--") else _BULLET.match(text):
        line.bullet, text = True, text[bullet.end() :]
    if _TAG.match(text):
        line.heading = bool(re.fullmatch(r"(?i)[\[<](?:b|h\d|size|strong|u)\b.*[\]>]", text))
        text = clean(_TAG.sub("", text))
    if heading := _HEADING.match(text):
        line.heading, text = True, text[heading.end() :]
        if text.endswith((" #", "##", "==", "--")):
            text = text.rstrip(text[-1]).rstrip()
    if text.startswith("|") and not text.startswith("||"):
        line.bullet, text = True, _row(text)
    elif "\t" in raw.strip() and field_of(label := clean(raw.strip().partition("\t")[0])) and ":" not in label:
        text = text.replace(label, f"{label}:", 1)
    for mark in ("**", "__", "**"):
        if len(text) > 4 and text.startswith(mark) and text.endswith(mark) and mark not in text[2:-2].strip("*"):
            line.heading, text = not line.bullet, text[2:-2].strip()
    line.text = text
    _label(line)
    return line


def _row(text: str) -> str:
    """A table's row as `first cell: the others`, without the titles of its columns."""
    first, *rest = (cell.strip() for cell in text.strip("|").split("|"))
    rest = [cell for cell in rest if cell and labels.word(cell) not in COLUMN_TITLES]
    if not rest and labels.word(first) in (*COLUMN_TITLES, "name", ""):
        return ""
    return f"{first.rstrip(':')}: {', '.join(rest)}".strip()


def _label(line: Line) -> None:
    found = _LABEL.match(narrow(line.text))
    if not found or not (field := field_of(found["label"])) or found["open"].endswith(('"', "“", "(")):
        return
    value = line.text[found.start("rest") :]
    opened = found["open"][len(found["open"].rstrip("*_`")) :][::-1]
    if opened and not found["close"]:
        value = value.removeprefix(opened) if value.startswith(opened) else value.removesuffix(opened)
    value = value.strip()
    if not found["mark"] and not re.search(r"[\w●★⬤■]", value):
        value = ""
    line.firm = not value or (found["mark"] or "").endswith(":")
    if line.firm or found["mark"] or found["close"] or _reads_without_colon(field, found["label"], value, line.bullet):
        line.field = field
        line.value = "yes" if field in SWITCHES and not value and not found["mark"] else value


def _reads_without_colon(field: str, label: str, value: str, bullet: bool) -> bool:
    """Whether this is `Tech 3` or `Themes Wonder (Deep Space)`, and not `Nano Swarm` or `Notes from the front`."""
    if field in NUMBERS:
        return number_of(value) is not None or bool(re.match(r"[(\[*]{0,2}-?\d", value))
    if field in SWITCHES:
        return switch_of(value) is not None
    if field in LISTS:
        return labels.word(label) == labels.word(field) and (value[-1].isdigit() or value[-1] == ")")
    return labels.word(label) == "name" and not bullet
