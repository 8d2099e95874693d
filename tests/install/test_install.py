"""The product works once installed, from a wheel or a git URL, outside the checkout and from a read-only folder.

Each new environment borrows the dependencies of this one, so that nothing is downloaded.
"""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")
# Root ignores permission bits unless it gives up this capability. Another user may not be able to read root's Python.
BOUND_BY_PERMISSIONS = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-all") if os.geteuid() == 0 else ()


def run(*words, **options):
    result = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("checkout")
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run(*git, "init", cwd=folder)
    run(*git, f"--work-tree={ROOT}", "add", "--all", cwd=folder)
    run(*git, "commit", "--message=Snapshot", cwd=folder)
    run(*git, "restore", ".", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, checkout)
    (built,) = folder.glob("two_target_verify-*.whl")
    return built


def install(source, folder):
    """Returns the folder of packages. A folder named in a .pth file has its own .pth files ignored, ours among them."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    run(folder / "bin/python", "-m", "pip", "install", *OFFLINE, "--ignore-installed", source)
    return packages


@pytest.mark.parametrize("read_only", [False, True], ids=["writable", "read-only"])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_commands_work_outside_the_checkout(source, read_only, checkout, wheel, claim_file, tmp_path):
    environment, home = tmp_path / "environment", tmp_path / "home"
    packages = install(wheel if source == "wheel" else f"git+{checkout.as_uri()}", environment)
    home.mkdir()
    if read_only:
        run("chmod", "-R", "a-w", environment)

    def there(*words):
        variables = {"PATH": f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}", "HOME": str(home)}
        return run(*BOUND_BY_PERMISSIONS, *words, cwd=tmp_path, env=variables)

    assert there("python", "-c", "import verify; print(verify.__file__)").startswith(str(packages))
    assert there("sh", "-c", 'touch "$0" && echo written || true', packages / "verify/probe") == (
        "" if read_only else "written\n"
    )

    checked = json.loads(there("verify", "check", "lemma2", "prop4.ceiling-simulated", "--json"))
    grades = {claim["id"]: claim["grade"] for claim in checked["claims"]}
    assert (grades["lemma2"], grades["prop4.ceiling-simulated"]) == ("proved", "statistical")

    claims = claim_file("TANGENT = Claim('tangent', AtMost(log(x), x - 1), {x: Interval.open(0, oo)})")
    there("verify", "report", claims, "--out", "report")
    for name in ("REPORT.md", "report.html"):
        assert "tangent" in (tmp_path / "report" / name).read_text(encoding="utf-8")

    assert "1 holds (proved)" in there("python", "-m", "pytest", "--pyargs", "verify", "-k", "lemma2.integral")


def test_a_checkout_is_still_checked_as_itself_once_a_wheel_is_installed(checkout, wheel, tmp_path):
    packages = install(wheel, tmp_path)
    # The installed copy would fail, for want of its recorded verdicts.
    (packages / "verify/appendix/verdicts.json").unlink()
    # With -P, as under the `pytest` script, the current folder is not on the path.
    printed = run(tmp_path / "bin/python", "-P", "-m", "pytest", "verify", "-k", "lemma2.integral", cwd=checkout)
    assert "1 holds (proved)" in printed
