"""Set up .venv in the checkout and run one job in it: python3 scripts/run.py verify | tests | lint [ARGUMENTS…]

It needs only Python 3.11 or later, and writes nothing outside the checkout.
"""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / "bin"

JOBS: dict[str, tuple[str, list[list[str]]]] = {
    "verify": (".", [["pytest", "verify"]]),
    "tests": (".[test]", [["pytest", "tests", "--numprocesses=auto", "--dist=worksteal"]]),
    "lint": (".[test,lint]", [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]]),
}
"""What each job installs, and the commands that it runs."""


def install(requirement: str) -> None:
    """Once for each requirement, and again whenever the dependencies change."""
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(inputs + requirement.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    if not (TOOLS / "pip").exists():
        venv.create(ENVIRONMENT, with_pip=True)
    print(f"Installing {requirement} into {ENVIRONMENT}", file=sys.stderr)
    pip = [str(TOOLS / "pip"), "install", "--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt"]
    subprocess.run([*pip, "--editable", requirement], cwd=ROOT, check=True)
    stamp.touch()


def main(job: str = "", *arguments: str) -> int | str | None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script meets whatever Python the machine has.
        return "This needs Python 3.11 or later."
    if job not in JOBS:
        return __doc__
    requirement, commands = JOBS[job]
    try:
        install(requirement)
        for tool, *options in commands:
            subprocess.run([str(TOOLS / tool), *options, *arguments], cwd=ROOT, check=True)
    except subprocess.CalledProcessError as failure:
        return failure.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
