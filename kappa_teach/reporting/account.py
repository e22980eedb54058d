"""What the ratings came to, and the sentence for a paper."""

from collections.abc import Iterator

from kappa_teach.charts.agreement import ticks_down_to
from kappa_teach.charts.plot import Figure, Plot, Ruler
from kappa_teach.display import Table
from kappa_teach.reporting.study import Estimate, Estimates, Study
from kappa_teach.words import count_of, decimal, percent

GROUPS = {
    "linear": "With linear weights.",
    "quadratic": "With quadratic weights.",
    "scale": "On the whole scale.",
    "exact": "Counting exact matches only.",
}
ICC_WORDS = {
    "icc_A1": "two-way, absolute agreement, single rater",
    "icc_11": "one-way, single rater",
}


def _span(estimate: Estimate) -> str:
    low, high = estimate.interval
    return "" if low != low else f"{decimal(low)} to {decimal(high)}"


def verdict(estimate: Estimate) -> str:
    result = estimate.result
    if result.undefined:
        return f"{result.name} is undefined. {result.undefined}"
    return f"{result.name} is {decimal(result.number)}, with a 95% interval from {_span(estimate)}."


def meaning(study: Study, estimates: Estimates) -> str:
    best = estimates[study.recommendation.key]
    result, sentences = best.result, []
    if matches := estimates.get("percent_agreement"):
        share = percent(matches.result.number, 1)
        sentences.append(
            f"The two labels match on {share} of the items that have both."
            if study.raters == 2
            else f"Two ratings of an item match {share} of the time."
        )
    if result.undefined:
        return " ".join(sentences)
    if result.value <= 0:
        sentences.append("The raters agree no more than chance would have them agree.")
    elif best.key in ICC_WORDS:
        share = percent(result.number)
        sentences.append(f"Differences between the items make up {share} of a score's variance.")
    else:
        credit = (
            "Allowing" if study.level == "nominal" else "With credit for near misses, and allowing"
        )
        closed = f"{percent(result.number)} of the gap to perfect agreement"
        sentences.append(f"{credit} for chance, the raters close {closed}.")
    if result.band and "kappa" in best.key:
        low, *_, high = best.interval.bands * 2
        reach = f", and the interval runs from {low} to {high}" if low != high else ""
        sentences.append(f"By Landis and Koch's convention that is {result.band}{reach}.")
    return " ".join(sentences)


def interval_figure(estimate: Estimate) -> Figure:
    (low, high), value = estimate.interval, estimate.result.number
    plot = Plot(Ruler(estimate.result.name, ticks_down_to([low])), Ruler("", (0, 1)), 44)
    plot.x_axis()
    plot.segment((low, 0.3), (high, 0.3), "kappa")
    plot.dot((value, 0.3), "kappa")
    plot.text((value, 0.8), decimal(value), "kappa", plot.inward(value))
    return plot.figure(verdict(estimate), shape="wide")


def _group(study: Study, key: str) -> str:
    if (weights := key.rpartition("_")[2]) in GROUPS:
        return weights
    return "scale" if study.level != "nominal" and key.startswith(("icc", "kripp")) else "exact"


def side_by_side(study: Study, estimates: Estimates) -> Iterator[Table | str]:
    best = study.recommendation.key
    for group in sorted(GROUPS, key=lambda group: group != _group(study, best)):
        if shown := [each for key, each in estimates.items() if _group(study, key) == group]:
            rows = [[_short(e.result.name), decimal(e.result.number), _span(e)] for e in shown]
            marked = frozenset((at, 1) for at, each in enumerate(shown) if each.key == best)
            yield Table(GROUPS[group], ["Coefficient", "Value", "95% interval"], rows, marked)
    if "icc_11" in estimates and not study.is_even:
        yield f"The ICCs leave out every item with fewer than {study.sizes[1]:,} scores."
    if "fleiss_kappa" in estimates and not study.is_even:
        yield "Items have unequal numbers of ratings, so Fleiss' kappa is in Gwet's form."
    elif "fleiss_kappa" in estimates and study.raters == 2:
        yield "With two raters, Fleiss' kappa is Scott's pi."


def _short(name: str) -> str:
    return name.partition(" with ")[0].removesuffix(" coefficient")


def _design(study: Study) -> str:
    (fewest, most), items = study.sizes, count_of(study.ratings.items, "item")
    if study.is_crossed and not study.ratings.missing:
        return f"Each of {items} was rated by the same {most:,} raters"
    pool = f" from a pool of {study.raters:,} raters" if study.raters > 2 else ""
    if study.compared < study.ratings.items:
        return f"Of {items}, {study.compared:,} had two or more ratings{pool}"
    each = f"{fewest:,}" if study.is_even else f"{fewest:,} to {most:,}"
    return f"Each of {items} had {each} ratings{pool}"


def methods_sentence(study: Study, estimates: Estimates) -> str:
    ratings, best = study.ratings, estimates[study.recommendation.key]
    kind = "unordered" if study.level == "nominal" else "ordered"
    scale = f"a numeric ({study.level}) scale"
    if not study.has_scores:
        scale = count_of(len(ratings.categories), f"{kind} category", f"{kind} categories")
    name = best.result.name + (f" ({ICC_WORDS[best.key]})" if best.key in ICC_WORDS else "")
    found = f"{name} was undefined for these ratings"
    if not best.result.undefined:
        low, high = (decimal(end, 2) for end in best.interval)
        how = "F interval" if best.key in ICC_WORDS else "Bayesian bootstrap interval"
        if study.cluster_count:
            how = f"bootstrap interval over {count_of(study.cluster_count, 'cluster')}"
        found = f"{name} was {decimal(best.result.number, 2)} (95% {how} {low} to {high})"
    if matches := estimates.get("percent_agreement"):
        found += f", and exact agreement was {percent(matches.result.number, 1)}"
    return f"{_design(study)}, using {scale}. {found}."
