"""The table inside a file: columns of coded text, and where each row came from."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.ratings.patterns import distinct
from kappa_teach.reading.cells import BLANK, Cells
from kappa_teach.reading.headings import plain, says
from kappa_teach.reading.options import names, quoted
from kappa_teach.reading.spelling import Value, is_marker, mostly_numbers, value_of
from kappa_teach.words import listing

SAMPLE = 2_000  # cells, to tell what a column holds
OPENING = 50  # rows, to see a pattern that every row must fit


@dataclass(frozen=True, eq=False)
class Column:
    """`texts[codes[row]]` is a cell."""

    heading: str  # blank if it has none
    position: int
    codes: Array
    texts: list[str]

    @property
    def name(self) -> str:
        return self.heading or f"Column {self.position + 1}"

    @cached_property
    def sample(self) -> Counter[Value]:
        """The values in up to SAMPLE of its filled cells, evenly spread."""
        filled = self.codes[self.codes != BLANK]
        chosen = filled[np.linspace(0, len(filled) - 1, min(len(filled), SAMPLE)).astype(int)]
        values: Counter[Value] = Counter()
        for code, times in Counter(chosen.tolist()).items():
            if not is_marker(value := value_of(self.texts[code])):
                values[value] += times
        return values

    @cached_property
    def numeric(self) -> bool:
        return mostly_numbers(self.sample)

    @cached_property
    def used(self) -> Array:
        return distinct(self.codes)

    @property
    def variety(self) -> int:
        """How many different things its filled cells say."""
        return int(np.count_nonzero(self.used))

    @property
    def never_repeats(self) -> bool:
        return self.variety == np.count_nonzero(self.codes)

    def first_repeat(self) -> tuple[int, int] | None:
        """Two rows that say the same thing."""
        row_of: dict[int, int] = {}
        for row, code in enumerate([] if self.never_repeats else self.codes.tolist()):
            if code != BLANK and row_of.setdefault(code, row) != row:
                return row_of[code], row
        return None

    def text(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def written(self, rows: int | None = None) -> list[str]:
        return [self.texts[code] for code in self.codes[:rows].tolist()]

    def read_as(self, number: Callable[[str], float]) -> Array:
        """A number for each cell. Each different text is read once."""
        numbers = np.array([number(self.texts[code]) for code in self.used.tolist()], float)
        return numbers[np.searchsorted(self.used, self.codes)]

    def only_rows(self, kept: Array | slice) -> "Column":
        return replace(self, codes=self.codes[kept])


@dataclass(frozen=True, eq=False)
class Sheet:
    cells: Cells
    rows: Array  # the rows of `cells` that hold data
    columns: list[Column]
    has_header: bool
    notes: list[str]  # how it was read; shared by every step that follows
    # Once they are known, these two are no longer among the `columns`.
    item: Column | None = None
    cluster: Column | None = None

    @property
    def name(self) -> str:
        return self.cells.name

    @property
    def on_trial(self) -> "Sheet":
        """A copy for trying out a reading, which leaves no notes."""
        return replace(self, notes=[])

    def where(self, *rows: int) -> str:
        lines = listing(f"{self.cells.line(self.rows[row]):,}" for row in rows)
        noun = "row" if self.cells.separator is None else "line"
        return f"{noun}{'s' * (len(rows) > 1)} {lines} of {self.name}"

    def named(self, *wanted: str) -> list[Column]:
        return [*dict.fromkeys(column for name in wanted for column in self._named(name))]

    def _named(self, name: str) -> list[Column]:
        for spelling in (str, plain):
            if found := [c for c in self.columns if spelling(c.name) == spelling(name)]:
                return found
        known = names([column.name for column in self.columns], 20)
        raise InputError(f"{self.name} has no column {quoted(name)}. It has {known}.")

    def saying(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns if says(column.heading, *kinds)]

    def without(self, *columns: Column | None) -> "Sheet":
        gone = {column.position for column in columns if column}
        return replace(self, columns=[c for c in self.columns if c.position not in gone])

    def leave_out(self, columns: Sequence[Column], why: str) -> "Sheet":
        if columns:
            listed = names([column.name for column in columns])
            self.notes.append(f"Left out the column{'s' * (len(columns) > 1)} {listed}: {why}.")
        return self.without(*columns)

    def only_rows(self, kept: Array | slice) -> "Sheet":
        return replace(
            self,
            rows=self.rows[kept],
            columns=[column.only_rows(kept) for column in self.columns],
            item=self.item and self.item.only_rows(kept),
            cluster=self.cluster and self.cluster.only_rows(kept),
        )


def block(columns: Sequence[Column]) -> Array:
    return np.stack([column.codes for column in columns], axis=1)


def pairs_of(first: Column, second: Column) -> Array:
    """A number for each row's two cells, which sorts by the first."""
    pairs = first.codes.astype(np.int64)
    pairs *= len(second.texts)
    pairs += second.codes
    return pairs


def names_of(columns: Sequence[Column]) -> list[str]:
    return [*dict.fromkeys(column.name for column in columns)]
