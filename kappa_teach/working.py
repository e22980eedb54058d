"""The sheet that a calculation writes its steps on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from kappa_teach.derivation import Derivation, Drawing, Result, Step
from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Expression, Quantity, axes_of, evaluate
from kappa_teach.inference.intervals import Method
from kappa_teach.ratings import Ratings


@dataclass(kw_only=True)
class Calculation:
    """A sheet to write steps on. A `brief` one folds the minor steps into the others."""

    brief: bool = False
    steps: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def step(
        self,
        key: str,
        symbol: str | None,
        rule: Expression,
        title: str,
        purpose: str,
        *drawings: Drawing,
        minor: bool = False,
    ) -> Quantity:
        """Work out `rule`, record it, and return its result for later formulas to use."""
        quantity = Quantity(symbol, axes_of(rule), evaluate(rule), rule, minor)
        self.steps.append(Step(key, title, purpose, quantity, drawings))
        return quantity

    def minor_step(
        self, key: str, symbol: str | None, rule: Expression, title: str, purpose: str
    ) -> Expression:
        return rule if self.brief else self.step(key, symbol, rule, title, purpose, minor=True)

    def derivation(self, name: str) -> Derivation:
        return Derivation(name, tuple(self.steps), tuple(self.notes))


@dataclass
class Working(Calculation):
    """A coefficient's calculation. `derive` does the same calculation on other ratings."""

    ratings: Ratings
    derive: Callable[[Ratings], Derivation]

    def result(
        self, name: str, why_undefined: str, chance_corrected: bool = True, **method: Any
    ) -> Result:
        """Close the working. `why_undefined` is used if the last step divides by zero."""
        value = self.steps[-1].quantity.value if self.steps else float("nan")
        undefined = why_undefined if value != value else None
        steps, notes = tuple(self.steps), tuple(self.notes)
        how = Method(self._final_quantity, **method)
        return Result(name, steps, notes, self.ratings, undefined, chance_corrected, how)

    def _final_quantity(self, ratings: Ratings) -> Quantity:
        if not (steps := self.derive(ratings).steps):
            raise InputError("These ratings leave nothing to compare. Give items with two ratings.")
        return steps[-1].quantity
