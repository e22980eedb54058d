"""Every kind of exercise in one place, with the learner's progress."""

from html import escape

import ipywidgets as w

from kappa_teach.chapters import CHAPTERS
from kappa_teach.display import Table
from kappa_teach.practice.catalogue import kinds_in
from kappa_teach.practice.progress import suggestion
from kappa_teach.render.html import Html
from kappa_teach.widgets.base import Frame, box, button, classed, html
from kappa_teach.widgets.exercise import ExerciseView, progress_key, stored_progress
from kappa_teach.widgets.page import page

LONGEST_SEED = 64
RESET, CONFIRM = "Reset progress", "Press again to erase it all"
UNKNOWN_KIND = "That link names an exercise that this book does not have."
UNSAVED = "This browser blocks storage, so it lasts until you leave."


class PracticeRoom(Frame):
    def __init__(self) -> None:
        self._names = {
            kind.name: f"{title}: {kind.title}".replace("?:", "?")
            for chapter, title in CHAPTERS.items()
            for kind in kinds_in(chapter)
        }
        linked = page.options.get("kind")
        last = page.stored.get("practice/kind")
        kind = next(name for name in (linked, last, *self._names) if name in self._names)
        options = [(label, name) for name, label in self._names.items()]
        self._chooser = classed(
            w.Dropdown(options=options, value=kind, description="Exercise"), "long"
        )
        self._chooser.observe(self._chosen, "value")
        self._view, self._progress = ExerciseView(self._show_progress), html("progress", "detail")
        self._reset = button(RESET, self._erase)
        unknown = UNKNOWN_KIND if linked not in (None, kind) else ""
        actions = box("actions", [button("Practise that", self._follow_suggestion), self._reset])
        children = [
            box("stack", [self._chooser, html(value=unknown)]),
            self._view,
            self._progress,
            actions,
        ]
        super().__init__(
            children, lambda: f"{len(self._names)} kinds of exercise.\n\n{self._view.exercise}"
        )
        seed = page.options.get("seed", "")[:LONGEST_SEED] if linked == kind else ""
        self._view.start(kind, seed or None)
        self._show_progress()

    def _chosen(self, _change: object) -> None:
        page.save("practice/kind", self._chooser.value)
        self._view.start(self._chooser.value)

    def _follow_suggestion(self) -> None:
        self._chooser.value = self._suggested
        if stored_progress(self._suggested).answers:
            self._view.next_variant()
        self._chooser.focus()

    def _erase(self) -> None:
        if self._reset.description == RESET:
            self._reset.description = CONFIRM
            return
        for kind in self._names:
            page.save(progress_key(kind), None)
        self._view.start(self._chooser.value)
        self._show_progress()

    def _show_progress(self) -> None:
        progress = {kind: stored_progress(kind) for kind in self._names}
        rows = []
        for chapter, title in CHAPTERS.items():
            done = [len(progress[kind.name].solved) for kind in kinds_in(chapter)]
            rows.append([title, f"{sum(map(bool, done))} of {len(done)}", str(sum(done))])
        self._suggested, why = suggestion(progress)
        unsaved = UNSAVED if page.address and not page.can_persist else ""
        table = Table(f"Your progress. {unsaved}", ["Chapter", "Kinds solved", "Variants"], rows)
        self._reset.description = RESET
        self._progress.value = (
            f'<div class="kt-step">{Html().table(table)}'
            f"<p><b>Suggested next.</b> {escape(self._names[self._suggested])}<br>{escape(why)}</p></div>"
        )


def practice_room() -> PracticeRoom:
    """Any exercise, with progress. On a page, ?kind=NAME&seed=N in the address opens that variant."""
    return PracticeRoom()
