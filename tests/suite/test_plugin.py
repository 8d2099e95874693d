"""The pytest plugin, from a user's folder."""

import pytest

TRUE = "TRUE = Claim('true', AtMost(log(x), x - 1), {x: Interval.open(0, oo)})"
FALSE = "FALSE = Claim('false', AtMost(log(x), x - 2), {x: Interval.open(0, oo)})"
OPEN = "OPEN = Claim('open', AtMost(x, y), {x: S.Reals, y: S.Reals}, unchecked='Left to the reader.')"


@pytest.mark.parametrize("options", [(), ("-n", "2")], ids=["alone", "xdist"])
def test_one_item_a_claim_with_a_summary_and_a_replayable_failure(claim_file, run_module, options):
    claim_file(TRUE, FALSE, OPEN, "ALL = [TRUE, FALSE]")
    claim_file("from test_mine import TRUE", name="test_other.py")
    result = run_module("pytest", *options)
    assert result.returncode == 1
    for expected in (
        "1 failed, 1 passed, 1 skipped",
        "1 holds (proved)",
        "1 open",
        "log(x) ≤ x - 2",
        "left in [",
        "right in [",
    ):
        assert expected in result.stdout
    replay = next(line for line in result.stdout.splitlines() if "replay: " in line).split()[1:]
    assert run_module(*replay).returncode == 1


def test_bad_input_is_one_line(claim_file, run_module):
    claim_file(TRUE, FALSE.replace("'false'", "'true'"))
    claim_file("BAD = Claim('bad', AtMost(x, y), {x: S.Reals})", name="test_other.py")
    result = run_module("pytest")
    assert result.returncode == 2
    assert "two different claims have the id true" in result.stdout
    assert "the symbol y has no domain" in result.stdout
    assert "validation.py" not in result.stdout


def test_a_project_with_its_own_verify_is_left_alone(tmp_path, run_module):
    (tmp_path / "verify.py").write_text("ANSWER = 42\n")
    (tmp_path / "test_theirs.py").write_text("import verify\ndef test_it(): assert verify.ANSWER == 42\n")
    assert "1 passed" in run_module("pytest").stdout
