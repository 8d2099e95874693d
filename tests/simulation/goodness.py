"""Pearson's tests on whole distributions, as p-values."""

import numpy as np
from scipy import stats

ALARM = 1e-5
"""Every test is seeded. This is how unlucky a seed would have to be for a right sampler to fail."""


def fit(sample, cuts, cdf):
    """Against a law with this distribution function, in the classes that end at `cuts`, and one above them."""
    cuts = np.unique(cuts)
    observed = np.bincount(np.searchsorted(cuts, sample), minlength=len(cuts) + 1)
    expected = len(sample) * np.diff([0, *map(cdf, cuts), 1])
    assert observed[expected <= 0].sum() == 0
    return stats.chisquare(observed[expected > 0], expected[expected > 0]).pvalue


def agreement(first, second, classes=40):
    """Between two samples, in classes of about equal size, with finer ones in both tails."""
    levels = [0.001, 0.005, *np.linspace(0, 1, classes + 1)[1:-1], 0.995, 0.999]
    cuts = np.unique(np.quantile(np.concatenate([first, second]), levels, method="lower"))
    table = np.array([np.bincount(np.searchsorted(cuts, each), minlength=len(cuts) + 1) for each in (first, second)])
    table = table[:, table.sum(axis=0) > 0]
    assert table.shape[1] > 1
    return stats.chi2_contingency(table, correction=False).pvalue
