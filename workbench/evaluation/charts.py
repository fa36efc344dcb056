"""Line and bar charts as SVG, which the window shows and the command line saves."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import ceil, floor, log10
from pathlib import Path
from typing import NamedTuple

from workbench.errors import file_error
from workbench.formats.files import replacing

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 440, 290, 52, 14, 62, 48
_SERIES = ("#1b8a96", "#d9822b", "#8a6fd1", "#5a9e4b", "#d1596f", "#8a8f98")
# Lines differ in their dashes too, so that colour carries no meaning alone.
_DASHES = ("none", "7,4", "2,3", "9,3,2,3", "4,4", "12,4")


class Chart(NamedTuple):
    title: str
    across: str
    """What the steps are, such as "Round"."""
    steps: Sequence[str]
    """Evenly spaced, whatever they say."""
    series: Mapping[str, Sequence[float | None]]
    """By name, a value for each step; None where there is none."""
    bars: bool = False


class Ink(NamedTuple):
    paper: str = "#ffffff"
    text: str = "#23262b"
    line: str = "#e3e1db"


_ON_WHITE = Ink()


def _ticks(values: Sequence[float]) -> list[float]:
    """Round figures that take in every value, and zero."""
    low, high = min([0, *values]), max([0, *values])
    span = (high - low) or 1
    unit = 10 ** floor(log10(span / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if span / (unit * factor) <= 5)
    return [step * n for n in range(floor(low / step), max(ceil(high / step), floor(low / step) + 1) + 1)]


def _text(x: float, y: float, text: str, anchor: str = "middle", size: int = 11) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">{escape(text)}</text>'


def _stroke(points: Sequence[tuple[float, float]], colour: str, width: float, dashes: str = "none") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    style = f'fill="none" stroke="{colour}" stroke-width="{width:.1f}" stroke-dasharray="{dashes}"'
    return f'<polyline points="{path}" {style} stroke-linecap="butt"/>'


def _drawn(chart: Chart, ink: Ink) -> Iterator[str]:
    ticks = _ticks([value for values in chart.series.values() for value in values if value is not None])
    slot, bottom = (_WIDTH - _LEFT - _RIGHT) / max(len(chart.steps), 1), _HEIGHT - _BOTTOM

    def height(value: float) -> float:
        return bottom - (value - ticks[0]) / (ticks[-1] - ticks[0]) * (bottom - _TOP)

    yield _text(_LEFT, 22, chart.title, "start", 14)
    yield _text((_LEFT + _WIDTH - _RIGHT) / 2, _HEIGHT - 12, chart.across)
    for tick in ticks:
        yield _stroke([(_LEFT, height(tick)), (_WIDTH - _RIGHT, height(tick))], ink.line, 1)
        yield _text(_LEFT - 6, height(tick) + 4, f"{tick:,.6g}", "end")
    for place, step in list(enumerate(chart.steps))[:: len(chart.steps) // 13 + 1]:
        yield _text(_LEFT + slot * (place + 0.5), bottom + 16, step)
    key, count = float(_LEFT), len(chart.series)
    for number, (name, values) in enumerate(chart.series.items()):
        colour, dashes = _SERIES[number % len(_SERIES)], _DASHES[number % len(_DASHES)]
        points = [(_LEFT + slot * (n + 0.5), height(value)) for n, value in enumerate(values) if value is not None]
        if chart.bars:
            width = 0.8 * slot / count
            shift = width * (number - (count - 1) / 2)
            yield from (_stroke([(x + shift, height(0)), (x + shift, y)], colour, width * 0.9) for x, y in points)
        else:
            yield _stroke(points, colour, 2, dashes)
            yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in points)
        if count > 1:
            yield _stroke([(key, 40), (key + 18, 40)], colour, *((8, "none") if chart.bars else (2, dashes)))
            yield _text(key + 22, 44, name, "start")
            key += 34 + sum(6 if letter.isascii() else 11 for letter in name)


def svg(charts: Sequence[Chart], columns: int = 2, ink: Ink = _ON_WHITE) -> bytes:
    columns = max(min(columns, len(charts)), 1)
    width, height = _WIDTH * columns, _HEIGHT * ceil(len(charts) / columns)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">',
        f'<rect width="{width}" height="{height}" fill="{ink.paper}"/>',
    ]
    for number, chart in enumerate(charts):
        place = f"translate({number % columns * _WIDTH},{number // columns * _HEIGHT})"
        parts += [f'<g transform="{place}" fill="{ink.text}" font-family="sans-serif">', *_drawn(chart, ink), "</g>"]
    return "\n".join([*parts, "</svg>"]).encode()


def check_destination(path: Path) -> None:
    """Asked before the long work whose result is to be plotted."""
    if path.suffix.lower() != ".svg":
        raise file_error(path, "a plot is saved as SVG. End the name with .svg.")


def save(path: Path | str, charts: Sequence[Chart]) -> None:
    check_destination(Path(path))
    with replacing(path) as file:
        file.write(svg(charts))
