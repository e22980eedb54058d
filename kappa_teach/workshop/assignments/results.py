"""What `grade` writes: the gradebook, feedback for each student and a report on the class."""

from collections import Counter, defaultdict
from html import escape
from pathlib import Path
from statistics import median

from kappa_teach.practice.parts import Design, written
from kappa_teach.words import count_of, decimal, listing
from kappa_teach.workshop import paper
from kappa_teach.workshop.assignments.grading import Grades, Marked, Script, marks
from kappa_teach.workshop.saving import to_csv

LONGEST_QUOTE = 200
# The practice form's messages invite another try, which marked work cannot offer.
COMMENTS = {
    "carried": "Done correctly from an earlier wrong answer, so it earns the mark.",
    "wrong": "Compare your arithmetic with the working below.",
    "blank": "Not answered.",
}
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
        **{folder / f"{each.entry.ticket.stem}.html": _feedback(each) for each in grades.scripts},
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


def _feedback(script: Script) -> str:
    title = f"Feedback: {script.entry.ticket.title}"
    opening = paper.masthead(title, paper.whose(script.entry))
    if not script.source:  # No solutions, as the work may yet be handed in.
        return paper.document(title, f"{opening}<p>No readable answers file was received.</p>")
    total = f'<p class="kt-title">{marks(script.parts)} out of {len(script.parts)}</p>'
    exercises = "".join(_marked_exercise(script, at) for at in range(len(script.tasks)))
    return paper.document(title, opening + total + exercises)


def _marked_exercise(script: Script, at: int) -> str:
    task, parts = script.tasks[at], script.exercises[at]
    table = paper.grid(["Part", "Question", "Your answer", "Result"], map(_feedback_row, parts))
    all_right = all(marked.feedback.status == "correct" for marked in parts)
    return (
        f'<section><div class="whole">{paper.exercise_heading(at + 1, task, script.entry)}'
        f"{paper.story_and_data(task)}{table}</div>"
        f"{'' if all_right else paper.working(task)}</section>"
    )


def _feedback_row(marked: Marked) -> list[str]:
    part, feedback = marked.part, marked.feedback
    comment = COMMENTS.get(feedback.status, feedback.message)
    result = '<b class="earned">✓</b>' if feedback.earned else '<b class="lost">✗</b>'
    result += f" {escape(comment)}"
    if feedback.status != "correct":
        which = "One right answer" if isinstance(part, Design) else "Right answer"
        result += f"<br>{which}: <b>{escape(written(part.answer))}</b>"
    typed = f'<span class="typed">{escape(marked.typed[:LONGEST_QUOTE])}</span>'
    return [marked.label, escape(part.prompt), typed, result]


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
        for task, parts in zip(script.tasks, script.exercises, strict=True):
            for marked in parts:
                what = f"{escape(task.title)} <small>{escape(marked.part.key)}</small>"
                counts[marked.label, what][marked.feedback.status] += 1
    return [[*part, *(str(count[status]) for status in OUTCOMES)] for part, count in counts.items()]
