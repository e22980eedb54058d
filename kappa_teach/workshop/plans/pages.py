"""What the book's teaching pages show of a plan.

The site turns notebooks into pages, and only a page can be sent to one variant of an exercise. So
whatever has links asks whether it is `in_jupyter`.
"""

from html import escape

from kappa_teach.chapters import CHAPTERS
from kappa_teach.charts.plot import Figure
from kappa_teach.practice.catalogue import kinds_in
from kappa_teach.practice.parts import written
from kappa_teach.workshop import paper
from kappa_teach.workshop.plans.outline import Check, Plan, Segment, clock
from kappa_teach.workshop.plans.slides import deck, diagnoses

STYLE = """<style>
.kt-plan { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.kt .kt-plan { table-layout: auto; }
.kt .kt-plan tr { background: none; }
.kt .kt-plan :is(th, td) { padding: 0.3em 0.7em 0.3em 0; border-bottom: 1px solid var(--kt-rule);
  text-align: left; vertical-align: baseline; }
.kt-segment { margin-top: 1.2em; padding-top: 0.7em; border-top: 1px solid var(--kt-rule); break-inside: avoid; }
.kt-segment .kt-check { margin-top: 0.6em; padding: 0.3em 0.8em; border-left: 3px solid var(--kt-kappa);
  background: var(--kt-panel); }
.kt-segment small { display: block; color: var(--kt-muted); font-size: 0.92em; }
</style>"""


def slides_download(plan: Plan) -> Figure:
    return paper.download_button("Download the slides", f"{plan.name}-slides.html", deck(plan))


def objectives(plan: Plan) -> Figure:
    return Figure(paper.bullets(plan.objectives), "\n".join(plan.objectives))


def timetable(plan: Plan, in_jupyter: bool = False) -> Figure:
    rows, lines = "", []
    for start, segment in plan.by_the_clock():
        page = f"{segment.page}.{'ipynb' if in_jupyter else 'html'}"
        title = _link(page, segment.title) if segment.page else segment.title
        check = _timed(start + segment.teaching, segment.check, in_jupyter) if segment.check else ""
        rows += f"<tr><td>{clock(start)}</td><td>{title}</td><td>{check}</td></tr>"
        lines.append(f"{clock(start)} {segment.title}, {segment.minutes} minutes")
    end = clock(sum(segment.minutes for segment in plan.segments))
    head = "".join(f'<th scope="col">{name}</th>' for name in ("Start", "Topic", "Check"))
    return Figure(
        f'{STYLE}<table class="kt-plan"><thead><tr>{head}</tr></thead>'
        f"<tbody>{rows}<tr><td>{end}</td><td>End</td><td></td></tr></tbody></table>",
        "\n".join([*lines, f"{end} End"]),
    )


def running_notes(plan: Plan, in_jupyter: bool = False) -> Figure:
    """What to do in each segment. As text, it is the answers to the checks."""
    taught = [(start, segment) for start, segment in plan.by_the_clock() if not segment.is_break]
    answers = (
        f"{segment.check.kind}: {' | '.join(written(part.answer) for part in segment.check.task.parts)}"
        for _, segment in taught
        if segment.check
    )
    notes = (_notes(start, segment, in_jupyter) for start, segment in taught)
    return Figure(STYLE + "".join(notes), "\n".join(answers))


def exercise_index(in_jupyter: bool = False) -> Figure:
    """Every kind of exercise, by chapter, for a teacher who is choosing."""
    rows, lines = "", []
    for chapter, title in CHAPTERS.items():
        kinds = kinds_in(chapter)
        links = []
        for kind in kinds:
            notebook, page = f"../exercises/{chapter}.ipynb", f"practice.html?kind={kind.name}"
            links.append(
                f"{_link(notebook if in_jupyter else page, kind.name)}: {escape(kind.title)}"
            )
        rows += f'<tr><th scope="row">{escape(title)}</th><td>{"<br>".join(links)}</td></tr>'
        lines.append(f"{title}: {', '.join(kind.name for kind in kinds)}")
    return Figure(f'{STYLE}<table class="kt-plan">{rows}</table>', "\n".join(lines))


def _notes(start: int, segment: Segment, in_jupyter: bool) -> str:
    points = "".join(
        f"<p><b>{label}.</b> {escape(text)}</p>" for label, text in segment.teaching_points.items()
    )
    check = _key(start + segment.teaching, segment.check, in_jupyter) if segment.check else ""
    return (
        f'<div class="kt-segment"><p class="kt-title" role="heading" aria-level="3">{clock(start)} '
        f"{escape(segment.title)}</p><p>{escape(segment.do)}</p>{points}{check}</div>"
    )


def _key(start: int, check: Check, in_jupyter: bool) -> str:
    answers = "".join(
        f"<p>{escape(part.prompt)} <b>{escape(written(part.answer))}</b>"
        + "".join(f"<small>{escape(line)}</small>" for line in diagnoses(part))
        + "</p>"
        for part in check.task.parts
    )
    return (
        f'<div class="kt-check"><p><b>Check</b> at {_timed(start, check, in_jupyter)}, '
        f"{check.minutes} minutes</p><details><summary>Answers, and what wrong ones suggest"
        f"</summary>{answers}</details></div>"
    )


def _timed(start: int, check: Check, in_jupyter: bool) -> str:
    if in_jupyter:
        call = f'widgets.exercise_form("{check.kind}", seed={check.variant})'
        return f"{clock(start)} {escape(check.task.title)}<br><code>{escape(call)}</code>"
    return f"{clock(start)} {_link(check.address, check.task.title)}"


def _link(address: str, words: str) -> str:
    return f'<a href="{escape(address)}">{escape(words)}</a>'
