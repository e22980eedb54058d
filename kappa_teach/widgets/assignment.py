"""The form on which a student answers an assignment. It never says what is right."""

from functools import partial
from html import escape

import ipywidgets as w

from kappa_teach.errors import InputError
from kappa_teach.practice.answers import read_number
from kappa_teach.practice.catalogue import exercise_kinds
from kappa_teach.practice.exercise import Exercise
from kappa_teach.practice.parts import UNREADABLE, Blank, Part, Sheet
from kappa_teach.render.html import download_link
from kappa_teach.widgets.assignment_store import BrowserStore, FileStore, Store
from kappa_teach.widgets.base import Frame, box, button, classed, css_file, html
from kappa_teach.widgets.page import page
from kappa_teach.widgets.questions import answer_field, question_html
from kappa_teach.words import listing
from kappa_teach.workshop.assignments.submission import SUFFIX, Answers, Submission
from kappa_teach.workshop.assignments.ticket import DIGITS, Ticket, part_label

WAITING = (
    "If you came by your own link, your questions appear here once the page has loaded. "
    "Otherwise, paste the link below."
)
NOT_KEPT = "Your answers cannot be kept here. Save the file before you leave, and hand it in."


class Paper:
    """One student's questions. Every keystroke is stored, and is in the file offered for saving."""

    def __init__(self, ticket: Ticket) -> None:
        self.ticket, self.tasks = ticket, ticket.exercises()
        self._store: Store = (BrowserStore if page.address else FileStore)(ticket)
        self.inputs: dict[tuple[int, str], w.ValueWidget] = {}
        self._parts: list[tuple[str, Part, w.ValueWidget, w.HTML]] = []
        self.hand_in = html("hand-in")
        name = f"For <b><bdi>{escape(ticket.name)}</bdi></b>. " if ticket.name else ""
        heading = (
            f'<p class="kt-title">{escape(ticket.title)}</p>'
            f"<p>{name}Sheet {ticket.code[:6]}. The data are invented.</p>"
        )
        exercises = [self._exercise(at, task) for at, task in enumerate(self.tasks)]
        self.views = [html(value=heading), *exercises, self.hand_in]
        self._show(self._store.load())
        for (at, key), field in self.inputs.items():
            field.observe(partial(self._changed, at, key), "value")

    def _exercise(self, at: int, task: Exercise) -> w.Box:
        title = f'<p class="kt-title">{at + 1}. {escape(task.title)}</p>'
        views = [html("question", value=title + question_html(task))]
        for position, part in enumerate(task.parts):
            label, field = part_label(at + 1, position), answer_field(part)
            note = html("note", "announced")
            field.description = f"{label}. {part.prompt}"
            if field.has_trait("continuous_update"):
                # Otherwise a click on Save would come before the last answer had arrived.
                field.continuous_update = True
            self.inputs[at, part.key] = field
            self._parts.append((label, part, field, note))
            views.append(box("part", [field, note]))
        return box("set-exercise", views)

    def _changed(self, at: int, key: str, change: dict[str, str | None]) -> None:
        # Starting from the store keeps what has been typed in another tab.
        answers, text = self._store.load(), change["new"] or ""
        if answers[at].get(key, "") != text:
            answers[at][key] = text
            self._store.save(answers)
            self._show(answers)

    def _show(self, answers: Answers) -> None:
        for (at, key), field in self.inputs.items():
            text = answers[at].get(key)
            if text is not None and text in getattr(field, "options", [text]):
                field.value = text
        unfinished = []
        for label, part, field, note in self._parts:
            text = (field.value or "").strip()
            fault = _fault_of_form(part, text) if text else ""
            note.value = f'<p class="kt-caption">{escape(fault)}</p>' if fault else ""
            unfinished += [label] if fault or not text else []
        self.progress = f"{len(self._parts) - len(unfinished)} of {len(self._parts)} answered."
        self.progress += f" Still to do: {listing(unfinished)}." if unfinished else ""
        kept = f'<p class="kt-caption">{escape(self._store.advice)}</p>'
        advice = kept if self._store.is_working else f'<p class="kt-warning">{NOT_KEPT}</p>'
        self.hand_in.value = f"<p><b>{self.progress}</b></p>{self._download(answers)}{advice}"

    def _download(self, answers: Answers) -> str:
        text, name = Submission.now(self.ticket, answers).to_json(), self.ticket.stem + SUFFIX
        return download_link("Save answers file", name, "application/json", text, 'class="kt-save"')


def _fault_of_form(part: Part, text: str) -> str:
    """Why the text is no answer at all. A Blank's own check would say "close", which is a hint."""
    if isinstance(part, Blank):
        return "" if read_number(text, part.whole) else UNREADABLE.message
    feedback = part.check(text, Sheet())
    return "" if feedback.attempted else feedback.message


class AssignmentForm(Frame):
    def __init__(self, link: str) -> None:
        self.paper: Paper | None = None
        self.pasted = classed(w.Text(description="Your link"), "paste")
        self.pasted.observe(lambda change: self._follow(change["new"]), "value")
        self.notice = html("notice", "announced", value=f"<p>{WAITING}</p>")
        sample = box("actions", [button("Try a sample", lambda: self._begin(_sample()))])
        self._body = box("assignment", [self.notice, self.pasted, sample])
        css = css_file("assignment.css")
        super().__init__([self._body], lambda: self.paper.progress if self.paper else WAITING, css)
        if link:
            self._follow(link)

    def _follow(self, link: str) -> None:
        try:
            self._begin(Ticket.from_link(link))
        except InputError as fault:
            self.notice.value = f'<p class="kt-warning">{escape(str(fault))}</p>'

    def _begin(self, ticket: Ticket) -> None:
        self.paper = Paper(ticket)
        self._body.children = self.paper.views


def _sample() -> Ticket:
    return Ticket.issue("A sample assignment", "", (*exercise_kinds()[:2],), "0" * DIGITS)[0]


def assignment_form(link: str = "") -> AssignmentForm:
    """The assignment that a student's link stands for. In the book, that is the page's address."""
    came_by_link = page.options.keys() & {"v", "kinds", "code"}
    return AssignmentForm(link or (page.address if came_by_link else ""))
