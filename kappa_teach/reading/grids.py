"""The two layouts with a cell for each item and rater."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.ratings import Ratings
from kappa_teach.ratings.labels import Coded
from kappa_teach.ratings.patterns import from_columns
from kappa_teach.reading.columns import rating_columns, refuse_unrelated, require_two_raters
from kappa_teach.reading.frequencies import frequency_column, without_margins
from kappa_teach.reading.labels import Labelled, Written, agreed_apart, read_labels
from kappa_teach.reading.options import Ambiguous, Choice, Options, names, quoted
from kappa_teach.reading.roles import is_index, naming_column, rater_column, refuse_numbering
from kappa_teach.reading.sheet import Column, Sheet, block
from kappa_teach.reading.spelling import is_marker, is_number, value_of


def read_wide(sheet: Sheet, options: Options) -> Ratings:
    if sheet.item and not options.layout:
        _refuse_repeated_items(sheet, sheet.item)
    frequency, repeats = frequency_column(sheet, options), None
    sheet = replace(sheet, columns=rating_columns(sheet.without(frequency), options, "a rater"))
    raters = _told_apart([column.name for column in sheet.columns])
    require_two_raters(raters, sheet.name)
    _refuse_second_header(sheet)
    if not options.columns and (not sheet.item or (sheet.has_header and is_index(sheet.item))):
        refuse_numbering(sheet.columns)
    if not options.columns and not frequency:
        refuse_unrelated(sheet.columns, options)
    if frequency:
        sheet.notes.append(f"Each row stands for as many items as {quoted(frequency.name)} says.")
        sheet, repeats = without_margins(replace(sheet, item=None), frequency, options)
    (codes, labels), categories = _labelled(sheet, np.arange(len(sheet.rows))[:, None], options)
    stored = from_columns([Coded(column, labels) for column in codes.T], categories, repeats)
    return Ratings(*stored, raters, sheet.item.written() if sheet.item else None)


def read_raters_in_rows(sheet: Sheet, options: Options) -> Ratings:
    rater = rater_column(sheet, options) or naming_column(sheet.without(*sheet.saying("form")))
    if rater and (twice := rater.first_repeat()):
        raise InputError(
            f"The rater {quoted(rater.text(twice[0]))} is on {sheet.where(*twice)}. "
            "Keep one row for each rater."
        )
    sheet = replace(sheet, columns=rating_columns(sheet.without(rater), options, "an item"))
    written = rater.written() if rater else [""] * len(sheet.rows)
    raters = _told_apart([name or f"Rater {number}" for number, name in enumerate(written, 1)])
    require_two_raters(raters if sheet.columns else [], sheet.name)
    (codes, labels), categories = _labelled(sheet, np.arange(len(sheet.columns)), options)
    stored = from_columns([Coded(row, labels) for row in codes], categories)
    return Ratings(*stored, raters, _told_apart([column.name for column in sheet.columns]))


def _labelled(sheet: Sheet, item: Array, options: Options) -> Labelled:
    written = Written(
        codes := block(sheet.columns),
        sheet.cells.texts,
        lambda cell: sheet.where(cell // len(sheet.columns)),
        sheet.cells.separator,
        partial(agreed_apart, codes, item),
    )
    return read_labels(written, options, sheet.notes)


def _told_apart(written: Sequence[str]) -> tuple[str, ...]:
    """Names, with its position added to each one that is used twice."""
    uses = Counter(written)
    return tuple(f"{name} ({at})" if uses[name] > 1 else name for at, name in enumerate(written, 1))


def _refuse_repeated_items(sheet: Sheet, item: Column) -> None:
    if twice := item.first_repeat():
        raise Ambiguous(
            f"The item {quoted(item.text(twice[0]))} is on {sheet.where(*twice)}. "
            "If one is a copy, remove it. Otherwise say how the file is laid out.",
            Choice("Each row is a different item", {"layout": "wide"}),
            Choice("Each row is one rating", {"layout": "long"}),
        )


def _refuse_second_header(sheet: Sheet) -> None:
    """A row of units or names under the header would be counted as an item."""
    item, first = sheet.item, [column.text(0) for column in sheet.columns]
    words = [value for value in map(value_of, first) if value != "" and not is_marker(value)]
    if len(sheet.rows) < 4 or not words or any(map(is_number, words)):
        return
    if any(sum(c.sample[word] for c in sheet.columns) > words.count(word) for word in words):
        return
    odd_name = item and (
        not item.text(0) or (item.numeric and not is_number(value_of(item.text(0))))
    )
    if odd_name or all(column.numeric for column in sheet.columns):
        raise InputError(
            f"The labels on {sheet.where(0)} ({names(first)}) appear nowhere else, so it looks "
            "like a second header. Keep one row of headings; if it is an item, move it down."
        )
