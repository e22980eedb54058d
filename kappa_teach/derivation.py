"""Steps and results: the record that every coefficient leaves of its working."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from math import prod

from kappa_teach.bands import band_of
from kappa_teach.display import Displayable, Table
from kappa_teach.formula.expression import Place, Quantity
from kappa_teach.formula.notation import TEXT, Notation
from kappa_teach.formula.pencil import SHOWN, Stage, stages
from kappa_teach.inference.influence import standard_error
from kappa_teach.inference.intervals import Interval, Method, interval
from kappa_teach.inference.significance import Significance, z_test
from kappa_teach.ratings import Ratings
from kappa_teach.words import decimal


@dataclass(frozen=True)
class Line:
    """One line of arithmetic. A step that is repeated for each category has a line for each."""

    label: str
    stages: list[Stage]

    def pieces(self, notation: Notation) -> list[str]:
        """The line, cut wherever it may break."""
        pieces: list[str] = []
        for relation, stage in self.stages:
            first, *rest = notation.pieces(stage)
            opens_a_labelled_line = self.label and not pieces
            pieces += [first if opens_a_labelled_line else notation.signs[relation] + first, *rest]
        return pieces


Drawing = Callable[[], Table]


@dataclass(frozen=True, repr=False)
class Step(Displayable):
    """One move in a derivation: why it is made, its formula, the arithmetic and the result."""

    key: str
    title: str
    purpose: str
    quantity: Quantity
    drawings: Sequence[Drawing] = ()

    @cached_property
    def tables(self) -> list[Table]:
        return [draw() for draw in self.drawings]

    @cached_property
    def lines(self) -> list[Line]:
        axes = self.quantity.axes
        shown = None if self.quantity.values.size <= 2 * SHOWN + 1 else SHOWN // 2
        positions = product(*(range(len(axis.labels)) for axis in axes))
        places = (dict(zip(axes, each, strict=True)) for each in islice(positions, shown))
        return [Line(_label(place), stages(self.quantity, place)) for place in places]

    @property
    def lines_left_out(self) -> int:
        return prod(len(axis.labels) for axis in self.quantity.axes) - len(self.lines)

    def formula_pieces(self, notation: Notation) -> list[str]:
        assert self.quantity.rule is not None
        first, *rest = notation.pieces(self.quantity.rule)
        if not self.quantity.symbol:
            return [first, *rest]
        return [notation.write(self.quantity), notation.signs["="] + first, *rest]

    @property
    def formula(self) -> str:
        return "".join(self.formula_pieces(TEXT))

    @property
    def substituted(self) -> str:
        """The formula with this data's numbers put in, on as many lines as the step has."""
        return "\n".join(TEXT.write(line.stages[0][1]) for line in self.lines)

    @property
    def exact(self) -> Fraction | tuple[Fraction | None, ...] | None:
        """The result, or a tuple of results for a repeated step."""
        values = tuple(
            None if isinstance(value, float) else Fraction(value)
            for value in self.quantity.values.flat
        )
        return values if self.quantity.axes else values[0]

    @property
    def value(self) -> float | tuple[float, ...]:
        values = tuple(map(float, self.quantity.values.flat))
        return values if self.quantity.axes else values[0]


def _label(place: Place) -> str:
    return ", ".join(str(axis.labels[position]) for axis, position in place.items())


@dataclass(frozen=True, repr=False)
class Derivation(Displayable):
    name: str
    steps: tuple[Step, ...]
    notes: tuple[str, ...]

    @property
    def headline(self) -> str:
        return self.name

    @property
    def remarks(self) -> tuple[str, ...]:
        """What a reader should know before the steps."""
        return self.notes

    def step(self, key: str) -> Step:
        """The step called `key`, such as "observed" or "chance"."""
        return {step.key: step for step in self.steps}[key]


@dataclass(frozen=True, repr=False)
class FromRatings(Derivation):
    ratings: Ratings

    @property
    def remarks(self) -> tuple[str, ...]:
        return (f"{self.ratings.describe()}.", *self.notes)


@dataclass(frozen=True, repr=False)
class Result(FromRatings):
    """A coefficient with its working. The number is the last step's; nothing else computes it."""

    undefined: str | None
    chance_corrected: bool
    method: Method

    @property
    def value(self) -> float:
        """The coefficient, or NaN when it is undefined."""
        return float("nan") if self.undefined else float(self.steps[-1].quantity.value)

    @property
    def exact(self) -> Fraction | None:
        exact = None if self.undefined else self.steps[-1].exact
        return exact if isinstance(exact, Fraction) else None

    @property
    def number(self) -> Fraction | float:
        """The exact fraction where there is one, and otherwise the float."""
        return self.value if self.exact is None else self.exact

    @property
    def band(self) -> str | None:
        """Landis and Koch's word for this value. It is a convention, not a finding."""
        return band_of(self.number) if self.chance_corrected and not self.undefined else None

    @property
    def headline(self) -> str:
        if self.undefined:
            return f"{self.name} is undefined"
        short = self.exact is not None and 1 < self.exact.denominator < 10**9
        return f"{self.name}: {decimal(self.number)}" + (f" ({self.exact})" if short else "")

    @property
    def remarks(self) -> tuple[str, ...]:
        return (self.undefined, *super().remarks) if self.undefined else super().remarks

    @cached_property
    def se(self) -> float:
        """The large-sample standard error, with no n/(n - 1) correction. NaN when undefined."""
        return (
            float("nan")
            if self.undefined
            else standard_error(self.steps[-1].quantity, self.ratings)
        )

    def interval(
        self,
        level: float = 0.95,
        clusters: Iterable[Hashable] | None = None,
        method: str = "default",
    ) -> Interval:
        """A confidence interval, as (low, high). The same ratings always give the same one.

        The default is a Bayesian bootstrap with one imaginary item, or the F interval for an ICC.
        `method` may also be "wald" or "bootstrap". `clusters` has a label per item, for items that
        come in groups, such as several turns of one conversation.
        """
        final = None if self.undefined else self.steps[-1].quantity
        return interval(final, self.ratings, self.method, level, clusters, method)

    def test(self) -> Significance:
        """The two-sided test against raters who label blindly; for an ICC, the one-sided F test."""
        if self.undefined:
            return Significance.undefined_because(self.undefined)
        return self.method.test() if self.method.test else z_test(self.value, self.se)

    def __float__(self) -> float:
        return self.value
