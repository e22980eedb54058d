"""The teacher's record of an assignment: its settings, and who was given which variants."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kappa_teach.errors import InputError
from kappa_teach.practice.exercise import Exercise
from kappa_teach.workshop.assignments.roster import Student
from kappa_teach.workshop.assignments.ticket import Ticket

FORMAT, VERSION = "kappa_teach assignment", 1
RECORD = Path("teacher/assignment.json")


@dataclass(frozen=True)
class Settings:
    title: str
    kinds: tuple[str, ...]
    seed: str
    book: str


@dataclass(frozen=True)
class Entry:
    student: Student
    ticket: Ticket

    def exercises(self, library: str) -> list[Exercise]:
        """Those that were handed out. `library` is the version that drew them."""
        try:
            return self.ticket.exercises()
        except InputError:
            raise InputError(
                "This copy of kappa_teach does not draw the questions that were handed out, so its "
                f"marks would be wrong. Use the copy that assigned them (version {library})."
            ) from None


@dataclass(frozen=True)
class Record:
    settings: Settings
    entries: tuple[Entry, ...] = ()
    batches: int = 0  # how many runs of `assign` have added students
    library: str = version("kappa_teach")

    def to_json(self) -> str:
        students = [
            {**asdict(entry.student), "code": entry.ticket.code, "check": entry.ticket.check}
            for entry in self.entries
        ]
        fields = {"format": FORMAT, "version": VERSION, "library": self.library}
        fields |= {**asdict(self.settings), "batches": self.batches, "students": students}
        return json.dumps(fields, indent=1, ensure_ascii=False) + "\n"

    @classmethod
    def load(cls, folder: Path) -> Record:
        path = folder / RECORD
        if not path.is_file():
            raise InputError(f"There is no {path}. Give the folder that `assign --out` wrote.")
        try:
            fields = json.loads(path.read_bytes())
            if (fields["format"], fields["version"]) == (FORMAT, VERSION):
                return _record_of(fields)
        except (ValueError, KeyError, TypeError):
            raise InputError(
                f"{path} is damaged. Run `assign` into a new folder with the same roster, kinds "
                "and seed: that gives the same variants, and a new record."
            ) from None
        raise InputError(f"{path} was written by another version of kappa_teach. Use that one.")


def _record_of(fields: dict[str, Any]) -> Record:
    title, kinds = fields["title"], tuple(fields["kinds"])
    entries = tuple(
        Entry(
            Student(each["name"], each["id"], each["namesake"]),
            Ticket(title, each["name"], kinds, each["code"], each["check"]),
        )
        for each in fields["students"]
    )
    settings = Settings(title, kinds, fields["seed"], fields["book"])
    return Record(settings, entries, fields["batches"], fields["library"])
