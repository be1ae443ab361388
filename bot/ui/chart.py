"""Step charts over one timeline, as a PNG. Import this only to draw one: Pillow is large."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

# Twice a phone's width. It has a background of its own, so it reads the same in a light theme and a dark one.
_WIDTH, _MARGIN = 780, 24
_LANE, _LABEL, _PLOT, _GAP = 48, 46, 80, 14
_MOST_LANES = 4
_BACKGROUND, _PANEL, _RULE, _BAND, _INK = "#1E2130", "#2A2E42", "#596082", "#414868", "#F2F3F8"
_COLOURS = ("#B39DFF", "#FFBE5C", "#5CD6CF", "#FF8F8A", "#8CC4FF", "#B5E06E")


@dataclass(frozen=True)
class Band:
    """A stretch of the timeline, `end` included. It shows the first of its `labels` that fits."""

    labels: Sequence[str]
    start: int
    end: int


@dataclass(frozen=True)
class Series:
    """Each value holds from its place on the timeline until the next. It shows the first of `labels` that it can."""

    labels: Sequence[str]
    summary: str
    values: Mapping[int, int]


class _Font:
    def __init__(self, size: int) -> None:
        path = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
        self.face = ImageFont.truetype(str(path), size)
        self._missing = bytes(self.face.getmask("\uffff"))

    def first_fitting(self, labels: Sequence[str], room: float) -> str:
        """The font has Latin, Greek and Cyrillic letters, and would draw any other as a box."""
        fitting = (label for label in labels if self.face.getlength(label) <= room)
        return next((label for label in fitting if all(map(self._has, set(label) - {" "}))), "")

    def _has(self, letter: str) -> bool:
        return bytes(self.face.getmask(letter)) != self._missing


def _in_lanes(bands: Sequence[Band]) -> list[list[Band]]:
    """Bands that overlap go beneath each other."""
    lanes: list[list[Band]] = []
    for band in sorted(bands, key=lambda band: band.start):
        if free := next((lane for lane in lanes if lane[-1].end < band.start), None):
            free.append(band)
        elif len(lanes) < _MOST_LANES:
            lanes.append([band])
    return lanes


def step_chart(bands: Sequence[Band], series: Sequence[Series], length: int, top: int) -> bytes:
    """A row for each series, from 0 to `top`, under the bands. The timeline has `length` places."""
    lanes, large, small = _in_lanes(bands), _Font(30), _Font(26)
    rows_from, row_height = _MARGIN + len(lanes) * _LANE, _LABEL + _PLOT + _GAP
    image = Image.new("RGB", (_WIDTH, rows_from + len(series) * row_height + _MARGIN - _GAP), _BACKGROUND)
    draw = ImageDraw.Draw(image, "RGBA")
    left, right = _MARGIN, _WIDTH - _MARGIN

    def x(place: int) -> int:
        return left + (right - left) * place // length

    for number, lane in enumerate(lanes):
        y = _MARGIN + number * _LANE
        for band in lane:
            start, end = x(band.start), max(x(band.start), x(band.end + 1) - 4)
            draw.rounded_rectangle((start, y, end, y + _LANE - 8), 8, _BAND)
            label = small.first_fitting(band.labels, end - start - 8)
            draw.text(((start + end) / 2, y + (_LANE - 8) / 2), label, _INK, small.face, "mm")

    for number, row in enumerate(series):
        colour = _COLOURS[number % len(_COLOURS)]
        ceiling = rows_from + number * row_height + _LABEL
        floor = ceiling + _PLOT
        label = large.first_fitting(row.labels, right - left - large.face.getlength(row.summary) - _GAP)
        draw.text((left, ceiling - 12), label, colour, large.face, "ls")
        draw.text((right, ceiling - 12), row.summary, _INK, large.face, "rs")
        draw.rectangle((left, ceiling, right, floor), _PANEL)
        ends = [*map(x, list(row.values)[1:]), right]
        corners = [
            (edge, floor - _PLOT * value // top)
            for (place, value), end in zip(row.values.items(), ends, strict=True)
            for edge in (x(place), end)
        ]
        draw.polygon([(corners[0][0], floor), *corners, (right, floor)], (*ImageColor.getrgb(colour), 70))
        for band in bands:
            if band.start:
                draw.line((x(band.start) - 2, ceiling, x(band.start) - 2, floor), _RULE, 2)
        draw.line(corners, colour, 5, "curve")

    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
