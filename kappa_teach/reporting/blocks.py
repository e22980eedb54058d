"""What a report is made of, whatever the format."""

from collections.abc import Sequence
from typing import NamedTuple

from kappa_teach.charts.plot import Figure
from kappa_teach.display import Table


class Point(NamedTuple):
    """A remark, and the chapter of the book that explains it."""

    text: str
    chapter: str | None = None


class Points(NamedTuple):
    points: Sequence[Point]


class Stressed(NamedTuple):
    text: str


class Picture(NamedTuple):
    figure: Figure
    otherwise: Table | None = None  # for the formats that have no pictures


Block = str | Point | Points | Stressed | Picture | Table


class Section(NamedTuple):
    heading: str
    blocks: Sequence[Block]
