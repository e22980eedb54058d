"""Where the raters disagree: which categories, which raters and which items."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kappa_teach.charts.agreement import heat_map
from kappa_teach.coefficients.pairwise import PairwiseKappas, pairwise_kappas
from kappa_teach.coefficients.tables import MOST_ROWS, cross_counts, cross_table
from kappa_teach.derivation import Result
from kappa_teach.diagnostics.categories import CategoryAgreement, by_category, confusions
from kappa_teach.diagnostics.items import DisputedItem, disputed_items
from kappa_teach.diagnostics.listing import Listing
from kappa_teach.diagnostics.raters import RaterAgreement, by_rater
from kappa_teach.diagnostics.symmetry import stuart_maxwell
from kappa_teach.display import Table
from kappa_teach.ratings.scores import positions
from kappa_teach.ratings.tallies import category_axis, rater_tallies
from kappa_teach.reporting.blocks import Block, Picture, Section
from kappa_teach.reporting.study import Study
from kappa_teach.words import count_of, decimal, percent

MOST_SHARES = 8
MOST_REWORKED = 10**6  # ratings, over all the panels that lack one rater
ITEMS_TO_DISCUSS = 10


@dataclass(frozen=True, eq=False)
class Details:
    """Each diagnostic is None where the design does not allow it."""

    study: Study
    best: Result

    @cached_property
    def categories(self) -> Listing[CategoryAgreement] | None:
        ratings = self.study.ratings
        applies = self.study.has_categories and len(ratings.categories) > 1
        return by_category(ratings) if applies else None

    @cached_property
    def pairs(self) -> PairwiseKappas | None:
        return pairwise_kappas(self.study.ratings) if self.study.can_pair_raters else None

    @cached_property
    def raters(self) -> Listing[RaterAgreement] | None:
        study = self.study
        if not (study.can_compare_raters and study.has_categories):
            return None
        return by_rater(study.ratings, study.coefficients[study.recommendation.key])

    @cached_property
    def items(self) -> Listing[DisputedItem] | None:
        ratings = self.study.ratings
        return (
            None if ratings.patterns.of_item is None else disputed_items(ratings, ITEMS_TO_DISCUSS)
        )

    def sections(self) -> Iterator[Section]:
        for heading, blocks in {
            "Agreement by category": self._on_categories(),
            "The raters": self._on_raters(),
            "Items to discuss": self._on_items(),
        }.items():
            if listed := [*blocks]:
                yield Section(heading, listed)

    def _on_categories(self) -> Iterator[Block]:
        ratings = self.study.ratings
        if not self.categories:
            return
        if self.study.raters == 2:
            yield cross_table(ratings)
        yield self.categories.table
        if len(ratings.categories) > 2 and (mixed := confusions(ratings)):
            yield (
                f"The commonest mix-up is between {mixed[0].first} and {mixed[0].second}: "
                f"{percent(mixed[0].share)} of the disagreements."
            )

    def _on_raters(self) -> Iterator[Block]:
        study = self.study
        if self.pairs and self.pairs.steps:
            yield Picture(heat_map(self.pairs), self.pairs.steps[-1].tables[0])
        if self.raters:
            yield self._rater_table(self.raters)
            yield from self._odd_rater(self.raters[0], self.raters[1])
        if study.raters > 2 and not study.can_compare_raters:
            yield "Comparing rater by rater needs three who gave ratings, and a panel that is not huge."
        elif study.raters == 2 and not study.has_scores and study.has_categories:
            yield _bias_of_a_pair(study)
        elif study.has_scores and study.raters:
            yield self._levels()
        elif study.raters and len(study.ratings.categories) <= MOST_SHARES:
            yield _habits(study)

    def _on_items(self) -> Iterator[Block]:
        if self.items:
            yield _widest_spreads(self.study) if self.study.has_scores else self.items.table

    @property
    def _can_leave_each_out(self) -> bool:
        work = min(self.study.raters, MOST_ROWS) * len(self.study.ratings.patterns.pattern)
        return work <= MOST_REWORKED

    def _rater_table(self, raters: Listing[RaterAgreement]) -> Table:
        if self._can_leave_each_out:
            return raters.table
        return Listing(
            raters.records,
            raters.caption,
            raters.header[:-1],
            lambda row: [row.rater, f"{row.items:,}", decimal(row.agreement), decimal(row.kappa)],
        ).table

    def _odd_rater(self, lowest: RaterAgreement, runner_up: RaterAgreement) -> Iterator[str]:
        if lowest.kappa < runner_up.kappa and lowest.without.value > self.best.value:
            yield (
                f"{lowest.rater} agrees least with the rest, over {count_of(lowest.items, 'item')}. "
                f"Without them, {self.best.name} would be {decimal(lowest.without.number)}. "
                "That shows who differs, not who is right."
            )

    def _levels(self) -> Table:
        study, patterns = self.study, self.study.ratings.patterns
        names, times = study.ratings.named_raters("Means"), patterns.frequency[patterns.pattern]
        scores = positions(study.ratings, "A mean").astype(float)[patterns.category]
        counts, sums = (np.bincount(patterns.rater, w, len(names)) for w in (times, times * scores))
        header = ["Rater", "Items", "Mean"]
        rows = [
            [names[at], f"{counts[at]:,.0f}", decimal(sums[at] / counts[at])]
            for at in np.flatnonzero(counts)[:MOST_ROWS].tolist()
        ]
        if study.raters > 2 and not self.raters and self._can_leave_each_out:
            header.append("Panel without them")
            for row in rows:
                others = study.ratings.select(*(name for name in names if name != row[0]))
                row.append(decimal(study.coefficients[study.recommendation.key](others).number))
        return Table(_bias_caption(study, "each rater's mean score"), header, rows)


def _widest_spreads(study: Study) -> Table:
    """Scores seldom match exactly, so what matters is how far apart they are."""
    ratings, patterns = study.ratings, study.ratings.patterns
    assert patterns.of_item is not None
    scores = positions(ratings, "A range").astype(float)[patterns.category]
    low, high = (np.full(len(patterns.frequency), end) for end in (np.inf, -np.inf))
    np.minimum.at(low, patterns.pattern, scores)
    np.maximum.at(high, patterns.pattern, scores)
    low, high = low[patterns.of_item], high[patterns.of_item]
    names = range(1, ratings.items + 1) if ratings.item_names is None else ratings.item_names
    rows = [
        [str(names[item]), f"{low[item]:.10g}", f"{high[item]:.10g}"]
        for item in np.argsort(low - high, kind="stable")[:ITEMS_TO_DISCUSS].tolist()
        if low[item] < high[item]
    ]
    return Table("The items with the widest range of scores.", ["Item", "Lowest", "Highest"], rows)


def _bias_caption(study: Study, what: str) -> str:
    own = "" if study.is_crossed else ", on their own items"
    first = f" The first {MOST_ROWS} are shown." if study.raters > MOST_ROWS else ""
    return f"Bias: {what}{own}.{first}"


def _habits(study: Study) -> Table:
    ratings = study.ratings
    rater, chosen, _ = rater_tallies(ratings, category_axis(ratings), "Shares")
    counts = chosen.values.reshape(len(rater.labels), -1)
    rows = [
        [str(name), *(percent(count / row.sum()) for count in row)]
        for name, row in zip(rater.labels[:MOST_ROWS], counts, strict=False)
    ]
    caption = _bias_caption(study, "how often each rater uses each category")
    return Table(caption, ["Rater", *map(str, ratings.categories)], rows)


def _bias_of_a_pair(study: Study) -> str:
    ratings = study.ratings
    first, second = ratings.named_raters("Bias")
    table = cross_counts(ratings, len(ratings.categories))
    rows, columns = table.sum(axis=1), table.sum(axis=0)
    widest = int(np.abs(rows - columns).argmax())
    if rows[widest] == columns[widest]:
        return "There is no bias: the raters use each category equally often."
    lean = (
        f"The raters' totals differ most for {ratings.categories[widest]}: {rows[widest]:,} for "
        f"{first} and {columns[widest]:,} for {second}."
    )
    if study.clusters is not None:  # The test takes the items to be independent.
        return lean
    test = stuart_maxwell(ratings)
    name = "McNemar's test" if len(ratings.categories) == 2 else "the Stuart-Maxwell test"
    finding = "That is evidence of bias" if test.p < 0.05 else "That could be chance"
    return f"{lean} {finding}, by {name}: {test}."
