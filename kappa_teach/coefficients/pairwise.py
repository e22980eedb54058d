"""Cohen's kappa for every pair of raters, and Light's mean of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from math import comb, nan

import numpy as np

from kappa_teach.coefficients.chance import cohen_chance
from kappa_teach.coefficients.kappas import close_the_gap, cohen_kappa
from kappa_teach.coefficients.observed import NO_OVERLAP, observed_by_pair
from kappa_teach.coefficients.tables import cross_table
from kappa_teach.derivation import FromRatings, Result
from kappa_teach.display import Table
from kappa_teach.errors import InputError
from kappa_teach.formula.expression import GROUP, Array, Axis, Quantity, Sum, constant
from kappa_teach.formula.pencil import SHOWN
from kappa_teach.inference.significance import Significance, null_variance, z_test
from kappa_teach.ratings import Ratings, require_ratings
from kappa_teach.ratings.tallies import Comparisons, PairTallies
from kappa_teach.words import Real, count_of, decimal, listing
from kappa_teach.working import Working

Pair = tuple[str, str]
CROSS_TABLES_SHOWN = 6
MOST_RATERS = 5_000


class EveryPair(PairTallies):
    """A cross-table for each two raters who share an item."""

    def __init__(self, ratings: Ratings, needed_by: str) -> None:
        self.patterns, self.names = ratings.patterns, ratings.named_raters(needed_by)
        raters = len(self.names)
        if raters > MOST_RATERS:
            raise InputError(
                f"{needed_by} compares at most {MOST_RATERS:,} raters, and these ratings "
                f"have {raters:,}. Use fleiss_kappa, or choose some with ratings.select(...)."
            )
        shares_an_item = np.zeros(raters * raters, bool)
        for _, first, second in self.patterns.entry_pairs():
            shares_an_item[self._key(first, second)] = True
        self._table_of_key = shares_an_item.cumsum(dtype=np.int32) - 1
        self.pairs = [divmod(key, raters) for key in shares_an_item.nonzero()[0].tolist()]
        if raters > 2:
            labels = [f"{self.names[g]} and {self.names[h]}" for g, h in self.pairs]
            self.tables = (Axis("j", labels, GROUP),)
        super().__init__(ratings, self.names)

    def _key(self, first: Array, second: Array) -> Array:
        return self.patterns.rater[first] * len(self.names) + self.patterns.rater[second]

    def _compare(self) -> Iterator[Comparisons]:
        category = self.patterns.category
        for pattern, first, second in self.patterns.entry_pairs():
            table = self._table_of_key[self._key(first, second)]
            yield pattern, table, category[first], category[second]


@dataclass(frozen=True, repr=False, eq=False)
class PairwiseKappas(FromRatings, Mapping[Pair, Result]):
    """A mapping from each pair of raters' names to their own Cohen's kappa, with its working."""

    kappas: Mapping[Pair, Real]  # for the pairs that share an item; NaN where undefined

    @cached_property
    def raters(self) -> tuple[str, ...]:
        return self.ratings.named_raters(self.name)

    def kappa(self, first: str, second: str) -> Real:
        """One pair's kappa as a plain number, in either order. NaN if it is undefined."""
        return _either_way(self.kappas, first, second)

    def __getitem__(self, pair: Pair) -> Result:
        if not isinstance(pair, tuple) or len({*pair} & {*self.raters}) != 2:
            raise KeyError(pair)
        return cohen_kappa(self.ratings.select(*pair))

    def __iter__(self) -> Iterator[Pair]:
        return combinations(self.raters, 2)

    def __len__(self) -> int:
        return comb(len(self.raters), 2)


def pairwise_kappas(ratings: Ratings) -> PairwiseKappas:
    """Cohen's kappa for each pair of raters, on the items that both of them labelled.

    >>> rows = [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]
    >>> pairwise_kappas(Ratings.from_rows(rows, ["Ana", "Ben", "Dev"]))["Ana", "Dev"].exact
    Fraction(1, 5)
    """
    work, name = Working(require_ratings(ratings), pairwise_kappas, brief=True), "Pairwise kappas"
    pairs = EveryPair(ratings, "Pairwise kappa")
    kappas = _by_name(pairs, _each_pair(work, pairs)) if pairs.pairs else {}
    notes = [*work.notes, *filter(None, [_undefined_pairs(kappas)])]
    return PairwiseKappas(name, tuple(work.steps), tuple(notes), ratings, kappas)


