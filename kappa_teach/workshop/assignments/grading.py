"""Marking a whole class. A file that cannot be used stops nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from kappa_teach.errors import InputError
from kappa_teach.workshop.assignments import feedback
from kappa_teach.workshop.assignments.inbox import files_in, read_submission
from kappa_teach.workshop.assignments.marking import Marked, fits, mark, marks
from kappa_teach.workshop.assignments.record import Entry, Record
from kappa_teach.workshop.assignments.submission import Submission
from kappa_teach.workshop.cores import for_each

Received = dict[Path, Submission]


@dataclass(frozen=True)
class Problem:
    kind: Literal["missing", "duplicate", "damaged", "foreign"]
    detail: str


@dataclass(frozen=True)
class Script:
    """One student's marked work. It has no `source` if nothing usable was handed in."""

    entry: Entry
    exercises: Sequence[Sequence[Marked]]
    feedback: str  # a whole page
    problems: Sequence[Problem]
    source: Path | None = None

    @property
    def duplicated(self) -> bool:
        return any(problem.kind == "duplicate" for problem in self.problems)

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


def grade(record: Record, paths: Sequence[Path]) -> Grades:
    received: dict[str, Received] = {entry.ticket.code: {} for entry in record.entries}
    problems = []
    for path in files_in(paths):
        try:
            submission = read_submission(path)
        except InputError as fault:
            problems.append(Problem("damaged", f"{path} {fault}"))
            continue
        if submission.code in received:
            received[submission.code][path] = submission
        else:
            detail = f"{path} is from another assignment (name: {submission.name[:60]})"
            problems.append(Problem("foreign", detail))
    students = [(entry, received[entry.ticket.code]) for entry in record.entries]
    scripts = for_each(partial(_script, record.library), students)
    problems += [problem for script in scripts for problem in script.problems]
    return Grades(record.settings.title, scripts, sorted(problems, key=lambda p: p.kind))


def _script(library: str, student: tuple[Entry, Received]) -> Script:
    """Of several files from one student, the one saved last counts."""
    entry, files = student
    tasks, problems, marked = entry.exercises(library), [], {}
    for path in sorted(files, key=lambda path: (files[path].saved, path), reverse=True):
        if fits(files[path].answers, tasks):
            marked[path] = mark(files[path].answers, tasks)
        else:
            detail = f"{path} does not answer the questions on that student's sheet"
            problems.append(Problem("damaged", detail))
    who = f"{entry.student.name} ({entry.student.id or entry.ticket.short_code})"
    if not marked:
        problems.append(Problem("missing", who))
        return Script(
            entry, mark([{}] * len(tasks), tasks), feedback.on_missing_work(entry), problems
        )
    last, *earlier = (f"{path}, worth {marks(*exercises)}" for path, exercises in marked.items())
    if earlier:
        detail = f"{who}: marked the last saved, {last}; not {'; '.join(earlier)}"
        problems.append(Problem("duplicate", detail))
    source, exercises = next(iter(marked.items()))
    return Script(
        entry, exercises, feedback.on_marked_work(entry, tasks, exercises), problems, source
    )
