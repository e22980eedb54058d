"""Giving each student their own variants, and the teacher the keys."""

import hashlib
import hmac
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from kappa_teach.errors import InputError
from kappa_teach.workshop.assignments import handouts
from kappa_teach.workshop.assignments.record import RECORD, Entry, Record, Settings
from kappa_teach.workshop.assignments.roster import Student
from kappa_teach.workshop.assignments.ticket import DIGITS, Ticket
from kappa_teach.workshop.cores import for_each
from kappa_teach.workshop.paper import document
from kappa_teach.workshop.saving import save, to_csv

ANOTHER_FOLDER = "Choose another folder with --out."


@dataclass(frozen=True)
class Batch:
    """What one run did. A later run adds files of its own, and rewrites only the record."""

    folder: Path
    number: int
    added: list[Student]
    kept: list[Student]  # assigned earlier and still on the roster
    left: list[Student]  # assigned earlier and no longer on it

    def file(self, stem: str, suffix: str) -> Path:
        ending = f"-{self.number}" if self.number > 1 else ""
        return self.folder / "teacher" / f"{stem}{ending}.{suffix}"


@dataclass(frozen=True)
class Pack:
    """All that is written from one student's variants."""

    entry: Entry
    link: str
    sheet: str
    short_key: list[str]
    worked_key: str


def assign(roster: Sequence[Student], settings: Settings, folder: Path) -> Batch:
    record = _record_for(settings, folder)
    batch = _compare(roster, record, folder)
    if batch.added:
        entries, files = _prepare(batch, settings)
        save(files, ANOTHER_FOLDER)
        # The record goes last, so a run that is interrupted can simply be repeated.
        record = replace(record, entries=(*record.entries, *entries), batches=batch.number)
        draft = (folder / RECORD).with_suffix(".draft")
        draft.write_text(record.to_json(), "utf-8")
        draft.replace(folder / RECORD)
    return batch


def _record_for(settings: Settings, folder: Path) -> Record:
    if not (folder / RECORD).exists():
        return Record(settings)
    record = Record.load(folder)
    for option, before in asdict(record.settings).items():
        if getattr(settings, option) != before:
            shown = ",".join(before) if option == "kinds" else before
            raise InputError(
                f'{folder} holds an assignment made with --{option} "{shown}", so nothing was '
                f"written. To add students to it, give the same --{option}. To start afresh, "
                "choose another folder with --out."
            )
    # One class must not be split between two versions.
    for_each(partial(_require_same_variants, record.library), record.entries)
    return record


def _require_same_variants(library: str, entry: Entry) -> None:
    entry.exercises(library)


def _compare(roster: Sequence[Student], record: Record, folder: Path) -> Batch:
    before = {entry.student.key: entry.student for entry in record.entries}
    now = {student.key for student in roster}
    added = [student for student in roster if student.key not in before]
    left = [student for key, student in before.items() if key not in now]
    names_left = {student.name.casefold(): student for student in left}
    for student in added:
        if earlier := names_left.get(student.name.casefold()):
            had = f"the id {earlier.id}" if earlier.id else "no id"
            raise InputError(
                f"{student.name} already has a sheet in {folder}, made with {had}, and would now "
                "get a second. Keep the id as it was. If these are two people, list both."
            )
    kept = [student for key, student in before.items() if key in now]
    return Batch(folder, record.batches + 1, added, kept, left)


def _codes(students: Sequence[Student], settings: Settings) -> list[str]:
    """Each depends on that student alone, and cannot be run backwards to the seed."""
    # A teacher's seed may be a word or two, so each guess at it is made costly.
    salt = ",".join(settings.kinds).encode()
    secret = hashlib.scrypt(settings.seed.encode(errors="replace"), salt=salt, n=2**14, r=8, p=1)
    messages = (json.dumps(student.key).encode() for student in students)
    return [hmac.new(secret, message, "sha256").hexdigest()[:DIGITS] for message in messages]


def _prepare(batch: Batch, settings: Settings) -> tuple[list[Entry], dict[Path, str | bytes]]:
    coded = list(zip(batch.added, _codes(batch.added, settings), strict=True))
    packs, title = for_each(partial(_pack_for, settings), coded), settings.title
    links = [["id", "name", "file", "link"]]
    files: dict[Path, str | bytes] = {}
    for pack in packs:
        student, stem = pack.entry.student, pack.entry.ticket.stem
        links.append([student.id, student.name, stem, pack.link])
        files |= {
            batch.folder / f"students/{stem}.html": document(title, pack.sheet),
            batch.folder / f"students/{stem}.ipynb": handouts.notebook(pack.link),
            batch.folder / f"teacher/keys/{stem}.html": pack.worked_key,
        }
    return [pack.entry for pack in packs], files | {
        batch.file("sheets", "html"): document(title, "".join(pack.sheet for pack in packs)),
        batch.file("answers", "html"): handouts.class_key(title, [p.short_key for p in packs]),
        batch.file("links", "csv"): to_csv(links),
    }


def _pack_for(settings: Settings, coded: tuple[Student, str]) -> Pack:
    student, code = coded
    ticket, tasks = Ticket.issue(settings.title, student.name, settings.kinds, code)
    entry, link = Entry(student, ticket), ticket.link(settings.book)
    return Pack(
        entry,
        link,
        handouts.sheet(entry, tasks, link),
        handouts.short_key(entry, tasks),
        handouts.worked_key(entry, tasks),
    )
