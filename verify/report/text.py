"""Plain text and numbers as Markdown. `Markup` is what is already safe to put in a page."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

from markupsafe import Markup

from verify.claims import Row

_ACTIVE = re.compile(
    r"""[&<>"`*\[\]|\\~\#$@]
    | (?<![^\W_])_              # After a letter or a digit, an underscore cannot open emphasis.
    | :(?=//|[\w+-]+:) | (?<=www)\.  # GitHub's emoji and bare links.
    | (?:^|(?<=^[ ]))[-+=](?=[-+=\s]|$)  # What would start a list or underline a heading.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "theta": "θ", "lambda": "λ", "mu": "μ",
    "rho": "ρ", "ell": "ℓ", "ell1": "ℓ1", "ell2": "ℓ2",
}  # fmt: skip
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LONGEST_INTEGER = 12
_LEAST_SHARE = 1e-5
_DIGITS, _MOST_DIGITS = 8, 40


def escaped(value: object) -> Markup:
    """One line that reads as itself in Markdown, in a table cell, and inside an HTML element."""
    if isinstance(value, Markup):
        return value
    text = _ACTIVE.sub(lambda found: f"&#{ord(found[0])};", re.sub(r"\s+", " ", str(value)))
    text = re.sub(r"^( ?\d+)([.)])(?= |$)", lambda found: f"{found[1]}&#{ord(found[2])};", text)
    # GitHub looks for formulas after it has decoded entities, but not across elements.
    return Markup(text.replace("&#36;", "<span>$</span>"))


def plain(text: str) -> Markup:
    """For SVG, which takes no HTML element."""
    return Markup.escape(text)


def code(text: str) -> Markup:
    line = " ".join(text.split())
    return Markup(f"<code>{escaped(line)}</code>" if re.search(r"[`|<>&$]|^$", line) else f"`{line}`")


def anchors(identifiers: Iterable[str]) -> dict[str, str]:
    """An id in lower case, with hyphens for dots and other marks. Ids that would then collide get a number."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for identifier in dict.fromkeys(identifiers):
        anchor = stem = re.sub(r"[^a-z0-9_]", "-", identifier.lower())
        count = 1
        while anchor in taken:
            count += 1
            anchor = f"{stem}-{count}"
        taken.add(anchor)
        found[identifier] = anchor
    return found


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:] if text[:1].isascii() else text


def counted(count: int, noun: str) -> str:
    plural = {"erratum": "errata"}.get(noun, f"{noun}s")
    return f"{count} {noun if count == 1 else plural}"


def listed(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} and {last}" if others else last


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED) * (exponent != 1)


def percent(share: float) -> str:
    """To two digits, or to the unit."""
    places = max(0, 1 - math.floor(math.log10(abs(100 * share)))) if share else 0
    return f"{100 * share:.{places}f}%".replace("-", "−")


def small_percent(share: float) -> str:
    return percent(share) if share >= _LEAST_SHARE or not share else f"under {100 * _LEAST_SHARE:g}%"


def in_greek(text: str) -> str:
    """Symbols that are named after letters, as those letters. A name such as beta:1,2 or gamma(x) stays."""
    return re.sub(
        r"[^\W_]+(?![\w:(])|[^\W_]+(?=_)", lambda word: _GREEK.get(word[0], word[0]), text.replace("beta(P)", "β")
    )


def short(value: str) -> str:
    """The value, with any long integer in it rounded and marked as such."""
    if "beta(P)" in value:
        return in_greek(value).replace("**", "^")
    if re.fullmatch(r"-?\d+/\d+", value) and len(value) > 2 * _LONGEST_INTEGER:
        top, bottom = map(Decimal, value.split("/"))
        return f"≈{top / bottom:.6g}".replace("+", "") if abs(top / bottom - 1) > Decimal("1e-5") else value
    if re.fullmatch(rf"-?\d{{{_LONGEST_INTEGER + 1},}}(e\d+)?", value):
        return f"≈{Decimal(value):.3g}".replace("+", "")
    if re.fullmatch(r"-?\d+e\d+", value):
        return f"{Decimal(value):e}".replace("+", "")
    return value


def place(at: Mapping[str, str]) -> str:
    return ", ".join(f"{in_greek(name)} = {short(value)}" for name, value in at.items())


def sides(row: Row, *, apart: bool = False) -> tuple[str, str]:
    """Both sides to their correct digits. With `apart`, to as many more as it takes to see them differ."""
    for digits in range(_DIGITS, _MOST_DIGITS, 4):
        left, right = (side.text(digits).replace("e+", "e") if side else "" for side in (row.left, row.right))
        if left != right or not apart:
            break
    return left, right


def without_spare_lines(markdown: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" +$", "", markdown, flags=re.MULTILINE)).strip() + "\n"
