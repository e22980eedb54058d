"""What a workshop is made of. The plan's page and its slides are both drawn from these records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kappa_teach.charts.plot import Figure
from kappa_teach.derivation import Line, Step
from kappa_teach.display import Table
from kappa_teach.practice.catalogue import exercise
from kappa_teach.practice.exercise import Exercise
from kappa_teach.render.html import Html
from kappa_teach.workshop import paper

# A paragraph, a list, or something of the library's.
Block = str | list[str] | Table | Step | Figure


@dataclass(frozen=True)
class Slide:
    title: str
    body: str  # HTML
    notes: str


def slide(title: str, *blocks: Block, notes: str, beside: Sequence[Block] = ()) -> Slide:
    """`beside` is a second column."""
    columns = [f"<div>{''.join(map(_html, column))}</div>" for column in (blocks, beside) if column]
    return Slide(title, "".join(columns), notes)


def _html(block: Block) -> str:
    page = Html()
    match block:
        case str():
            return page.paragraph(block)
        case list():
            return paper.bullets(block)
        case Table():
            return page.table(block)
        case Step():
            answer = Line("", block.lines[0].stages[-1:]).pieces(page.notation)
            return page.mathematics(block.formula_pieces(page.notation) + answer, [])
        case Figure():
            return block.html


@dataclass(frozen=True)
class Check:
    """One of the book's exercises, which everyone does at once."""

    kind: str
    minutes: int
    variant: int = 101  # not a chapter's, so that someone who has read ahead still has work to do

    @cached_property
    def task(self) -> Exercise:
        return exercise(self.kind, self.variant)

    @property
    def address(self) -> str:
        return f"practice.html?kind={self.kind}&seed={self.variant}"


@dataclass(frozen=True)
class Segment:
    """A stretch of teaching, and the check that follows it. `page` is the book's page to project."""

    title: str
    teaching: int  # minutes
    do: str
    slides: Sequence[Slide]
    page: str = ""
    board: str = ""
    expect: str = ""
    cut: str = ""
    check: Check | None = None
    is_break: bool = False

    @property
    def minutes(self) -> int:
        return self.teaching + (self.check.minutes if self.check else 0)

    @property
    def teaching_points(self) -> dict[str, str]:
        points = {"On the board": self.board, "Expect": self.expect, "If late": self.cut}
        return {label: text for label, text in points.items() if text}


@dataclass(frozen=True)
class Plan:
    name: str
    title: str
    objectives: list[str]
    segments: Sequence[Segment]

    def by_the_clock(self) -> Iterator[tuple[int, Segment]]:
        """Each segment, after the minute at which it starts."""
        start = 0
        for segment in self.segments:
            yield start, segment
            start += segment.minutes

    @property
    def waits(self) -> list[int]:
        """The minutes to each check or break, from the last check's start or the last break's end."""
        waits, since = [], 0
        for start, segment in self.by_the_clock():
            if segment.check:
                waits.append(start + segment.teaching - since)
                since = start + segment.teaching
            elif segment.is_break:
                waits.append(start - since)
                since = start + segment.minutes
        return waits


def clock(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"
