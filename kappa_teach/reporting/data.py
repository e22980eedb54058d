"""A report as plain data, for JSON. docs/reading.md describes each field."""

import math
from numbers import Integral
from typing import Any

from kappa_teach.coefficients.tables import MOST_ROWS
from kappa_teach.reading.labels import MOST_CATEGORIES
from kappa_teach.reporting.details import Details
from kappa_teach.reporting.study import Estimates, Study
from kappa_teach.words import Real

FORMAT = 1


def _number(value: Real) -> float | None:
    return float(value) if math.isfinite(value) else None


def _label(label: object) -> int | float | str:
    if isinstance(label, Integral):
        return int(label)
    return label if isinstance(label, float) else str(label)


def design(study: Study) -> dict[str, Any]:
    ratings = study.ratings
    is_listed = len(ratings.categories) <= MOST_CATEGORIES
    return {
        "level": study.level,
        "items": ratings.items,
        "raters": study.raters or study.sizes[1],
        "rater_names": ratings.raters and [*ratings.raters],
        "categories": [*map(_label, ratings.categories)] if is_listed else None,
        "ratings": ratings.given,
        "missing": ratings.missing,
        "clusters": study.cluster_count,
    }


def coefficients(estimates: Estimates) -> dict[str, Any]:
    return {
        key: {
            "name": result.name,
            "value": _number(result.value),
            "low": _number(interval.low),
            "high": _number(interval.high),
            "undefined": result.undefined,
        }
        for key, result, interval in estimates.values()
    }


def diagnostics(details: Details) -> dict[str, Any]:
    pairs = details.pairs.kappas if details.pairs else {}
    categories = details.categories.records[:MOST_ROWS] if details.categories else ()
    return {
        "by_category": [
            {
                "category": _label(row.category),
                "share": float(row.share),
                "agreement": _number(row.agreement.value),
                "kappa": _number(row.kappa.value),
            }
            for row in categories
        ],
        "by_rater": [
            {"rater": row.rater, "items": row.items, "kappa": _number(row.kappa)}
            for row in details.raters or ()
        ],
        "pairs": [{"raters": [*pair], "kappa": _number(kappa)} for pair, kappa in pairs.items()],
        "disputed_items": [
            {
                "item": str(row.item),
                "agreement": float(row.agreement),
                "votes": {str(label): votes for label, votes in row.votes.items()},
            }
            for row in details.items or ()
        ],
    }
