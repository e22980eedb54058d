"""The rows of an xlsx workbook's sheet of ratings, as the text that a spreadsheet shows."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any
from zipfile import ZipFile

from kappa_teach.errors import InputError
from kappa_teach.reading.options import Ambiguous, Choice, names, quoted, too_large

OPENING = b"PK\x03\x04"


@contextmanager
def opened(
    name: str, content: bytes, wanted: str | None, most_bytes: int
) -> Iterator[Iterator[list[str]]]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > most_bytes:
            raise too_large(name, f"unpacks to more than {most_bytes // 10**6} MB")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            yield _rows(_only_sheet(name, book) if wanted is None else _sheet(name, book, wanted))
    except InputError:
        raise
    except Exception as problem:  # A damaged workbook can fail in any of three parsers.
        raise InputError(
            f"{name} is damaged, cut short or not an xlsx workbook. Save it again as xlsx or CSV."
        ) from problem


def _sheet(name: str, book: Any, wanted: str) -> Any:
    for sheet in book.worksheets:
        if sheet.title.casefold() == wanted.casefold():
            return sheet
    raise InputError(f"{name} has no sheet {quoted(wanted)}. It has {names(book.sheetnames)}.")


def _only_sheet(name: str, book: Any) -> Any:
    shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    filled = [sheet for sheet in shown if any(map(any, islice(_rows(sheet), 1000)))]
    filled = [*filter(_has_a_table, filled)] or filled
    if len(filled) > 1:
        choices = (Choice(f"Read {quoted(each.title)}", {"sheet": each.title}) for each in filled)
        raise Ambiguous(f"{name} has several sheets. Which holds the ratings?", *choices)
    return (filled or book.worksheets)[0]


def _has_a_table(sheet: Any) -> bool:
    """A sheet of instructions has its text in one column."""
    return sum(len(row) - row.count("") > 1 for row in islice(_rows(sheet), 1000)) > 1


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs state the wrong size, which would cut the sheet short.
    for row in sheet.iter_rows(values_only=True):
        yield [_as_shown(value) for value in row]


def _as_shown(value: object) -> str:
    # A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3.
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
