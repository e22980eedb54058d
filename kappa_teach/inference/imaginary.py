"""The one imaginary item that keeps an interval honest when the sample shows few disagreements."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from kappa_teach.formula.expression import Array
from kappa_teach.ratings import Ratings
from kappa_teach.ratings.labels import Scale
from kappa_teach.ratings.patterns import Patterns, one_vote_each

MOST_CATEGORIES = 10

Disagreement = Callable[[Array], Array]  # from category numbers to a matrix of their distances


def with_imaginary_item(
    ratings: Ratings, disagreement: Disagreement | None
) -> tuple[Ratings, list[Array]]:
    """The ratings with extra patterns that no item has, and ways to share one item among them.

    There is a pattern for each two categories: half of a typical panel picks one, half the other.
    """
    if len(ratings.scale.categories) == 1:
        ratings = replace(ratings, scale=Scale((*ratings.categories, object()), declared=True))
    old = ratings.patterns
    times = old.frequency.astype(float)[old.pattern]
    times *= old.votes
    counts = np.bincount(old.category, times, len(ratings.scale.categories))
    chosen = _categories(counts, ordered=disagreement is not None)
    raters, votes = _typical_panel(ratings, counts)
    first, second = np.repeat(chosen, len(chosen)), np.tile(chosen, len(chosen))
    category = np.where(np.arange(len(raters)) % 2, second[:, None], first[:, None])
    by_rater = np.argsort(raters)
    extended = Patterns(
        np.append(old.frequency, np.zeros(len(first), np.int64)),
        np.append(old.pattern, len(old.frequency) + np.arange(len(first)).repeat(len(raters))),
        np.append(old.rater, np.tile(raters[by_rater], len(first))),
        np.append(old.category, category[:, by_rater].astype(old.category.dtype)),
        np.append(old.votes, np.tile(votes, len(first)))
        if ratings.raters is None
        else one_vote_each(len(old.pattern) + category.size),
        old.of_item,
    )
    return replace(ratings, patterns=extended), _spreads(chosen, disagreement)


def _categories(counts: Array, ordered: bool) -> Array:
    """The categories in use; of many, a spread along the scale, or else the commonest."""
    used = np.flatnonzero(counts)
    if ordered and len(used) > MOST_CATEGORIES:
        return used[np.linspace(0, len(used) - 1, MOST_CATEGORIES).astype(int)]
    return np.argsort(-counts, kind="stable")[: min(max(len(used), 2), MOST_CATEGORIES)]


def _typical_panel(ratings: Ratings, counts: Array) -> tuple[Array, Array]:
    """The raters of an item of median size, in an order that their names and places do not affect."""
    patterns = ratings.patterns
    compared = np.flatnonzero(patterns.size >= 2)
    by_size = compared[np.argsort(patterns.size[compared], kind="stable")]
    running = np.cumsum(patterns.frequency[by_size])
    size = patterns.size[by_size[np.searchsorted(running, running[-1] // 2, "right")]]
    if len(ratings.raters or ()) <= 2:
        return np.arange(2), np.array([size - size // 2, size // 2])
    popularity = counts[patterns.category]
    company = np.bincount(patterns.pattern, popularity, len(patterns.size)) * patterns.frequency
    popularity *= company[patterns.pattern]
    habit = np.bincount(patterns.rater, popularity)
    busiest = np.bincount(patterns.pattern, habit[patterns.rater], len(patterns.size))
    raters = patterns.rater[patterns.pattern == np.argmax(busiest * (patterns.size == size))]
    return raters[np.argsort(habit[raters], kind="stable")], np.ones(size, np.int64)


def _spreads(chosen: Array, disagreement: Disagreement | None) -> list[Array]:
    """Evenly; and on an ordered scale, where unseen misses may be far or near, also mostly near."""
    even = np.full(len(chosen) ** 2, 1 / len(chosen) ** 2)
    if disagreement is None or len(chosen) == 2:
        return [even]
    distance, near = disagreement(chosen).ravel(), even.copy()
    nearness = 1 / distance[distance > 0]
    near[distance > 0] = even[distance > 0].sum() * nearness / nearness.sum()
    return [even, near]
