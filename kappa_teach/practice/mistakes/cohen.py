"""Mistakes in reading two raters' cross-table."""

from kappa_teach.formula.expression import Expression, evaluate
from kappa_teach.practice.rework import Mistake, Terms
from kappa_teach.words import Real


def _pooled(t: Terms) -> Expression:
    return (t["r"] + t["c"]) / (2 * t["N"])


def _first(expression: Expression) -> Real:
    return evaluate(expression).flat[0]


COUNT_NOT_SHARE = Mistake(
    "count, not share",
    "observed",
    lambda t: t.over_categories(t["d"]),
    "add up the diagonal and stop there",
    "Agreement is a share, from 0 to 1. Divide by the number of items.",
)
ONE_DIAGONAL_CELL = Mistake(
    "one diagonal cell only",
    "observed",
    lambda t: _first(t["d"] / t["N"]),
    "count the top left cell only",
    "The raters agree in every cell of the diagonal, whichever category it belongs to.",
)
DISAGREEMENT = Mistake(
    "disagreements counted",
    "observed",
    lambda t: 1 - t.over_categories(t["d"]) / t["N"],
    "count the cells off the diagonal",
    "Those are the disagreements. Look for the cells where row and column match.",
)
ONE_CATEGORY = Mistake(
    "chance from one category",
    "chance",
    lambda t: _first(t["r"] / t["N"] * t["c"] / t["N"]),
    "multiply the shares for the first category only",
    "Raters can match by chance in any category. Each one needs its own product.",
)
PREVALENCE = Mistake(
    "chance is the prevalence",
    "chance",
    lambda t: evaluate(_pooled(t)).max(),
    "take the share of the commonest label as the chance agreement",
    "A chance match needs both raters to pick a label, so shares have to be multiplied.",
)
FIRST_RATER_ONLY = Mistake(
    "one rater's shares for both",
    "chance",
    lambda t: t.over_categories((t["r"] / t["N"]) ** 2),
    "use the row totals for both raters",
    "Each rater has their own shares. The second rater's are in the column totals.",
)
POOLED = Mistake(
    "pooled shares",
    "chance",
    lambda t: t.over_categories(_pooled(t) ** 2),
    "average the two raters' shares before multiplying",
    "That leads to Scott's pi. Cohen's kappa lets each rater keep their own shares.",
)
EXPECTED_COUNT = Mistake(
    "expected count used as a share",
    "chance",
    lambda t: t.over_categories(t["r"] * t["c"] / t["N"]),
    "divide each product of totals by the number of items only once",
    "That gives a number of items. Each of the two totals has to become a share.",
)
FROM_DIAGONAL = Mistake(
    "chance from the diagonal",
    "chance",
    lambda t: t.over_categories((t["d"] / t["N"]) ** 2),
    "take the shares from the diagonal cells",
    "Chance depends on how often each rater uses a label at all. Look at the totals.",
)

OBSERVED = (COUNT_NOT_SHARE, ONE_DIAGONAL_CELL, DISAGREEMENT)
CHANCE = (ONE_CATEGORY, PREVALENCE, FIRST_RATER_ONLY, POOLED, EXPECTED_COUNT, FROM_DIAGONAL)
