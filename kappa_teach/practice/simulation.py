"""Small random studies for exercises, and their ratings as plain numbers."""

from collections.abc import Sequence

import numpy as np

from kappa_teach.formula.expression import Array
from kappa_teach.practice.dice import Dice
from kappa_teach.practice.stories import STORIES, Story, cast
from kappa_teach.ratings import Ratings
from kappa_teach.ratings.labels import MISSING


def uneven_shares(dice: Dice, categories: int) -> list[float]:
    return [dice.between(1, 4) for _ in range(categories)]


def draw_rows(
    dice: Dice, items: int, shares: Sequence[float], care: Sequence[float]
) -> list[list[int]]:
    """Each rater sees the truth with probability `care`, and otherwise follows their own habits."""
    habits = [[dice.share() ** 2 + 0.05 for _ in shares] for _ in care]
    truths = [dice.weighted(shares) for _ in range(items)]
    return [
        [
            truth if dice.share() < attention else dice.weighted(habit)
            for attention, habit in zip(care, habits, strict=True)
        ]
        for truth in truths
    ]


def told(
    dice: Dice, rows: Sequence[Sequence[int | None]], categories: int
) -> tuple[Story, Ratings]:
    """Give numbered ratings a setting, names and labels."""
    story = dice.one_of(STORIES)
    scale = story.scale(categories)
    labelled = [[None if code is None else scale[code] for code in row] for row in rows]
    return story, Ratings.from_rows(labelled, cast(dice, len(rows[0])), scale)


def draw_study(dice: Dice, items: int, raters: int, categories: int) -> tuple[Story, Ratings]:
    care = [dice.between(0.5, 0.85) for _ in range(raters)]
    return told(dice, draw_rows(dice, items, uneven_shares(dice, categories), care), categories)


def rows_of(table: Sequence[Sequence[int]]) -> list[list[int]]:
    """A cross-table, item by item."""
    return [[i, j] for i, row in enumerate(table) for j, n in enumerate(row) for _ in range(n)]


def pattern_grid(ratings: Ratings) -> Array:
    """A row for each pattern and a column for each rater, holding category numbers or MISSING."""
    patterns = ratings.patterns
    grid = np.full((len(patterns.frequency), len(ratings.named_raters("A grid"))), MISSING)
    grid[patterns.pattern, patterns.rater] = patterns.category
    return grid
