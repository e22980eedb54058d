"""Ratings that the reader types or slides, starting from a preset."""

from collections.abc import Iterable

import ipywidgets as w

from kappa_teach.ratings import Ratings
from kappa_teach.widgets.base import classed


class Editor(w.Box, w.ValueWidget):  # type: ignore[misc]
    """A choice of presets above some inputs. Its value is the `Ratings` that the inputs make."""

    def __init__(self, presets: Iterable[str]) -> None:
        super().__init__()
        classed(self, "stack")
        self._preset = w.Dropdown(options=[*presets], description="Start from")
        self._preset.observe(self._load, "value")
        self._load()

    def lay_out(self, preset: str) -> list[w.Widget]:
        """Make the inputs for a preset. Each must call `edited` when it changes."""
        raise NotImplementedError

    def ratings(self) -> Ratings | None:
        raise NotImplementedError

    def edited(self, _change: object = None) -> None:
        self.value = self.ratings()

    def _load(self, _change: object = None) -> None:
        self.children = [self._preset, *self.lay_out(self._preset.value)]
        self.edited()
