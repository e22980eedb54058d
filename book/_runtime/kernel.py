"""The Python half of a live page: it runs cells and passes ipywidgets' messages to and fro."""

import ast
import gc
import json
import logging
import os
import sys
import zlib
from collections.abc import Callable, Sequence
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

Post = Callable[[str], None]
GZIP = 16 + zlib.MAX_WBITS
UNUSED_CONTROLS = (
    "bool", "color", "controller", "date", "datetime", "float", "link", "media", "output",
    "selectioncontainer", "tagsinput", "templates", "time",
)  # fmt: skip
UNUSED = (
    "IPython",
    "numpy._core._add_newdocs",  # docstrings
    "numpy._core._add_newdocs_scalars",
    "ipywidgets.widgets.interaction",
    *(f"ipywidgets.widgets.widget_{name}" for name in UNUSED_CONTROLS),
)


def leave_out_unused() -> None:
    """Stand in for modules that are slow to load, and that are imported for nothing."""

    def refuse(*_: Any, **__: Any) -> None:
        raise NotImplementedError("kernel.py leaves this part of ipywidgets or IPython out.")

    def attribute(name: str) -> Callable[..., None]:
        if name.startswith("__"):
            raise AttributeError(name)
        return (lambda: None) if name == "get_ipython" else refuse

    for name in UNUSED:
        sys.modules[name] = module = ModuleType(name)
        vars(module)["__getattr__"] = attribute


def gunzip(buffer: Any) -> Any:
    """From JavaScript's bytes and back. It has no way of its own that `import` could wait for."""
    return import_module("pyodide.ffi").to_js(zlib.decompress(buffer.to_bytes(), GZIP))


class OnDemand:
    """The last resort of `import`: fetch the module from the site, if the site has it."""

    def __init__(self, supply: Callable[[str], bool]) -> None:
        self.supply = supply

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if not self.supply(name):
            return None
        invalidate_caches()
        return PathFinder.find_spec(name, path)


class Kernel:
    def __init__(self, post: Post, supply: Callable[[str], bool]) -> None:
        class PageComm(BaseComm):
            def publish_msg(
                self, msg_type: str, data: Any = None, metadata: Any = None, *_: Any, **__: Any
            ) -> None:
                message = {"type": msg_type, "id": self.comm_id, "data": data, "metadata": metadata}
                post(json.dumps(message))

        os.environ["JUPYTER_WIDGETS_ECHO"] = "0"  # There is one view, so nobody to echo to.
        logging.basicConfig()  # ipywidgets only logs an error in a callback.
        leave_out_unused()
        comm.create_comm = PageComm
        sys.meta_path.append(OnDemand(supply))
        gc.disable()  # Importing makes many objects, and all of them stay.
        self.page = import_module("kappa_teach.widgets.page").page
        gc.freeze()
        gc.enable()
        self.post = post
        self.namespace: dict[str, Any] = {}

    def describe_page(self, address: str, stored: str) -> None:
        """`stored` is the browser's storage as JSON, or null when that is blocked."""
        page, entries = self.page, json.loads(stored)
        page.address, page.stored, page.can_persist = address, entries or {}, entries is not None
        page.persist = lambda key, text: self.post(
            json.dumps({"type": "store", "key": key, "text": text})
        )

    def run(self, code: str) -> str:
        """Run a cell, and return the id of the widget that its last line makes."""
        *statements, last = ast.parse(code).body
        assert isinstance(last, ast.Expr), "A live cell must end in a widget."
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), self.namespace)
        widget = eval(compile(ast.Expression(last.value), "<cell>", "eval"), self.namespace)
        return str(widget.model_id)

    def receive(self, comm_id: str, data: str, *buffers: Any) -> None:
        if target := comm.get_comm_manager().get_comm(comm_id):
            uploads = [memoryview(buffer.to_bytes()) for buffer in buffers]
            target.handle_msg({"content": {"data": json.loads(data)}, "buffers": uploads})
