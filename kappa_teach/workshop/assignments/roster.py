"""Finding the students in a class list, as a teacher types it or an LMS exports it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from kappa_teach.errors import InputError
from kappa_teach.reading.cells import read_cells

MOST_STUDENTS = 5_000
MOST_BYTES = 10_000_000
LONGEST_NAME = 200
HEADER_WITHIN = 20  # rows from the top

# Headings, without their spaces, punctuation or case. Where several match, the first is used.
FULL = ["fullname", "studentname", "displayname"]
PLAIN = ["name", "names", "student", "students", "participant", "participants", "learner"]
GIVEN = ["firstname", "givenname", "forename", "first"]
FAMILY = ["lastname", "surname", "familyname", "last"]
ID = ["id", "studentid", "idnumber", "studentnumber", "studentno", "userid", "sisuserid"]
ID += ["username", "email", "emailaddress"]
HEADINGS = {*FULL, *PLAIN, *GIVEN, *FAMILY, *ID}
NOT_A_STUDENT = "Points Possible"  # a row under the header of a Canvas gradebook
NAME_THE_COLUMNS = 'Add a header row that calls one column "name" and, if there are ids, one "id".'

Row = tuple[int, list[str]]  # its number in the file, and its cells


@dataclass(frozen=True)
class Student:
    name: str
    id: str = ""
    namesake: int = 1  # 2 for the second student who has this name and no id

    @property
    def key(self) -> tuple[str, int]:
        """Who this is, whatever their place in the roster."""
        return (self.id.casefold(), 0) if self.id else (self.name.casefold(), self.namesake)


def read_roster(path: Path) -> list[Student]:
    if path.is_file() and path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is over {MOST_BYTES // 10**6} MB. Keep only names and ids.")
    rows = [(n, [*map(_tidy, row)]) for n, row in enumerate(read_cells(path), 1) if any(row)]
    try:
        return _students(list(_names_and_ids(rows)))
    except InputError as fault:
        raise InputError(f"{path}: {fault}") from None


def _tidy(cell: str) -> str:
    # Only control characters go: some scripts spell names with invisible joiners.
    return " ".join(
        re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", unicodedata.normalize("NFC", cell)).split()
    )


def _headings(row: Row) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.casefold()) for cell in row[1]]


def _names_and_ids(rows: Sequence[Row]) -> Iterator[tuple[int, str, str]]:
    known = [len(HEADINGS.intersection(_headings(row))) for row in rows[:HEADER_WITHIN]]
    if any(known):
        # A title such as "Students" may stand above the header, but has fewer cells.
        top = max(range(len(known)), key=lambda at: (known[at], sum(map(bool, rows[at][1]))))
        header = _headings(rows[top])
        rows = [row for row in rows[top + 1 :] if not _is_another_header(row, header)]
        _require_within(rows, header)
        names, ids = _name_columns(header), _columns(header, ID)
    else:
        names, ids = _guessed_columns(rows)
    ids = [column for column in ids if any(cells[column] for _, cells in rows)]
    for number, cells in rows:
        name = " ".join(filter(None, (cells[column] for column in names)))
        identifier = cells[ids[0]] if ids else ""
        if identifier or name not in ("", NOT_A_STUDENT):
            yield number, name, identifier


def _is_another_header(row: Row, header: list[str]) -> bool:
    cells = _headings(row)
    return cells == header or HEADINGS.issuperset(compress(cells, row[1]))


def _columns(header: Sequence[str], headings: Sequence[str]) -> list[int]:
    return [header.index(heading) for heading in headings if heading in header]


def _name_columns(header: Sequence[str]) -> list[int]:
    full, plain, given, family = (_columns(header, h)[:1] for h in (FULL, PLAIN, GIVEN, FAMILY))
    # Beside "Surname", a column called "Name" holds the other half of the name.
    columns = full or (given + family if given and family else given + plain + family)
    if not columns:
        raise InputError(f"no column is headed as a name. {NAME_THE_COLUMNS}")
    return columns


def _require_within(rows: Sequence[Row], header: Sequence[str]) -> None:
    width = max(at for at, heading in enumerate(header, 1) if heading)
    for number, cells in rows:
        if any(cells[width:]):
            raise InputError(
                f"row {number} has more cells than the header. Put quotation marks round a name "
                "that holds a comma, and give every column a heading."
            )


def _guessed_columns(rows: Sequence[Row]) -> tuple[list[int], list[int]]:
    """With no header, only names alone, or names beside ids that all hold a digit, are clear."""
    columns = enumerate(zip(*(cells for _, cells in rows), strict=True))
    used = {at: cells for at, cells in columns if any(cells)}
    ids = [at for at, cells in used.items() if all(re.search(r"\d", cell) for cell in cells)]
    if len(used) == 1:
        return list(used), []
    if len(used) == 2 and len(ids) == 1:
        return [at for at in used if at not in ids], ids
    raise InputError(f"it is not clear which column holds the names. {NAME_THE_COLUMNS}")


def _students(found: Sequence[tuple[int, str, str]]) -> list[Student]:
    if not 0 < len(found) <= MOST_STUDENTS:
        raise InputError(f"it lists {len(found):,} students. List from 1 to {MOST_STUDENTS:,}.")
    namesakes: Counter[str] = Counter()
    row_of: dict[tuple[str, int], int] = {}
    students = []
    for number, name, identifier in found:
        if not name:
            raise InputError(f"row {number} has an id but no name. Add one, or delete the row.")
        if max(len(name), len(identifier)) > LONGEST_NAME:
            raise InputError(f"row {number} has over {LONGEST_NAME} characters in a name or id.")
        namesakes[name.casefold()] += not identifier
        student = Student(name, identifier, 1 if identifier else namesakes[name.casefold()])
        if (first := row_of.setdefault(student.key, number)) != number:
            raise InputError(
                f"rows {first} and {number} have the same id, {identifier}. Correct or delete one."
            )
        students.append(student)
    return students
