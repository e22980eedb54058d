"""The form on which a learner answers an exercise."""

from collections.abc import Callable
from html import escape
from urllib.parse import urlencode

import ipywidgets as w

from kappa_teach.derivation import Step
from kappa_teach.practice.catalogue import exercise
from kappa_teach.practice.parts import Blank, Choice, Feedback, Part
from kappa_teach.practice.progress import Progress
from kappa_teach.render.html import Html, fragment
from kappa_teach.widgets.base import Frame, box, button, classed, html
from kappa_teach.widgets.page import page
from kappa_teach.widgets.questions import answer_field, question_html

# A sign or a word for each status, so that nothing depends on colour.
VERDICTS = {
    "correct": "✓",
    "carried": "→ Carried forward.",
    "mistake": "✗",
    "wrong": "✗",
    "unreadable": "?",
    "blank": "",
}


def progress_key(kind: str) -> str:
    return f"progress/{kind}"


def stored_progress(kind: str) -> Progress:
    return Progress.from_text(page.stored.get(progress_key(kind)))


class ExerciseView(w.Box):  # type: ignore[misc]
    """Each answer is checked as it is entered. Help goes from hints to the worked solution."""

    def __init__(self, on_save: Callable[[], None] = lambda: None) -> None:
        self._on_save = on_save
        self._question, self._parts = html("question"), box("stack", [])
        self._status, self._help = html("status", "announced"), html("help", "announced")
        self._help_button = button("Hint", self.give_help)
        actions = [
            button("Check", lambda: self.check(show_blanks=True)),
            self._help_button,
            button("New numbers", self.next_variant),
        ]
        super().__init__(
            [self._question, self._parts, box("actions", actions), self._status, self._help]
        )
        classed(self, "part")

    def start(self, kind: str, seed: int | str | None = None) -> None:
        """Open a variant; without a seed, the one that the learner left off at."""
        progress = stored_progress(kind)
        progress.move_to(progress.seed if seed is None else str(seed))
        self.exercise = task = exercise(kind, progress.seed)
        self._hints_given: list[str] = []
        self._shows_score = False
        self.inputs = {
            part.key: self._input(part, progress.answers.get(part.key)) for part in task.parts
        }
        self.verdicts = {part.key: html("feedback", "announced") for part in task.parts}
        variant = escape(f"variant {task.seed}")
        if page.address:
            link = escape(urlencode({"kind": kind, "seed": task.seed}))
            variant = f'<a href="practice.html?{link}" title="A link that opens this variant">{variant}</a>'
        self._question.value = (
            f'<p class="kt-title">{escape(task.title)} <span class="kt-variant">{variant}, '
            f"invented data</span></p>{question_html(task)}"
        )
        self._parts.children = [
            box("part", [self.inputs[k], self.verdicts[k]]) for k in self.inputs
        ]
        self._help.value = ""
        self.check()

    def next_variant(self) -> None:
        seed, solved = str(self.exercise.seed), stored_progress(self.exercise.kind).solved
        number = int(seed) + 1 if seed.isdecimal() else 1
        while str(number) in solved:
            number += 1
        self.start(self.exercise.kind, number)
        self._status.value = f"These are new numbers: variant {number}."
        self._save()

    def _input(self, part: Part, saved: str | None) -> w.ValueWidget:
        field = answer_field(part)
        if saved and (not isinstance(part, Choice) or saved in field.options):
            field.value = saved
        field.observe(self._answered, "value")
        return field

    def _answered(self, _change: object) -> None:
        self.check()
        self._save()

    def check(self, show_blanks: bool = False) -> None:
        self.feedback = self.exercise.check(
            {key: field.value for key, field in self.inputs.items()}
        )
        for part in self.exercise.parts:
            feedback = self.feedback[part.key]
            is_shown = show_blanks or feedback.status != "blank"
            self.verdicts[part.key].value = _verdict(part, feedback) if is_shown else ""
        self._shows_score |= show_blanks or not self._unsolved()
        self._status.value = self._score() if self._shows_score else ""
        self._help_button.description = "Hint" if self._next_hint() else "Show solution"

    def _score(self) -> str:
        if unsolved := self._unsolved():
            return f"{len(self.inputs) - len(unsolved)} of {len(self.inputs)} correct."
        return "All correct. Choose New numbers for another."

    def _unsolved(self) -> list[str]:
        return [key for key, feedback in self.feedback.items() if feedback.status != "correct"]

    def _save(self, saw_solution: bool = False) -> None:
        progress = stored_progress(self.exercise.kind)
        progress.move_to(str(self.exercise.seed))
        progress.saw_solution |= saw_solution
        progress.record(
            {key: field.value for key, field in self.inputs.items() if field.value},
            [feedback.mistake for feedback in self.feedback.values() if feedback.mistake],
            is_solved=not self._unsolved(),
        )
        page.save(progress_key(self.exercise.kind), progress.to_text())
        self._on_save()

    def _next_hint(self) -> str | None:
        hints = (_hint(hint) for key in self._unsolved() for hint in self.exercise.hints(key))
        return next((hint for hint in hints if hint not in self._hints_given), None)

    def give_help(self) -> None:
        if hint := self._next_hint():
            self._hints_given.append(hint)
            self._help.value = "".join(self._hints_given)
        else:
            worded = (part for part in self.exercise.parts if not isinstance(part, Blank))
            answers = "".join(
                f"<p>{escape(p.prompt)} <b>{escape(str(p.answer))}</b></p>" for p in worded
            )
            closing = "<p>Now try it with New numbers.</p>"
            self._help.value = answers + "".join(map(fragment, self.exercise.solution)) + closing
            self._save(saw_solution=True)
        self.check()


def _verdict(part: Part, feedback: Feedback) -> str:
    verdict = VERDICTS[feedback.status]
    if feedback.mistake and isinstance(part, Blank):
        verdict += f" Likely mistake: {feedback.mistake}."
    return f'<p data-status="{feedback.status}"><b>{escape(verdict)}</b> {escape(feedback.message)}</p>'


def _hint(hint: str | Step) -> str:
    write = Html()
    if isinstance(hint, str):
        return f'<div class="kt-step">{write.paragraph(hint)}</div>'
    formula = write.mathematics(hint.formula_pieces(write.notation), [])
    return f'<div class="kt-step">{write.heading(hint.title)}{write.paragraph(hint.purpose)}{formula}</div>'


def exercise_form(kind: str, seed: int | str | None = None) -> Frame:
    """An exercise to answer on the page. `kappa_teach.exercise_kinds()` lists the kinds."""
    view = ExerciseView()
    view.start(kind, seed)
    return Frame([view], lambda: repr(view.exercise))
