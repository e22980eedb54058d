"""Marking submissions from the typed answers. A file that cannot be used stops nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from kappa_teach.errors import InputError
from kappa_teach.practice.exercise import Exercise
from kappa_teach.practice.parts import Feedback, Part
from kappa_teach.workshop.assignments.record import Entry, Record
from kappa_teach.workshop.assignments.submission import LARGEST_BYTES, Answers, Submission
from kappa_teach.workshop.assignments.ticket import part_label

MOST_FILES = 20_000


@dataclass(frozen=True)
class Problem:
    kind: Literal["missing", "duplicate", "damaged", "foreign"]
    detail: str


@dataclass(frozen=True)
class Marked:
    label: str
    part: Part
    typed: str
    feedback: Feedback


@dataclass(frozen=True)
class Script:
    """One student's marked work. It has no `source` if nothing usable was handed in."""

    entry: Entry
    tasks: Sequence[Exercise]
    exercises: Sequence[Sequence[Marked]]
    source: Path | None = None
    duplicated: bool = False

    @property
    def parts(self) -> list[Marked]:
        return [marked for parts in self.exercises for marked in parts]


@dataclass
class Tally:
    """One known mistake across the class. A student may make it in several parts."""

    name: str
    example: str
    students: set[str] = field(default_factory=set)
    labels: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Grades:
    title: str
    scripts: list[Script]
    problems: list[Problem]

    @property
    def handed_in(self) -> list[Script]:
        return [script for script in self.scripts if script.source]

    @property
    def mistakes(self) -> list[Tally]:
        """Those made by the most students come first."""
        tallies: dict[str, Tally] = {}
        for script in self.handed_in:
            for marked in script.parts:
                if name := marked.feedback.mistake:
                    tally = tallies.setdefault(name, Tally(name, marked.feedback.message))
                    tally.students.add(script.entry.ticket.code)
                    tally.labels.append(marked.label)
        return sorted(tallies.values(), key=lambda tally: (-len(tally.students), tally.name))


def marks(parts: Sequence[Marked]) -> int:
    return sum(marked.feedback.earned for marked in parts)


def grade(record: Record, paths: Sequence[Path]) -> Grades:
    tasks = {entry.ticket.code: record.exercises(entry) for entry in record.entries}
    received: dict[str, list[tuple[Path, Submission]]] = defaultdict(list)
    problems = []
    for path in _files_in(paths):
        try:
            submission = _read(path)
            if submission.code in tasks:
                _require_same_parts(submission.answers, tasks[submission.code])
                received[submission.code].append((path, submission))
            else:
                detail = f"{path} is from another assignment (name: {submission.name[:60]})"
                problems.append(Problem("foreign", detail))
        except InputError as fault:
            problems.append(Problem("damaged", f"{path} {fault}"))
    scripts = []
    for entry in record.entries:
        script, problem = _settle(entry, tasks[entry.ticket.code], received[entry.ticket.code])
        scripts.append(script)
        problems += [problem] if problem else []
    return Grades(record.settings.title, scripts, sorted(problems, key=lambda p: p.kind))


def _settle(
    entry: Entry, tasks: Sequence[Exercise], files: Sequence[tuple[Path, Submission]]
) -> tuple[Script, Problem | None]:
    """Of several files from one student, the one saved last counts."""
    who = f"{entry.student.name} ({entry.student.id or entry.ticket.code[:6]})"
    if not files:
        return Script(entry, tasks, _mark(tasks, [{} for _ in tasks])), Problem("missing", who)
    last, *earlier = (
        Script(entry, tasks, _mark(tasks, submission.answers), path, len(files) > 1)
        for path, submission in sorted(files, key=lambda f: (f[1].saved, f[0]), reverse=True)
    )
    if not earlier:
        return last, None
    ignored = "; ".join(f"{script.source}, worth {marks(script.parts)}" for script in earlier)
    detail = (
        f"{who}: marked the last saved, {last.source}, worth {marks(last.parts)}; not {ignored}"
    )
    return last, Problem("duplicate", detail)


def _mark(tasks: Sequence[Exercise], answers: Answers) -> list[list[Marked]]:
    exercises = []
    for number, (task, typed) in enumerate(zip(tasks, answers, strict=True), 1):
        feedback = task.check(typed)
        exercises.append(
            [
                Marked(part_label(number, at), part, typed.get(part.key, ""), feedback[part.key])
                for at, part in enumerate(task.parts)
            ]
        )
    return exercises


def _require_same_parts(answers: Answers, tasks: Sequence[Exercise]) -> None:
    if len(answers) != len(tasks) or any(
        typed.keys() - {part.key for part in task.parts}
        for typed, task in zip(answers, tasks, strict=True)
    ):
        raise InputError("does not answer the questions on that student's sheet")


def _read(path: Path) -> Submission:
    if path.suffix.lower() == ".zip":
        raise InputError("is an archive: unzip it, and give the folder")
    try:
        with path.open("rb") as file:
            return Submission.from_json(file.read(LARGEST_BYTES + 1))
    except OSError as fault:
        raise InputError(f"could not be opened ({fault.strerror})") from None


def _files_in(paths: Sequence[Path]) -> list[Path]:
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
