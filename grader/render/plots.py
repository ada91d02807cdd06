"""Dots and curves as SVG. Titles and the legend are HTML, so they wrap and may hold maths."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from markupsafe import Markup

from grader.render.axes import MOST_TICKS, Axis
from grader.render.typesetter import Typesetter

Point: TypeAlias = tuple[float, float]

WIDTH, HEIGHT = 380, 250
TOP, RIGHT, BOTTOM = 4, 14, 24
DIGIT_WIDTH = 7.5
MOST_DOTS = 600  # more only darken the picture, and every student's page carries them
CROWD = 60  # from so many on, dots are drawn small
FAR = 1000  # in frames: a browser cannot draw to a point much further off


@dataclass(frozen=True)
class Series:
    """`role` is a class of the style sheet: data, key, own or predicted."""

    shape: Literal["dots", "diamonds", "rings", "curve"]
    role: str
    points: Sequence[Point]
    label: str


@dataclass(frozen=True)
class Plot:
    series: Sequence[Series]
    x: Axis
    y: Axis
    x_title: str
    y_title: str
    description: str


def axes_around(points: Sequence[Point]) -> tuple[Axis, Axis]:
    x = Axis.covering(x for x, _ in points)
    longest = max(len(x.label(tick, ".")) for tick in x.ticks())
    fitting = int(WIDTH * 0.8 / (DIGIT_WIDTH * (longest + 2)))
    x = Axis.covering((x for x, _ in points), max(3, min(MOST_TICKS + 2, fitting)))
    return x, Axis.covering(y for _, y in points)


def figure(plot: Plot, setter: Typesetter) -> Markup:
    y_labels = {tick: plot.y.label(tick, setter.mark) for tick in plot.y.ticks()}
    left = round(10 + DIGIT_WIDTH * max(map(len, y_labels.values())))
    width, height = WIDTH - left - RIGHT, HEIGHT - TOP - BOTTOM

    def across(x: float) -> float:
        return round(width * _near(plot.x.share(x)), 1)

    def down(y: float) -> float:
        return round(height * (1 - _near(plot.y.share(y))), 1)

    return setter.render(
        "plots/figure.html",
        size=(WIDTH, HEIGHT),
        frame={"left": left, "top": TOP, "width": width, "height": height},
        x_ticks=[(across(tick), plot.x.label(tick, setter.mark)) for tick in plot.x.ticks()],
        y_ticks=[(down(tick), label) for tick, label in y_labels.items()],
        x_title=plot.x_title,
        y_title=plot.y_title,
        description=plot.description,
        series=[
            {
                "shape": series.shape,
                "role": series.role,
                "label": series.label,
                "crowded": len(series.points) >= CROWD,
                "points": [(across(x), down(y)) for x, y in _thinned(series.points)],
            }
            for series in plot.series
            if series.points
        ],
    )


def _near(share: float) -> float:
    return max(-FAR, min(FAR, share))


def _thinned(points: Sequence[Point]) -> Sequence[Point]:
    return points[:: -(-len(points) // MOST_DOTS)]
