"""Draws step charts that share a timeline, as a PNG. Pillow is large, so import this only when one is needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

# The picture is twice a phone's width. It has a background of its own, so it reads in a light theme or a dark one.
_WIDTH, _MARGIN = 780, 24
_LEFT, _RIGHT = _MARGIN, _WIDTH - _MARGIN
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
    lanes = _in_lanes(bands)
    first_row = _MARGIN + len(lanes) * _LANE
    row_height = _LABEL + _PLOT + _GAP
    image = Image.new("RGB", (_WIDTH, first_row + len(series) * row_height + _MARGIN - _GAP), _BACKGROUND)
    chart = _Chart(ImageDraw.Draw(image, "RGBA"), length, top)
    for number, lane in enumerate(lanes):
        for band in lane:
            chart.band(band, _MARGIN + number * _LANE)
    for number, row in enumerate(series):
        chart.row(row, first_row + number * row_height, _COLOURS[number % len(_COLOURS)], bands)
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


class _Chart:
    def __init__(self, draw: ImageDraw.ImageDraw, length: int, top: int) -> None:
        self._draw, self._length, self._top = draw, length, top
        self._large, self._small = _Font(30), _Font(26)

    def _x(self, place: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * place // self._length

    def band(self, band: Band, y: int) -> None:
        start = self._x(band.start)
        end = max(start, self._x(band.end + 1) - 4)
        height = _LANE - 8
        self._draw.rounded_rectangle((start, y, end, y + height), 8, _BAND)
        label = self._small.first_fitting(band.labels, end - start - 8)
        self._draw.text(((start + end) / 2, y + height / 2), label, _INK, self._small.face, "mm")

    def row(self, series: Series, y: int, colour: str, bands: Sequence[Band]) -> None:
        draw, font = self._draw, self._large
        ceiling = y + _LABEL
        floor = ceiling + _PLOT
        label = font.first_fitting(series.labels, _RIGHT - _LEFT - font.face.getlength(series.summary) - _GAP)
        draw.text((_LEFT, ceiling - 12), label, colour, font.face, "ls")
        draw.text((_RIGHT, ceiling - 12), series.summary, _INK, font.face, "rs")

        draw.rectangle((_LEFT, ceiling, _RIGHT, floor), _PANEL)
        corners = self._corners(series, floor)
        draw.polygon([(corners[0][0], floor), *corners, (_RIGHT, floor)], (*ImageColor.getrgb(colour), 70))
        for band in bands:
            if band.start:
                divider = self._x(band.start) - 2
                draw.line((divider, ceiling, divider, floor), _RULE, 2)
        draw.line(corners, colour, 5, "curve")

    def _corners(self, series: Series, floor: int) -> list[tuple[int, int]]:
        """Both ends of each step, from left to right."""
        starts = [self._x(place) for place in series.values]
        ends = [*starts[1:], _RIGHT]
        corners = []
        for value, start, end in zip(series.values.values(), starts, ends, strict=True):
            y = floor - _PLOT * value // self._top
            corners += [(start, y), (end, y)]
        return corners
