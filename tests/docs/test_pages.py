"""Every example of the README and the manual runs and prints what is quoted, and every relative link resolves."""

import io
import os
import re
import subprocess
import sysconfig
from contextlib import chdir, redirect_stdout
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.pages import PAGES, ROOT, anchors, examples, links, shows
from verify import __all__ as public_names
from verify.cli.arguments import parser


def run_python(example, names):
    """A block that starts with `# name.py` is a file for later blocks to use."""
    if file := re.match(r"# (\w+\.py)\n", example.code):
        Path(file[1]).write_text(example.code, encoding="utf-8")
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile("\n" * example.line + example.code, "the page", "exec"), names)
    return printed.getvalue()


def run_shell(example):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", example.code],
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert result.returncode == example.status, f"line {example.line}:\n{result.stdout}"
    return result.stdout


def run_page(markdown, folder):
    names = {"__name__": "__main__"}
    with chdir(folder):
        for example in examples(markdown):
            printed = run_python(example, names) if example.language == "python" else run_shell(example)
            assert shows(printed, example.output), f"line {example.line} printed:\n{printed}"


def broken_links(page):
    for link in links(page.read_text(encoding="utf-8")):
        parts = urlsplit(link)
        target = page.parent / unquote(parts.path) if parts.path else page
        if parts.scheme:
            continue
        anchor = unquote(parts.fragment) if target.suffix == ".md" else ""
        if not target.exists() or (anchor and anchor not in anchors(target.read_text(encoding="utf-8"))):
            yield link


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text(encoding="utf-8")], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path):
    run_page(page.read_text(encoding="utf-8"), tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    assert list(broken_links(page)) == []


def test_every_public_name_is_in_the_manual():
    text = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("claims.md", "grades.md"))
    assert [name for name in public_names if not re.search(rf"`{name}\b", text)] == []


def test_every_option_is_in_the_manual(capsys):
    for command in re.findall(r"^    (\w+)", parser().format_help(), re.MULTILINE):
        with pytest.raises(SystemExit):
            parser().parse_args([command, "--help"])
    options = set(re.findall(r"^  (--?[\w-]+)", capsys.readouterr().out, re.MULTILINE)) - {"-h"}
    text = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert "--best-m" in options
    assert [option for option in options if not re.search(rf"[` ]{option}[` ]", text)] == []


@pytest.mark.parametrize(
    "markdown",
    [
        "```python\nassert 1 == 2\n```",
        "```sh\nfalse\ntrue\n```",
        "<!-- exit status 2 -->\n```sh\ntrue\n```",
        "```python\nprint(12)\n```\n\n```text\n1\n```",
        "```python\nprint('a\\nb')\n```\n\n```text\nb\na\n```",
        "```bash\ntrue\n```",
    ],
)
def test_a_wrong_example_fails(markdown, tmp_path):
    with pytest.raises(AssertionError):
        run_page(markdown, tmp_path)


def test_a_wrong_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The title\n[a](#the-title) [b](page.md#other) ![c](gone.svg) [d](page.md)")
    assert list(broken_links(page)) == ["page.md#other", "gone.svg"]
