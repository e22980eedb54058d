"""Percent agreement, and the coefficients of the form (observed - chance) / (1 - chance)."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from kappa_teach.coefficients import chance
from kappa_teach.coefficients.chance import Chance, Tallies
from kappa_teach.coefficients.observed import NO_OVERLAP, observed_by_pair, observed_by_panel
from kappa_teach.coefficients.weights import Weights, check_scheme, describe, weigh
from kappa_teach.derivation import Drawing, Result
from kappa_teach.errors import InputError
from kappa_teach.formula.expression import Quantity, evaluate
from kappa_teach.inference.significance import Significance, null_error, null_variance, z_test
from kappa_teach.ratings import Ratings, require_ratings
from kappa_teach.ratings.tallies import PairTallies, PanelTallies
from kappa_teach.words import count_of, listing
from kappa_teach.working import Working

ONE_CATEGORY = (
    "Every rating that is compared falls in one category, so chance alone predicts perfect "
    "agreement and the formula divides zero by zero. These items cannot show whether the raters "
    "can tell the categories apart."
)
FULL_CREDIT = "Categories that give each other full credit count as one."

ChanceTerm = Callable[[Working, Any, Weights | None], Chance]


def percent_agreement(ratings: Ratings) -> Result:
    """The share of items on which two raters agree; for a panel, the share of agreeing pairs.

    >>> percent_agreement(Ratings.from_table([[70, 8], [7, 15]])).exact
    Fraction(17, 20)
    """
    work = Working(require_ratings(ratings), percent_agreement)
    if tallies := _tallies(work):
        _observed(work, tallies, None)
    return work.result("Percent agreement", NO_OVERLAP, chance_corrected=False)


def cohen_kappa(ratings: Any, second: Any = None, /, weights: Any = None) -> Result:
    """Cohen's (1960) kappa for two raters, from `Ratings` or from two sequences of labels.

    Chance comes from each rater's own shares. Only items that both raters labelled are used.
    `weights` gives near misses partial credit: "linear", "quadratic", or a matrix with 1 on its
    diagonal (agreement) or 0 (disagreement). Numbers are weighted by their values; words need
    their order declared.

    >>> cohen_kappa(["yes", "yes", "no", "no"], ["yes", "no", "no", "no"]).value
    0.5
    """
    if isinstance(ratings, Ratings) and second is not None:
        weights = second  # cohen_kappa(ratings, "linear")
    elif second is not None:
        ratings = Ratings.from_raters({"Rater 1": ratings, "Rater 2": second})
    pair = two_raters(ratings, "Cohen's kappa")
    work = Working(ratings, partial(cohen_kappa, weights=weights))
    tallies = pair if pair.items.value else None
    if tallies:
        work.notes += _cohen_notes(ratings, pair)
    return _correct(work, tallies, weights, chance.cohen_chance, "kappa", "Cohen's kappa")


def fleiss_kappa(ratings: Ratings, weights: Any = None) -> Result:
    """Fleiss' (1971) kappa, with chance from the pooled shares. For two raters it is Scott's pi.

    When items have unequal numbers of ratings this is Gwet's form, in which each counts equally.

    >>> fleiss_kappa(Ratings.from_counts([[5, 0], [4, 1], [0, 5], [3, 2], [5, 0], [1, 4]])).exact
    Fraction(37, 72)
    """
    return _corrected(ratings, weights, chance.fleiss_chance, "kappa_F", "Fleiss' kappa")


def conger_kappa(ratings: Ratings, weights: Any = None) -> Result:
    """Conger's (1980) kappa: Cohen's chance term, averaged over the pairs in a panel.

    A rater's shares come from all of their ratings, so it equals Cohen's on complete data only.

    >>> conger_kappa(Ratings.from_rows([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]])).exact
    Fraction(5, 13)
    """
    require_ratings(ratings).named_raters("Conger's kappa")
    return _corrected(ratings, weights, chance.conger_chance, "kappa_C", "Conger's kappa")


def brennan_prediger(ratings: Ratings, weights: Any = None) -> Result:
    """Brennan and Prediger's (1981) coefficient: chance is 1/K. With two categories it is PABAK.

    Declared categories count even when nobody used them.

    >>> brennan_prediger(Ratings.from_table([[4, 6], [4, 186]])).value
    0.9
    """
    return _corrected(
        ratings, weights, chance.uniform_chance, "kappa_BP", "Brennan-Prediger coefficient"
    )


def gwet_ac(ratings: Ratings, weights: Any = None) -> Result:
    """Gwet's (2008) AC1, whose chance term shrinks when one category dominates; with weights, AC2.

    Declared categories count even when nobody used them.

    >>> gwet_ac(Ratings.from_table([[80, 10], [5, 5]])).value
    0.808
    """
    symbol = "AC1" if weights is None else "AC2"
    return _corrected(ratings, weights, chance.gwet_chance, symbol, f"Gwet's {symbol}")


def scott_pi(ratings: Ratings, weights: Any = None) -> Result:
    """Scott's (1955) pi, which is Fleiss' kappa for two raters.

    >>> scott_pi(Ratings.from_table([[25, 35], [5, 35]])).exact
    Fraction(19, 99)
    """
    two_raters(ratings, "Scott's pi")
    return _corrected(ratings, weights, chance.fleiss_chance, "pi", "Scott's pi")


def pabak(ratings: Ratings) -> Result:
    """The prevalence-adjusted, bias-adjusted kappa: Brennan-Prediger under its clinical name.

    >>> pabak(Ratings.from_table([[80, 10], [5, 5]])).value
    0.7
    """
    return _corrected(ratings, None, chance.uniform_chance, "PABAK", "PABAK")


def close_the_gap(
    work: Working, observed: Quantity, by_chance: Quantity, symbol: str, name: str, *drawn: Drawing
) -> Quantity:
    gain = work.minor_step(
        "gain",
        None,
        observed - by_chance,
        "Gain over chance",
        "How much more did the raters agree than chance would have them agree?",
    )
    gap = work.minor_step(
        "gap",
        None,
        1 - by_chance,
        "Gap from chance to perfect",
        "Perfect agreement is 1, so this is the most that they could have gained.",
    )
    purpose = "Divide the gain by the gap. This is the share of the gap that the raters closed."
    return work.step("coefficient", symbol, gain / gap, name, purpose, *drawn)


def two_raters(ratings: Ratings, name: str) -> PairTallies:
    if len(raters := require_ratings(ratings).named_raters(name)) != 2:
        raise InputError(
            f"{name} compares two raters, and these ratings have {len(raters)}: "
            f"{listing(raters)}. Use fleiss_kappa or conger_kappa for the panel, pairwise_kappas "
            f"for each pair, or ratings.select({raters[0]!r}, {raters[1]!r}) for one pair."
        )
    return PairTallies(ratings, raters)


def _tallies(work: Working) -> Tallies | None:
    """A cross-table for two raters with nothing missing, and votes otherwise."""
    ratings = work.ratings
    if ratings.patterns.size.max() < 2:
        return None
    if ratings.raters and len(ratings.raters) == 2 and ratings.patterns.size.min() == 2:
        return PairTallies(ratings, ratings.raters)
    panel = PanelTallies(ratings)
    if len(panel.sizes) > 1:
        work.notes.append(
            "Items have unequal numbers of ratings, so this is Gwet's form, in which every item "
            "counts equally."
        )
    return panel


def _observed(work: Working, tallies: Tallies, weights: Weights | None) -> Quantity:
    if isinstance(tallies, PairTallies):
        return observed_by_pair(work, tallies, weights)
    return observed_by_panel(work, tallies, weights)


def _corrected(
    ratings: Ratings, scheme: Any, chance_term: ChanceTerm, symbol: str, name: str
) -> Result:
    work = Working(
        require_ratings(ratings), lambda other: _corrected(other, scheme, chance_term, symbol, name)
    )
    return _correct(work, _tallies(work), scheme, chance_term, symbol, name)


def _correct(
    work: Working,
    tallies: Tallies | None,
    scheme: Any,
    chance_term: ChanceTerm,
    symbol: str,
    name: str,
) -> Result:
    check_scheme(work.ratings, scheme)
    if not tallies:
        return work.result(name + describe(scheme), NO_OVERLAP)
    weights = weigh(work, scheme, tallies.category, by_rater=chance_term is chance.cohen_chance)
    observed = _observed(work, tallies, weights)
    by_chance = chance_term(work, tallies, weights)
    kappa = close_the_gap(work, observed, by_chance.agreement, symbol, name)
    return work.result(
        name + describe(scheme),
        ONE_CATEGORY if isinstance(scheme, str | None) else f"{ONE_CATEGORY} {FULL_CREDIT}",
        disagreement=weights and weights.disagreement,
        test=partial(_test_against_blind_raters, kappa, by_chance, tallies, weights),
    )


def _test_against_blind_raters(
    kappa: Quantity, by_chance: Chance, tallies: Tallies, weights: Weights | None
) -> Significance:
    categories = len(tallies.category.labels)
    followed = [evaluate(shares) for shares in by_chance.shares] or [[1 / categories] * categories]
    shares = np.concatenate(followed).astype(float).reshape(-1, categories)
    variance = null_variance(shares, weights.matrix.astype(float) if weights else None)
    return z_test(float(kappa.value), null_error(variance, tallies.patterns))


def _cohen_notes(ratings: Ratings, pair: PairTallies) -> list[str]:
    notes, items = [], int(pair.items.value)
    if left_out := ratings.items - items:
        notes.append(
            f"Only the {count_of(items, 'item')} that both raters labelled can be used; "
            f"{left_out:,} had to be left out."
        )
    rows, columns = (
        pair.row_totals.values.ravel().tolist(),
        pair.column_totals.values.ravel().tolist(),
    )
    unvarying = [
        name for name, totals in zip(pair.names, (rows, columns), strict=True) if items in totals
    ]
    if not any(map(min, rows, columns)):
        notes.append("The raters have no label in common. Check that they spell the labels alike.")
    elif len(unvarying) == 1:
        notes.append(
            f"{unvarying[0]} gave every item the same label, so kappa is 0 whatever the other "
            "rater does."
        )
    return notes
