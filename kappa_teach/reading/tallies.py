"""The two layouts that hold counts: a cross-table, and counts per item."""

import re
from dataclasses import replace

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.ratings import Ratings
from kappa_teach.ratings.labels import Label, Scale, scale_of
from kappa_teach.reading.columns import without_remarks
from kappa_teach.reading.counts import required_counts, totals_or_category, without_totals
from kappa_teach.reading.labels import Written, read_labels
from kappa_teach.reading.options import Options, names
from kappa_teach.reading.sheet import Sheet, block
from kappa_teach.reading.spelling import is_number, value_of

Headed = tuple[Array, list[str], list[str]]  # counts, with the headings across and down


def read_table(sheet: Sheet, options: Options) -> Ratings:
    sheet, raters = _without_margin_notes(sheet), None
    if not sheet.has_header:
        counts, across, down = _bare_table(sheet, options)
    elif _is_headed_on_top_only(sheet):
        headings = [column.heading for column in sheet.columns]
        counts, across, down = _headed_table(sheet, headings, options)
    else:
        side = sheet.columns[0]
        counts, across, down = _headed_table(sheet.without(side), side.written(), options)
        raters = _rater_names(side.heading)
    if not counts.any():
        raise InputError(f"The table in {sheet.name} holds no counts. Check its layout.")
    labels, scale = _categories(sheet, across, down, options)
    columns, rows = labels[: len(across)], labels[len(across) :]
    _compare_sides(sheet, rows, columns)
    square = _by_category(_by_category(counts.T, rows, scale).T, columns, scale)
    return replace(Ratings.from_table(square, scale.categories, raters=raters), scale=scale)


def _headed_table(sheet: Sheet, down: list[str], options: Options) -> Headed:
    counts, across = required_counts(sheet, sheet.columns), [c.heading for c in sheet.columns]
    on_both_sides = [heading for heading in across if heading in down]
    counts, across = without_totals(sheet, counts, across, "column", options)
    counts, down = without_totals(sheet, counts.T, down, "row", options)
    for heading in on_both_sides:
        if (heading in across) != (heading in down) and heading not in options.missing:
            raise totals_or_category(heading, options)
    return counts.T, across, down


def _bare_table(sheet: Sheet, options: Options) -> Headed:
    """Without a header, the columns are in the order of the rows, which may have names."""
    side, *body = sheet.columns
    body, headings = (sheet.columns, []) if side.numeric else (body, side.written())
    counts = required_counts(sheet, body)
    if len(counts) != len(body):
        raise InputError(
            f"The table has {len(counts)} rows and {len(body)} columns of counts. Name the "
            "categories along the top and down the side, or add zeros to make it square."
        )
    sums = [*counts[:, :-1].sum(axis=1), *counts[:-1].sum(axis=0)]
    if sums == [*counts[:, -1], *counts[-1]] and 2 < len(counts) != len(options.categories):
        counts, headings = counts[:-1, :-1], headings[:-1]
        sheet.notes.append("The last row and column add up the rest, and were read as totals.")
    headings = headings or _unnamed(len(counts), options)
    return counts, headings, headings


def _is_headed_on_top_only(sheet: Sheet) -> bool:
    """A square of counts, where the first heading is a category like the rest, not a corner."""
    kinds = {is_number(value_of(column.heading)) for column in sheet.columns}
    first, is_square = sheet.columns[0], len(sheet.columns) == len(sheet.rows)
    return bool(first.heading) and first.numeric and is_square and len(kinds) == 1


def _without_margin_notes(sheet: Sheet) -> Sheet:
    """Drop text beside or below a table: a remark has no counts, and is not a category."""
    side, *body = sheet.columns
    if not (sheet.has_header and body):
        return sheet
    across, down = {value_of(column.heading) for column in body}, [*map(value_of, side.written())]
    remarks = [c for c in body if not c.numeric and value_of(c.heading) not in down]
    if len(remarks) < len(body):
        sheet = sheet.leave_out(remarks, "no counts")
    has_counts = block(sheet.columns[1:]).any(axis=1)
    return sheet.only_rows(has_counts | np.array([name in across for name in down]))


