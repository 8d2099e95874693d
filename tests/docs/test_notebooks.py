"""The notebooks run, and say what their committed outputs say."""

import nbformat
import pytest

from tests.docs.notebooks import NOTEBOOKS, executed, outputs


def contents(notebook):
    """Text and formulas in full. A figure's pixels depend on the fonts, so only its presence counts."""
    bundles = (output.get("data") or {output.name: output.text} for output in outputs(notebook))
    return [(kind, None if kind == "image/png" else value) for bundle in bundles for kind, value in bundle.items()]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_committed_outputs_are_current(path):
    fresh, committed = contents(executed(path)), contents(nbformat.read(path, as_version=4))
    assert fresh == committed, "if that is meant, run `python -m tests.docs.notebooks`"
    kinds = {kind for kind, _ in fresh}
    assert "text/latex" in kinds
    assert "stderr" not in kinds
