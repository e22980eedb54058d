"""Which column names the item, which the rater, and which holds the label."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.reading.cells import BLANK
from kappa_teach.reading.columns import same_scale, without_empty, without_remarks
from kappa_teach.reading.headings import says
from kappa_teach.reading.options import Ambiguous, Choice, Options, names, quoted
from kappa_teach.reading.sheet import OPENING, Column, Sheet, names_of
from kappa_teach.reading.spelling import loose_names
from kappa_teach.words import count_of


class Roles(NamedTuple):
    """In a sheet with a row per rating."""

    item: Column
    rater: Column
    label: Column


def item_column(sheet: Sheet, options: Options) -> Column | None:
    """In a sheet with a row per item. Row numbers are the last resort."""
    if options.item:
        return sheet.named(options.item)[0]
    free = sheet.without(*sheet.named(*options.columns))
    index = row_numbers(free)
    free = free.without(*index)
    headed = free.saying("item")
    named = [column for column in headed if column.never_repeats] or headed
    return named[0] if named else naming_column(free) or next(iter(index), None)


def with_items(sheet: Sheet, options: Options) -> Sheet:
    """The sheet with its `item` set aside, and without the rows that have only a name."""
    if not (item := item_column(sheet, options)):
        return sheet
    sheet.notes.append(f"The column {quoted(item.name)} names the items.")
    is_units = {column.text(0) for column in sheet.columns} <= {"", "-"}
    sheet = replace(sheet.without(item), item=item)
    kept = np.zeros(len(sheet.rows), bool)
    for column in sheet.columns:
        kept |= column.codes != BLANK
    kept[0] &= not is_units
    if not kept.any():
        raise InputError(
            f"{sheet.name} names items but has no ratings. Check that it was filled in."
        )
    if bare := item.only_rows(~kept).written():
        sheet.notes.append(
            f"Left out {count_of(len(bare), 'row')} with no ratings: {names(bare, 3)}."
        )
    return sheet.only_rows(kept) if bare else sheet


def row_numbers(sheet: Sheet) -> list[Column]:
    return [*filter(is_index, sheet.columns[:3])] if sheet.has_header else []


def is_index(column: Column) -> bool:
    """The numbers that pandas and R write. They say where a row is, not which item it is."""
    return (not column.heading or says(column.heading, "index")) and counts_rows(column)


def counts_rows(column: Column) -> bool:
    """Whether it opens 0, 1, 2 or 1, 2, 3."""
    opening = column.written(OPENING)
    return any(opening == [str(start + n) for n in range(len(opening))] for start in (0, 1))


def naming_column(sheet: Sheet) -> Column | None:
    """The first column, if its cells look like the names of the rows."""
    if len(sheet.columns) < 2 or not (first := sheet.columns[0]).never_repeats:
        return None
    if sheet.has_header and not first.heading:
        return first
    others = {value for column in sheet.columns[1:] for value in column.sample}
    if not first.numeric:
        return first if first.sample and not others & first.sample.keys() else None
    return first if _steps(first) == {1} and not others >= first.sample.keys() else None


def _steps(column: Column) -> set[int]:
    """The differences between its opening cells, if they may be the numbers of items."""
    opening = column.written(OPENING)
    are_whole = all(text.isdecimal() and len(text) < 19 for text in opening)
    if len(opening) < 4 or not are_whole or says(column.heading, "one rater"):
        return set()
    return {int(second) - int(first) for first, second in pairwise(opening)}


def refuse_numbering(columns: list[Column]) -> None:
    """Where no column names the items, one that only ever rises may be numbering them."""
    rising = [column for column in columns if min(_steps(column), default=0) > 0]
    if len(rising) == 1 and len(columns) > 2:
        raise Ambiguous(
            f"The column {quoted(rising[0].name)} rises on every row. Does it number the items?",
            Choice("It numbers the items", {"item": rising[0].name}),
            Choice("It is a rater", {"columns": names_of(columns)}),
        )


def rater_column(sheet: Sheet, options: Options) -> Column | None:
    """A column that names raters. One headed "judge" may instead hold a judge's labels."""
    if options.rater:
        return sheet.named(options.rater)[0]
    items = sheet.saying("item")
    is_long = sheet.saying("label") and not all(column.never_repeats for column in items)
    for column in sheet.saying("rater"):
        others = sheet.without(column, *items).columns
        if is_long or not any(same_scale(column.sample, other.sample) for other in others):
            return column
    return None


