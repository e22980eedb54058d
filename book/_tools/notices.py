"""Write the licences of everything that the built site bundles. Usage: notices.py FILE"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, PackagePath, PathDistribution, distribution
from pathlib import Path
from zipfile import Path as InZip

RUNTIME = Path("book/_runtime")
IS_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# Python packages whose scripts, styles or fonts are copied into the site.
SITE_PACKAGES = (
    "sphinx", "sphinx-book-theme", "pydata-sphinx-theme", "sphinx-design", "sphinx-copybutton",
    "sphinx-togglebutton", "myst-nb", "jupyterlite-core", "jupyterlite-pyodide-kernel",
    "jupyterlab-widgets", "jupyterlab-pygments",
)  # fmt: skip
OPENING = """This site bundles the software and fonts below, each under its own licence.
Pyodide's source is at https://github.com/pyodide/pyodide. It contains CPython, under the Python
Software Foundation License: https://docs.python.org/3/license.html. JupyterLite lists its own
parts in the files named third-party-licenses.json under lite/."""


def notice(name: str, licence: str, files: Iterable[Path | PackagePath]) -> str:
    texts = (path.read_text("utf-8") for path in files if IS_LICENCE.match(path.name))
    return "\n\n".join([f"{'=' * 78}\n{name}: {licence}", *texts])


def npm_notices() -> Iterator[str]:
    lock = json.loads((RUNTIME / "package-lock.json").read_text("utf-8"))
    for folder, entry in lock["packages"].items():
        if folder and not entry.get("dev") and "esbuild" not in folder and "@types" not in folder:
            name = f"{folder.rpartition('node_modules/')[2]} {entry['version']}"
            yield notice(name, entry.get("license", ""), sorted((RUNTIME / folder).glob("*")))


def python_notice(package: Distribution) -> str:
    stated = package.metadata.get_all("License-Expression") or package.metadata.get_all("License")
    licence = stated[0].partition("\n")[0] if stated else ""
    files = (path for path in package.files or [] if ".dist-info" in str(path))
    return notice(f"{package.name} {package.version}", licence, files)


def main(target: Path) -> None:
    wheels = sorted(Path("_build").glob("*wheels/*.whl"))
    folders = [
        next(f for f in InZip(wheel).iterdir() if f.name.endswith(".dist-info")) for wheel in wheels
    ]
    packages = [*map(PathDistribution, folders), *map(distribution, SITE_PACKAGES)]
    target.write_text(
        "\n\n".join([OPENING, *map(python_notice, packages), *npm_notices()]), "utf-8"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
