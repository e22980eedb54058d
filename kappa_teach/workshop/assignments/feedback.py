"""The page that each student gets back."""

from collections.abc import Sequence
from html import escape

from kappa_teach.practice.exercise import Exercise
from kappa_teach.practice.parts import Design, Part, written
from kappa_teach.workshop import paper
from kappa_teach.workshop.assignments.headings import exercise_heading, whose
from kappa_teach.workshop.assignments.marking import Marked, marks
from kappa_teach.workshop.assignments.record import Entry

LONGEST_QUOTE = 200
# The practice form's messages invite another try, which marked work cannot offer.
COMMENTS = {
    "carried": "Done correctly from an earlier wrong answer, so it earns the mark.",
    "wrong": "Compare your arithmetic with the working below.",
    "blank": "Not answered.",
}


def on_marked_work(
    entry: Entry, tasks: Sequence[Exercise], exercises: Sequence[Sequence[Marked]]
) -> str:
    total = f'<p class="kt-title">{marks(*exercises)} out of {sum(map(len, exercises))}</p>'
    sections = (
        _exercise(exercise_heading(number, task, entry), task, parts)
        for number, (task, parts) in enumerate(zip(tasks, exercises, strict=True), 1)
    )
    return _page(entry, total + "".join(sections))


def on_missing_work(entry: Entry) -> str:
    """It has no solutions, as the work may yet be handed in."""
    return _page(entry, "<p>No readable answers file was received.</p>")


def _page(entry: Entry, body: str) -> str:
    title = f"Feedback: {entry.ticket.title}"
    return paper.document(title, paper.masthead(title, whose(entry)) + body)


def _exercise(heading: str, task: Exercise, parts: Sequence[Marked]) -> str:
    table = paper.grid(["Part", "Question", "Your answer", "Result"], map(_row, task.parts, parts))
    all_right = all(marked.feedback.status == "correct" for marked in parts)
    return (
        f'<section><div class="whole">{heading}{paper.story_and_data(task)}{table}</div>'
        f"{'' if all_right else paper.working(task)}</section>"
    )


def _row(part: Part, marked: Marked) -> list[str]:
    feedback = marked.feedback
    comment = COMMENTS.get(feedback.status, feedback.message)
    result = '<b class="earned">✓</b>' if feedback.earned else '<b class="lost">✗</b>'
    result += f" {escape(comment)}"
    if feedback.status != "correct":
        which = "One right answer" if isinstance(part, Design) else "Right answer"
        result += f"<br>{which}: <b>{escape(written(part.answer))}</b>"
    typed = f'<span class="typed">{escape(marked.typed[:LONGEST_QUOTE])}</span>'
    return [marked.label, escape(part.prompt), typed, result]
