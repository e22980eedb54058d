"""Edit a cross-table, and watch Cohen's derivation follow."""

from html import escape

import ipywidgets as w

from kappa_teach import charts, examples
from kappa_teach.coefficients.kappas import cohen_kappa
from kappa_teach.coefficients.tables import cross_counts
from kappa_teach.ratings import Ratings
from kappa_teach.render.html import fragment
from kappa_teach.widgets.base import Explorer, Scene, box, classed, html
from kappa_teach.widgets.editor import Editor
from kappa_teach.widgets.sentences import gap_sentence

LARGEST_COUNT = 99_999

PRESETS = {
    "Two clinicians": examples.clinicians,
    "Moderation pilot": examples.moderation_pilot,
    "Two radiologists": examples.radiologists,
    "Two inspectors": examples.inspectors,
    "Multiple sclerosis (real)": examples.winnipeg,
}


class TableEditor(Editor):
    """A grid of counts, which makes no ratings while all are zero."""

    def lay_out(self, preset: str) -> list[w.Widget]:
        self._start = ratings = PRESETS[preset]
        labels = [str(label) for label in ratings.categories]
        first, second = ratings.named_raters("A cross-table")
        counts = cross_counts(ratings, len(labels))
        self._cells = [
            [
                self._cell(count, f"{first}: {row}, {second}: {column}", row == column)
                for count, column in zip(line, labels, strict=True)
            ]
            for line, row in zip(counts, labels, strict=True)
        ]
        grid = [html(), *(html("column-label", value=escape(label)) for label in labels)]
        for label, cells in zip(labels, self._cells, strict=True):
            grid += [html("row-label", value=escape(label)), *cells]
        caption = html("caption", value=escape(f"Rows: {first}. Columns: {second}."))
        return [caption, classed(box("cells", grid), f"cells-{len(labels)}")]

    def _cell(self, count: int, name: str, agrees: bool) -> w.BoundedIntText:
        cell = w.BoundedIntText(count, 0, LARGEST_COUNT, description=name, continuous_update=True)
        cell.observe(self.edited, "value")
        return classed(cell, "diagonal") if agrees else cell

    def ratings(self) -> Ratings | None:
        table = [[cell.value for cell in row] for row in self._cells]
        if not any(map(any, table)):
            return None
        return Ratings.from_table(table, self._start.categories, raters=self._start.raters)


def table_explorer() -> Explorer:
    """Cohen's kappa on a table that the reader edits."""

    def draw(ratings: Ratings | None) -> Scene:
        if ratings is None:
            return Scene("", "The table is empty. Put at least one item in it.")
        result = cohen_kappa(ratings)
        return Scene(charts.gap(result).html, gap_sentence(result), fragment(result))

    return Explorer([TableEditor(PRESETS)], draw, layout="stack")
