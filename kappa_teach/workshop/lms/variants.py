"""What the LMS formats share: the variants, their HTML, and the range that earns each verdict."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from html import escape
from typing import TypeVar

from kappa_teach.display import Displayable, Table
from kappa_teach.errors import InputError
from kappa_teach.practice.catalogue import exercise
from kappa_teach.practice.exercise import Exercise
from kappa_teach.practice.parts import Blank, Choice, asks_for_decimals
from kappa_teach.practice.spans import SLACK, Span
from kappa_teach.words import listing
from kappa_teach.workshop.cores import for_each

MOST_VARIANTS = 500
GRID = 10**5  # The ends of a range are written to five places.
CELL = "border: 1px solid #999; padding: 0.2em 0.6em; text-align: right"
DECIMALS_ONLY = (
    "Type a decimal to three places, not a fraction or a percentage. "
    "Rounding each step to three places is fine."
)

Question = Blank | Choice
Written = TypeVar("Written")


@dataclass(frozen=True)
class Variant:
    """An exercise whose every part is one that an LMS can mark."""

    task: Exercise
    number: int
    parts: Sequence[Question]

    @property
    def name(self) -> str:
        return f"{self.task.title}, variant {self.number}"

    def opening(self, parts: Sequence[Question]) -> str:
        """The story and data, as HTML that needs no stylesheet, for a question with these parts."""
        note = f"The data are invented. {DECIMALS_ONLY if asks_for_decimals(parts) else ''}".strip()
        tables = "".join(map(_table, self.task.tables))
        return f"<p>{escape(self.task.story)}</p>{tables}<p>{note}</p>"


@dataclass(frozen=True)
class Bank:
    """The questions to export: this many variants of each kind."""

    kinds: Sequence[str]
    size: int
    seed: str

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MOST_VARIANTS:
            raise InputError(f"Ask for from 1 to {MOST_VARIANTS} variants, not {self.size}.")
        if refused := [kind for kind in self.kinds if not can_export(kind)]:
            raise InputError(
                f"An LMS cannot mark {listing(refused, len(refused))}: many different answers are "
                "right there, and an LMS question has to list them. Leave that out of --kinds, or "
                "set it with `kappa-teach assign`."
            )

    @property
    def numbers(self) -> range:
        return range(1, self.size + 1)

    def seed_of(self, number: int) -> str:
        return f"{self.seed}/{number}"

    def variant(self, kind: str, number: int) -> Variant:
        task = exercise(kind, self.seed_of(number))
        return Variant(task, number, [part for part in task.parts if isinstance(part, Question)])

    def written_by(self, write: Callable[[Variant], Written]) -> dict[str, Sequence[Written]]:
        """For each kind, what `write` makes of each of its variants."""
        by_number = for_each(partial(self._one_of_each_kind, write), self.numbers)
        return dict(zip(self.kinds, zip(*by_number, strict=True), strict=True))

    def _one_of_each_kind(self, write: Callable[[Variant], Written], number: int) -> list[Written]:
        return [write(self.variant(kind, number)) for kind in self.kinds]


def can_export(kind: str) -> bool:
    return all(isinstance(part, Question) for part in exercise(kind).parts)


def closed_range(span: Span) -> tuple[Decimal, Decimal]:
    """An LMS includes the ends of a range and `Span.holds` does not, so step just inside them.

    >>> from fractions import Fraction
    >>> closed_range(Span(Fraction(3, 4), Fraction(3, 4)))
    (Decimal('0.74901'), Decimal('0.75099'))
    """
    low, high = math.floor((span.low - SLACK) * GRID) + 1, math.ceil((span.high + SLACK) * GRID) - 1
    return Decimal(low) / GRID, Decimal(high) / GRID


def working(things: Iterable[Displayable]) -> str:
    """As plain text, since an LMS may strip MathML and styles."""
    text = "\n\n".join(map(str, things))
    return f"<pre>{escape(text)}</pre>" if text else ""


def _table(table: Table) -> str:
    head = "".join(f'<th scope="col" style="{CELL}">{escape(cell)}</th>' for cell in table.header)
    body = "".join(
        f'<tr><th scope="row" style="{CELL}">{escape(heading)}</th>'
        + "".join(f'<td style="{CELL}">{escape(cell)}</td>' for cell in cells)
        + "</tr>"
        for heading, *cells in table.rows
    )
    return (
        f'<p>{escape(table.caption)}</p><table style="border-collapse: collapse; margin-bottom: 1em">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
