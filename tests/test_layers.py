"""Imports point one way, as docs/architecture.md says."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "kappa_teach"
LAYERS = [
    "errors", "words", "bands", "chapters",
    "formula", "ratings", "examples", "inference", "reading",
    "display", "derivation", "working", "coefficients", "diagnostics",
    "practice", "render", "charts", "reporting", "workshop",
    "widgets", "commands", "cli", "__init__",
]  # fmt: skip


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(path): ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def imported_by(module):
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(PACKAGE.name):
            for alias in node.names:
                source = node.module.split(".")[1:]
                submodule = ".".join([*source, alias.name])
                yield submodule if submodule in MODULES else ".".join(source) or "__init__"


def layer(module):
    return LAYERS.index(module.split(".")[0])


def test_only_display_imports_from_a_later_layer():
    upward = {
        (module, other.split(".")[0])
        for module in MODULES
        for other in imported_by(module)
        if layer(other) > layer(module)
    }
    assert upward == {("display", "render")}


@pytest.mark.parametrize("place", [name for name in LAYERS if (PACKAGE / name).is_dir()])
def test_no_folder_has_a_cycle(place):
    within = {name for name in MODULES if layer(name) == layer(place)}
    order = TopologicalSorter({name: within & {*imported_by(name)} for name in within})
    assert {*order.static_order()} == within
