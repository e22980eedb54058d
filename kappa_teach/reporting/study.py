"""The design of a set of ratings, the coefficients that apply to it, and the one that fits best."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from kappa_teach.coefficients import kappas
from kappa_teach.coefficients.alpha import krippendorff_alpha
from kappa_teach.coefficients.intraclass import FORMS, icc
from kappa_teach.coefficients.pairwise import light_kappa
from kappa_teach.coefficients.weights import POWERS
from kappa_teach.derivation import Result
from kappa_teach.inference.intervals import Interval
from kappa_teach.ratings import Ratings
from kappa_teach.ratings.patterns import distinct
from kappa_teach.ratings.tallies import add_up
from kappa_teach.reading.labels import MOST_CATEGORIES

Coefficient = Callable[[Ratings], Result]

# Past these sizes a kappa says little, or comparing every two raters takes too long.
MOST_POINTS = {"nominal": MOST_CATEGORIES, "ordinal": 101, "interval": 12, "ratio": 12}
MOST_RATERS_IN_PAIRS = 50
MOST_COMPARISONS = 10**7


class Estimate(NamedTuple):
    key: str
    result: Result
    interval: Interval


Estimates = Mapping[str, Estimate]


class Recommendation(NamedTuple):
    key: str
    why: str
    chapter: str


@dataclass(frozen=True, eq=False)
class Study:
    ratings: Ratings
    level: str
    clusters: Any = None  # one id for each item

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """The fewest and the most ratings that a rated item has."""
        size = self.ratings.patterns.size
        return int(size[size > 0].min()), int(size.max())

    @cached_property
    def compared(self) -> int:
        """How many items have two ratings or more."""
        patterns = self.ratings.patterns
        return int(patterns.frequency[patterns.size >= 2].sum())

    @cached_property
    def uses(self) -> list[int]:
        """How many ratings each category has."""
        patterns = self.ratings.patterns
        marks = [(patterns.pattern, patterns.category, patterns.votes)]
        return [*add_up(patterns, marks, len(self.ratings.categories))]

    @cached_property
    def cluster_count(self) -> int | None:
        return None if self.clusters is None else len({*np.asarray(self.clusters).tolist()})

    @property
    def raters(self) -> int:
        """How many raters are named. Counts per item name none."""
        return len(self.ratings.raters or ())

    @property
    def is_even(self) -> bool:
        """Whether every rated item has equally many ratings."""
        return self.sizes[0] == self.sizes[1]

    @property
    def is_crossed(self) -> bool:
        """Whether every rater rated every rated item."""
        return self.sizes[0] == self.raters

    @property
    def has_categories(self) -> bool:
        return len(self.ratings.categories) <= MOST_POINTS[self.level]

    @cached_property
    def has_scores(self) -> bool:
        return self.level in ("interval", "ratio") and self.ratings.scale.numeric

    @cached_property
    def can_compare_raters(self) -> bool:
        pairs = float((self.ratings.patterns.size.astype(float) ** 2).sum()) / 2
        cells = self.raters * len(self.ratings.categories)
        is_panel = self.raters > 2 and len(distinct(self.ratings.patterns.rater)) > 2
        return is_panel and max(pairs, 100 * cells * self.has_categories) <= MOST_COMPARISONS

    @property
    def can_pair_raters(self) -> bool:
        is_small = self.can_compare_raters and self.raters <= MOST_RATERS_IN_PAIRS
        return is_small and self.has_categories

    @cached_property
    def coefficients(self) -> dict[str, Coefficient]:
        return dict(self._applicable())

    def _applicable(self) -> Iterator[tuple[str, Coefficient]]:
        family: list[Callable[..., Result]] = []
        if self.has_categories:
            yield "percent_agreement", kappas.percent_agreement
            own_shares = kappas.cohen_kappa if self.raters == 2 else kappas.conger_kappa
            family += [own_shares] * (self.raters == 2 or self.can_compare_raters)
            family += [kappas.fleiss_kappa, kappas.brennan_prediger, kappas.gwet_ac]
        yield from ((function.__name__, function) for function in family)
        if self.can_pair_raters:
            yield "light_kappa", light_kappa
        for weights in POWERS if self.level != "nominal" else ():
            yield from ((f"{f.__name__}_{weights}", partial(f, weights=weights)) for f in family)
        yield "krippendorff_alpha", partial(krippendorff_alpha, level=self.level)
        # An ICC drops every item with a gap, so it is offered only if most items have none.
        patterns, most = self.ratings.patterns, self.sizes[1]
        if self.has_scores and 2 * patterns.frequency[patterns.size == most].sum() > self.compared:
            forms = [form for form in FORMS if most == self.raters or form.startswith("1")]
            yield from ((f"icc_{form.replace(',', '')}", partial(icc, form=form)) for form in forms)

    def estimate(self, key: str) -> Estimate:
        result = self.coefficients[key](self.ratings)
        return Estimate(key, result, result.interval(clusters=self.clusters))

    @cached_property
    def recommendation(self) -> Recommendation:
        if self.level == "interval" and self.has_scores and self.is_crossed:
            why = (
                "The same raters scored every item on a numeric scale. This form counts a rater's "
                "higher or lower level against them, and describes one rater's score."
            )
            return Recommendation("icc_A1", why, "scores")
        if self.level == "interval" and self.has_scores and self.is_even:
            why = "Every item has equally many scores, but not from one fixed set of raters."
            return Recommendation("icc_11", why, "scores")
        if self.level == "nominal" and self.raters == 2:
            why = "Two raters sorted the same items into categories that have no order."
            return Recommendation("cohen_kappa", why, "cohens-kappa")
        if self.level == "ordinal" and "cohen_kappa_quadratic" in self.coefficients:
            why = "Two raters used ordered categories, so a near miss earns partial credit."
            return Recommendation("cohen_kappa_quadratic", why, "ordered-categories")
        if self.level == "nominal" and self.is_even:
            why = f"Every item has {self.sizes[0]:,} ratings, in categories that have no order."
            return Recommendation("fleiss_kappa", why, "fleiss-kappa")
        if not self.is_even:
            why = (
                "Items have unequal numbers of ratings. Alpha uses every item that has two or more."
            )
        else:
            why = f"Alpha takes any number of raters, and measures each miss on the {self.level} scale."
        return Recommendation("krippendorff_alpha", why, "missing-ratings")
