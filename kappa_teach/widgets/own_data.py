"""Upload, paste or type ratings, and read the report on them."""

import re
from collections.abc import Mapping
from functools import partial
from html import escape
from typing import Any, NamedTuple

import ipywidgets as w

from kappa_teach.errors import InputError
from kappa_teach.reading.cells import Upload
from kappa_teach.reading.options import LEVELS, Ambiguous, Choice
from kappa_teach.render.html import download_link
from kappa_teach.reporting.report import Report, report
from kappa_teach.reporting.writers import report_css
from kappa_teach.widgets.base import Frame, box, button, classed, css_file, html
from kappa_teach.widgets.page import page

MOST_BYTES = 50 * 10**6  # A browser tab has far less memory than the command has.


class Way(NamedTuple):
    """A way of giving ratings, with invented ones to start from."""

    name: str  # what the report calls it
    prompt: str
    example: str
    layout: str | None = None


UPLOAD, PASTE = "Upload files", "Paste cells"
WAYS = {
    PASTE: Way(
        "the pasted text",
        "Copy the cells from your spreadsheet, with their headings, and paste them over these.",
        "item\tMia\tNoor\tSam\n"
        "1\tbilling\tbilling\tbilling\n2\tbilling\tbilling\tdelivery\n3\tdelivery\tdelivery\tdelivery\n"
        "4\tfault\tfault\tfault\n5\tbilling\tdelivery\tbilling\n6\tbilling\tdelivery\tbilling\n"
        "7\tbilling\tbilling\tbilling\n8\tdelivery\tbilling\tdelivery\n9\tdelivery\tdelivery\tfault\n"
        "10\tfault\tfault\tdelivery\n",
    ),
    "Type a cross-table": Way(
        "the typed table",
        "One rater goes down the side and the other along the top. Put commas between the cells.",
        "Haddad \\ Novak, clear, shadow\nclear, 70, 8\nshadow, 7, 15\n",
        "table",
    ),
    "Type tallies": Way(
        "the typed tallies",
        "A line for each subject, with the number of raters who chose each category.",
        "yes, no\n5, 0\n4, 1\n0, 5\n3, 2\n5, 0\n1, 4\n",
        "counts",
    ),
}
LAYOUT_NAMES = {
    "Work it out": None,
    "A row per item": "wide",
    "A row per rater": "raters-in-rows",
    "A row per rating": "long",
    "Cross-table": "table",
    "Counts per item": "counts",
}
LEVEL_NAMES = ("Unordered categories", "Ordered categories", "Scores", "Amounts from zero")


def _field(label: str, hint: str) -> w.Text:
    return w.Text(description=label, placeholder=hint, continuous_update=False)


def _show(widget: w.DOMWidget, shown: object) -> None:
    widget.layout.display = None if shown else "none"


