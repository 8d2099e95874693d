"""The report's figures."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from verify.claims import Trend
from verify.report.exact import MARGIN, Study
from verify.report.experiments import RIVALS, approach, matches
from verify.report.plotting import BLUE, GREY, ORANGE, SERIES, SKY, VERMILION, Plot, legend_below, panels, styled
from verify.report.samples import Estimate
from verify.report.text import place
from verify.suite import Ledger

_LEMMAS = {
    "lemma1": ("Lemma 1", "$1/x$", "relative error"),
    "lemma2": ("Lemma 2", "$m$", "relative error"),
    "lemma3.vanishing": ("Lemma 3", r"$1/\varepsilon$", r"$\varepsilon\,E(L \mid \theta \leq 1-\varepsilon)$"),
}
_LAST_PLAIN_K = 10**4


def draw_all(ledger: Ledger, studies: Sequence[Study], estimates: Mapping[str, Estimate]) -> dict[str, Plot]:
    with styled():
        drawn = {
            "constants": _constants(studies, estimates),
            "lemmas": _lemmas(ledger),
            "threshold": _threshold(studies),
            "regions": _regions(studies),
            "sandwich": _sandwich(studies),
            "best-m": _best_m(studies),
            "rivals": _rivals(studies, estimates),
        }
    return {name: Plot(figure) for name, figure in drawn.items()}


def _constants(studies: Sequence[Study], estimates: Mapping[str, Estimate]) -> Figure:
    figure, row = panels(len(studies), 3.9)
    for axes, study in zip(row, studies, strict=True):
        for anytime, name, colour, marker in ((False, "known horizon", BLUE, "o"), (True, "anytime", VERMILION, "s")):
            experiments = approach(study, anytime)
            axes.axhline(
                study.limit(anytime).midpoint,
                color=colour,
                linestyle=":" if anytime else "--",
                lw=1.2,
                label=f"{name}: the paper's constant",
            )
            exact = [(each.decade, value.midpoint) for each in experiments if (value := each.exact)]
            if not anytime:
                exact = [(each.decade, each.best.scaled.midpoint) for each in study.horizons.values()][1:]
            axes.plot(*zip(*exact, strict=True), color=colour, label=f"{name}: exact")
            simulated = [estimates[str(each)] for each in experiments]
            _intervals(
                axes,
                [each.decade for each in experiments],
                simulated,
                f"{name}: simulated",
                color=colour,
                marker=marker,
                linestyle="none",
                markerfacecolor="white",
            )
        axes.set(title=_title(study), xlim=(1, experiments[-1].decade + 1))
        _horizon_axis(axes, range(2, experiments[-1].decade + 1, 4))
    row[0].set_ylabel(r"$E\,R_n\,/\,n^{\beta/(\beta+1)}$")
    handles = dict(zip(*reversed(row[0].get_legend_handles_labels()), strict=True))
    labels = sorted(handles, key=lambda label: label.partition(": ")[2])
    figure.legend([handles[label] for label in labels], labels, loc="outside lower center", ncols=3)
    return figure


def _lemmas(ledger: Ledger) -> Figure:
    figure, row = panels(len(_LEMMAS), 4.0)
    for axes, (identifier, (title, scale, error)) in zip(row, _LEMMAS.items(), strict=True):
        trends = [trend for each in ledger[identifier].verdict.evidence for trend in each.trends if trend.rate]
        for trend, series in zip(_one_for_each_tail(trends), SERIES, strict=False):
            law = r"$(\ln s)" if trend.law == "logarithmic" else "$s"
            label = f"{place(trend.at).removeprefix('P = ')}:  {law}^{{-{trend.rate:.2f}}}$"
            axes.plot(
                trend.decades, [float("nan") if e is None else e for e in trend.log_errors], label=label, **series
            )
        axes.set(title=title, xlabel=f"scale $s$ = {scale}", ylabel=error)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set(major_locator=MaxNLocator(5, integer=True), major_formatter=_POWERS)
        if trends:
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.24))
    return figure


def _one_for_each_tail(trends: Sequence[Trend]) -> list[Trend]:
    """The first parameter is β or the prior. Later tails take later values of the rest, so that the lines part."""
    by_tail = [list(group) for _, group in groupby(trends, lambda trend: list(trend.at.values())[:1])]
    last = len(SERIES) - 1
    return [group[index * (len(group) - 1) // last] for index, group in enumerate(by_tail[: last + 1])]


def _threshold(studies: Sequence[Study]) -> Figure:
    figure, grid = panels(len(studies), 5.6, rows=2, sharey="row")
    upper_bound = rf"upper bound, for large $k$: $1-{1 - MARGIN:g}\,\varepsilon_k$"
    for top, bottom, study in zip(grid, grid[len(studies) :], studies, strict=False):
        points = [(each.k, each.gap.midpoint, each.epsilon.midpoint) for each in study.thresholds if each.epsilon]
        curves: list[tuple[str, Callable[[float, float], float], str, str]] = [
            (upper_bound, lambda _, scale: (1 - MARGIN) * scale, VERMILION, ":"),
            (r"the threshold $\mu_k$", lambda gap, _: gap, "black", "-"),
            (r"lower bound: $1-\varepsilon_k$", lambda _, scale: scale, BLUE, "--"),
        ]
        for label, distance, colour, dashes in curves:
            near = [(k, 1 - distance(gap, scale)) for k, gap, scale in points if k <= _LAST_PLAIN_K]
            top.semilogx(*zip(*near, strict=True), color=colour, linestyle=dashes, label=label)
            ratios = [(k, distance(gap, scale) / scale) for k, gap, scale in points]
            bottom.semilogx(*zip(*ratios, strict=True), color=colour, linestyle=dashes)
        top.set(title=_title(study))
        bottom.set(xlabel="pulls left, $k$", ylim=(1.04, 0.3))
    grid[0].set_ylabel(r"$\mu$")
    grid[len(studies)].set_ylabel(r"$(1-\mu)\,/\,\varepsilon_k$")
    legend_below(figure, grid[0], 3)
    return figure


def _regions(studies: Sequence[Study]) -> Figure:
    figure, row = panels(len(studies), 3.1, sharey=True)
    for axes, study in zip(row, studies, strict=True):
        near = [each for each in study.thresholds if each.k <= _LAST_PLAIN_K]
        pulls, levels = [each.k for each in near], [each.threshold.midpoint for each in near]
        axes.fill_between(pulls, 0, levels, color=SKY, alpha=0.25, linewidth=0)
        axes.fill_between(pulls, levels, 1, facecolor="#fdf1d6", edgecolor=ORANGE, hatch="///", linewidth=0)
        axes.semilogx(pulls, levels, color="black")
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 2}
        axes.text(0.03, 0.97, "exploit", transform=axes.transAxes, va="top", bbox=backing)
        axes.text(0.6, 0.35, "explore:\ntry a new arm", transform=axes.transAxes, ha="center")
        axes.set(title=_title(study), xlabel="pulls left, $k$", xlim=(1, _LAST_PLAIN_K), ylim=(0, 1))
        axes.grid(False)
    row[0].set_ylabel(r"best known mean, $\mu$")
    return figure


def _sandwich(studies: Sequence[Study]) -> Figure:
    figure, row = panels(len(studies), 3.5)
    for axes, study in zip(row, studies, strict=True):
        horizons = study.horizons.values()
        upper, lower = [each.best.scaled.midpoint for each in horizons], [each.lower.midpoint for each in horizons]
        estimated = [(each.decade, each.bellman.midpoint) for each in horizons if each.bellman]
        axes.fill_between(list(study.horizons), lower, upper, color=GREY, alpha=0.12, linewidth=0)
        axes.plot(list(study.horizons), upper, label="two-target at its best $m$", **SERIES[0])
        axes.plot(*zip(*estimated, strict=True), label="$V(n, 0)$", **SERIES[2])
        axes.plot(list(study.horizons), lower, label="lower bound, $n z_n$", **SERIES[1])
        axes.axhline(study.limit(False).midpoint, color=GREY, linestyle=":", linewidth=1.2, label="the constant")
        axes.set_title(_title(study))
        _horizon_axis(axes, range(6, max(study.horizons) + 1, 6))
    row[0].set_ylabel(r"regret $/\,n^{\beta/(\beta+1)}$")
    legend_below(figure, row[0], 4)
    return figure


def _best_m(studies: Sequence[Study]) -> Figure:
    figure, (left, right) = panels(2, 3.7)
    for study, series in zip(studies, SERIES, strict=True):
        horizons = study.horizons.values()
        points = {**series, "linestyle": "none"}
        left.semilogy(list(study.horizons), [each.by_rule.m for each in horizons], **{**series, "marker": "none"})
        left.semilogy(list(study.horizons), [each.best.m for each in horizons], **points)
        above = [(each.decade, each.excess) for each in horizons if each.excess > 0]
        right.semilogy(*zip(*above, strict=True), label=_title(study), **series)
    left.set(title="The best $m$ (marks) and the rule of thumb (lines)", ylabel="$m$")
    right.set(title="What the best $m$ leaves above the constant", ylabel="relative excess of the regret")
    for axes in (left, right):
        _horizon_axis(axes, range(6, max(studies[0].horizons) + 1, 6))
    legend_below(figure, right, len(studies))
    return figure


def _rivals(studies: Sequence[Study], estimates: Mapping[str, Estimate]) -> Figure:
    figure, row = panels(len(studies), 3.5, sharey=True)
    for axes, study in zip(row, studies, strict=True):
        played = matches(study, estimates)
        decades, units = (
            [each.horizon.decade for each in played],
            [each.horizon.best.scaled.midpoint for each in played],
        )
        axes.axhline(1, color=BLUE, label="two-target at its best $m$")
        for name, series in zip(RIVALS, SERIES[1:], strict=True):
            rivals = zip((each.rivals[name] for each in played), units, strict=True)
            ratios = [Estimate(each.mean / unit, each.stderr / unit, each.runs) for each, unit in rivals]
            _intervals(axes, decades, ratios, name, **series)
        axes.set_title(_title(study))
        _horizon_axis(axes, decades)
    row[0].set_ylabel("regret over two-target's\n(below 1, two-target loses)")
    legend_below(figure, row[0], 3)
    return figure


def _intervals(axes: Axes, decades: Sequence[int], estimates: Sequence[Estimate], label: str, **series: Any) -> None:
    means, widths = [each.mean for each in estimates], [each.half_width for each in estimates]
    axes.errorbar(decades, means, widths, label=label, capsize=3, elinewidth=1, **series)


_POWERS = FuncFormatter(lambda decade, _: f"$10^{{{decade:g}}}$")


def _horizon_axis(axes: Axes, decades: Sequence[int]) -> None:
    axes.set(xlabel="horizon, $n$", xticks=decades)
    axes.xaxis.set_major_formatter(_POWERS)


def _title(study: Study) -> str:
    return f"β = {study.prior.beta}"
