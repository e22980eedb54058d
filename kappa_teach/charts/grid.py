"""A chart that is a square table, so that a screen reader can move through its cells."""

from collections.abc import Callable, Iterable
from html import escape


def grid(
    caption: str,
    labels: Iterable[object],
    cell: Callable[[int, int], str],
    look: str = "",
    heading_style: str = "",
) -> str:
    """The labels head both the rows and the columns. `cell` gives the <td> at a row and column."""
    names = [escape(str(label)) for label in labels]
    style = heading_style and f' style="{heading_style}"'
    head = "".join(f'<th scope="col"{style}>{name}</th>' for name in names)
    body = "".join(
        f'<tr><th scope="row" style="vertical-align:middle">{name}</th>'
        f"{''.join(cell(row, column) for column in range(len(names)))}</tr>"
        for row, name in enumerate(names)
    )
    return (
        f'<div class="kt-scroll" tabindex="0"><table class="kt-table{look and " kt-" + look}">'
        f"<caption>{escape(caption)}</caption>"
        f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def heat_cell(text: str, heat: float) -> str:
    """Green above 0 and red below it, and at full strength at 1 or -1."""
    side = "above" if heat >= 0 else "below"
    return f'<td class="kt-{side}" style="--heat:{abs(heat):.2f}">{escape(text)}</td>'
