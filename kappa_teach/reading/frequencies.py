"""A column that says how many items each row stands for."""

from math import prod

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.reading.columns import SMALL_PANEL, same_scale, sharing_labels
from kappa_teach.reading.counts import required_counts
from kappa_teach.reading.headings import says
from kappa_teach.reading.options import Ambiguous, Choice, Options, quoted
from kappa_teach.reading.roles import counts_rows
from kappa_teach.reading.sheet import SAMPLE, Column, Sheet, block, names_of


def frequency_column(sheet: Sheet, options: Options) -> Column | None:
    """Certain when both the heading and the rows say so. When only one does, the user is asked."""
    is_stated = options.layout == "frequencies"
    sheet, item = sheet.without(*sheet.saying("item", "remark", "form")), sheet.item
    chosen = [c for c in sheet.columns if c.name in options.columns]
    has_names = bool(item and item.heading and not says(item.heading, "index"))
    # In a larger panel, even a row per item seldom repeats a combination.
    is_small = len(sheet.rows) <= SAMPLE and len(sheet.columns) <= SMALL_PANEL
    headed = sheet.saying("frequency")
    for column in sheet.columns if is_small and not headed else headed:
        if column in chosen or not column.numeric or says(column.heading, "one rater", "derived"):
            continue
        raters = chosen or max(sharing_labels(sheet.without(column).columns), key=len, default=[])
        if len(raters) < 2 or (column.position == 0 and counts_rows(column)):
            continue
        is_tally = _is_tally(column, raters)
        is_likely = (headed and not chosen) or (
            is_tally and _is_table_like(column, raters, has_names)
        )
        if (headed and is_tally and not has_names) or (is_likely and is_stated):
            return column
        if is_likely:
            raise Ambiguous(
                f"The column {quoted(column.name)} may say how many items each row stands for.",
                Choice("It counts items", {"layout": "frequencies"}),
                Choice("Leave it out", options.adding(ignore=[column.name])),
                Choice("It is a rater", {"columns": names_of([*raters, column])}),
            )
    if is_stated:
        raise InputError(f"No column of {sheet.name} plainly holds the counts. Head it 'count'.")
    return None


def without_margins(sheet: Sheet, frequency: Column, options: Options) -> tuple[Sheet, Array]:
    """The rows that are not totals, and their counts. Totals end in a row for the grand total."""
    counts, first = required_counts(sheet, [frequency])[:, 0], sheet.columns[0]
    name = first.codes[-1]
    kept = (block(sheet.columns) != name).all(axis=1)
    adds_up = (
        counts[-1] == counts[kept].sum() and 2 * counts[first.codes == name].sum() == counts.sum()
    )
    if not adds_up or kept.sum() < 2 or first.texts[name] in (*options.keep, *options.categories):
        return sheet, counts
    sheet.notes.append(f"Left out the rows for {quoted(first.texts[name])}, which add up the rest.")
    return sheet.only_rows(kept), counts[kept]


def _is_tally(column: Column, raters: list[Column]) -> bool:
    """Each combination of labels comes once, beside numbers that are not all labels."""
    combinations = np.unique(block(raters), axis=0)
    labels = {value for rater in raters for value in rater.sample}
    return len(combinations) == len(column.codes) and not labels >= column.sample.keys()


def _is_table_like(column: Column, raters: list[Column], has_names: bool) -> bool:
    """Labels recur, and either most combinations are there or the numbers fit no rater's scale."""
    if any(rater.never_repeats for rater in raters):
        return False
    is_full = 2 * len(column.codes) > prod(rater.variety for rater in raters)
    is_apart = not any(same_scale(column.sample, rater.sample) for rater in raters)
    return (is_full and is_apart) if has_names else (is_full or is_apart)
