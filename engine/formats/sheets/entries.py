"""Parses a list's entries, as in `Freedom 3, "Life, Liberty" 4` or `Wonder (Deep Space); Terror: Ancient Evils`."""

import difflib
import re
from collections.abc import Iterator

from engine.formats.quoting import quote
from engine.formats.sheets.labels import NUMBER_WORDS, field_of, is_blank, narrow, number_of, word
from engine.formats.sheets.report import Report
from engine.rules.names import clean
from engine.rules.sheet import SELF_PRESERVATION, THEMES, Rating, Theme

# Room for the longest Theme with every character doubled. It also bounds the work of each pattern below.
_LONGEST_ENTRY = 250
_QUOTED = r'"(?:[^"]|""){0,250}+"|“[^“”]{0,250}+”'
_ANY_THEME = f"(?i:{'|'.join(THEMES)})"
# A slash or an "and" separates only where an entry can end: not in `Pilot/Navigator 3` or `Order 3/5`.
_TOKEN = re.compile(
    rf"(?<!\w)(?:{_QUOTED})|[()\[\],;|•·，；、]"
    rf"|(?<=[\d)\]])(?: ?/(?! ?\d++(?! ?\w))| and | & )|(?:/ ?| and | & )(?={_ANY_THEME}(?:$| ?[(/:]))"
)
_WIDE_MARKS = re.compile(rf"(?<!\w)(?:{_QUOTED})|([（）［］【】〔〕／｜：＝＋－]|。$)")
_THEME_RUN_ON = re.compile(rf"(?<=[)\]])\.? ?(?={_ANY_THEME} ?[(\[])")
_EMPHASIS = re.compile(r"(\*{1,3}|__)([^*_]{1,100}+)\1|\[/?[biu]\]")
_EDITED = re.compile(r"(?<=[\d)]) \(edited\)$")

_SCORE = r"(?:(?<![^ (\[:=])[-−])?\+?\d{1,9}+(?:\.\d{1,9}+)?+|[●○★☆⬤◯■□]{1,9}+"
_SCORE_LAST = re.compile(
    rf"(?<![\d●○★☆⬤◯■□])(?:[(\[] ?)?({_SCORE}|(?<=[ (])(?:{'|'.join(NUMBER_WORDS)}))"
    r"(?: ?/ ?5)?(?: ?[)\]])?( \([^()\d][^()]*+\))?$"
)
_SCORE_FIRST = re.compile(r"[(\[]?(\d)[)\]]?(?: in |[ :=–—-]++)(.++)")
# The gap in `Police 3 Soldier 2`, unless it is inside brackets.
_RUN_ON = re.compile(r"(?<=(?<!\d)\d)(?:\.| [-–—+])? (?=[^\W\d])(?![^(]*\))|(?<=\(\d\)) (?=[^\W\d])")
_THEME = re.compile(rf"({_QUOTED}|.*?)(?: ?[(\[](.*)[)\]]|(?: ?[:=–—]| -+>?) ?(.*)|)")
_BOOK_THEMES = {theme.lower(): theme for theme in THEMES}
_IN_QUOTES = "A name with commas or numbers in it goes in double quotes."


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    if not re.fullmatch(_QUOTED, text):
        return clean(text)
    return clean(text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1])


def _pieces(value: str, line: int, report: Report) -> list[str]:
    """Split at separators that are outside brackets and quotes."""
    value = _WIDE_MARKS.sub(lambda found: narrow(found[1] or "") or found[0], _EDITED.sub("", value))
    cuts, start, depth = [], 0, 0
    for token in _TOKEN.finditer(value):
        if token[0] in ("(", "["):
            depth += 1
        elif token[0] in (")", "]"):
            depth = max(0, depth - 1)
        elif not depth and token[0][0] not in '"“':
            cuts.append(value[start : token.start()])
            start = token.end()
    if depth:
        report.mistake(line, f"A bracket in {quote(value[start:])} is never closed.")
    else:
        cuts.append(value[start:])
    pieces = []
    for piece in map(str.strip, cuts):
        if len(piece) > _LONGEST_ENTRY:
            report.mistake(line, f"{quote(piece)} is too long for one entry. Separate entries with commas.")
        elif not is_blank(piece):
            piece = piece if '"' in piece else clean(_EMPHASIS.sub(r"\2", piece))
            pieces.append(re.sub(r"^(?:and|[-*–—]) |(?<=[\d)\]])\.$", "", piece))
    return pieces


