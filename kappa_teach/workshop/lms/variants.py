"""What the LMS formats share: the variants, their HTML, and the range that earns each verdict."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from html import escape
from xml.etree import ElementTree as ET

from kappa_teach.derivation import Displayable, Table
from kappa_teach.errors import InputError
from kappa_teach.practice.catalogue import exercise
from kappa_teach.practice.exercise import Exercise
from kappa_teach.practice.parts import Blank, Choice, asks_for_decimals
from kappa_teach.practice.spans import SLACK, Span
from kappa_teach.words import listing

MOST_VARIANTS = 500
GRID = 10**5  # The ends of a range are written to five places.
CELL = "border: 1px solid #999; padding: 0.2em 0.6em; text-align: right"
DECIMALS_ONLY = (
    "Type a decimal to three places, not a fraction or a percentage. "
    "Rounding each step to three places is fine."
)

Question = Blank | Choice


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


def draw_pools(kinds: Sequence[str], variants: int, seed: str) -> list[list[Variant]]:
    """For each kind, its variants."""
    if not 1 <= variants <= MOST_VARIANTS:
        raise InputError(f"Ask for from 1 to {MOST_VARIANTS} variants, not {variants}.")
    kinds = list(dict.fromkeys(kinds))
    if refused := [kind for kind in kinds if not can_export(kind)]:
        raise InputError(
            f"An LMS cannot mark {listing(refused, len(refused))}: many different answers are "
            "right there, and an LMS question has to list them. Leave that out of --kinds, or set "
            "it with `kappa-teach assign`."
        )
    numbers = range(1, variants + 1)
    return [[_variant(exercise(kind, f"{seed}/{n}"), n) for n in numbers] for kind in kinds]


def can_export(kind: str) -> bool:
    return all(isinstance(part, Question) for part in exercise(kind).parts)


def _variant(task: Exercise, number: int) -> Variant:
    return Variant(task, number, [part for part in task.parts if isinstance(part, Question)])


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


def node(tag: str, /, *content: ET.Element | str, **attributes: str) -> ET.Element:
    """An XML element that holds either text or other elements."""
    element = ET.Element(tag, attributes)
    element.text = "".join(piece for piece in content if isinstance(piece, str)) or None
    element.extend(piece for piece in content if not isinstance(piece, str))
    return element


def to_xml(root: ET.Element) -> bytes:
    ET.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ET.tostring(root, "unicode")}\n'.encode()
