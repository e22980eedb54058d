"""What `grade` writes: the gradebook and a report on the class, with each student's feedback."""

from collections import Counter, defaultdict
from html import escape
from pathlib import Path
from statistics import median

from kappa_teach.words import count_of, decimal, listing
from kappa_teach.workshop import paper
from kappa_teach.workshop.assignments.grading import Grades, Script
from kappa_teach.workshop.assignments.marking import marks
from kappa_teach.workshop.saving import to_csv

OUTCOMES = {
    "correct": "Correct",
    "carried": "Carried",
    "mistake": "Known mistake",
    "wrong": "Other error",
    "unreadable": "Unclear",
    "blank": "Blank",
}


def feedback_folder(gradebook: Path) -> Path:
    return gradebook.with_name(f"{gradebook.stem}-feedback")


def report_path(gradebook: Path) -> Path:
    return gradebook.with_name(f"{gradebook.stem}-report.html")


def result_files(grades: Grades, gradebook: Path) -> dict[Path, str | bytes]:
    folder = feedback_folder(gradebook)
    return {
        gradebook: _gradebook(grades),
        report_path(gradebook): _report(grades),
        **{folder / f"{each.entry.ticket.stem}.html": each.feedback for each in grades.scripts},
    }


def headline(grades: Grades) -> str:
    done = grades.handed_in
    opening = f"Marked {len(done):,} of {count_of(len(grades.scripts), 'student')}."
    if not done:
        return opening
    scores = [marks(script.parts) for script in done]
    return f"{opening} Marks run from {min(scores)} to {max(scores)}; the median is {median(scores):g}."


def _gradebook(grades: Grades) -> bytes:
    kinds = grades.scripts[0].entry.ticket.kinds
    header = ["id", "name", "file", "status", "mark", "out_of", "percent"]
    header += [f"{number} {kind}" for number, kind in enumerate(kinds, 1)]
    return to_csv([header, *map(_gradebook_row, grades.scripts)])


def _gradebook_row(script: Script) -> list[object]:
    student, out_of = script.entry.student, len(script.parts)
    who = [student.id, student.name, script.entry.ticket.stem]
    if not script.source:  # Left empty, because whether that means 0 is the teacher's decision.
        return [*who, "missing", "", out_of, "", *("" for _ in script.exercises)]
    status, mark = "duplicate" if script.duplicated else "marked", marks(script.parts)
    percent = decimal(100 * mark / out_of, 1)
    return [*who, status, mark, out_of, percent, *map(marks, script.exercises)]


def _report(grades: Grades) -> str:
    title = f"Class report: {grades.title}"
    problems = [[problem.kind, escape(problem.detail)] for problem in grades.problems]
    outcomes = _outcomes(grades)
    labels = dict.fromkeys(row[0] for row in outcomes)
    mistakes = [
        [
            f"<b>{escape(tally.name)}</b><br><small>{escape(tally.example)}</small>",
            str(len(tally.students)),
            listing(label for label in labels if label in tally.labels),
        ]
        for tally in grades.mistakes
    ]
    tables = [
        ("Commonest mistakes", ["Mistake", "Students", "Parts"], mistakes),
        ("Students by outcome", ["Part", "Exercise", *OUTCOMES.values()], outcomes),
        ("To follow up", ["Problem", "Detail"], problems),
    ]
    sections = "".join(
        f'<section><div class="heading"><h2>{heading}</h2></div>{paper.grid(header, rows)}</section>'
        for heading, header, rows in tables
        if rows
    )
    opening = f"{paper.masthead(title, 'For the teacher')}<p>{headline(grades)}</p>"
    return paper.document(title, opening + sections)


def _outcomes(grades: Grades) -> list[list[str]]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for script in grades.handed_in:
        for marked in script.parts:
            what = f"{escape(marked.title)} <small>{escape(marked.key)}</small>"
            counts[marked.label, what][marked.feedback.status] += 1
    return [[*part, *(str(count[status]) for status in OUTCOMES)] for part, count in counts.items()]
