"""What every result has in common: it can show itself. A table is the simplest such thing."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Displayable:
    """Something with a text, Markdown, LaTeX and HTML form, which shows itself in Jupyter.

    These methods are the one place where the core imports the renderers.
    """

    def __repr__(self) -> str:
        from kappa_teach.render.text import to_text

        return to_text(self)

    def to_markdown(self) -> str:
        from kappa_teach.render.markdown import to_markdown

        return to_markdown(self)

    def to_latex(self) -> str:
        """A fragment for a document that loads amsmath. Non-Latin labels need LuaLaTeX or XeLaTeX."""
        from kappa_teach.render.latex import to_latex

        return to_latex(self)

    def to_html(self) -> str:
        """A fragment that brings its own styles and needs no script or network."""
        from kappa_teach.render.html import to_html

        return to_html(self)

    def _repr_html_(self) -> str:
        return self.to_html()


@dataclass(frozen=True, repr=False)
class Table(Displayable):
    """A table as a teacher would draw it. The first cell of each row is its heading."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: frozenset[tuple[int, int]] = frozenset()  # (row, column) of cells to stress
    has_totals: bool = False
