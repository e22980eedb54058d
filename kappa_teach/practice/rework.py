"""Running a derivation again with something changed: a rule, a value, or the rounding."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from kappa_teach.derivation import Derivation, FromRatings
from kappa_teach.formula.expression import (
    Arranged,
    Array,
    Expression,
    Place,
    Quantity,
    Sum,
    axes_of,
    constant,
    evaluate,
    index_of,
    quantities_in,
)
from kappa_teach.ratings import Ratings
from kappa_teach.words import Real, round_half_up

LAST = "last"  # names the final step, whatever its key

Entry = tuple[Quantity, Place, Real]  # a value that a learner wrote in place of ours
Rules = Mapping[Quantity, Expression]
Values = dict[Quantity, Array]  # in the order in which they were worked out

_as_on_paper = np.frompyfunc(lambda value: round_half_up(value) if value == value else value, 1, 1)


@dataclass(frozen=True)
class Reworking:
    """The steps that lead to `target`, ready to be done again in other ways."""

    target: Quantity

    def values(self, rules: Rules, entries: Sequence[Entry] = (), on_paper: bool = False) -> Array:
        """With other `rules` and `entries`. On paper, each step is rounded to three places."""
        changed = {*rules, *(quantity for quantity, _, _ in entries)}
        # Whatever was worked out before the first change cannot depend on it.
        known = {
            quantity: self._unchanged_on_paper[quantity] if on_paper else quantity.values
            for quantity in takewhile(lambda each: each not in changed, self._unchanged_on_paper)
        }
        return _work_out(self.target, known, rules, entries, on_paper)[self.target]

    @cached_property
    def _unchanged_on_paper(self) -> Values:
        return _work_out(self.target, {}, {}, (), on_paper=True)


def _work_out(
    target: Quantity, known: Values, rules: Rules, entries: Sequence[Entry], on_paper: bool
) -> Values:
    """Add `target` to what is `known`, after everything that it rests on."""

    def look_up(quantity: Quantity) -> Array:
        if quantity not in known:
            rule = rules.get(quantity, quantity.rule)
            values = evaluate(rule, look_up) if rule else quantity.values
            if isinstance(quantity, Arranged):
                values = look_up(quantity.source).ravel()[quantity.index]
            values = _as_on_paper(values) if on_paper and rule else values.copy()
            for written, place, value in entries:
                if written is quantity:
                    values[index_of(place, values.shape)] = value
            known[quantity] = values
        return known[quantity]

    look_up(target)
    return known


@dataclass(frozen=True)
class Terms:
    """A derivation's quantities: steps by their key ("chance"), counts by their symbol ("N")."""

    derivation: Derivation

    @cached_property
    def _steps(self) -> dict[str, Quantity]:
        steps = self.derivation.steps
        return {step.key: step.quantity for step in steps} | {LAST: steps[-1].quantity}

    @cached_property
    def _counts(self) -> dict[str | None, Quantity]:
        found: list[Quantity] = []
        for step in reversed(self.derivation.steps):  # The last rests on most of the others.
            if step.quantity not in found:
                found = quantities_in(step.quantity) + found
        return {quantity.symbol: quantity for quantity in found if not quantity.rule}

    def __getitem__(self, name: str) -> Quantity:
        return self._steps.get(name) or self._counts[name]

    def __contains__(self, name: str) -> bool:
        return name in self._steps or name in self._counts

    @property
    def ratings(self) -> Ratings:
        assert isinstance(self.derivation, FromRatings)
        return self.derivation.ratings

    @property
    def categories(self) -> Quantity:
        return constant("K", len(self.ratings.categories))

    def over_categories(self, term: Expression) -> Expression:
        return Sum(next(axis for axis in axes_of(term) if axis.letter == "k"), term)


@dataclass(frozen=True)
class Mistake:
    """A wrong rule for one step. Everything after that step is then done correctly."""

    name: str
    step: str
    rule: Callable[[Terms], Expression | Real]
    deed: str  # finishes "This is what you get if you ..."
    advice: str

    @property
    def message(self) -> str:
        return f"This is what you get if you {self.deed}. {self.advice}"

    def made_in(self, terms: Terms) -> Rules:
        rule = self.rule(terms)
        return {terms[self.step]: rule if isinstance(rule, Expression) else constant("x", rule)}

    def gives(self, terms: Terms, step: str = LAST) -> Real:
        """The number that this mistake leads to, at a step that has only one."""
        return _work_out(terms[step], {}, self.made_in(terms), (), False)[terms[step]].item()
