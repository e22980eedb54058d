"""Finding the table in a file: past titles and empty lines, and with or without a header."""

import re
from itertools import pairwise

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.reading.cells import BLANK, Cells
from kappa_teach.reading.headings import says
from kappa_teach.reading.options import Ambiguous, Choice, Options, names, quoted
from kappa_teach.reading.sheet import Column, Sheet
from kappa_teach.reading.spelling import Value, is_marker, is_number, value_of
from kappa_teach.words import count_of

MOST_COLUMNS = 20_000
TOP_ROWS = 100
MARKDOWN = re.compile(r"```\w*|(:?-{3,}:?,?)+")


def sheet_of(cells: Cells, options: Options, notes: list[str]) -> Sheet:
    if cells.grid.shape[1] > MOST_COLUMNS:
        raise InputError(
            f"{cells.name} has more than {MOST_COLUMNS:,} columns, which is the limit. "
            "Write a row per rating instead: item, rater, label."
        )
    rows = _without_titles(cells, _written_rows(cells), notes)
    if cells.separator:
        _refuse_ragged(cells, rows)
    top, used = rows[0], np.flatnonzero(cells.grid[rows[0] :].any(axis=0))
    has_header = _has_header(cells, rows, used, options)
    if has_header:
        rows = _without_repeated_header(cells, rows, notes)
    else:
        notes.append(f"{cells.name} has no header, so its first row was read as data.")
    if not len(rows):
        raise InputError(f"{cells.name} has a header and no ratings under it. Export it again.")
    if cells.encoding == "cp1252":
        notes.append(
            f"{cells.name} is not UTF-8, and was read as Western European text. If letters look "
            "wrong, save it as CSV UTF-8."
        )
    header = cells.row(top) if has_header else [""] * cells.grid.shape[1]
    columns = [Column(header[at], at, cells.grid[:, at][rows], cells.texts) for at in used.tolist()]
    return Sheet(cells, rows, columns, has_header, notes)


def _written_rows(cells: Cells) -> Array:
    """Those that are not empty, nor the fence or the rule of a table copied from Markdown."""
    rows = np.flatnonzero(cells.grid.any(axis=1))
    ends = [*rows[:3], rows[-1]]
    drawn = [row for row in ends if MARKDOWN.fullmatch(",".join(filter(None, cells.row(row))))]
    return np.delete(rows, np.searchsorted(rows, drawn)) if drawn else rows


def _without_titles(cells: Cells, rows: Array, notes: list[str]) -> Array:
    if start := _start_of_table(cells, rows[:TOP_ROWS]):
        title = " ".join(filter(None, cells.row(rows[0])))
        notes.append(f"Skipped {count_of(start, 'row')} above the table, from {quoted(title)}.")
    return rows[start:]


