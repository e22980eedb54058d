"""What `assign` writes: a sheet and a notebook for the student, and keys for the teacher."""

import json
from collections.abc import Sequence
from html import escape

from kappa_teach.practice.exercise import Exercise
from kappa_teach.practice.parts import Blank, Choice, Design, Part, written
from kappa_teach.workshop import paper
from kappa_teach.workshop.assignments.headings import exercise_heading, whose
from kappa_teach.workshop.assignments.record import Entry
from kappa_teach.workshop.assignments.submission import SUFFIX
from kappa_teach.workshop.assignments.ticket import part_label

NOTEBOOK_OPENING = f"""\
# Your assignment

Run the cell below to see your questions. It needs the `kappa_teach` package; without that, open \
the link in the cell in any browser.

As you type, your answers are saved beside this notebook, in a file whose name ends in `{SUFFIX}`. \
**Hand in that file**, not the notebook."""


def sheet(entry: Entry, tasks: Sequence[Exercise], link: str) -> str:
    instructions = " ".join(dict.fromkeys(task.instructions for task in tasks))
    exercises = "".join(_posed(number, task, entry) for number, task in enumerate(tasks, 1))
    return (
        f"<article>{paper.masthead(entry.ticket.title, whose(entry))}"
        f"<p>The data are invented, and were drawn for you. {escape(instructions)} "
        "Write your answers here, or type them in at this address and hand in the file it saves:"
        f'</p><p class="link"><a href="{escape(link)}">{escape(link)}</a></p>{exercises}</article>'
    )


def _posed(number: int, task: Exercise, entry: Entry) -> str:
    parts = "".join(
        f'<div class="part"><b>{part_label(number, position)}</b>'
        f"<span>{escape(part.prompt)}</span>{_space_for(part)}</div>"
        for position, part in enumerate(task.parts)
    )
    return (
        f'<section class="whole">{exercise_heading(number, task, entry)}'
        f'<p>{escape(task.story)}</p><div class="answering">{paper.data(task)}'
        f'<div class="parts">{parts}</div></div>'
        '<div class="room"><small>Working</small></div></section>'
    )


def _space_for(part: Part) -> str:
    if isinstance(part, Choice):
        options = "".join(f"<li>{escape(option.text)}</li>" for option in part.options)
        return f'<ul class="options">{options}</ul>'
    return f'<span class="{"box wide" if isinstance(part, Design) else "box"}"></span>'


def notebook(link: str) -> str:
    # The link is percent-encoded, so a name cannot break out of the string.
    code = (
        f"from kappa_teach.widgets.assignment import assignment_form\n\nassignment_form({link!r})"
    )
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    cells = [
        {"cell_type": "markdown", "id": "opening", "metadata": {}, "source": NOTEBOOK_OPENING},
        {"cell_type": "code", "id": "form", "metadata": {}, "source": code, **unrun},
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    version = {"nbformat": 4, "nbformat_minor": 5}
    return json.dumps({"cells": cells, "metadata": {"kernelspec": kernel}, **version}, indent=1)


def worked_key(entry: Entry, tasks: Sequence[Exercise]) -> str:
    title = f"Key: {entry.ticket.title}"
    exercises = "".join(
        f'<section><div class="whole">{exercise_heading(number, task, entry)}'
        f"{paper.story_and_data(task)}{_answers(number, task)}</div>{paper.working(task)}</section>"
        for number, task in enumerate(tasks, 1)
    )
    return paper.document(title, paper.masthead(title, whose(entry)) + exercises)


def _answers(number: int, task: Exercise) -> str:
    rows = (
        [part_label(number, position), escape(part.prompt), _marked(part), _notes(part)]
        for position, part in enumerate(task.parts)
    )
    return paper.grid(["Part", "Question", "Answer", "Notes"], rows)


def _marked(part: Part) -> str:
    one_of_many = " <small>(one of many)</small>" if isinstance(part, Design) else ""
    return f"<b>{escape(written(part.answer))}</b>{one_of_many}"


def _notes(part: Part) -> str:
    """For marking on paper: the number that each known mistake gives, or why an option is right."""
    match part:
        case Blank():
            lines = [f"{written(value)} {name}" for name, value in part.mistakes.items()]
        case Choice():
            lines = [option.explanation for option in part.options if not option.mistake]
        case Design():
            lines = [part.hint]
    return f'<small class="notes">{"<br>".join(map(escape, lines))}</small>'


def short_key(entry: Entry, tasks: Sequence[Exercise]) -> list[str]:
    """One row of the class key."""
    lines = (
        " &ensp;".join(
            f"<small>{part_label(number, position)}</small>&nbsp;{_marked(part)}"
            for position, part in enumerate(task.parts)
        )
        for number, task in enumerate(tasks, 1)
    )
    return [whose(entry), "<br>".join(lines)]


def class_key(title: str, rows: Sequence[Sequence[str]]) -> str:
    title = f"Answers: {title}"
    body = paper.masthead(title, "For the teacher") + paper.grid(["Student", "Answers"], rows)
    return paper.document(title, body)
