import subprocess
import sys

import pytest

_HEADER = (
    "from sympy import Interval, Rational, S, exp, log, oo, symbols\nfrom verify import *\nx, y = symbols('x y')\n"
)


@pytest.fixture
def claim_file(tmp_path):
    """Writes a user's test module, with the usual imports."""

    def write(*lines, name="test_mine.py"):
        (tmp_path / name).write_text(_HEADER + "\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def run_module(tmp_path):
    """Runs `python -m …` in an empty folder outside the checkout."""
    return lambda *words: subprocess.run([sys.executable, "-m", *words], cwd=tmp_path, capture_output=True, text=True)
