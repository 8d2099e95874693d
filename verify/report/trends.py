"""The observed rate of every limit and the onset of every "for large enough", prior by prior."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from markupsafe import Markup

from verify.bandit.priors import Prior
from verify.claims import Claim, Outcome, Trend
from verify.report.text import escaped, in_greek, place, short
from verify.suite import Ledger
from verify.suite.record import with_nested

_TAIL_SYMBOLS = ("P", "beta")
_SPEEDS = {"": 0, "logarithmic": 1, "power": 2, "faster": 2, "exact": 3}


@dataclass(frozen=True)
class Line:
    """One conjunct, numbered from 1 as `part` if there are several. `columns` follow the priors that were asked for."""

    claim: Claim
    part: int | None
    variable: str
    setting: str
    columns: list[list[Trend]]
    others: list[Trend]


def limits(ledger: Ledger, priors: Sequence[Prior]) -> list[Line]:
    return list(_lines(ledger, priors, lambda trend: "" if trend.law or _has_errors(trend) else None))


def onsets(ledger: Ledger, priors: Sequence[Prior]) -> list[Line]:
    return list(_lines(ledger, priors, lambda trend: _setting(trend) if trend.onset else None))


def slowest(trends: Sequence[Trend]) -> Trend:
    return min(trends, key=lambda trend: (_SPEEDS[trend.law], float(f"{trend.rate or math.inf:.2g}")))


def rate(trend: Trend) -> Markup:
    """How the error falls with the scale s."""
    if trend.rate is not None:
        base = "(ln s)" if trend.law == "logarithmic" else "s"
        last_seen = " when last seen" * (trend.law == "faster")
        return Markup(f"{base}<sup>−{Decimal(f'{trend.rate:.2g}'):f}</sup>{last_seen}")
    otherwise = "unsteady" if _has_errors(trend) else "keeps its side"
    return escaped({"exact": "no visible error", "faster": "soon too small to see"}.get(trend.law, otherwise))


def last_error(trend: Trend) -> Markup:
    errors = [error for error in trend.log_errors if error is not None]
    return Markup(f"10<sup>{round(errors[-1], 1):.6g}</sup>".replace("-", "−") if errors else "")


def by_onset(trends: Sequence[Trend]) -> dict[str, list[str]]:
    """The tails that have each onset."""
    tails = defaultdict(list)
    for trend in trends:
        tails[short(trend.onset or "")].append(place(_tail(trend)).removeprefix("P = "))
    return tails


def _lines(ledger: Ledger, priors: Sequence[Prior], group: Callable[[Trend], str | None]) -> Iterator[Line]:
    """`group` gives the setting under which a trend is listed, or None to leave it out."""
    for claim, verdict in (pair for entry in ledger.entries for pair in with_nested(entry.claim, entry.verdict)):
        for part, evidence in enumerate(verdict.evidence, 1):
            groups = defaultdict(list)
            for trend in evidence.trends if evidence.outcome is Outcome.HOLDS else ():
                if (setting := group(trend)) is not None:
                    groups[setting].append(trend)
            for setting, trends in groups.items():
                columns = [[trend for trend in trends if _is_on(prior, trend)] for prior in priors]
                others = [trend for trend in trends if not any(_is_on(prior, trend) for prior in priors)]
                variable = in_greek(next(iter(trends[0].rows[0].at)))
                yield Line(claim, part if len(verdict.evidence) > 1 else None, variable, setting, columns, others)


def _has_errors(trend: Trend) -> bool:
    return any(error is not None for error in trend.log_errors)


def _tail(trend: Trend) -> dict[str, str]:
    return {name: value for name, value in trend.at.items() if name in _TAIL_SYMBOLS}


def _setting(trend: Trend) -> str:
    return place({name: value for name, value in trend.at.items() if name not in _TAIL_SYMBOLS})


def _is_on(prior: Prior, trend: Trend) -> bool:
    """A step in β alone is on a prior with that β."""
    return _tail(trend) in ({"P": str(prior)}, {"beta": str(prior.beta)})