def light_kappa(ratings: Ratings) -> Result:
    """Light's (1971) kappa: the mean of Cohen's kappa over the pairs that share an item.

    >>> light_kappa(Ratings.from_rows([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]])).exact
    Fraction(2, 5)
    """
    work, name = Working(require_ratings(ratings), light_kappa, brief=True), "Light's kappa"
    pairs = EveryPair(ratings, name)
    if not pairs.pairs:
        return work.result(name, NO_OVERLAP)
    kappas = _each_pair(work, pairs)
    work.step(
        "mean",
        "kappa_L",
        (Sum(pairs.tables[0], kappas) if kappas.axes else kappas) / constant("J", len(pairs.pairs)),
        name,
        "Add the pairs' kappas and divide by the number of pairs (J).",
    )
    test = partial(_test_against_blind_raters, work, pairs)
    return work.result(name, _undefined_pairs(_by_name(pairs, kappas)), test=test)


def _test_against_blind_raters(work: Working, pairs: EveryPair) -> Significance:
    """Blind raters' pairwise kappas are uncorrelated, so their variances add."""
    items = pairs.items.values.astype(float)
    shares = (
        np.concatenate([pairs.row_totals.values, pairs.column_totals.values], axis=2).astype(float)
        / items
    )
    variance = sum(null_variance(pair.T) / n for pair, n in zip(shares, items.flat, strict=True))
    return z_test(float(work.steps[-1].quantity.value), variance**0.5 / len(shares))


def _each_pair(work: Working, pairs: EveryPair) -> Quantity:
    names = pairs.names
    if strangers := comb(len(names), 2) - len(pairs.pairs):
        work.notes.append(f"Left out: {count_of(strangers, 'pair')} of raters with no shared item.")
    if len(pairs.pairs) > CROSS_TABLES_SHOWN:
        work.notes.append(f"Only the first {CROSS_TABLES_SHOWN} cross-tables are drawn.")
    tables = [
        partial(_pair_table, work.ratings, names[first], names[second])
        for first, second in pairs.pairs[:CROSS_TABLES_SHOWN]
    ]
    observed = observed_by_pair(work, pairs, None, *tables)
    kappas: Quantity = close_the_gap(
        work,
        observed,
        cohen_chance(work, pairs, None).agreement,
        "kappa",
        "Cohen's kappa for each pair",
        lambda: _matrix(names, _by_name(pairs, kappas)),
    )
    return kappas


def _pair_table(ratings: Ratings, first: str, second: str) -> Table:
    return cross_table(ratings.select(first, second))


def _by_name(pairs: EveryPair, kappas: Quantity) -> dict[Pair, Real]:
    names = [(pairs.names[first], pairs.names[second]) for first, second in pairs.pairs]
    return dict(zip(names, kappas.values.flat, strict=True))


def _either_way(kappas: Mapping[Pair, Real], first: str, second: str) -> Real:
    return kappas.get((first, second), kappas.get((second, first), nan))


def _matrix(names: tuple[str, ...], kappas: Mapping[Pair, Real]) -> Table:
    shown = names[:SHOWN]
    rows = [
        [
            row,
            *("" if row == other else decimal(_either_way(kappas, row, other)) for other in shown),
        ]
        for row in shown
    ]
    among = "" if shown == names else f" among the first {SHOWN} raters"
    return Table(f"Kappa for each pair{among}.", ["", *shown], rows)


def _undefined_pairs(kappas: Mapping[Pair, Real]) -> str:
    if not kappas:
        return NO_OVERLAP
    undefined = [f"{first} with {second}" for (first, second), k in kappas.items() if k != k]
    if not undefined:
        return ""
    return (
        f"Kappa is undefined for {listing(undefined, 3)}: both put every shared item in one "
        "category, so the formula divides zero by zero. Conger's kappa pools the pairs first."
    )
