"""From a CSV, TSV or xlsx file to its cells, as text."""

import csv
import io
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from math import inf
from operator import itemgetter
from pathlib import Path
from struct import Struct
from typing import NamedTuple

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array
from kappa_teach.reading import workbooks
from kappa_teach.reading.options import Options, Progress, quietly, too_large
from kappa_teach.reading.spelling import merged

MOST_BYTES = 500 * 10**6  # also for a workbook, once unpacked
MOST_CELLS = 60 * 10**6
LONGEST_CELL = 10**7
SEPARATORS = "\t;,|"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BLANK = 0
ROWS_AT_ONCE = 256


class Upload(NamedTuple):
    """A file that is already in memory."""

    name: str
    content: bytes


Source = str | os.PathLike[str] | Upload


@dataclass(frozen=True)
class Cells:
    """`texts[grid[row, column]]` is a cell without its outer spaces. Short rows end in blanks."""

    name: str
    grid: Array
    texts: list[str]
    widths: Array  # how many cells each row had in the file
    separator: str | None = None  # None for a workbook
    encoding: str = "utf_8"
    ends_a_line: bool = True

    def row(self, index: int) -> list[str]:
        return [self.texts[code] for code in self.grid[index].tolist()]

    def line(self, index: int) -> int:
        """Where a row starts, as an editor or a spreadsheet would number it."""
        if self.separator is None:
            return index + 1
        breaks = np.array([text.count("\n") for text in self.texts], np.int32)
        return index + 1 + int(breaks[self.grid[:index]].sum())


def read_cells(source: Source, sheet: str | None = None) -> list[list[str]]:
    """Every row of a file, empty ones too, as equally many cells without their outer spaces."""
    cells = load(source, Options(sheet=sheet))
    return [cells.row(index) for index in range(len(cells.grid))]


def load(source: Source, options: Options, progress: Progress = quietly) -> Cells:
    name, content = source if isinstance(source, Upload) else _from_disk(source)
    if len(content) > MOST_BYTES:
        raise too_large(name, f"is larger than {MOST_BYTES // 10**6} MB")
    if content.startswith(workbooks.OPENING):
        with workbooks.opened(name, content, options.sheet, MOST_BYTES) as rows:
            cells = _cells(name, rows, progress)
    else:
        cells = _delimited(name, content, options, progress)
    if not cells.grid.any():
        raise InputError(f"{name} is empty. Save or export it again.")
    return cells


def _from_disk(source: object) -> Upload:
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"Expected the path of a file, but got a value of type {type(source).__name__}. "
            "For ratings that are already in Python, use one of the Ratings.from_ methods."
        )
    path = Path(source).expanduser()
    try:
        with path.open("rb") as file:
            return Upload(path.name, file.read(MOST_BYTES + 1))
    except OSError as problem:
        raise InputError(f"Cannot open {path}: {problem.strerror}. Check the path.") from None


def _delimited(name: str, content: bytes, options: Options, progress: Progress) -> Cells:
    encoding = _encoding(name, content, options)
    lines = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    separator = _separator(lines.read(100_000))
    lines.seek(0)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    limit = csv.field_size_limit(LONGEST_CELL)
    try:
        cells = _cells(name, reader, progress)
    except csv.Error as problem:
        raise InputError(
            f"{name} cannot be read at line {reader.line_num:,} ({problem}). A quotation mark is "
            "out of place, or the file was cut short. Correct it, or export it again."
        ) from None
    finally:
        csv.field_size_limit(limit)
    ends_a_line = content.rstrip(b"\0").endswith((b"\n", b"\r"))  # UTF-16 pads with a zero.
    return replace(cells, separator=separator, encoding=encoding, ends_a_line=ends_a_line)


def _encoding(name: str, content: bytes, options: Options) -> str:
    from charset_normalizer import from_bytes

    # Its own ranking goes by how natural the text looks, and garbles UTF-8 labels such as ✓ or ≥5.
    allowed = [options.encoding] if options.encoding else ENCODINGS
    matches = from_bytes(content, cp_isolation=allowed, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None or "\0" in str(match):
        raise InputError(
            f"{name} is neither text in a known encoding nor an xlsx workbook. Save it as CSV "
            "UTF-8 or as xlsx without a password, or name its --encoding."
        )
    return match.encoding.replace("utf_8", "utf_8_sig")


def _separator(opening: str) -> str:
    """The one that splits most rows alike. csv.Sniffer gives up at a title above the table."""
    if re.fullmatch(r"[\d \r\n]+", opening):
        return " "

    def rows_alike(separator: str) -> int:
        rows = csv.reader(io.StringIO(opening, newline=""), delimiter=separator)
        widths = Counter(len(row) for row in islice(rows, 200) if len(row) > 1)
        return max(widths.values(), default=0)

    return max(SEPARATORS, key=rows_alike)


def _cells(name: str, rows: Iterator[Sequence[str]], progress: Progress) -> Cells:
    code_of: dict[str, int] = defaultdict(count(BLANK + 1).__next__, {"": BLANK})
    codes, widths, width = bytearray(), bytearray(), 1
    for number, (batch, sizes) in enumerate(_batches(rows)):
        done, width = number * ROWS_AT_ONCE + len(sizes), max(width, *{*sizes})
        if done * width > MOST_CELLS:
            raise too_large(name, f"has more than {MOST_CELLS:,} cells")
        # Most of a large file's time goes here. itemgetter and Struct are the quickest ways.
        found = itemgetter(*batch)(code_of) if len(batch) > 1 else [code_of[t] for t in batch]
        codes += Struct(f"{len(batch)}i").pack(*found)
        widths += Struct(f"{len(sizes)}i").pack(*sizes)
        if number % 100 == 99:
            progress(f"Reading {name}: {done:,} rows")
    texts, lengths = [*code_of], np.frombuffer(widths, np.intc)
    grid = _grid(np.frombuffer(codes, np.intc), lengths, width)
    if (stripped := [*map(str.strip, texts)]) != texts:
        number_of, texts = merged(stripped)
        grid = number_of[grid]
    return Cells(name, grid, texts, lengths)


def _batches(rows: Iterator[Sequence[str]]) -> Iterator[tuple[list[str], list[int]]]:
    """Some rows' cells in one list, and how many each row had."""
    while True:
        batch: list[str] = []
        sizes = []
        for row in islice(rows, ROWS_AT_ONCE):
            batch += row
            sizes.append(len(row))
        if not sizes:
            return
        yield batch, sizes


def _grid(codes: Array, widths: Array, width: int) -> Array:
    """Stored column by column, which is how it is used."""
    if len(codes) == len(widths) * width:
        return np.asfortranarray(codes.reshape(-1, width))
    grid = np.zeros((len(widths), width), np.int32, order="F")
    grid[np.arange(width) < widths[:, None]] = codes
    return grid
