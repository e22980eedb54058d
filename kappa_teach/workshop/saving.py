"""Writing a command's files without losing what was there before."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from kappa_teach.errors import InputError
from kappa_teach.words import listing

FORMULA_STARTS = ("=", "+", "-", "@")


def save(files: Mapping[Path, str | bytes], way_out: str, replace: bool = False) -> None:
    """Write them all, or none if that would change a file that exists."""
    changed = [path for path in files if path.exists() and path.read_bytes() != _bytes(files[path])]
    if changed and not replace:
        raise InputError(
            f"This would overwrite {listing(changed, 2)}, so nothing was written. {way_out}"
        )
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_bytes(content))


def _bytes(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode(errors="replace")


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the mark that tells Excel it is UTF-8, and no text that it would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if str(cell).startswith(FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")