def read_counts(sheet: Sheet, options: Options) -> Ratings:
    body = sheet.named(*options.columns) or without_remarks(sheet, 2).columns
    counts, headings = required_counts(sheet, body), [column.heading for column in body]
    if sheet.has_header or len(options.categories) != len(body):
        counts, headings = without_totals(sheet, counts, headings, "column", options)
    headings = headings if sheet.has_header else _unnamed(len(headings), options)
    labels, scale = _categories(sheet, headings, [], options)
    ratings = Ratings.from_counts(_by_category(counts, labels, scale), scale.categories)
    return replace(ratings, scale=scale, item_names=sheet.item.written() if sheet.item else None)


def _unnamed(size: int, options: Options) -> list[str]:
    if options.categories and len(options.categories) != size:
        raise InputError(
            f"There are {size} columns of counts and {len(options.categories)} categories. "
            "Name one category for each column."
        )
    return [*options.categories] or [str(number) for number in range(1, size + 1)]


def _categories(
    sheet: Sheet, across: list[str], down: list[str], options: Options
) -> tuple[list[Label], Scale]:
    """The label that each heading stands for, and their scale."""

    def on_one_side(codes: list[int]) -> bool:
        return any(len({headings[code] for code in codes} & {*side}) > 1 for side in (across, down))

    headings = [*across, *down]
    if "" in headings:
        raise InputError(f"In {sheet.name}, some counts have no heading. Name their category.")
    if options.ordered and not options.categories and (order := _order(across, down, options)):
        options = replace(options, categories=order)
        sheet.notes.append(f"Took the order from the headings: {names(order, 20)}.")
    written = Written(
        np.arange(len(headings)), headings, lambda _: f"the edge of {sheet.name}", ";", on_one_side
    )
    (codes, known), categories = read_labels(written, options, sheet.notes)
    labels = [known[code] for code in codes]
    scale = scale_of(labels, categories)
    # Words keep the order that the file gives them, though it is not taken to be a ranking.
    as_written = (label for label in dict.fromkeys(labels) if label is not None)
    return labels, scale if scale.ordered else Scale((*as_written,), declared=False)


def _order(across: list[str], down: list[str], options: Options) -> list[str]:
    """The headings, if somebody arranged them. Software lists words alphabetically."""
    missing = {*map(value_of, options.missing)}
    words = {value_of(text): text for text in (*across, *down) if value_of(text) not in missing}
    is_arranged = [*words] != sorted(words, key=str) or len(words) == 2
    are_distinct = all(len({*map(value_of, side)}) == len(side) for side in (across, down))
    return (
        [*words.values()] if is_arranged and are_distinct and not all(map(is_number, words)) else []
    )


def _compare_sides(sheet: Sheet, rows: list[Label], columns: list[Label]) -> None:
    if not set(rows) & set(columns):
        raise InputError(
            f"The table's rows ({names(rows)}) and columns ({names(columns)}) share no label. "
            "Name the categories alike on both sides."
        )
    if one_sided := [label for label in (*rows, *columns) if (label in rows) != (label in columns)]:
        sheet.notes.append(
            f"Matched rows to columns by name. Only one side has {names(one_sided)}; check the spelling."
        )


def _by_category(counts: Array, labels: list[Label], scale: Scale) -> Array:
    """The columns of `counts`, which `labels` names, in the order of the categories."""
    ordered = np.zeros((len(counts), len(scale.categories)), np.int64)
    for column, label in zip(counts.T, labels, strict=True):
        if label is not None:
            ordered[:, scale.categories.index(label)] += column
    return ordered


def _rater_names(corner: str) -> list[str] | None:
    both = [name.strip() for name in re.split(r"[\\/]", corner)]
    return both if len(both) == len({*both} - {""}) == 2 else None
