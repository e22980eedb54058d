"""Recognising a layout. Where two fit, the user is asked."""

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.reading.columns import without_remarks
from kappa_teach.reading.counts import whole_numbers
from kappa_teach.reading.headings import says
from kappa_teach.reading.options import Options, quoted, which_layout
from kappa_teach.reading.roles import item_column, rater_column
from kappa_teach.reading.sheet import SAMPLE, Sheet, pairs_of
from kappa_teach.reading.spelling import is_number, value_of


def layout_of(sheets: list[Sheet], options: Options) -> str:
    sheet, *more = sheets
    if more and options.layout not in (None, "long"):
        raise InputError(
            "Several files are joined on the item, so each needs an item and a label column. "
            f"For the layout {options.layout}, put all the ratings in one file."
        )
    if options.layout:
        return options.layout
    if more or options.label or (options.rater and options.item) or _is_long(sheet, options):
        return "long"
    if options.columns:
        return "wide"
    if _is_table(sheet):
        return "table"
    if evidence := _raters_in_rows(sheet, options):
        raise which_layout(f"The raters seem to be in rows: {evidence}.", "raters-in-rows", "wide")
    if evidence := _unheaded_long(sheet, options):
        raise which_layout(evidence, "long", "wide")
    if evidence := _counts(sheet, options):
        raise which_layout(f"{evidence}, so these may be counts or labels.", "counts", "wide")
    return "wide"


def _is_long(sheet: Sheet, options: Options) -> bool:
    rater = rater_column(sheet, options)
    if rater is None or len(sheet.columns) < 3:
        return False
    has_item = options.item or sheet.saying("item")
    return bool(has_item and sheet.saying("label")) or not rater.never_repeats


def _is_table(sheet: Sheet) -> bool:
    """Whole numbers, under headings that come again down the first column."""
    if len(sheet.rows) > SAMPLE:
        return False
    side, *body = sheet.columns
    if not sheet.has_header:
        if len(sheet.rows) == len(sheet.columns) and whole_numbers(sheet.columns) is not None:
            raise which_layout("This is a square of whole numbers.", "table", "counts", "wide")
        return False
    body = [column for column in body if column.numeric or not column.sample]
    if not body:
        return False
    down = {value_of(text) for text in side.written() if not says(text, "total")}
    across = {value_of(column.heading) for column in body if not says(column.heading, "total")}
    shared = down & across
    if 2 * len(shared) >= max(len(down), len(across), 3) and not all(map(is_number, shared)):
        return True
    if not side.never_repeats or whole_numbers(body) is None:
        return False
    is_square = len(down) == len(across) > 1 and not says(side.heading, "item", "rater", "form")
    if (is_square and not (side.numeric and not shared)) or 2 * len(shared) > len(down):
        raise which_layout("The rows may be categories or items.", "table", "counts", "wide")
    return False


def _raters_in_rows(sheet: Sheet, options: Options) -> str | None:
    first, headings = sheet.columns[0], [column.heading for column in sheet.columns]
    if rater := rater_column(sheet, options):
        return f"the column {quoted(rater.name)} names raters"
    has_item = options.item or any(h.casefold() != "id" for h in headings if says(h, "item"))
    if has_item or len(sheet.saying("one rater")) > 1:
        return None
    if forms := sheet.saying("form"):
        return f"a column such as {quoted(forms[0].name)} comes from a form"
    if len(sheet.saying("one item")) > 1:
        return "the headings look like items"
    if all(says(value, "one rater") for value in map(str, first.sample)) and first.sample:
        return "the first column names raters"
    if len(headings) > len(sheet.rows) + 1 and not sheet.saying("item"):
        return "there are more columns than rows"
    return None


def _unheaded_long(sheet: Sheet, options: Options) -> str | None:
    if len(sheet.columns) < 3 or len(sheet.rows) < 6 or options.item or sheet.saying("frequency"):
        return None
    first, second = sheet.columns[:2]
    if 2 * max(first.variety, second.variety) > len(sheet.rows):
        return None
    if not np.diff(np.sort(pairs_of(first, second))).all():
        return None
    return f"{quoted(first.name)} and {quoted(second.name)} may name the item and the rater."


def _counts(sheet: Sheet, options: Options) -> str | None:
    """Raters' labels rise and fall together. Counts do the opposite: one rises as another falls."""
    trial = sheet.on_trial.without(item_column(sheet, options), *sheet.saying("total"))
    columns = [column for column in without_remarks(trial, 2).columns if column.numeric]
    counts = (
        whole_numbers([c.only_rows(slice(SAMPLE)) for c in columns]) if len(columns) > 1 else None
    )
    if counts is None or len(sheet.saying("one rater")) > 1:
        return None
    if len(counts) == len(sheet.rows) > 1 and (counts[-1] == counts[:-1].sum(axis=0)).all():
        counts = counts[:-1]
    totals, spread = counts.sum(axis=1), counts.var(axis=0).sum()
    if any(says(column.heading, "category") for column in columns):
        return "The headings look like categories"
    if totals.mean() < 2 or not spread:
        return None
    if not totals.var():
        return f"Every row adds up to {totals[0]}"
    zeros_written = any(0 in column.sample for column in columns)
    if totals.var() < spread / 2 and (zeros_written or counts.all()):
        return "Where one column is high the others are low"
    return None
