"""How near a typed number must be to count as the result of a method."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from kappa_teach.practice.answers import Typed
from kappa_teach.words import Real, round_half_up

PLACES = 3
SLACK = Fraction(1, 10**PLACES)  # The last digit may be rounded or simply cut off.
CLEARANCE = 4 * SLACK  # between the answer and each mistake, so that feedback is never a guess


@dataclass(frozen=True)
class Span:
    """The values that one method can give, depending on where its steps were rounded."""

    low: Real
    high: Real

    def holds(self, value: Real) -> bool:
        return self.low - SLACK < value < self.high + SLACK

    def rounds_to(self, typed: Typed, fewest_places: int) -> bool:
        if self is NOWHERE or typed.places is None or not fewest_places <= typed.places < PLACES:
            return False
        return typed.value in {round_half_up(end, typed.places) for end in (self.low, self.high)}


NOWHERE = Span(float("nan"), float("nan"))  # from a method that divides by zero


def are_apart(spans: Sequence[Span]) -> bool:
    """Whether each is defined, and no typed number could be taken for two of them."""
    if any(span is NOWHERE for span in spans):
        return False
    in_order = sorted(spans, key=lambda span: span.low)
    return all(lower.high + CLEARANCE <= upper.low for lower, upper in pairwise(in_order))
