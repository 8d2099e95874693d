"""The command line: its JSON fields, its exit statuses, and one line for bad input."""

import json
import subprocess
import sys
from decimal import Decimal

import pytest

from verify.cli import main

TRUE = "TRUE = Claim('true', AtMost(log(x), x - 1), {x: Interval.open(0, oo)})"


@pytest.fixture
def as_json(capsys):
    def run(*words, status=0):
        assert main([*map(str, words), "--json"]) == status
        return json.loads(capsys.readouterr().out)

    return run


def near(enclosure, value):
    return all(abs(Decimal(enclosure[end]) / Decimal(value) - 1) < Decimal("1e-4") for end in ("lower", "upper"))


def test_the_model_commands_give_the_documented_fields(as_json):
    regret = as_json("regret", "--prior", "uniform", "-n", "128")
    assert regret["targets"] == [4, 24]
    assert near(regret["regret"], "17.25977985")
    threshold = as_json("threshold", "--prior", "uniform", "-k", "10")
    assert near(threshold["threshold"], "0.727129018")
    assert near(threshold["epsilon"], "0.447213595")
    assert as_json("threshold", "--prior", "uniform", "-k", "1")["epsilon"] is None
    bounds = as_json("bounds", "--prior", "uniform", "-n", "2")
    assert near(bounds["bellman"], "0.89583")
    assert near(bounds["any_policy"], "0.760398644")
    simulated = as_json("simulate", "--prior", "uniform", "-n", "128", "--runs", "1e4")
    assert abs(simulated["mean"] - 17.25977985) < 5 * simulated["stderr"] < 1


@pytest.mark.parametrize(("prior", "n"), [("Beta(1, 2)", "10^6"), ("BETA:1, 2", "10**6"), ("beta:1,2", "1_000_000")])
def test_spellings_of_one_input_give_one_result(as_json, prior, n):
    assert as_json("regret", "--prior", prior, "-n", n) == as_json("regret", "--prior", "beta:1,2", "-n", "1e6")


def test_check_selects_a_whole_result(as_json):
    claims = {each["id"]: each for each in as_json("check", "lemma2")["claims"]}
    assert all(identifier.startswith("lemma2") for identifier in claims)
    assert (claims["lemma2"]["outcome"], claims["lemma2"]["grade"], claims["lemma2"]["finding"]) == (
        "holds",
        "proved",
        None,
    )
    erratum = claims["lemma2.riemann"]
    assert (erratum["outcome"], erratum["finding"], erratum["correction"]["outcome"]) == ("refuted", "erratum", "holds")


def test_explain_shows_the_witness_the_correction_and_the_graph(as_json, capsys):
    explained = as_json("explain", "lemma2.term")
    assert explained["evidence"]
    assert "lemma2.riemann" in explained["dependents"]
    assert main(["explain", "lemma2.riemann"]) == 0
    shown = capsys.readouterr().out
    assert all(word in shown for word in ("Witness", "Correction", "§A", "rests on"))


def test_a_prior_of_ones_own_replaces_the_family(as_json):
    (evidence,) = as_json("explain", "thm2.tail-integral", "--prior", "tail:(1-u)^2*(1+u)")["evidence"]
    assert [trend["at"]["P"][:5] for trend in evidence["trends"]] == ["tail:"]


def test_a_users_file_is_checked_audited_and_kept_as_text(as_json, claim_file, capsys):
    path = claim_file("print('noise')", TRUE.replace("'true'", "'[red]<b>'"))
    assert as_json("check", path)["claims"][0]["grade"] == "proved"
    audit = as_json("audit", path)
    assert (audit["mutants"], audit["survivors"]) == (audit["rejected"], [])
    assert main(["check", str(path)]) == 0
    assert "[red]<b>" in capsys.readouterr().out
    assert as_json("check", claim_file(TRUE.replace("x - 1", "x - 2")), status=1)["claims"][0]["outcome"] == "refuted"


def refusal(capsys, *words):
    assert main(list(map(str, words))) == 2
    captured = capsys.readouterr()
    assert captured.out == ""
    (line,) = captured.err.splitlines()
    return line


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("regret --prior uniform -n 0", "integer"),
        ("regret --prior uniform -n 2.5", "integer"),
        ("regret --prior uniform -n 10^10^10", "integer"),
        ("regret --prior uniform -n 10 -m 1", "m must"),
        ("regret --prior uniform -n 1e9 --anytime", "simulate"),
        ("regret --prior unifrom -n 10", "unifrom"),
        ("regret --prior tail:u -n 10", "tail"),
        ("regret -n 10", "--prior"),
        ("simulate --prior uniform -n 10 --policy greedy", "greedy"),
        ("check lemma2 --prior tail:(1-u)*(1-log(1-u))", "β"),
        ("check lemma2 --seed x", "seed"),
        ("explain lema2", "did you mean lemma2"),
        ("check nowhere.py", "no claim file"),
        ("report lemma2", "takes no ids"),
        ("frobnicate", "frobnicate"),
    ],
)
def test_bad_arguments(capsys, words, cause):
    assert cause in refusal(capsys, *words.split())


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ((), "holds no module-level Claim"),
        (("A = Claim('a', AtMost(x, y), {x: S.Reals})",), "line 4: claim a: the symbol y has no domain"),
        (("A = Claim('a', AtMost(x, 1 / 2), {x: S.Reals})",), "float 0.5"),
        (("A = Claim('a', AtMost(x, 1), {x: S.Reals}, where=[x * x < -1])",), "no instance"),
        ((TRUE, TRUE.replace("TRUE", "AGAIN")), "the id true"),
        (("def (",), "SyntaxError"),
    ],
)
def test_bad_claim_files(capsys, claim_file, lines, cause):
    assert cause in refusal(capsys, "check", claim_file(*lines))


def test_help_imports_no_heavy_library():
    code = "import sys; from verify.cli import main; main([]); print(*sys.modules)"
    words = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "simulate" in words
    assert not {"sympy", "numpy", "flint", "numba", "matplotlib", "rich"} & set(words)
