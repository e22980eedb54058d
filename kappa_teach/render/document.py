"""The order in which the parts of a derivation appear, whatever the format."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from kappa_teach.derivation import Derivation, Step
from kappa_teach.diagnostics.listing import Listing
from kappa_teach.display import Displayable, Table
from kappa_teach.formula.notation import Notation
from kappa_teach.words import count_of


class Format(ABC):
    """Each method returns one block of output. Text passed in may be a user's, so escape it."""

    notation: Notation

    @abstractmethod
    def title(self, text: str) -> str: ...

    @abstractmethod
    def heading(self, text: str) -> str: ...

    @abstractmethod
    def paragraph(self, text: str) -> str: ...

    @abstractmethod
    def table(self, table: Table) -> str: ...

    @abstractmethod
    def mathematics(self, formula: list[str], lines: list[tuple[str, list[str]]]) -> str:
        """A formula, then labelled lines of arithmetic; each is in pieces that may wrap."""

    def blocks(self, thing: Displayable) -> Iterator[str]:
        match thing:
            case Table():
                yield self.table(thing)
            case Listing():
                yield self.table(thing.table)
            case Step():
                yield self.step(thing, thing.title)
            case Derivation():
                yield self.title(thing.headline)
                if thing.remarks:
                    yield self.paragraph(" ".join(thing.remarks))
                for number, step in enumerate(thing.steps, 1):
                    yield self.step(step, f"{number}. {step.title}")
            case _:
                raise TypeError(f"Cannot display a {type(thing).__name__}")

    def step(self, step: Step, heading: str) -> str:
        return "\n\n".join(self.step_blocks(step, heading))

    def step_blocks(self, step: Step, heading: str) -> Iterator[str]:
        yield self.heading(heading)
        yield self.paragraph(step.purpose)
        yield from map(self.table, step.tables)
        formula = step.formula_pieces(self.notation)
        lines = [(line.label, line.pieces(self.notation)) for line in step.lines]
        if step.quantity.axes:
            yield self.mathematics(formula, lines)
        else:
            yield self.mathematics(formula + lines[0][1], [])
        if step.lines_left_out:
            yield self.paragraph(f"And so on, for {count_of(step.lines_left_out, 'more line')}.")


def one_line(text: str) -> str:
    """A label may hold line breaks or control characters; they must not reshape the output."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