def roles_in(sheets: Sequence[Sheet], options: Options) -> list[Roles]:
    roles = [_roles(sheet, options, len(sheets) > 1) for sheet in sheets]
    if len(sheets) > 1 and not options.item:
        _refuse_rival_names(sheets, roles)
    return roles


def _roles(sheet: Sheet, options: Options, per_rater: bool) -> Roles:
    if len(sheet.columns) < 3 - per_rater:
        raise InputError(
            f"{sheet.name} needs columns for the item, the rater and the label. Add the missing "
            "one, or give a file per rater, each with an item and a label."
        )
    rater = rater_column(sheet, options)
    label = sheet.named(options.label)[0] if options.label else None
    rest = sheet.without(rater, label)
    item = _joining_item(sheet.without(rater), options) if per_rater else _long_item(rest, options)
    if item is None or item is label:
        raise _which_column(sheet, "item", rest.columns)
    rest = rest.without(item)
    if rater is None and not per_rater:
        raise _which_column(sheet, "rater", rest.columns)
    label = label or _label_column(rest)
    rest.leave_out(rest.without(label).columns, f"the labels are in {quoted(label.name)}")
    whole_file = Column("", 0, np.ones(len(sheet.rows), np.int32), ["", PurePath(sheet.name).stem])
    return Roles(item, rater or whole_file, label)


def _joining_item(sheet: Sheet, options: Options) -> Column | None:
    """Row numbers would join the files by position, so they are used only when asked for."""
    item = item_column(sheet, options)
    return item if options.item or item not in row_numbers(sheet) else None


def _long_item(sheet: Sheet, options: Options) -> Column | None:
    if options.item:
        return sheet.named(options.item)[0]
    headed = sheet.saying("item")
    repeating = [column for column in headed if not column.never_repeats]  # not a row's own id
    if len({column.variety for column in repeating}) > 1:
        raise _which_column(sheet, "item", repeating)
    return next(iter(repeating or headed), None)


def _label_column(sheet: Sheet) -> Column:
    trial = without_remarks(without_empty(sheet.on_trial.without(*row_numbers(sheet))), 1)
    candidates = trial.saying("label") or trial.columns or sheet.columns
    if len(candidates) != 1:
        raise _which_column(sheet, "label", candidates)
    return candidates[0]


def _which_column(sheet: Sheet, role: str, candidates: Sequence[Column]) -> InputError:
    does = "holds the labels" if role == "label" else f"names the {role}"
    if not candidates:
        return InputError(f"{sheet.name} has no column left that {does}. Check its layout.")
    choices = (Choice(quoted(c.name), {role: c.name}) for c in candidates[:12])
    return Ambiguous(f"Which column of {sheet.name} {does}?", *choices)


def _refuse_rival_names(sheets: Sequence[Sheet], roles: Sequence[Roles]) -> None:
    """Another column may name the rows too, and pair them differently from the item column."""
    item_of: dict[tuple[str, str], str] = {}
    for sheet, (item, *others) in zip(sheets, roles, strict=True):
        items = loose_names(item.written()) if len(sheet.columns) > 2 else []
        for rival in sheet.without(item, *others).columns:
            is_measure = (
                rival.numeric and not says(rival.heading, "item") and not rival.never_repeats
            )
            if is_measure or 2 * rival.variety <= len(sheet.rows):
                continue
            own = {
                (rival.name, t): name for t, name in zip(rival.written(), items, strict=True) if t
            }
            shared = own.keys() & item_of.keys()
            moved = sum(own[key] != item_of[key] for key in shared)
            if moved and (2 * len(shared) > len(own) or not item.heading):
                raise Ambiguous(
                    f"{quoted(item.name)} and {quoted(rival.name)} pair the rows of the files "
                    "differently. Which names the item?",
                    *(Choice(quoted(c.name), {"item": c.name}) for c in (rival, item)),
                )
            item_of |= own
