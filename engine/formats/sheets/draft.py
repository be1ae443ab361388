"""Collects the text that a file gives for each of a character's fields, and parses it into a `Sheet`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from engine.formats.quoting import quote
from engine.formats.sheets import entries, labels
from engine.formats.sheets.labels import STATED, field_of, is_blank, number_of, switch_of, word
from engine.formats.sheets.portraits import PORTRAIT_LENGTH, portrait_of
from engine.formats.sheets.report import Report
from engine.rules.names import clean_lines, name_key
from engine.rules.review import MOST_ENTRIES, NAME_LENGTH, mistakes
from engine.rules.sheet import CAPABILITIES, Expertise, Rating, Sheet

T = TypeVar("T")

TEXT_LENGTH = 200
# The second field in `Tech: 2 | Import: 8`.
_NEXT_FIELD = re.compile(rf"[|;,/•·] \*{{0,2}}({labels.PATTERN})(?::\*\*|\*{{0,2}}:)", re.IGNORECASE)
# The same in a whole sheet that has lost its line breaks.
_NEXT_FIELD_RUN_ON = re.compile(_NEXT_FIELD.pattern.replace("] ", "]? ", 1), re.IGNORECASE)
_EXPERTISE = ("Amateur", "Professional", "Master", "Adept", "Omnicompetent")
_EXPERTISE_WORDS = {name.lower(): name for name in _EXPERTISE} | {"pro": "Professional", "omni": "Omnicompetent"}


class Draft:
    """One character's fields as text, each value with its line. `line` is that of the first."""

    def __init__(self, line: int, report: Report, *, npc: bool) -> None:
        self.line = line
        self.report = report
        self.npc = npc
        self.values: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        self.length = 0
        self.unknown: set[str] = set()  # the fields whose cell couldn't be read, which is already reported
        self._entry_lines: defaultdict[str, list[int]] = defaultdict(list)

    @property
    def name(self) -> str:
        return self.values["Name"][0][1] if self.values["Name"] else ""

    @property
    def has_scores(self) -> bool:
        return any(map(self.states, labels.CAPABILITY_FIELDS))

    def states(self, field: str) -> bool:
        """Whether the file gives a value for this field, readable or not."""
        return field in self.unknown or any(field == "Name" or not is_blank(value) for _, value in self.values[field])

    def add(self, line: int, field: str, value: str) -> None:
        """Takes one line of a field, which may run on into other fields. `value` is already clean."""
        self.length += len(value) + 1
        start = 0
        pattern = _NEXT_FIELD_RUN_ON if "capabilities:" in value.lower() else _NEXT_FIELD
        for found in pattern.finditer(value) if '"' not in value else ():
            following = field_of(found[1])
            if field == "Notes":
                break
            # In `Core Values: Order: 2, Society: 4`, Society is a Core Value.
            scored = field in labels.RATED and value[found.end() : found.end() + 2].strip().isdecimal()
            if following and not (
                scored and (following not in labels.NUMBERS or value.find(":", start) < found.start())
            ):
                self._add(line, field, value[start : found.start()].strip())
                field, start = following, found.end()
        self._add(line, field, value[start:].strip())

    def _add(self, line: int, field: str, value: str) -> None:
        if field == "Biotech" and value.count(" ") > 1 and number_of(value) is None and not value[0].isdigit():
            if self.npc:
                self.values["Notes"].append((line, f"Biography: {value}"))
            else:
                why = "isn't a Biotech score, and was left out. A biography goes in Notes."
                self.report.skip(line, f"{quote(value)} {why}")
        elif field in labels.NUMBERS and re.match(r"[(\[]?\d[^a-zA-Z]{0,6}[a-zA-Z]{3}\D{0,20}\d", value):
            self.values["Capabilities"].append((line, f"{field} {value}"))  # `Bio 2, Cog 4` with no label
        elif value or field == "Notes":
            self.values[field].append((line, value))

    def sheet(self) -> Sheet:
        """The sheet, as far as it can be read. What is wrong with it goes in the report."""
        before = len(self.report.mistakes)
        capabilities = self._capabilities()
        unreadable = len(self.report.mistakes) > before
        professions = self._list("Professions", entries.ratings)
        themes = self._list("Themes", entries.themes)
        level, on_top = self._expertise()
        sheet = Sheet(
            name=self._single("Name", str, "", "")[: NAME_LENGTH + 1],
            capabilities=capabilities,
            core_values=tuple(map(entries.core_value, self._list("Core Values", entries.ratings))),
            professions=professions,
            themes=themes,
            expertise=level,
            adept=self._switch("Adept") or "Adept" in on_top,
            omnicompetent=self._switch("Omnicompetent") or "Omnicompetent" in on_top,
            infrastructure=self._single("Infrastructure", _infrastructure, 0, "0, I, II or III"),
            competitive_advantages=self._advantages(professions),
            civilization=self._text("Civilization"),
            society=self._text("Society"),
            neuroform=self._text("Neuroform"),
            stated_tech=self._single("Tech", number_of, None, "a whole number"),
            stated_import=self._single("Import", number_of, None, "a whole number"),
            stated_reserve=self._single("Reserve", number_of, None, "a whole number"),
            portrait=self._single(
                "Portrait", portrait_of, "", f"an http(s) link of at most {PORTRAIT_LENGTH} characters"
            ),
            notes=clean_lines("\n".join(value for _, value in self.values["Notes"])),
            hidden=self._switch("Hidden"),
            bonus_twists=self._one_of("Bonus Twists", [theme.name for theme in themes]),
            bonus_reserve=self._one_of("Bonus Reserve", [rating.name for rating in professions]),
            extras=self._switch("Extras"),
        )
        for finding in mistakes(sheet, npc=self.npc):
            if not (finding.part == "capabilities" and unreadable and not capabilities):
                self.report.mistake(self.line_of(finding.part, finding.entry), finding.text)
        return sheet

    def line_of(self, part: str, entry: int | None = None) -> int:
        """The line of a `Sheet` field, or of one entry in its list."""
        field = part.removeprefix("stated_").replace("_", " ").title()
        lines = self._entry_lines[field] or [line for line, _ in self.values[field]] or [self.line]
        return lines[entry or 0]

    def _single(self, field: str, read: Callable[[str], T | None], default: T, expected: str) -> T:
        first: tuple[int, T] | None = None
        for line, value in self.values[field]:
            if expected and is_blank(value):
                continue
            if (found := read(value)) is None:
                self.report.mistake(line, f"{field} must be {expected}, not {quote(value)}.")
            elif first is None:
                first = line, found
            elif found != first[1]:
                self.report.mistake(line, f"{field} is given twice, here and on line {first[0]}. Keep one.")
        return first[1] if first else default

    def _switch(self, field: str) -> bool:
        return self._single(field, switch_of, False, "yes or no")

    def _text(self, field: str) -> str:
        text = self._single(field, str, "", "")
        if len(text) > TEXT_LENGTH:
            self.report.mistake(self.line_of(field), f"{field} is longer than {TEXT_LENGTH} characters.")
        return text

    def _one_of(self, field: str, names: list[str]) -> str:
        """The name as the sheet's own list has it, from `action`, `Action (Brawls)` or `+2 for Action`."""
        text = self._text(field)
        key = name_key(text)
        same = [name for name in names if name_key(name) == key]
        within = {name for name in names if re.search(rf"(?<!\w){re.escape(name_key(name))}(?!\w)", key)} if key else ()
        return same[0] if same else next(iter(within)) if len(within) == 1 else "" if is_blank(text) else text

    def _list(self, field: str, read: Callable[[str, int, Report], Iterable[T]]) -> tuple[T, ...]:
        found = [(line, entry) for line, value in self.values[field] for entry in read(value, line, self.report)]
        del found[MOST_ENTRIES + 1 :]  # one too many is enough to be refused
        self._entry_lines[field] = [line for line, _ in found]
        return tuple(entry for _, entry in found)

    def _capabilities(self) -> tuple[Rating, ...]:
        found: list[tuple[int, Rating]] = []
        for line, value in self.values["Capabilities"]:
            for entry in entries.ratings(value, line, self.report):
                field = field_of(entry.name)
                if field in CAPABILITIES:
                    found.append((line, Rating(field, entry.score)))
                elif field in (*STATED, "Infrastructure"):
                    self.values[field].append((line, str(entry.score)))
                else:
                    hint = self.report.suggestion(entry.name, CAPABILITIES, f"They are {', '.join(CAPABILITIES)}.")
                    self.report.mistake(line, f"{quote(entry.name or value)} isn't a Capability. {hint}")
        for field in CAPABILITIES:
            for line, value in self.values[field]:
                if (score := number_of(re.sub(r" ?/ ?5$", "", value))) is not None:
                    found.append((line, Rating(field, score)))
                elif not is_blank(value):
                    self.report.mistake(line, f"{field} must be a whole number, not {quote(value)}.")
        found = sorted(found[:MOST_ENTRIES], key=lambda pair: CAPABILITIES.index(pair[1].name))
        self._entry_lines["Capabilities"] = [line for line, _ in found]
        return tuple(entry for _, entry in found)

    def _expertise(self) -> tuple[Expertise, set[str]]:
        held = set()
        for line, value in self.values["Expertise"]:
            for typed in (
                () if is_blank(value) else re.findall(r"[^\W_]+", re.sub(r"(?i)(?<=omni)[ -](?=c)", "", value))
            ):
                if known := _EXPERTISE_WORDS.get(word(typed)):
                    held.add(known)
                elif word(typed) != "and":
                    hint = self.report.suggestion(typed, _EXPERTISE, f"Choose from {', '.join(_EXPERTISE)}.")
                    self.report.mistake(line, f"{quote(typed)} isn't a kind of Expertise. {hint}")
                    break
        levels = [level for level in Expertise if level.title() in held]
        if len(levels) > 1:
            self.report.mistake(self.line_of("expertise"), "Expertise is only one of Amateur, Professional and Master.")
        return (levels[0] if levels else Expertise.PROFESSIONAL), held

    def _advantages(self, professions: tuple[Rating, ...]) -> tuple[str, ...]:
        trained = {name_key(rating.name) for rating in professions}

        def known(name: str) -> str:
            return name if name_key(name) in trained else field_of(name) if field_of(name) in CAPABILITIES else ""

        names = []
        for name in self._list("Competitive Advantage", entries.names):
            parts = [known(part) for part in re.split(" and | & | ?/ ?", name)]
            names += [known(name)] if known(name) else parts if all(parts) else [name]
        if len(names) > MOST_ENTRIES or any(len(name) > NAME_LENGTH for name in names):
            limits = f"at most {MOST_ENTRIES} names of up to {NAME_LENGTH} characters"
            self.report.mistake(self.line_of("competitive_advantage"), f"Competitive Advantage holds {limits}.")
        return tuple(names)


def _infrastructure(value: str) -> int | None:
    """`II`, `2`, `Level II` or `II (nation)`."""
    found = re.fullmatch(r"(?i)(?:level |type )?(\S++)(?: \((?:ship|city|nation|civili[sz]ation)\))?", value)
    return 0 if word(value) == "no" else number_of(found[1]) if found else None
