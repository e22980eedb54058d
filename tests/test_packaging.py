import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import kappa_teach as kt

ROOT = Path(__file__).parents[1]


def test_the_wheel_works_outside_the_checkout(tmp_path):
    (wheel,) = ROOT.glob("_build/wheels/kappa_teach-*.whl")
    ZipFile(wheel).extractall(tmp_path)
    script = """
import os, sys, kappa_teach as kt
assert kt.__file__.startswith(os.getcwd())
assert "<style>" in kt.cohen_kappa([1, 2], [1, 2]).to_html()
assert not {"ipywidgets", "IPython", "pandas", "scipy", "mpmath", "openpyxl"} & set(sys.modules)
from kappa_teach import widgets
print(widgets.table_explorer().scene.sentence)
"""
    assert "0.644" in subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, text=True
    )


@pytest.mark.parametrize(
    ("target", "message"), [("need-python", "Python 3.11"), ("need-node", "Node 20")]
)
def test_a_missing_prerequisite_is_named(target, message, tmp_path):
    (tmp_path / "find").symlink_to(shutil.which("find"))
    command = [shutil.which("make"), "-f", ROOT / "Makefile", target]
    run = subprocess.run(
        command,
        cwd=tmp_path,
        env={"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode != 0
    assert message in run.stderr


def test_every_public_name_is_there():
    assert set(kt.__all__) <= set(dir(kt))
    assert all(callable(getattr(kt, name)) for name in kt.__all__)
    assert not hasattr(kt, "reprot")
