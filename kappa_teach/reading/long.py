"""A row per rating, in one file or in a file per rater. Ratings are joined on the item."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.ratings import Ratings
from kappa_teach.ratings.labels import Coded
from kappa_teach.ratings.patterns import categorise, from_entries
from kappa_teach.reading.cells import BLANK
from kappa_teach.reading.columns import require_two_raters
from kappa_teach.reading.labels import Written, agreed_apart, read_labels
from kappa_teach.reading.options import Options, names, quoted
from kappa_teach.reading.roles import Roles, roles_in
from kappa_teach.reading.sheet import Column, Sheet, pairs_of
from kappa_teach.reading.spelling import loose_names, merged
from kappa_teach.words import count_of


def read_long(sheets: Sequence[Sheet], options: Options) -> tuple[Ratings, Array | None]:
    """The ratings, and each item's cluster. Rows are counted through all the sheets."""
    first, notes = sheets[0], sheets[0].notes
    item, rater, label = map(_stacked, zip(*roles_in(sheets, options), strict=True))
    apart = partial(agreed_apart, label.codes, item.codes)
    written = Written(
        label.codes, label.texts, partial(_where, sheets), first.cells.separator, apart
    )
    (codes, labels), categories = read_labels(written, options, notes)
    _refuse_blanks(sheets, codes, item=item, rater=rater)
    item, rater = _renumbered(item), _renumbered(rater)
    item, rater = _loosened(item, rater, "item", notes), _loosened(rater, item, "rater", notes)
    rows = _once_each(sheets, Roles(item, rater, label), codes)
    clusters = _clusters(sheets, item, rows) if first.cluster else None
    item, rater = _renumbered(item.only_rows(rows)), _renumbered(rater.only_rows(rows))
    require_two_raters(rater.texts, " and ".join(sheet.name for sheet in sheets))
    scale, (category,) = categorise([Coded(codes[rows], labels)], categories)
    patterns = from_entries(len(item.texts), item.codes, rater.codes, category)
    return Ratings(scale, patterns, tuple(rater.texts), item.texts), clusters


def _where(sheets: Sequence[Sheet], *rows: int) -> str:
    places, start = [], 0
    for sheet in sheets:
        if own := [row - start for row in rows if 0 <= row - start < len(sheet.rows)]:
            places.append(sheet.where(*own))
        start += len(sheet.rows)
    return " and ".join(places)


def _renumbered(column: Column) -> Column:
    """With only the texts that it uses, numbered from 0."""
    if len(column.used) == len(column.texts):
        return column
    number = np.zeros(len(column.texts), np.int32)
    number[column.used] = np.arange(len(column.used))
    texts = [*map(column.texts.__getitem__, column.used.tolist())]
    return replace(column, codes=number.take(column.codes), texts=texts)


def _stacked(columns: Sequence[Column]) -> Column:
    """Columns from different files as one, with one code for each text."""
    if len(columns) == 1:
        return columns[0]
    columns = [*map(_renumbered, columns)]
    code, texts = merged(["", *chain.from_iterable(column.texts for column in columns)])
    starts = accumulate((len(column.texts) for column in columns), initial=1)
    codes = [code[start + column.codes] for column, start in zip(columns, starts, strict=False)]
    return replace(columns[0], codes=np.concatenate(codes), texts=texts)


def _refuse_blanks(sheets: Sequence[Sheet], codes: Array, **columns: Column) -> None:
    for what, column in columns.items():
        for row in np.flatnonzero((column.codes == BLANK) & (codes != BLANK))[:1]:
            raise InputError(
                f"The rating on {_where(sheets, row)} has no {what}. Fill it in on every row; "
                "merged cells leave all but their first row blank."
            )


def _loosened(column: Column, other: Column, what: str, notes: list[str]) -> Column:
    """Merge names such as Q1 and q1, unless the ratings show them to be different."""
    written = column.texts
    if (loose := loose_names(written)) is written or len({*loose}) == len(loose):
        return column
    group = merged(loose)[0]
    earliest = np.unique(group, return_index=True)[1][group]
    alike = replace(column, codes=earliest[column.codes])
    if len(np.unique(pairs_of(alike, other))) < len(np.unique(pairs_of(column, other))):
        return column
    second = int((earliest != np.arange(len(earliest))).argmax())
    example = names([written[earliest[second]], written[second]])
    notes.append(f"Merged spellings of one {what}, such as {example}.")
    return alike


def _once_each(sheets: Sequence[Sheet], roles: Roles, codes: Array) -> Array:
    """The rated rows, by item and rater. A repeat counts once, and a changed rating is refused."""
    item, rater, label = roles
    pairs = pairs_of(item, rater)
    pairs[codes == BLANK] = -1
    rows = np.argsort(pairs, kind="stable")[np.count_nonzero(codes == BLANK) :]
    if not (repeats := _repeats(pairs[rows])).size:
        return rows
    for at in repeats[codes[rows[repeats - 1]] != codes[rows[repeats]]][:1]:
        one, two = rows[at - 1], rows[at]
        raise InputError(
            f"The rater {quoted(rater.text(one))} gave the item {quoted(item.text(one))} both "
            f"{quoted(label.text(one))} and {quoted(label.text(two))}, on "
            f"{_where(sheets, one, two)}. Keep one rating for each rater and item."
        )
    skipped = count_of(len(repeats), "row")
    sheets[0].notes.append(f"Skipped {skipped} that repeated an earlier rating.")
    return np.delete(rows, repeats)


def _repeats(keys: Array) -> Array:
    """Where a key is the same as the one before."""
    return np.flatnonzero(keys[1:] == keys[:-1]) + 1


def _clusters(sheets: Sequence[Sheet], item: Column, rows: Array) -> Array:
    cluster = _stacked([sheet.cluster for sheet in sheets if sheet.cluster]).codes[rows]
    repeats = _repeats(item.codes[rows])
    for at in repeats[cluster[repeats - 1] != cluster[repeats]][:1]:
        raise InputError(
            f"The item {quoted(item.text(rows[at]))} is in two clusters, on "
            f"{_where(sheets, *sorted(rows[at - 1 : at + 1]))}. Give each item a name of its own."
        )
    return np.delete(cluster, repeats)