def _start_of_table(cells: Cells, rows: Array) -> int:
    """At a well-known header, or else at the first row that holds labels or is as full as most."""
    filled = cells.grid[rows] != BLANK
    counts = filled.sum(axis=1)
    if counts.max(initial=0) < 2:
        raise InputError(
            f"{cells.name} has only one column. Agreement needs at least two raters: give each a "
            "column, with commas, semicolons or tabs between, or a file with an item and a label."
        )
    # A header's corner may be blank, and a column of remarks may have no heading.
    typical = np.sort(counts[counts > 1])[(np.count_nonzero(counts > 1) - 1) // 2]
    corner = ~filled[:, filled.any(axis=0).argmax()]
    full = int(((counts > 1) & (counts + corner >= typical)).argmax())
    for at, row in enumerate(rows[: full + 3]):
        is_header = any(says(text, "item", "rater", "label") for text in cells.row(row))
        if is_header and counts[at] >= max(2, typical - (not _is_gap(rows, at))):
            return at
    return next((at for at in range(full) if _holds_labels(cells, rows[at:])), full)


def _holds_labels(cells: Cells, rows: Array) -> bool:
    """Whether the first of the rows is data with gaps: a label in it comes again and again."""
    first, below = cells.grid[rows[0], 1:], cells.grid[rows[1:], 1:]
    return bool((((below == first) & (first != BLANK)).sum(axis=0) > 1).any())


def _is_gap(rows: Array, at: int) -> bool:
    """Whether an empty line follows within the opening rows, as it does a block of details."""
    return bool((np.diff(rows[at : at + 6]) > 1).any())


def _refuse_ragged(cells: Cells, rows: Array) -> None:
    width = cells.widths[rows[0]]
    if (spilled := np.asarray(cells.grid[:, width:].any(axis=1))[rows]).any():
        raise InputError(
            f"Line {cells.line(rows[spilled.argmax()]):,} of {cells.name} has more cells than the "
            f"{width} on line {cells.line(rows[0]):,}. Give every column a heading, and put "
            f"quotation marks around a cell that contains {cells.separator!r}."
        )
    if not cells.ends_a_line and rows[cells.widths[rows] < width].tolist() == [len(cells.grid) - 1]:
        raise InputError(
            f"{cells.name} stops in the middle of line {cells.line(rows[-1]):,}, so it may have "
            "been cut short. Export it again, or complete that line and end it with a line break."
        )


def _has_header(cells: Cells, rows: Array, used: Array, options: Options) -> bool:
    if options.header:
        return options.header == "yes"
    first, *body = (
        [cells.texts[code] for code in cells.grid[row, used]] for row in rows[:TOP_ROWS]
    )
    top = [value_of(text) for text in first]
    below = [{value_of(row[at]) for row in body if row != first} - {""} for at in range(len(top))]
    if _names_columns(first, top, below):
        return True
    recurring = [
        value
        for at, value in enumerate(top)
        if is_number(value) or any(value in other for other in below[:at] + below[at + 1 :])
    ]
    if _is_series(recurring):
        raise Ambiguous(
            f"The first row of {cells.name} ({names(first)}) could be headings or data.",
            Choice("It is headings", {"header": "yes"}),
            Choice("It is data", {"header": "no"}),
        )
    return not recurring and not any(value in own for value, own in zip(top, below, strict=True))


def _names_columns(first: list[str], top: list[Value], below: list[set[Value]]) -> bool:
    """Whether a row has a well-known heading, a word above numbers, or a table's blank corner."""
    anywhere = set().union(*below)
    for text, value, under in zip(first, top, below, strict=True):
        if says(text, "item", "rater", "label", "form", "remark") and value not in anywhere:
            return True
        numbers = [*filter(is_number, under)]
        is_word = text and not is_number(value) and not is_marker(value)
        if is_word and numbers and len(numbers) == len(under) and value not in under:
            return True
    if first[0] or len({*first}) < len(first):
        return False
    body = set().union(*below[1:])
    return not below[0] <= body or (below[0] <= {*top} and all(map(is_number, body)))


def _is_series(values: list[Value]) -> bool:
    """A, B, C or 1, 2, 3: as likely to name the columns as to fill them."""
    places = [ord(v) if isinstance(v, str) and len(v) == 1 else v for v in values]
    numbers = [place for place in places if isinstance(place, int)]
    return len(numbers) == len(values) > 1 and all(b - a == 1 for a, b in pairwise(numbers))


def _without_repeated_header(cells: Cells, rows: Array, notes: list[str]) -> Array:
    header, rows = cells.grid[rows[0]], rows[1:]
    if any(is_number(value_of(cells.texts[code])) for code in header):
        return rows
    again = np.equal(cells.grid, header).all(axis=1)[rows]
    if again.any() and not np.isin(header[header != BLANK], cells.grid[rows[~again]]).any():
        notes.append(f"Skipped {count_of(int(again.sum()), 'repeat')} of the header.")
        rows = rows[~again]
    return rows
