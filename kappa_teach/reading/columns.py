"""Which columns hold ratings."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.reading.headings import plain, says
from kappa_teach.reading.options import Ambiguous, Choice, Options, names, quoted
from kappa_teach.reading.sheet import OPENING, SAMPLE, Column, Sheet, names_of
from kappa_teach.reading.spelling import Value, mostly_numbers, number_in, value_of

SMALL_PANEL = 20


def _is_free_text(column: Column) -> bool:
    words = [value for value in column.sample if isinstance(value, str)]
    return len(words) > 0.9 * column.sample.total() and sum(map(len, words)) > 25 * len(words)


def without_empty(sheet: Sheet) -> Sheet:
    return sheet.leave_out([column for column in sheet.columns if not column.sample], "no ratings")


def without_remarks(sheet: Sheet, fewest: int) -> Sheet:
    """Leave out what is plainly not ratings, as long as `fewest` columns remain."""
    sheet = sheet.leave_out([*filter(_is_free_text, sheet.columns)], "free text")
    unnamed = [column for column in sheet.columns if sheet.has_header and not column.heading]
    if len(sheet.columns) - len(unnamed) >= fewest:
        sheet = sheet.leave_out(unnamed, "no heading")
    remarks = sheet.saying("remark", "form", "item")
    if len(sheet.columns) - len(remarks) >= fewest:
        sheet = sheet.leave_out(remarks, "the heading is not that of a rating")
    return sheet


def rating_columns(sheet: Sheet, options: Options, each_is: str) -> list[Column]:
    """The columns that use one set of labels. `each_is` "a rater" or "an item"."""
    if chosen := sheet.named(*options.columns):
        sheet.leave_out(sheet.without(*chosen).columns, "not among the columns asked for")
        return chosen
    sheet = without_remarks(without_empty(sheet), 2)
    main = _main_group(sheet)
    strays = sheet.without(*main).columns
    doubtful = [column for column in strays if _may_be_ratings(column, main, each_is)]
    _ask_about(doubtful, main, "has other values than the rest", each_is, options)
    derived = [c for c in main if says(c.heading, "derived", "total")] or _sum_or_mean(main)
    if len(main) - len(derived) >= 2:
        _ask_about(derived, main, "may have been worked out from the rest", each_is, options)
    sheet.leave_out(strays, "other values than the ratings have")
    return main


def require_two_raters(raters: Sequence[str], source: str) -> None:
    if len(raters) < 2:
        found = f"only one, {names(raters)}" if raters else "none"
        raise InputError(
            f"Agreement needs at least two raters, and {source} has {found}. Add the other "
            "raters' ratings or their files, or name the --columns that hold ratings."
        )


def _main_group(sheet: Sheet) -> list[Column]:
    groups = sorted(sharing_labels(sheet.columns), key=len, reverse=True)
    shared, every = [names_of(group) for group in groups if len(group) > 1], names_of(sheet.columns)
    if len(groups) > 1 and not shared:
        raise Ambiguous(
            f"No two columns of {sheet.name} use the same labels or scale. Check that it has two "
            "raters and that they spell the labels alike, or name the raters' --columns.",
            *[Choice("It has a row per rating", {"layout": "long"})] * (len(groups) > 2),
            Choice("Compare them as they are", {"columns": every}),
        )
    if len(shared) > 1:
        raise Ambiguous(
            f"{sheet.name} has sets of columns with different labels. Which is this report about?",
            *(Choice(names(group), {"columns": group}) for group in shared),
            Choice("All of them together", {"columns": every}),
        )
    return groups[0] if groups else []


def _ask_about(
    doubtful: list[Column], main: list[Column], doubt: str, each_is: str, options: Options
) -> None:
    if listed := names_of(doubtful):
        together = sorted([*main, *doubtful], key=lambda column: column.position)
        raise Ambiguous(
            f"The column {quoted(listed[0])} {doubt}. Is it {each_is}?",
            Choice(f"Leave out {names(listed)}", options.adding(ignore=listed)),
            Choice(f"Count {names(listed)} as {each_is}", {"columns": names_of(together)}),
        )


def _may_be_ratings(stray: Column, main: list[Column], each_is: str) -> bool:
    if says(stray.heading, "one rater", "one item"):
        return True
    if says(stray.heading, "derived", "total"):
        return False
    if each_is == "an item":  # One item can easily get a label that no other item gets.
        return not stray.never_repeats
    return stray.numeric and main[0].numeric


def _sum_or_mean(columns: list[Column]) -> list[Column]:
    """The one that is the sum or the mean of the others on every opening row."""
    if len(columns) < 3 or not all(column.numeric for column in columns):
        return []
    rows = _full_rows(columns, slice(OPENING), number_in)
    if np.count_nonzero(np.ptp(rows, axis=1)) < 4:  # Equal ratings prove nothing.
        return []
    others = rows.sum(axis=1, keepdims=True) - rows
    fits = [(abs(others / n - rows) < 0.051).all(axis=0) for n in (1, len(columns) - 1)]
    found = [columns[at] for at in np.flatnonzero(fits[0] | fits[1])]
    return found if len(found) == 1 else []


def refuse_unrelated(columns: list[Column], options: Options) -> None:
    """A topic may be coded on the raters' own scale. It shows by following none of them.

    So does a rater who guessed, and finding those is the report's job. The heading must therefore
    stand out as well, as Theme does beside r1 and r2.
    """
    stems = [re.sub(r"\d+|\b\w\b", "", plain(column.heading)) for column in columns]
    unlike = [
        at
        for at, column in enumerate(columns[:SMALL_PANEL])
        if stems.count(stems[at]) == 1 and not says(column.heading, "rater", "one rater")
    ]
    if (
        len(unlike) != 1
        or not 2 < len(columns) <= SMALL_PANEL
        or len(rows := _numbered(columns)) < 8
    ):
        return
    with np.errstate(all="ignore"):  # A column that never varies follows nothing.
        correlations = np.nan_to_num(np.corrcoef(rows.T)) - np.eye(len(columns))
    closest, error = correlations.max(axis=1), max(len(rows) ** -0.5, 0.07)
    if closest[unlike[0]] < min(2 * error, closest.max() - 3 * error):
        doubt = "follows the others no better than chance"
        _ask_about([columns[unlike[0]]], columns, doubt, "a rater", options)


def _numbered(columns: list[Column]) -> Array:
    """Some rows without gaps. Raters who agree on words correlate, however those are numbered."""
    labels = {value: None for column in columns for value in column.sample}
    number_of = {value: at if isinstance(value, str) else value for at, value in enumerate(labels)}
    spread = slice(None, None, len(columns[0].codes) // SAMPLE + 1)
    return _full_rows(columns, spread, lambda text: number_of.get(value_of(text), np.nan))


def _full_rows(columns: list[Column], kept: slice, number: Callable[[str], float]) -> Array:
    rows = np.transpose([column.only_rows(kept).read_as(number) for column in columns])
    return rows[~np.isnan(rows).any(axis=1)]


def sharing_labels(columns: Sequence[Column]) -> list[list[Column]]:
    groups: list[tuple[list[Column], Counter[Value]]] = []
    for column in columns:
        if len(groups) > 100:
            raise InputError(
                "Over 100 columns have labels of their own. Name the --columns to use."
            )
        members, pool, apart = [column], column.sample.copy(), []
        for group in groups:
            if same_scale(column.sample, group[1]):
                members += group[0]
                pool.update(group[1] if len(group[1]) < 10_000 else ())
            else:
                apart.append(group)
        groups = [*apart, (members, pool)]
    return [sorted(members, key=lambda column: column.position) for members, _ in groups]


def same_scale(first: Counter[Value], second: Counter[Value]) -> bool:
    """Words must be shared. Numbers must overlap, without one range dwarfing the other."""
    if not (mostly_numbers(first) and mostly_numbers(second)):
        pairs = ((first, second), (second, first))
        return any(4 * sum(n for v, n in a.items() if v in b) >= a.total() > 0 for a, b in pairs)
    numbers = [[v for v in each if not isinstance(v, str)] for each in (first, second)]
    (low, high), (other_low, other_high) = ((min(some), max(some)) for some in numbers)
    narrow, wide = sorted([high - low, other_high - other_low])
    apart = max(low, other_low) - min(high, other_high)
    varied = max(map(len, numbers)) > 2 * min(map(len, numbers)) + 3
    return apart <= max(1, narrow / 2) and not (varied and wide > 3 * narrow)
