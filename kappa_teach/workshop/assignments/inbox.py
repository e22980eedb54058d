"""Finding and reading the files that students hand in."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kappa_teach.errors import InputError
from kappa_teach.workshop.assignments.submission import LARGEST_BYTES, Submission

MOST_FILES = 20_000


def read_submission(path: Path) -> Submission:
    if path.suffix.lower() == ".zip":
        raise InputError("is an archive: unzip it, and give the folder")
    try:
        with path.open("rb") as file:
            return Submission.from_json(file.read(LARGEST_BYTES + 1))
    except OSError as fault:
        raise InputError(f"could not be opened ({fault.strerror})") from None


def files_in(paths: Sequence[Path]) -> list[Path]:
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder {path}. Check the spelling.")
        for file in _walk(path):
            found.setdefault(file.resolve(), file)
            if len(found) > MOST_FILES:
                raise InputError(f"{path} holds over {MOST_FILES:,} files. Give only submissions.")
    return list(found.values())


def _walk(path: Path) -> Iterator[Path]:
    """An LMS may put each student's file in a folder, and a Mac adds hidden files of its own."""
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith(".") and not (child.is_symlink() and child.is_dir()):
                yield from _walk(child)
