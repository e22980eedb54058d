"""When two cells say the same thing."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from kappa_teach.formula.expression import Array

Value = int | float | str

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII)
WITH_COMMA = re.compile(r"[-+]?\d+(\.\d{3})*,\d+", re.ASCII)
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", re.ASCII)
UNSEEN = str.maketrans({"−": "-", "\u200b": None, "\ufeff": None, "\xad": None})
MARKERS = re.compile(r"n/?a|n\.a|<na>|nan|null|missing|[-–—.?]|--|#(n/a|div/0!|name\?|[a-z]+!)")


def folded(text: str) -> str:
    """Without differences of letter case, spacing, Unicode form or a closing full stop."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().translate(UNSEEN).split())
    return text[:-1] if text.endswith(".") and text[-2:-1].isalpha() else text


def value_of(text: str, decimal: str = "comma") -> Value:
    """The number that a cell holds, or else its folded text."""
    digits = text
    if not NUMBER.fullmatch(text):
        digits = text = folded(text)
        if decimal == "comma" and WITH_COMMA.fullmatch(text):
            digits = text.replace(".", "").replace(",", ".")
        elif THOUSANDS.fullmatch(text):
            digits = text.replace(",", "")
        if not NUMBER.fullmatch(digits):
            return text
    if (
        abs(number := float(digits)) >= 2**53
    ):  # Long codes differ in digits that a float would lose.
        return text
    return int(number) if number.is_integer() else number


def number_in(text: str, decimal: str = "comma") -> float:
    value = value_of(text, decimal)
    return math.nan if isinstance(value, str) else value


def is_number(value: Value) -> bool:
    return not isinstance(value, str)


def mostly_numbers(values: Counter[Value]) -> bool:
    return (
        2 * sum(times for value, times in values.items() if is_number(value)) >= values.total() > 0
    )


def is_marker(value: Value) -> bool:
    """Whether it is one of the usual ways to write "no rating"."""
    return isinstance(value, str) and bool(MARKERS.fullmatch(value))


def loose_names(texts: list[str]) -> list[str]:
    """Names of items or raters, without what retyping or a spreadsheet would change."""
    joined = "\0".join(["", *texts, ""])  # One pass over all of them; no cell holds a \0.
    loose = re.sub("\x000+(?=[^\0])", "\0", joined.casefold().replace(".0\0", "\0"))
    return texts if loose == joined else loose.split("\0")[1:-1]


def merged(texts: Sequence[str]) -> tuple[Array, list[str]]:
    """Each text's place among the different ones, which are listed as they first appear."""
    place_of: dict[str, int] = defaultdict(count().__next__)
    return np.fromiter(map(place_of.__getitem__, texts), np.int32, len(texts)), [*place_of]
