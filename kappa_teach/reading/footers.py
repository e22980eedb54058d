"""Rows at the foot of a sheet that sum it up, and are not items."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from kappa_teach.formula.expression import Array
from kappa_teach.reading.cells import BLANK
from kappa_teach.reading.columns import without_remarks
from kappa_teach.reading.headings import says
from kappa_teach.reading.options import Ambiguous, Choice, Options
from kappa_teach.reading.roles import counts_rows, item_column, row_numbers
from kappa_teach.reading.sheet import OPENING, Column, Sheet
from kappa_teach.reading.spelling import number_in

FOOTER = "footer"  # what --ignore and --keep call one that is in doubt
LONGEST = 12
Statistic = Callable[[Array], Any]
TELLING: list[Statistic] = [np.sum, np.mean]
# An item's own ratings often equal one of these, so they count only beside another sign.
COMMON: list[Statistic] = [np.median, np.min, np.max, len]
COMMON += [partial(spread, ddof=ddof) for spread in (np.std, np.var) for ddof in (0, 1)]


class Signs(NamedTuple):
    """What sets a row apart from the items above it."""

    odd_name: bool
    known_name: bool  # such as Total
    new_value: bool
    worked_out: bool

    @property
    def certain(self) -> bool:
        return self.odd_name and self.known_name + self.new_value + self.worked_out > 1

    @property
    def suspect(self) -> bool:
        return sum(self) > 1


class Foot(NamedTuple):
    name: Column | None
    columns: list[Column]
    numbers: Callable[[Column], Array]

    def signs(self, row: int, items: int) -> Signs:
        """Of one row, if the first `items` rows are the items."""
        name = self.name.text(row) if self.name else ""
        filled = [column for column in self.columns if column.codes[row] != BLANK]
        known = says(name, "summary")
        odd = known or self._is_odd(name, items)
        unseen = {int(column.codes[row]) for column in filled}
        for column in self.columns:
            unseen = {code for code in unseen if code not in column.codes[:items]}
        could_be_chance = items < 3 or (len(filled) < 2 and (not name or _has_digit(name)))
        tried = TELLING if unseen and not could_be_chance else []
        if odd or (unseen and row > items):
            tried = TELLING + COMMON
        for column in filled:
            tried = [each for each in tried if self._gives(each, column, row, items, odd)]
        return Signs(odd, known, bool(unseen), bool(tried))

    def _is_odd(self, name: str, items: int) -> bool:
        """Blank below rows that all have names, or a word below names that all have digits."""
        if self.name is None:
            return False
        above = self.name.written(min(items, OPENING))
        return not _has_digit(name) and all(map(_has_digit if name else bool, above))

    def _gives(self, statistic: Statistic, column: Column, row: int, items: int, odd: bool) -> bool:
        numbers = self.numbers(column)
        above = numbers[:items][~np.isnan(numbers[:items])]
        decimals = len(re.sub(r"^[^.,]*.?", "", column.text(row)))
        rounding = 0.5 * 0.1**decimals if decimals or odd else 0
        with np.errstate(all="ignore"):
            return len(above) > 1 and bool(abs(statistic(above) - numbers[row]) <= rounding + 1e-9)


def _has_digit(name: str) -> bool:
    return any(map(str.isdigit, name))


def without_footer(sheet: Sheet, options: Options) -> Sheet:
    rows = len(sheet.rows)
    if FOOTER in options.keep or (items := _rows_above_footer(sheet, options)) == rows:
        return sheet
    where = sheet.where(*range(items, rows))
    sheet.notes.append(f"Left out {where}: a footer, such as totals or means.")
    return sheet.only_rows(slice(items))


def _foot_of(sheet: Sheet, options: Options) -> Foot:
    first = sheet.columns[0]
    # A footer's own name can hide that the first column numbers the items.
    is_numbered = counts_rows(first.only_rows(slice(max(3, len(sheet.rows) - LONGEST))))
    name = item_column(sheet, options) or (first if is_numbered else None)
    rest = without_remarks(sheet.on_trial.without(name, *row_numbers(sheet)), 1).columns
    number = partial(number_in, decimal=options.decimal or "comma")
    numbers = cache(lambda column: column.read_as(number))  # slow, and seldom needed
    return Foot(name, [column for column in rest if column.numeric] or rest, numbers)


def _rows_above_footer(sheet: Sheet, options: Options) -> int:
    rows, foot = len(sheet.rows), _foot_of(sheet, options)
    last = range(max(2, rows - LONGEST), rows)
    filled = [row for row in last if any(column.codes[row] != BLANK for column in foot.columns)]
    for at, items in enumerate(filled):
        if not foot.signs(items, items).suspect:
            continue
        signs = [foot.signs(row, items) for row in filled[at:]]
        if any(s.certain for s in signs) and all(s.certain or s.worked_out for s in signs):
            return items
        if all(s.suspect or s.odd_name for s in signs):
            if FOOTER in options.ignore:
                return items
            raise Ambiguous(
                f"What is on {sheet.where(*filled[at:])} may sum up the rows above, as totals or "
                "means do. Is it a footer?",
                Choice("It is a footer", options.adding(ignore=[FOOTER])),
                Choice("It holds ratings", options.adding(keep=[FOOTER])),
            )
    return rows
