"""The manual's pages, as their examples and links.

Every `python` and `sh` block is an example. Directly above one, `<!-- not run: reason -->` leaves it out, and
`<!-- exit status 2 -->` expects that of a shell block. A `text` block directly below one quotes its output.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_PARSER = MarkdownIt("commonmark").enable("table")
_NOT_CODE = ("text", "json", "math", "bibtex", "mermaid")


@dataclass(frozen=True)
class Example:
    line: int
    language: str
    code: str
    status: int
    output: str


def examples(markdown):
    tokens = _PARSER.parse(markdown)
    for above, token, below in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        directive = above.content if above and above.type == "html_block" else ""
        if token.type not in ("fence", "code_block") or token.info in _NOT_CODE:
            continue
        line = token.map[0] + 1
        assert token.info in ("python", "sh"), f"the block at line {line} is neither python, sh nor text"
        if not re.match(r"<!-- not run: \w", directive):
            status = re.match(r"<!-- exit status (\d+) -->", directive)
            output = below.content if below and below.info == "text" else ""
            yield Example(line, token.info, token.content, int(status[1]) if status else 0, output)


def shows(printed, quoted):
    """Whether the quoted lines are among the printed ones, in order. `…` stands for the rest of a line, or a part."""
    patterns = (".*".join(map(re.escape, line.split("…"))) for line in quoted.splitlines())
    lines = iter(printed.splitlines())
    return all(any(re.fullmatch(pattern, line.rstrip()) for line in lines) for pattern in patterns)


def links(markdown):
    inline = (child for token in _PARSER.parse(markdown) for child in token.children or ())
    return [child.attrs.get("href") or child.attrs["src"] for child in inline if child.type in ("link_open", "image")]


def anchors(markdown):
    """Those that GitHub gives to headings, and those written as HTML."""
    tokens = _PARSER.parse(markdown)
    titles = (tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open")
    slugs = {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
    return slugs | set(re.findall(r'<a (?:id|name)="([^"]+)"', markdown))
