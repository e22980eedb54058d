"""What a user can say about their file, and the question that is asked when they must."""

import csv
import io
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from kappa_teach.errors import InputError
from kappa_teach.words import listing

LAYOUTS = {
    "wide": "a row per item and a column per rater",
    "raters-in-rows": "a row per rater and a column per item",
    "long": "a row per rating",
    "table": "two raters' cross-table",
    "counts": "a row per item, counting the raters who chose each category",
    "frequencies": "a row per combination of labels, with a count of its items",
}
LEVELS = ("nominal", "ordinal", "interval", "ratio")
ALLOWED = {
    "layout": tuple(LAYOUTS),
    "level": LEVELS,
    "header": ("yes", "no"),
    "decimal": ("point", "comma"),
}
LISTS = ("categories", "columns", "ignore")  # typed with commas between
REPEATED = ("missing", "keep")  # typed once for each value


@dataclass(frozen=True)
class Options:
    """The command's options and `read_ratings`' keywords. docs/reading.md explains each."""

    layout: str | None = None
    level: str | None = None
    categories: Sequence[Any] = ()
    missing: Sequence[Any] = ()
    keep: Sequence[Any] = ()
    item: str | None = None
    rater: str | None = None
    label: str | None = None
    cluster: str | None = None
    columns: Sequence[Any] = ()
    ignore: Sequence[Any] = ()
    sheet: str | None = None
    header: str | None = None
    decimal: str | None = None
    encoding: str | None = None

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Options":
        known = [field.name for field in fields(cls)]
        if unknown := given.keys() - set(known):
            raise InputError(f"There is no option {min(unknown)!r}. Use {listing(known, 20)}.")
        return cls(**{name: _checked(name, v) for name, v in given.items() if v is not None})

    @property
    def ordered(self) -> bool:
        return self.level not in (None, "nominal")

    @property
    def measured(self) -> bool:
        return self.level in ("interval", "ratio")

    def adding(self, **more: Sequence[str]) -> dict[str, list[str]]:
        """For a `Choice` that extends a list, and must keep what the user has already put in it."""
        return {name: [*getattr(self, name), *values] for name, values in more.items()}


def _checked(name: str, value: Any) -> Any:
    if name in LISTS and isinstance(value, str):
        value = next(csv.reader(io.StringIO(value.strip()), skipinitialspace=True), [])
    if name in LISTS + REPEATED:
        return (str(value),) if isinstance(value, str | int | float) else tuple(map(str, value))
    if name == "header" and isinstance(value, bool):
        return "yes" if value else "no"
    if name in ALLOWED and value not in ALLOWED[name]:
        raise InputError(f"The {name} cannot be {value!r}. Choose from {listing(ALLOWED[name])}.")
    return str(value)


class Choice(NamedTuple):
    """One way to read a file, and the options that ask for it."""

    meaning: str
    options: Mapping[str, Any]

    @property
    def flags(self) -> str:
        typed = []
        for name, value in self.options.items():
            if name in LISTS:
                line = io.StringIO()
                csv.writer(line, lineterminator="").writerow(value)
                value = line.getvalue()
            for each in value if name in REPEATED else [value]:
                typed.append(f"--{name}{'=' if each.startswith('-') else ' '}{shlex.quote(each)}")
        return " ".join(typed)


class Ambiguous(InputError):
    """A file with more than one plausible reading. Each of `choices` settles it."""

    def __init__(self, question: str, *choices: Choice) -> None:
        self.question, self.choices = question, choices
        ways = (f"\n  {choice.meaning}: {choice.flags}" for choice in choices)
        super().__init__(question + "".join(ways))


def which_layout(evidence: str, *layouts: str) -> Ambiguous:
    choices = (Choice(f"It is {LAYOUTS[name]}", {"layout": name}) for name in layouts)
    return Ambiguous(f"{evidence} Say how the file is laid out.", *choices)


def too_large(name: str, how: str) -> InputError:
    return InputError(f"{name} {how}, which is the limit. Keep only the ratings, or take a sample.")


def quoted(text: object, most: int = 40) -> str:
    """A user's text for a message: short, and with any control characters made visible."""
    text = str(text)
    return repr(text if len(text) <= most else text[: most - 1] + "…")


def names(texts: Sequence[object], most: int = 8) -> str:
    return listing(map(quoted, texts), most)


Progress = Callable[[str], None]


def quietly(_doing: str) -> None:
    """The `Progress` that tells nobody."""
