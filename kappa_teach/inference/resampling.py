"""Drawing a coefficient many times over, with the items or clusters reweighted at random."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Array, Quantity, quantities_in
from kappa_teach.inference.influence import in_floats, influence, tallies_in
from kappa_teach.ratings import Ratings
from kappa_teach.ratings.labels import as_sequence, encode, is_missing
from kappa_teach.ratings.patterns import Patterns, distinct
from kappa_teach.ratings.tallies import Marks

DRAWS = 2_000
# Beyond this many units or totals, a draw only moves the result along its slope.
MOST_UNITS, MOST_TOTALS = 400, 1_500
BINS_PER_DEVIATION = 10
CELLS_AT_ONCE = 1_000_000

# Takes a generator and how many items each unit stands for; gives draws by units.
Reweighting = Callable[["np.random.Generator", Array], Array]


def bayesian(generator: np.random.Generator, sizes: Array) -> Array:
    # One unit at a time, so that a unit's draws do not depend on those that follow it.
    return generator.standard_gamma(sizes[:, None], (len(sizes), DRAWS)).T


def with_replacement(generator: np.random.Generator, sizes: Array) -> Array:
    if sizes.sum() >= 2**31:  # The browser's multinomial counts in 32 bits; here the two agree.
        return bayesian(generator, sizes)
    return generator.multinomial(round(sizes.sum()), sizes / sizes.sum(), DRAWS)


@dataclass(frozen=True)
class Units:
    """What is resampled: patterns, or clusters. Link i puts one item of `pattern[i]` in `unit[i]`."""

    sizes: Array
    unit: Array
    pattern: Array

    def total(self, per_pattern: Array) -> Array:
        return np.bincount(self.unit, per_pattern[self.pattern], len(self.sizes))

    def with_extra(self, shares: Array, first_pattern: int) -> Units:
        extra = np.arange(len(shares))
        unit, pattern = len(self.sizes) + extra, first_pattern + extra
        return Units(
            np.append(self.sizes, shares),
            np.append(self.unit, unit),
            np.append(self.pattern, pattern),
        )


def units_of(ratings: Ratings, clusters: Iterable[Hashable] | None) -> Units:
    patterns = ratings.patterns
    if clusters is not None:
        cluster = _cluster_numbers(ratings, clusters)
        assert patterns.of_item is not None
        return Units(np.ones(cluster.max() + 1), cluster, patterns.of_item.astype(np.intp))
    rated = np.flatnonzero(patterns.size)
    sizes = patterns.frequency[rated].astype(float)
    # Equal patterns are merged, so that the layout of the input cannot matter. If the first ones
    # are already too varied to draw one by one, they will be merged by their pull instead.
    opening = rated[: 10 * MOST_UNITS]
    if len(np.unique(_fingerprints(patterns, opening))) <= MOST_UNITS:
        _, first, same = np.unique(
            _fingerprints(patterns, rated), return_index=True, return_inverse=True
        )
        rated, sizes = rated[first], np.bincount(same, sizes)
    return Units(sizes, np.arange(len(rated)), rated)


def _cluster_numbers(ratings: Ratings, clusters: Iterable[Hashable]) -> Array:
    if ratings.patterns.of_item is None:
        raise InputError(
            "A table does not list its items, so they cannot be put in clusters. "
            "Build the ratings with a row per item."
        )
    codes, labels = encode(as_sequence(clusters, "`clusters`"))
    if codes.shape != (ratings.items,):
        raise InputError(
            f"`clusters` has {codes.size:,} labels for {ratings.items:,} items. "
            "Give one per item, in the order of the items."
        )
    used = distinct(codes)
    if any(is_missing(labels[code]) for code in used.tolist()):
        raise InputError("An item has no cluster. Give it one, of its own if it stands alone.")
    if len(used) < 2:
        raise InputError(
            "All the items are in one cluster, so nothing can be resampled. Give two or more."
        )
    return np.searchsorted(used, codes)


def _fingerprints(patterns: Patterns, chosen: Array) -> Array:
    """A 64-bit hash of the entries of each chosen pattern."""
    end = patterns.pattern.searchsorted(chosen[-1], "right")
    mixed = np.zeros(end, np.uint64)
    for part in (patterns.rater, patterns.category, patterns.votes):
        mixed += part[:end].astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
            mixed ^= mixed >> np.uint64(30)
            mixed *= np.uint64(multiplier)
    return patterns.per_pattern(patterns.pattern[:end], mixed)[chosen]


def draws(
    final: Quantity, ratings: Ratings, ways: list[Units], reweight: Reweighting
) -> list[Array]:
    """The draws for each way of sharing out the units."""
    by_pattern = influence(final, ratings)
    return [_draws(final, ratings, units, units.total(by_pattern), reweight) for units in ways]


def _draws(
    final: Quantity, ratings: Ratings, units: Units, pull: Array, reweight: Reweighting
) -> Array:
    generator = np.random.default_rng(1960)
    totals = sum(counted.values.size for counted in tallies_in(final))
    if len(pull) > MOST_UNITS or totals > MOST_TOTALS:
        return _along_the_slope(float(final.value), pull, units.sizes, reweight, generator)
    tallies = tallies_in(final)
    added = np.hstack(
        [_per_unit(each.marks(), each.values.size, ratings, units) for each in tallies]
    )
    # Units that the coefficient cannot tell apart are drawn as one, in an order that does not
    # depend on the order of the input.
    added, first, same = np.unique(added, axis=0, return_index=True, return_inverse=True)
    sizes = np.round(np.bincount(same.ravel(), units.sizes), 12)
    order = np.lexsort((np.round(pull[first] * sizes.sum(), 8), sizes))
    weights = reweight(generator, sizes[order])
    weights = weights * (sizes.sum() / weights.sum(axis=1, keepdims=True))
    edges = np.cumsum([each.values.size for each in tallies])[:-1]
    shares = dict(zip(tallies, np.split(added[order], edges, axis=1), strict=True))
    widest = max(quantity.values.size for quantity in quantities_in(final))
    results = []
    for batch in np.array_split(weights, 1 + DRAWS * widest // CELLS_AT_ONCE):
        drawn: dict[Quantity, Array] = {
            q: (batch @ s).reshape(-1, *q.values.shape) for q, s in shares.items()
        }
        results.append(in_floats(final, drawn)[final].ravel())
    return np.concatenate(results)


def _per_unit(marks: Iterable[Marks], cells: int, ratings: Ratings, units: Units) -> Array:
    """What each unit adds to each cell of a tally."""
    patterns, count = len(ratings.patterns.frequency), len(units.sizes)
    links, times = np.unique(
        units.pattern.astype(np.int64) * count + units.unit, return_counts=True
    )
    start = np.searchsorted(links // count, np.arange(patterns + 1))
    added = np.zeros(count * cells)
    for pattern, cell, amount in marks:
        # Repeat each mark for every unit that holds its pattern.
        repeats = np.diff(start)[pattern]
        mark = np.arange(len(pattern)).repeat(repeats)
        link = start[pattern][mark] + np.arange(len(mark)) - (np.cumsum(repeats) - repeats)[mark]
        _, cell, amount = np.broadcast_arrays(pattern, cell, np.asarray(amount, float))
        np.add.at(added, links[link] % count * cells + cell[mark], amount[mark] * times[link])
    return added.reshape(count, cells)


def _along_the_slope(
    value: float, pull: Array, sizes: Array, reweight: Reweighting, generator: np.random.Generator
) -> Array:
    """Units that pull alike are drawn together, so the cost does not grow with their number."""
    deviation = np.sqrt(np.average(pull**2, weights=sizes))
    # The arcsinh gives outliers wide bins.
    scaled = np.arcsinh(pull / deviation) if deviation > 1e-18 else 0 * pull
    bins = np.round(scaled * BINS_PER_DEVIATION).astype(np.intp)
    bins -= bins.min()
    bin_sizes, bin_pulls = np.round(np.bincount(bins, sizes), 9), np.bincount(bins, sizes * pull)
    used = bin_sizes > 0
    weights = reweight(generator, bin_sizes[used])
    moved: Array = weights @ (bin_pulls[used] / bin_sizes[used])
    shift: Array = moved * sizes.sum() / weights.sum(axis=1)
    return np.minimum(value + shift, 1)
