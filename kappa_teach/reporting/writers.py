"""A report's sections as text, Markdown or HTML. Everything passed in is escaped here."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import escape
from importlib.resources import files

from kappa_teach.chapters import CHAPTERS
from kappa_teach.derivation import Result
from kappa_teach.display import Table
from kappa_teach.render import html, markdown, text
from kappa_teach.render.document import Format, one_line
from kappa_teach.reporting.blocks import Block, Picture, Point, Points, Section, Stressed

TITLE = "Agreement report"
WORKING = "The working, step by step"


class Writer:
    """Plain text. The other formats change what they can do better."""

    format: Format = text.Text()

    def write(self, sections: Iterable[Section], working: Result | None) -> str:
        parts = [self.title(), *map(self.section, sections)]
        return "\n\n".join(parts + ([self.working(working)] if working else [])) + "\n"

    def section(self, section: Section) -> str:
        blocks = (written for block in section.blocks for written in self.block(block))
        return "\n\n".join([self.heading(section.heading), *blocks])

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case str():
                yield self.format.paragraph(block)
            case Table():
                yield self.format.table(block)
            case Point():
                yield self.point(block)
            case Points(points):
                yield self.points(points)
            case Stressed(words):
                yield self.stressed(words)
            case Picture():
                yield from self.picture(block)

    def title(self) -> str:
        return self.format.title(TITLE)

    def heading(self, words: str) -> str:
        return f"{words}\n{'-' * len(words)}"

    def point(self, point: Point) -> str:
        return self.format.paragraph(_with_chapter(point))

    def points(self, points: Sequence[Point]) -> str:
        lines = (one_line(_with_chapter(point)) for point in points)
        return "\n".join(
            textwrap.fill(line, text.WIDTH, initial_indent="- ", subsequent_indent="  ")
            for line in lines
        )

    def stressed(self, words: str) -> str:
        return self.format.paragraph(words)

    def picture(self, picture: Picture) -> Iterator[str]:
        if picture.otherwise:
            yield self.format.table(picture.otherwise)

    def working(self, result: Result) -> str:
        return str(result)


def _with_chapter(point: Point) -> str:
    return point.text + (f" (Chapter: {CHAPTERS[point.chapter]})" if point.chapter else "")


class MarkdownWriter(Writer):
    format = markdown.Markdown()

    def title(self) -> str:
        return f"# {TITLE}"

    def heading(self, words: str) -> str:
        return f"## {words}"

    def points(self, points: Sequence[Point]) -> str:
        return "\n".join(f"- {self.point(point)}" for point in points)

    def stressed(self, words: str) -> str:
        return f"> {self.format.paragraph(words)}"

    def working(self, result: Result) -> str:
        return f"<details>\n<summary>{WORKING}</summary>\n\n{result.to_markdown()}\n</details>"


class HtmlWriter(Writer):
    """`book` is the address of the folder that holds the chapters, if they can be linked to."""

    format = html.Html()

    def __init__(self, book: str | None = None) -> None:
        self.book = book

    def write(self, sections: Iterable[Section], working: Result | None) -> str:
        return f'<div class="kt kt-report">{super().write(sections, working)}</div>'

    def title(self) -> str:
        return _heading(1, TITLE)

    def heading(self, words: str) -> str:
        return _heading(2, words)

    def point(self, point: Point) -> str:
        if self.book is None or point.chapter is None:
            return super().point(point)
        address, title = escape(f"{self.book}{point.chapter}.html"), escape(CHAPTERS[point.chapter])
        return f'<p>{escape(point.text)} (Chapter: <a href="{address}" target="_blank">{title}</a>)</p>'

    def points(self, points: Sequence[Point]) -> str:
        return f"<ul>{''.join(f'<li>{self.point(point)}</li>' for point in points)}</ul>"

    def stressed(self, words: str) -> str:
        return f'<p class="kt-stressed">{escape(words)}</p>'

    def picture(self, picture: Picture) -> Iterator[str]:
        yield picture.figure.html

    def working(self, result: Result) -> str:
        return f"<details><summary>{WORKING}</summary>{html.fragment(result)}</details>"


def _heading(level: int, words: str) -> str:
    # Not <h2>, which a book's theme would restyle and Jupyter would add to its contents.
    return f'<p role="heading" aria-level="{level}">{escape(words)}</p>'


@cache
def report_css() -> str:
    return files(__package__).joinpath("style.css").read_text("utf-8")


def whole_page(body: str) -> str:
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}"><title>{TITLE}</title>'
        f'{html.stylesheet()}<style>{report_css()}</style></head><body class="kt-page">{body}</body></html>\n'
    )
