"""How a sheet, a key or a page of feedback says whose it is."""

from html import escape

from kappa_teach.practice.exercise import Exercise
from kappa_teach.workshop.assignments.record import Entry


def whose(entry: Entry) -> str:
    """The name, with what tells two namesakes apart."""
    details = filter(None, [entry.student.id, f"sheet {entry.ticket.short_code}"])
    return f"<bdi>{escape(entry.student.name)}</bdi> <small>{escape(', '.join(details))}</small>"


def exercise_heading(number: int, task: Exercise, entry: Entry) -> str:
    # The name is repeated because printed pages get separated.
    return (
        f'<div class="heading"><h2>{number}. {escape(task.title)}</h2>'
        f"<small><bdi>{escape(entry.student.name)}</bdi>, {entry.ticket.short_code}</small></div>"
    )