class OwnData(Frame):
    """`report` is the report on what has been given, or None while there is a problem with it."""

    def __init__(self) -> None:
        self.way = w.Dropdown(options=[UPLOAD, *WAYS], description="Your ratings")
        self.upload = w.FileUpload(description="Choose files", multiple=True, icon="")
        self.typed = {
            name: w.Textarea(way.example, description=way.prompt, rows=7)
            for name, way in WAYS.items()
        }
        levels = [(f"{n} ({level})", level) for n, level in zip(LEVEL_NAMES, LEVELS, strict=True)]
        self.settings = {
            "level": w.Dropdown(options=levels, description="Level"),
            "categories": _field("Categories in order", "low, medium, high"),
            "layout": w.Dropdown(options=[*LAYOUT_NAMES.items()], index=0, description="Layout"),
            "columns": _field("Rating columns", "all that fit"),
            "cluster": _field("Cluster column", "none"),
        }
        self.elsewhere = _field("The number I got elsewhere", "0.47")
        self.answers: dict[str, Any] = {}
        self.report: Report | None = None
        self._lay_out()
        for source in (self.way, self.upload):
            source.observe(self._start_again, "value")
        for typed in self.typed.values():
            typed.observe(self._await_the_button, "value")
        for setting in self.settings.values():
            setting.observe(self._refresh, "value")
        self.elsewhere.observe(self._explain, "value")
        self._refresh()

    def _lay_out(self) -> None:
        self._status, self.choices = html("notice", "announced"), box("choices", [])
        self._explained, self._downloads = html("explained", "announced"), html("downloads")
        self._shown = html("shown")
        self.go = box("actions", [button("Make the report", self._refresh)])
        self._undo = classed(button("Forget my answers", self._start_again), "undo")
        self._results = box(
            "results", [self._downloads, self.elsewhere, self._explained, self._shown]
        )
        children = [
            box("stack", [self.way, self.upload, *self.typed.values()]),
            box("settings", self.settings.values()),
            self.go,
            self._status,
            self.choices,
            self._undo,
            self._results,
        ]
        css = report_css() + css_file("own_data.css")
        super().__init__(
            [box("own", children)], lambda: self.report.summary if self.report else "", css
        )

    def _start_again(self, _change: object = None) -> None:
        """What was true of the last data must not be assumed of the next."""
        self.answers = {}
        self._refresh()

    def _await_the_button(self, _change: object = None) -> None:
        """A half-typed table is not worth a report, and the last report is no longer true."""
        self.answers = {}
        self._clear("<p>When you are ready, make the report.</p>")

    def _clear(self, status: str = "") -> None:
        self.report, self.choices.children, self._status.value = None, [], status
        _show(self._undo, self.answers)
        _show(self._results, False)

    def _choose(self, choice: Choice) -> None:
        if level := choice.options.get("level"):
            self.settings["level"].value = level
        else:
            self.answers |= choice.options
            self._refresh()

    def _refresh(self, _change: object = None) -> None:
        way = WAYS.get(self.way.value)
        for name, control in {UPLOAD: self.upload, **self.typed}.items():
            _show(control, name == self.way.value)
        for name in ("layout", "columns", "cluster"):
            _show(self.settings[name], not (way and way.layout))
        _show(self.go, way)
        self._clear()
        try:
            self._present(*self._make())
        except Ambiguous as doubt:
            self._complain(doubt.question)
            self.choices.children = [
                button(choice.meaning, partial(self._choose, choice)) for choice in doubt.choices
            ]
        except InputError as problem:
            self._complain(str(problem))
        except MemoryError:
            self._complain("The browser ran out of memory. Use the kappa-teach command.")

    def _make(self) -> tuple[Report, bool]:
        """The report, and whether it is on an example."""
        options = {
            name: control.value
            for name, control in self.settings.items()
            if control.value and control.layout.display != "none"
        }
        sources = [Upload(file.name, bytes(file.content)) for file in self.upload.value]
        is_example = False
        if way := WAYS.get(self.way.value):
            text = self.typed[self.way.value].value
            sources, is_example = [Upload(way.name, f"{text}\n".encode())], text == way.example
            options |= {"layout": way.layout} if way.layout else {}
        elif not sources:
            example = Upload("an example", WAYS[PASTE].example.encode())
            return report(example), True
        if sum(len(source.content) for source in sources) > MOST_BYTES:
            raise InputError(
                f"This page takes up to {MOST_BYTES // 10**6} MB. Use the kappa-teach command."
            )
        return report(sources, **(self.answers | options)), is_example

    def _present(self, made: Report, is_example: bool) -> None:
        self._shown.value = made.fragment(book="" if page.address else None)
        self._downloads.value = _links(
            {
                "HTML": ("html", "text/html", made.to_html()),
                "Markdown": ("md", "text/markdown", made.to_markdown()),
                "Text": ("txt", "text/plain", made.to_text(working=True)),
                "JSON": ("json", "application/json", made.to_json()),
            }
        )
        opening = "This example is invented. " * is_example
        self.report, self._status.value = made, f"<p>{escape(opening + made.summary)}</p>"
        self._explain()
        _show(self._results, True)

    def _complain(self, message: str) -> None:
        def on_the_page(flag: re.Match[str]) -> str:
            control = self.settings.get(flag[1])
            return f"“{control.description}”" if control else f"{flag[0]} in the command"

        message = re.sub(r"(?<= )--([a-z]+)", on_the_page, message)
        self._status.value = f'<p class="kt-problem">{escape(message)}</p>'

    def _explain(self, _change: object = None) -> None:
        typed = self.elsewhere.value.strip()
        try:
            sentences = self.report.explain(typed) if self.report and typed else []
        except InputError as problem:
            sentences = [str(problem)]
        self._explained.value = "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)


def _links(forms: Mapping[str, tuple[str, str, str]]) -> str:
    links = (
        download_link(name, f"agreement-report.{ending}", kind, text)
        for name, (ending, kind, text) in forms.items()
    )
    return f"<p>Download the report: {' '.join(links)}</p>"


def own_data() -> OwnData:
    """A report on the reader's own ratings, worked out where the widget runs."""
    return OwnData()
