"""The pieces of every printable page. A page is one file, with no script and no network."""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files

from kappa_teach.practice.exercise import Exercise
from kappa_teach.render.html import Html, fragment, stylesheet
from kappa_teach.workshop.assignments.record import Entry


@cache
def _styles() -> str:
    own = files(__package__).joinpath("paper.css").read_text("utf-8")
    return f"{stylesheet()}<style>{own}</style>"


def document(title: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en-GB"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title>{_styles()}</head>\n"
        f'<body><div class="kt" role="main">{body}</div></body></html>\n'
    )


def whose(entry: Entry) -> str:
    """The name, with what tells two namesakes apart."""
    details = filter(None, [entry.student.id, f"sheet {entry.ticket.code[:6]}"])
    return f"<bdi>{escape(entry.student.name)}</bdi> <small>{escape(', '.join(details))}</small>"


def masthead(title: str, byline: str) -> str:
    """`byline` is HTML."""
    return f'<header><h1>{escape(title)}</h1><p class="byline">{byline}</p></header>'


def exercise_heading(number: int, task: Exercise, entry: Entry) -> str:
    # The name is repeated because printed pages get separated.
    return (
        f'<div class="heading"><h2>{number}. {escape(task.title)}</h2>'
        f"<small><bdi>{escape(entry.student.name)}</bdi>, {entry.ticket.code[:6]}</small></div>"
    )


def data(task: Exercise) -> str:
    return f"<div>{''.join(map(Html().table, task.tables))}</div>" if task.tables else ""


def story_and_data(task: Exercise) -> str:
    return Html().paragraph(task.story) + data(task)


def working(task: Exercise) -> str:
    return f'<div class="working">{"".join(map(fragment, task.solution))}</div>'


def grid(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of prose, as wide as the page. Its cells are HTML."""
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="grid"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
