"""What to watch for in these particular ratings."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kappa_teach.coefficients.intraclass import icc
from kappa_teach.inference.planning import items_needed
from kappa_teach.reporting.blocks import Point
from kappa_teach.reporting.details import Details
from kappa_teach.reporting.study import Estimate, Estimates, Study
from kappa_teach.words import count_of, decimal, listing, percent

# Rules of thumb for when a remark is worth the reader's time.
PLANNED, PLANNED_KAPPA = ("cohen_kappa", "fleiss_kappa"), 0.8
MARGIN = 0.1
DOMINANT = 0.75
NOTABLE_GAP = 0.2
FEW_CLUSTERS = 20
FEW_USES = 10


def cautions(study: Study, estimates: Estimates, details: Details) -> list[Point]:
    best = estimates[study.recommendation.key]
    return [
        *_scale(study),
        *_paradox(study, estimates),
        *_precision(study, best),
        *_few_clusters(study),
        *_thin_categories(study),
        *_gaps(study),
        *_unlike_pairs(details),
        *_offset(estimates),
    ]


def _scale(study: Study) -> Iterator[Point]:
    scale = study.ratings.scale
    if study.level == "nominal" and scale.numeric and len(scale.categories) > 2:
        yield Point(
            "The labels are numbers, but were treated as unordered, so a near miss counts as much "
            "as a far one. If they form a scale, set the level to ordinal or interval.",
            "ordered-categories",
        )
    whole = [label for label in scale.categories if isinstance(label, int)]
    is_scale = study.level == "ordinal" and not scale.declared and len(whole) == len(study.uses)
    if is_scale and len(whole) <= whole[-1] - whole[0] < 20:
        unused = [point for point in range(whole[0], whole[-1]) if point not in whole]
        yield Point(
            f"Nobody used {listing(unused)}. Weights go by the numbers' values, so the gap stays. "
            "Gwet's and Brennan-Prediger's coefficients count an unused point only if it is "
            "listed in the categories.",
            "ordered-categories",
        )


def _paradox(study: Study, estimates: Estimates) -> Iterator[Point]:
    if not study.has_categories:
        return
    kappa = estimates.get("cohen_kappa", estimates["fleiss_kappa"]).result
    agreement, top = estimates["percent_agreement"].result, max(study.uses)
    share, label = top / study.ratings.given, study.ratings.categories[study.uses.index(top)]
    if kappa.undefined:
        yield Point("Add items from the other categories, and rate again.", "prevalence-paradox")
    elif share >= DOMINANT and agreement.value - kappa.value >= NOTABLE_GAP:
        yield Point(
            f"One category, {label}, takes {percent(share, 1)} of the ratings, so chance alone "
            f"gives much agreement. That is why {percent(agreement.number, 1)} agreement goes with "
            f"an unweighted kappa of {decimal(kappa.number)}. Report the agreement on each "
            "category too, and do not swap coefficients for a higher number.",
            "prevalence-paradox",
        )


def _precision(study: Study, best: Estimate) -> Iterator[Point]:
    margin, goal = (best.interval.high - best.interval.low) / 2, f"±{decimal(MARGIN, 2)}"
    if not round(margin, 2) > MARGIN:  # An undefined margin is NaN.
        return
    items = count_of(study.compared, "item")
    now = f"With {items} to compare, the margin is about ±{decimal(margin, 2)}."
    if _limited_by_raters(best):
        yield Point(
            f"{now} The raters' levels differ, so more items will not bring it down to {goal}. "
            "Add raters, or bring their levels together.",
            "scores",
        )
        return
    plan = f"For {goal}, plan on roughly {_enough_items(study, best, margin):,} items like these."
    if best.result.value > PLANNED_KAPPA and best.key in PLANNED:
        plan += f" That assumes a true kappa of {PLANNED_KAPPA} at most."
    yield Point(f"{now} {plan}", "planning-a-study")


def _few_clusters(study: Study) -> Iterator[Point]:
    if study.cluster_count and study.cluster_count < FEW_CLUSTERS:
        yield Point(
            f"There are only {study.cluster_count} clusters, so the intervals are rough. "
            "More clusters will help more than larger ones.",
            "how-sure",
        )


def _limited_by_raters(best: Estimate) -> bool:
    """An ICC of absolute agreement treats the raters as a sample too, which items cannot enlarge."""
    if best.result.name != "ICC(A,1)":
        return False
    ratings = best.result.ratings
    plenty = replace(ratings.patterns, frequency=ratings.patterns.frequency * 1000, of_item=None)
    low, high = icc(replace(ratings, patterns=plenty), "A,1").interval()
    return (high - low) / 2 > MARGIN


def _enough_items(study: Study, best: Estimate, margin: float) -> int:
    """By the planning formula where it fits the design; otherwise by the square-root law."""
    needed = study.compared * (margin / MARGIN) ** 2
    shares = [uses / study.ratings.given for uses in study.uses if uses]
    if best.key in PLANNED and study.clusters is None:
        # A small sample that happens to agree perfectly is no reason to plan for perfection.
        planned = items_needed(
            min(max(best.result.value, 0), PLANNED_KAPPA), MARGIN, shares, study.sizes[1]
        )
        needed = planned if planned > study.compared else needed
    step: int = 10 ** max(1, int(math.log10(needed)) - 1)
    return math.ceil(needed / step) * step


def _thin_categories(study: Study) -> Iterator[Point]:
    counted = zip(study.ratings.categories, study.uses, strict=True)
    thin = [label for label, uses in counted if 0 < uses < FEW_USES]
    if thin and study.has_categories and not study.has_scores and max(study.uses) >= 5 * FEW_USES:
        yield Point(
            f"There are fewer than {FEW_USES} ratings of {listing(thin)}, which is too few to say "
            "how well the raters agree there.",
            "reading-the-table",
        )


def _gaps(study: Study) -> Iterator[Point]:
    if not study.is_even:
        yield Point(
            f"Items have from {study.sizes[0]:,} to {study.sizes[1]:,} ratings. If raters skipped "
            "the hard items, every coefficient here flatters them.",
            "missing-ratings",
        )


def _unlike_pairs(details: Details) -> Iterator[Point]:
    kappas = {p: k for p, k in details.pairs.kappas.items() if k == k} if details.pairs else {}
    if not kappas or not details.study.is_crossed:
        return
    low, high = (end(kappas, key=kappas.__getitem__) for end in (min, max))
    if kappas[high] - kappas[low] >= NOTABLE_GAP:
        yield Point(
            f"The pairs' kappas run from {decimal(kappas[low], 2)} ({listing(low)}) to "
            f"{decimal(kappas[high], 2)} ({listing(high)}). One number hides that, so show the pairs.",
            "pairwise-or-fleiss",
        )


def _offset(estimates: Estimates) -> Iterator[Point]:
    if "icc_C1" not in estimates:
        return
    consistency, agreement = estimates["icc_C1"].result, estimates["icc_A1"].result
    if consistency.value - agreement.value >= MARGIN:
        yield Point(
            f"Consistency ({decimal(consistency.number)}) is well above absolute agreement "
            f"({decimal(agreement.number)}), because some raters score higher than others.",
            "scores",
        )
