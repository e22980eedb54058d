"""A plan's slides, as one HTML file that needs no network."""

from collections.abc import Iterator
from html import escape

from kappa_teach.practice.parts import Blank, Choice, Part, written
from kappa_teach.render.html import Html
from kappa_teach.workshop import paper
from kappa_teach.workshop.plans.outline import Check, Plan, Segment, Slide, clock, slide

KEYS = (
    "The arrow keys and the space bar move between slides. N shows the notes here, S opens them in "
    "a second window, and F fills the screen. Printing gives each slide with its notes."
)
CONTROLS = (
    '<nav><button id="back" aria-label="Previous slide">←</button>'
    '<span id="place" role="status"></span>'
    '<button id="on" aria-label="Next slide">→</button><button id="notes">Notes (N)</button></nav>'
)


def deck(plan: Plan) -> str:
    sections = "".join(
        _section(each, f"{clock(start)} {segment.title}")
        for start, segment in plan.by_the_clock()
        for each in _slides(segment)
    )
    opening = slide("Beyond Chance", "By the end, you can:", plan.objectives, notes=KEYS)
    return paper.document(
        f"Beyond Chance: {plan.title}",
        _section(opening, plan.title) + sections,
        css="plans/slides.css",
        after=f"{CONTROLS}<script>{paper.source('plans/slides.js')}</script>",
    )


def _section(each: Slide, footer: str) -> str:
    notes = "".join(map(Html().paragraph, each.notes.split("\n")))
    return (
        f'<section><div class="slide"><h1>{escape(each.title)}</h1><div class="body">{each.body}</div>'
        f"<footer>{escape(footer)}</footer></div><aside>{notes}</aside></section>\n"
    )


def _slides(segment: Segment) -> Iterator[Slide]:
    first, *rest = segment.slides
    cues = [f"{label}: {text}" for label, text in segment.teaching_points.items()]
    yield Slide(first.title, first.body, "\n".join([first.notes, *cues]))
    yield from rest
    if segment.check:
        yield _question(segment.check)
        yield _answers(segment.check)


def _question(check: Check) -> Slide:
    task = check.task
    parts = "".join(f"<li>{escape(part.prompt)}{_options(part)}</li>" for part in task.parts)
    where = f"{task.instructions} On the book's Practice page, this is variant {check.variant}."
    return Slide(
        f"Check: {task.title}",
        f'<div class="check">{paper.story_and_data(task)}</div>'
        f'<div class="check"><ol>{parts}</ol><p><small>{escape(where)}</small></p></div>',
        f"Allow {check.minutes} minutes, including the answers. People work alone, then compare "
        f"with a neighbour. The link is the book's address followed by book/{check.address}",
    )


def _options(part: Part) -> str:
    return paper.bullets(option.text for option in part.options) if isinstance(part, Choice) else ""


def _answers(check: Check) -> Slide:
    rows = ([escape(p.prompt), f"<b>{escape(written(p.answer))}</b>"] for p in check.task.parts)
    notes = [f"{part.prompt} {line}" for part in check.task.parts for line in diagnoses(part)]
    return Slide(
        "Answers",
        f"<div>{paper.grid(['Question', 'Answer'], rows)}</div>",
        "\n".join(["Ask who got something else, and what. These point to a known slip.", *notes]),
    )


def diagnoses(part: Part) -> list[str]:
    """What each known wrong answer suggests."""
    if isinstance(part, Blank):
        slips = [f"{written(value)} ({name})" for name, value in part.mistakes.items()]
        return [f"→ {'; '.join(slips)}."] if slips else []
    options = part.options if isinstance(part, Choice) else ()
    return [f"→ “{option.text}”: {option.explanation}" for option in options if option.mistake]
