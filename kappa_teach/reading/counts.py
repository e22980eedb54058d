"""Cells that hold counts, and the totals among them."""

import re
from collections.abc import Sequence

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.ratings.checks import MOST_ITEMS
from kappa_teach.reading.headings import says
from kappa_teach.reading.options import Ambiguous, Choice, Options, quoted
from kappa_teach.reading.sheet import Column, Sheet
from kappa_teach.reading.spelling import folded, value_of

NOT_A_COUNT = -1
FEWEST_IN_TOTAL = 10  # Smaller counts can add up by chance.


def _count(text: str) -> int:
    value = 0 if folded(text) in ("", "-", "–") else value_of(text, "point")
    is_count = isinstance(value, int) and 0 <= value <= MOST_ITEMS
    is_grouped = re.fullmatch(r"\d+\.\d{3}", text)  # 1.000 is one, or in much of Europe a thousand.
    return int(value) if is_count and not is_grouped else NOT_A_COUNT


def _counted(columns: Sequence[Column]) -> Array:
    return np.stack([column.read_as(_count) for column in columns], axis=1).astype(np.int64)


def whole_numbers(columns: Sequence[Column]) -> Array | None:
    """The cells as counts, if they all are. A blank is 0."""
    counts = _counted(columns)
    return None if (counts == NOT_A_COUNT).any() else counts


def required_counts(sheet: Sheet, columns: Sequence[Column]) -> Array:
    if not columns:
        raise InputError(f"{sheet.name} has no columns of counts. Check its layout.")
    counts = _counted(columns)
    for row, at in np.argwhere(counts == NOT_A_COUNT)[:1]:
        raise InputError(
            f"{quoted(columns[at].text(row))} on {sheet.where(row)} is not a "
            "count. Write whole numbers of 0 or more, in digits only, or choose another layout."
        )
    return counts


def without_totals(
    sheet: Sheet, counts: Array, headings: list[str], what: str, options: Options
) -> tuple[Array, list[str]]:
    """Drop the column of `counts` that is the sum of the others, whatever its heading."""
    vouched = {*map(folded, (*options.keep, *options.categories))}
    is_sum = 2 * counts == counts.sum(axis=1, keepdims=True)
    has_parts = np.count_nonzero(counts.any(axis=0)) > 2  # Two equal columns are not a sum.
    for at in sorted(range(len(headings)), key=lambda at: (not says(headings[at], "total"), -at)):
        heading, adds_up = headings[at], is_sum[:, at].all()
        if folded(heading) in vouched:
            continue
        is_named = says(heading, "total") or (
            sheet.has_header and folded(heading) in ("", "n", "raters")
        )
        is_beyond_chance = has_parts and (counts[:, at].sum() >= FEWEST_IN_TOTAL or not heading)
        if adds_up and (is_named or is_beyond_chance):
            sheet.notes.append(f"Left out the {what} of totals, which add up.")
            return np.delete(counts, at, axis=1), headings[:at] + headings[at + 1 :]
        if says(heading, "total"):
            raise InputError(
                f"In {sheet.name}, the {what} {quoted(heading)} is not the sum of the other "
                f"{what}s. Correct the counts or the totals; if it is a category, --keep it."
            )
        mostly_adds_up = 2 * np.count_nonzero(is_sum[:, at] & (counts[:, at] > 1)) > len(counts)
        if has_parts and mostly_adds_up and heading and heading not in options.missing:
            raise totals_or_category(heading, options)
    return counts, headings


def totals_or_category(heading: str, options: Options) -> Ambiguous:
    return Ambiguous(
        f"Counts under {quoted(heading)} add up the others, but too few do to be sure that it "
        "holds totals. Check the counts, and say what it is.",
        Choice("Totals, to be left out", options.adding(missing=[heading])),
        Choice("A category", options.adding(keep=[heading])),
    )
