"""Why is my kappa different? The mistakes and rival coefficients that give a reader's number."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from kappa_teach.coefficients import kappas
from kappa_teach.coefficients.alpha import LARGEST_MATRIX, krippendorff_alpha
from kappa_teach.coefficients.intraclass import FORMS, icc
from kappa_teach.coefficients.pairwise import light_kappa
from kappa_teach.derivation import Result
from kappa_teach.errors import InputError
from kappa_teach.practice.answers import Typed, read_number
from kappa_teach.practice.mistakes import cohen, gap, layout, panel, scales
from kappa_teach.practice.rework import Mistake, Terms
from kappa_teach.ratings import Ratings
from kappa_teach.words import Real, decimal

MOST_PAIRED = 100  # With more raters, Light's kappa is too slow to try on the off chance.


@dataclass(frozen=True, repr=False)
class Explanation:
    name: str
    message: str
    value: Real

    def __repr__(self) -> str:
        return f"{self.name} ({decimal(self.value)}): {self.message}"


def diagnose(result: Result, number: str | float | Fraction) -> list[Explanation]:
    """Every known mistake or other coefficient that gives `number` on this result's ratings.

    A match is evidence, not proof. More digits give fewer matches.

    >>> table = Ratings.from_table([[16, 4, 2], [1, 3, 6], [0, 0, 8]])
    >>> [match.name for match in diagnose(kappas.cohen_kappa(table), "0.4538")]
    ["one rater's shares for both"]
    """
    if not isinstance(result, Result):
        raise InputError(
            "diagnose takes a result, such as cohen_kappa(ratings), and then your number."
        )
    if (typed := read_number(str(number))) is None:
        raise InputError(
            f"{str(number)[:40]!r} is not one number. Write it like 0.47, 47% or 8/17."
        )
    matches = [found for found in explanations(result) if fits(typed, found.value)]
    if matches and not result.undefined and fits(typed, result.number):
        message = "To this many digits your number is right, though the others listed give it too."
        matches.insert(0, Explanation(result.name, message, result.number))
    return matches


def fits(typed: Typed, value: Real) -> bool:
    """Whether the value rounds to what was typed. A bare 0 or 1 is taken as good to two places."""
    places = 12 if typed.places is None else min(typed.places or 2, 12)
    return abs(Fraction(value) - typed.value) <= Fraction(1, 2 * 10**places)


def explanations(result: Result) -> list[Explanation]:
    """Everything that gives a number other than the result's own."""
    mistakes = _mistakes(Terms(result)) if result.steps else ()
    found = [*mistakes, *_rivals(result.ratings)]
    return [each for each in found if each.value == each.value and each.value != result.number]


def _mistakes(terms: Terms) -> Iterator[Explanation]:
    for mistake in _possible(terms):
        with suppress(InputError):  # That mistake cannot be made on these ratings.
            yield Explanation(mistake.name, mistake.message, mistake.gives(terms))


def _possible(terms: Terms) -> list[Mistake]:
    ratings, found = terms.ratings, [*layout.ALL]
    is_weighted = "w" in terms
    if "gap" in terms:
        found += [*gap.LAST_STEP, gap.COIN_FLIP]
    if "gap" in terms and "d" in terms and "r" in terms:
        found += [*cohen.OBSERVED, *cohen.CHANCE]
    if "gap" in terms and "T" in terms and not is_weighted and not terms["T"].axes[1:]:
        found += [*panel.OBSERVED, panel.PAIRS_OVER_RATINGS, panel.SHARES_OVER_ITEMS]
        if "both" in terms:
            found.append(panel.NOT_SQUARED)
    if "first_shares" in terms and is_weighted:
        found.append(scales.OBSERVED_ONLY)
        if "weights" in terms:
            found += [scales.ALPHABETICAL, scales.SQUEEZED]
    if "weights" in terms:
        found += [scales.OTHER_WEIGHTS, scales.NO_WEIGHTS, scales.SWAPPED_WEIGHTS]
    if "spread" in terms and len(ratings.categories) > 2:
        found.append(scales.AC1_UNDIVIDED)
    if "coincidences" in terms:
        found += [scales.PAIRS_ONCE, scales.SQUARED_VALUES, scales.PER_ITEM, scales.HALF_THE_MATRIX]
    if "between" in terms:
        found.append(scales.RATIO_ONLY)
    if "mean" in terms and terms["coefficient"].axes:
        found.append(panel.SUM_NOT_MEAN)
    return found


def _rivals(ratings: Ratings) -> Iterator[Explanation]:
    raters = len(ratings.raters or ())
    families = (
        [kappas.cohen_kappa, kappas.scott_pi]
        if raters == 2
        else [kappas.fleiss_kappa, kappas.conger_kappa]
    )
    rivals: list[Callable[[Ratings], Result]] = [
        kappas.percent_agreement,
        *(
            partial(coefficient, weights=weights)
            for coefficient in (*families, kappas.brennan_prediger, kappas.gwet_ac)
            for weights in (None, "linear", "quadratic")
        ),
        *([light_kappa] if 2 < raters <= MOST_PAIRED else []),
        *(partial(krippendorff_alpha, level=level) for level in LARGEST_MATRIX),
        *(partial(icc, form=form) for form in FORMS),
    ]
    for rival in rivals:
        try:
            other = rival(ratings)
        except InputError:  # That coefficient does not apply to these ratings.
            continue
        message = (
            f"This is the value of {other.name} on the same ratings. It is a different measure."
        )
        yield Explanation(other.name, message, other.number)