def names(value: str, line: int, report: Report) -> list[str]:
    return [name for piece in _pieces(value, line, report) if (name := _unquoted(piece))]


def rating(piece: str) -> Rating | None:
    """One name with its score."""
    if len(piece) > _LONGEST_ENTRY:
        return None
    if found := _SCORE_LAST.search(piece):
        name, score = piece[: found.start()].rstrip(" :：=-–—−→…"), number_of(found[1])
        name = re.sub(r" ?(?:\.{2,}+|->)$", "", name) + (found[2] or "")
    elif found := _SCORE_FIRST.fullmatch(piece):
        name, score = found[2], int(found[1])
    else:
        return None
    return None if score is None else Rating(_unquoted(name), score)


def ratings(value: str, line: int, report: Report) -> Iterator[Rating]:
    pieces = _pieces(value, line, report)
    for piece in pieces:
        parts = [piece] if piece.startswith(('"', "“")) or piece[:1].isdigit() else _RUN_ON.split(piece)
        found = [entry for part in parts if (entry := rating(part))]
        if len(found) < len(parts):
            label, _, rest = piece.replace(":", " ").partition(" ")
            if not (field_of(label) and rest and is_blank(rest.strip())):
                report.mistake(line, f"{quote(piece)} needs a whole number after it as its score. {_IN_QUOTES}")
            continue
        if len(parts) > 1 and not all(field_of(entry.name) for entry in found):
            if len(pieces) > 1:
                report.mistake(line, f"{quote(piece)} has more than one score. Is a comma missing? {_IN_QUOTES}")
                continue
            if len(parts) == 2:
                report.skip(line, f"{quote(piece)} was read as two entries. {_IN_QUOTES}")
        yield from found


def core_value(entry: Rating) -> Rating:
    key = word(entry.name)
    same = key == "sp" or (key.startswith("selfpres") and "selfpreservation".startswith(key))
    return Rating(SELF_PRESERVATION, entry.score) if same else entry


def starts_with_theme(text: str) -> bool:
    first = re.match(r"[\W_]{0,4}([a-zA-Z]+)", text)
    return bool(first and first[1].lower() in _BOOK_THEMES)


def themes(value: str, line: int, report: Report) -> list[Theme]:
    found: list[Theme] = []
    unbracketed = False
    for piece in _pieces(value, line, report):
        for part in [piece] if '"' in piece else _THEME_RUN_ON.split(piece):
            theme = _theme(part)
            if unbracketed and not theme.descriptor and theme.name not in THEMES:
                # `Wonder: Big, Shiny Things` is one Theme.
                found[-1] = Theme(found[-1].name, f"{found[-1].descriptor}, {part}"[: 2 * _LONGEST_ENTRY].strip())
                continue
            found.append(theme)
            unbracketed = bool(theme.descriptor) and not part.endswith((")", "]"))
            if theme.name not in THEMES and not part.startswith('"') and len(theme.name) < 16:
                for near in difflib.get_close_matches(theme.name.title(), THEMES, 1, 0.8):
                    report.skip(line, f"{quote(theme.name)} was kept as a home-made Theme. Did you mean {near}?")
    return found


def _theme(piece: str) -> Theme:
    parts = _THEME.fullmatch(piece)
    name, descriptor = (parts[1], parts[2] or parts[3] or "") if parts else (piece, "")
    if not descriptor and (bare := re.fullmatch(r"([a-zA-Z]++)[ -](.++)", name)) and bare[1].lower() in _BOOK_THEMES:
        name, descriptor = bare[1], bare[2]
    name = _unquoted(name.strip())
    key = name.lower() if piece.startswith('"') else word(name)
    return Theme(_BOOK_THEMES.get(key, name), _unquoted(descriptor.strip()))
