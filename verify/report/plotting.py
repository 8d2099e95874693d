"""The figures' common style. Series differ in marker or dash as well as in colour, so that they survive print."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, VERMILION, GREEN, ORANGE, SKY, GREY = "#0072b2", "#d55e00", "#009e73", "#e69f00", "#56b4e9", "#444444"
"""From Okabe and Ito's palette for colour-blind readers."""

SERIES: tuple[dict[str, Any], ...] = (
    {"color": BLUE, "marker": "o", "linestyle": "-"},
    {"color": VERMILION, "marker": "s", "linestyle": "--"},
    {"color": GREEN, "marker": "^", "linestyle": "-."},
)
_STYLE = {
    "font.size": 10,
    "axes.titlesize": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "lines.linewidth": 1.5,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.handlelength": 2.6,
    "svg.hashsalt": "verify",
}
_WIDTH = 9.6


@dataclass(frozen=True)
class Plot:
    figure: Figure

    def svg(self) -> str:
        text = io.StringIO()
        with styled():
            self.figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
        return text.getvalue()

    def fingerprint(self) -> str:
        """A digest of the words and of the plotted values to four digits, on which no font or library has a say."""
        legends = [*self.figure.legends, *filter(None, (axes.get_legend() for axes in self.figure.axes))]
        words = [text.get_text() for legend in legends for text in legend.get_texts()]
        for axes in self.figure.axes:
            words += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel(), *(text.get_text() for text in axes.texts)]
            words += [f"{value:.4g}" for line in axes.lines for value in np.ravel(line.get_xydata())]
        return hashlib.sha256("\n".join(words).encode()).hexdigest()[:16]


@contextmanager
def styled() -> Iterator[None]:
    """Whatever the user's own Matplotlib settings are."""
    with style.context(["default", _STYLE]):
        yield


def panels(columns: int, height: float, rows: int = 1, **options: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(_WIDTH, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def legend_below(figure: Figure, axes: Axes, columns: int) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=columns)
