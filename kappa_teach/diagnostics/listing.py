"""Records that display as a table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from kappa_teach.coefficients.tables import MOST_ROWS
from kappa_teach.display import Displayable, Table

Record = TypeVar("Record")


@dataclass(frozen=True, repr=False)
class Listing(Displayable, Generic[Record]):
    """A sequence of records. Its `table` shows the first of them."""

    records: Sequence[Record]
    caption: str
    header: Sequence[str]
    cells: Callable[[Record], Sequence[str]]

    @cached_property
    def table(self) -> Table:
        rows = [self.cells(record) for record in self.records[:MOST_ROWS]]
        more = (
            f" The first {len(rows)} of {len(self):,} are shown." if len(rows) < len(self) else ""
        )
        return Table(self.caption + more, self.header, rows)

    def __getitem__(self, index: int) -> Record:
        return self.records[index]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)
