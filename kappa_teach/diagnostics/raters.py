"""Each rater against the rest of the panel."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kappa_teach.coefficients.chance import cohen_chance
from kappa_teach.coefficients.kappas import close_the_gap, fleiss_kappa
from kappa_teach.coefficients.observed import observed_by_pair
from kappa_teach.derivation import Result
from kappa_teach.diagnostics.listing import Listing
from kappa_teach.errors import InputError
from kappa_teach.formula.expression import GROUP, Axis
from kappa_teach.ratings import Ratings, require_ratings
from kappa_teach.ratings.patterns import distinct
from kappa_teach.ratings.tallies import Comparisons, PairTallies
from kappa_teach.words import Real, decimal
from kappa_teach.working import Working


class AgainstTheRest(PairTallies):
    """A cross-table for each rater, of their label against every colleague's on the same item."""

    def __init__(self, ratings: Ratings, names: tuple[str, ...]) -> None:
        super().__init__(ratings, names)
        self.tables = (Axis("g", names, GROUP),)

    def _compare(self) -> Iterator[Comparisons]:
        rater, category = self.patterns.rater, self.patterns.category
        for pattern, first, second in self.patterns.entry_pairs():
            for own, other in ((first, second), (second, first)):
                yield pattern, rater[own], category[own], category[other]


@dataclass(frozen=True)
class RaterAgreement:
    """`agreement` and `kappa` compare this rater with all the others; NaN if that is undefined."""

    rater: str
    items: int
    agreement: Real
    kappa: Real
    _ratings: Ratings
    _coefficient: Callable[[Ratings], Result]

    @cached_property
    def without(self) -> Result:
        """The panel's coefficient with this rater left out."""
        others = (name for name in self._ratings.raters or () if name != self.rater)
        return self._coefficient(self._ratings.select(*others))


def by_rater(
    ratings: Ratings, coefficient: Callable[[Ratings], Result] = fleiss_kappa
) -> Listing[RaterAgreement]:
    """Each rater's unweighted kappa against the rest, lowest first, and `coefficient` without them.

    >>> odd = by_rater(Ratings.from_rows([[1, 1, 2], [2, 2, 2], [1, 1, 1], [2, 2, 1]]))[0]
    >>> odd.rater, odd.kappa, odd.without.exact
    ('Rater 3', Fraction(0, 1), Fraction(1, 1))
    """
    names, patterns = require_ratings(ratings).named_raters("Comparing raters"), ratings.patterns
    if len(distinct(patterns.rater)) < 3:
        raise InputError(
            "Comparing each rater with the rest needs three raters or more. For two, use cohen_kappa."
        )
    work, tallies = Working(ratings, coefficient, brief=True), AgainstTheRest(ratings, names)
    observed = observed_by_pair(work, tallies, None)
    kappas = close_the_gap(
        work, observed, cohen_chance(work, tallies, None).agreement, "kappa", "Kappa"
    )
    rated = np.bincount(patterns.rater, patterns.frequency[patterns.pattern], len(names))
    records = [
        RaterAgreement(name, int(items), agreement, kappa, ratings, coefficient)
        for name, items, agreement, kappa in zip(
            names, rated, observed.values.flat, kappas.values.flat, strict=True
        )
    ]
    return Listing(
        sorted(records, key=lambda row: row.kappa if row.kappa == row.kappa else np.inf),
        "Each rater against the rest.",
        ["Rater", "Items", "Agreement", "Kappa", "Panel without them"],
        lambda row: [
            row.rater,
            f"{row.items:,}",
            *map(decimal, (row.agreement, row.kappa, row.without.number)),
        ],
    )
