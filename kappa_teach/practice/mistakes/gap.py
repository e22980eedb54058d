"""Mistakes in (observed - chance) / (1 - chance), whichever coefficient it belongs to."""

from kappa_teach.practice.rework import Mistake

COIN_FLIP = Mistake(
    "chance is a coin flip",
    "chance",
    lambda t: 1 / t.categories,
    "take chance to be 1 divided by the number of categories",
    "That is safe only when a rater uses every category equally often. Work from the totals.",
)
PERCENT_AGREEMENT = Mistake(
    "percent agreement reported",
    "coefficient",
    lambda t: t["observed"],
    "stop at the observed agreement",
    "Part of that agreement would have come by chance, and still has to be taken out.",
)
NO_DIVISION = Mistake(
    "no division",
    "coefficient",
    lambda t: t["observed"] - t["chance"],
    "subtract chance and stop there",
    "That is the gain over chance. Compare it with the largest gain that was possible.",
)
BETTER_THAN_CHANCE = Mistake(
    "divided by chance",
    "coefficient",
    lambda t: (t["observed"] - t["chance"]) / t["chance"],
    "divide the gain by the chance agreement",
    "Kappa is not a percentage above chance. Divide by the gap from chance to perfect.",
)
NO_BRACKETS = Mistake(
    "no brackets",
    "coefficient",
    lambda t: t["observed"] - t["chance"] / 1 - t["chance"],
    "type the formula into a calculator without its brackets",
    "Work out the top and the bottom separately, then divide.",
)
WRONG_DENOMINATOR = Mistake(
    "wrong denominator",
    "coefficient",
    lambda t: (t["observed"] - t["chance"]) / (1 - t["observed"]),
    "divide by 1 minus the observed agreement",
    "The gap to be closed starts at chance, not at what the raters reached.",
)
DISAGREEMENT_RATIO = Mistake(
    "stopped at the disagreement ratio",
    "coefficient",
    lambda t: (1 - t["observed"]) / (1 - t["chance"]),
    "divide observed disagreement by chance disagreement",
    "That is the share of the gap that is still open. Kappa is the share that was closed.",
)

UNFINISHED = (PERCENT_AGREEMENT, NO_DIVISION)
COMMONEST = (*UNFINISHED, BETTER_THAN_CHANCE)
LAST_STEP = (*COMMONEST, NO_BRACKETS, WRONG_DENOMINATOR, DISAGREEMENT_RATIO)
