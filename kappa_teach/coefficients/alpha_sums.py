"""Alpha's two totals of disagreement, when there are too many values for a coincidence matrix."""

from collections.abc import Iterator

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array, Expression, Quantity, Sum
from kappa_teach.ratings.scores import centred
from kappa_teach.ratings.tallies import Marks, PanelTallies, SizeGroups
from kappa_teach.working import Working

MOST_RATIO_VALUES = 30_000


def by_sums(
    work: Working,
    panel: PanelTallies,
    groups: SizeGroups,
    values: Quantity,
    level: str,
    scores: Array,
) -> tuple[Expression, Expression]:
    work.notes.append("There are too many different values to draw the coincidence matrix.")
    if level == "nominal":
        within, between, how = _nominal(panel, groups, values)
    elif level == "ratio":
        within, between, how = _ratio(panel, groups, scores.astype(float))
    else:
        scores = _doubled_mid_ranks(work, panel, groups, scores) if level == "ordinal" else scores
        within, between, how = _interval(panel, groups, values, centred(scores, work.notes))
    return (
        work.step(
            "within",
            "W",
            groups.summed(2 * within / (groups.raters - 1)),
            "Disagreement within items",
            "V adds up the distance between every two ratings of the same item. Each pair is entered "
            "both ways round, and divided by m - 1 if its item has m ratings.",
        ),
        work.step("between", "B", between, "Disagreement among all ratings", how),
    )


def _nominal(
    panel: PanelTallies, groups: SizeGroups, values: Quantity
) -> tuple[Quantity, Expression, str]:
    size = panel.patterns.size
    totals = groups.total("n", lambda: [panel.votes], panel.category)
    return (
        groups.each("V", groups.whole(size * (size - 1) // 2 - panel.agreeing)),
        values**2 - Sum(panel.category, totals**2),
        "Count all the pairs of ratings, and take away those within one category.",
    )


def _interval(
    panel: PanelTallies, groups: SizeGroups, values: Quantity, scores: Array
) -> tuple[Quantity, Expression, str]:
    patterns = panel.patterns
    score = scores[patterns.category]
    votes_worth = patterns.votes * score
    sums = patterns.per_pattern(patterns.pattern, votes_worth)
    squares = patterns.per_pattern(patterns.pattern, votes_worth * score)
    total, total_squares = (
        groups.total("S", groups.whole(sums)),
        groups.total("Q", groups.whole(squares)),
    )
    used = patterns.category[groups.included[patterns.pattern]]
    varies = used.min() != used.max()  # If not, rounding error must not pass for variation.
    return (
        groups.each("V", groups.whole(np.maximum(patterns.size * squares - sums**2, 0))),
        (2 if varies else 0) * (values * total_squares - total**2),
        "The squared differences between all n values follow from their sum (S) and the sum of "
        "their squares (Q).",
    )


def _counts(panel: PanelTallies, groups: SizeGroups) -> Array:
    return groups.total("n", lambda: [panel.votes], panel.category).values.ravel()


def _doubled_mid_ranks(
    work: Working, panel: PanelTallies, groups: SizeGroups, rank: Array
) -> Array:
    work.notes.append(
        "Each value is replaced by twice its mid-rank; intervals treat these as fixed."
    )
    counts = _counts(panel, groups)[rank.argsort()]
    doubled: Array = (2 * np.cumsum(counts) - counts)[rank]
    return doubled.astype(np.int64) if doubled.max() * panel.sizes[-1] < 2**30 else doubled


def _ratio(
    panel: PanelTallies, groups: SizeGroups, scores: Array
) -> tuple[Quantity, Expression, str]:
    if len(scores) > MOST_RATIO_VALUES:
        raise InputError(
            f"The ratio level compares every two different values, and takes at most "
            f"{MOST_RATIO_VALUES:,}. Round the scores, or use the interval level on their logarithms."
        )

    def distance(first: Array, second: Array) -> Array:
        return np.square((first - second) / np.maximum(first + second, np.finfo(float).tiny))

    def within() -> Iterator[Marks]:
        for pattern, first, second, pairs in panel.vote_pairs():
            yield pattern, 0, pairs * distance(scores[first], scores[second])

    counts = _counts(panel, groups).astype(float)
    batches = np.array_split(scores, 1 + len(scores) // 100)
    to_all = np.concatenate([distance(batch[:, None], scores) @ counts for batch in batches])
    # A rating's mean distance to the rest, doubled about the overall mean: the total is the same,
    # and a resampled rating then counts on both sides of its pairs.
    amount = (2 * to_all - to_all @ counts / counts.sum()) / counts.sum()
    pattern, category, votes = panel.votes
    means = groups.total("M", lambda: [(pattern, 0, votes * amount[category])])
    values = groups.total("n", groups.whole(panel.patterns.size))
    how = "M adds up each rating's mean distance to all n ratings."
    return groups.each("V", within), values * means, how
