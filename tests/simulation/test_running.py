"""Seeds, executors, progress, interruption, memory, the compiler's cache and bad input."""

import multiprocessing
import os
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import verify
from verify.bandit.policies import Action, Policy
from verify.bandit.simulation import sample_regrets, simulate
from verify.errors import InputError

JOBS = [
    {"prior": "sine", "n": 10**4, "runs": 3000},
    {"prior": "beta:1,1/2", "n": 10**15, "anytime": True, "runs": 40},
    {"prior": "uniform", "n": 100, "policy": "cbt", "runs": 3000},
    {
        "prior": "uniform",
        "n": 100,
        "policy": Policy("first", lambda successes, failures, time, memory: Action.KEEP),
        "runs": 300,
    },
]


def on_one_core():
    return [simulate(**job, jobs=1) for job in JOBS]


@pytest.mark.parametrize("jobs", [None, 2, 7])
def test_any_number_of_threads_gives_the_same_numbers(jobs):
    assert [simulate(**job, jobs=jobs) for job in JOBS] == on_one_core()


def test_a_process_pool_gives_the_same_numbers():
    expected = on_one_core()
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert [simulate(**job, executor=pool) for job in JOBS] == expected


def test_a_dask_cluster_gives_the_same_numbers():
    distributed = pytest.importorskip("distributed")
    expected = on_one_core()
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, distributed.Client(cluster) as client:
        assert [simulate(**job, executor=client.get_executor()) for job in JOBS] == expected


def test_the_seed_matters_and_more_runs_extend_fewer():
    first, second = (sample_regrets("uniform", 1000, runs=50, seed=seed).tolist() for seed in (1, 2))
    assert first != second
    assert sample_regrets("uniform", 1000, runs=500, seed=1)[:50].tolist() == first


def test_mean_and_error_are_exact_where_squares_overflow():
    job = {"prior": "beta:1,10", "n": 10**18, "runs": 50}
    regrets, found = sample_regrets(**job).tolist(), simulate(**job)
    assert found.mean == statistics.mean(regrets) > 2**53
    assert found.stderr == pytest.approx(statistics.stdev(regrets) / 50**0.5, rel=1e-14)
    assert found.scaled == pytest.approx(found.mean / 1e18 ** (10 / 11))


def test_progress_rises_to_the_number_of_runs_and_no_thread_is_left():
    before, seen = set(threading.enumerate()), []
    simulate("uniform", 100, runs=10**5, on_progress=seen.append)
    assert len(seen) > 2
    assert seen == sorted(set(seen))
    assert seen[-1] == 10**5
    assert set(threading.enumerate()) <= before


def test_memory_does_not_grow_with_the_runs():
    simulate("uniform", 2, runs=10)
    runs = 2 * 10**7
    tracemalloc.start()
    simulate("uniform", 2, runs=runs, jobs=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < runs  # Keeping every result would take eight bytes a run.


@pytest.mark.parametrize(
    "job",
    [
        {"n": 10**18, "runs": 10**9},
        {"n": 10**12, "policy": Policy("stay", lambda successes, failures, time, memory: Action.STAY), "runs": 9},
    ],
    ids=["many runs", "inside one run"],
)
def test_ctrl_c_stops_a_job_of_hours_and_leaves_no_thread(job):
    simulate("uniform", 10, policy=job.get("policy", "two-target"), runs=2)
    before, timer = set(threading.enumerate()), threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            simulate("uniform", **job)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, handler)
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("home_is_writable", [True, False])
def test_an_install_folder_that_cannot_hold_the_cache(tmp_path, home_is_writable):
    package = tmp_path / "verify"
    shutil.copytree(Path(verify.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in a folder's place stops even the superuser, whom permissions would not.
    (package / "bandit" / "simulation" / "__pycache__").touch()
    home = tmp_path / "home"
    home.mkdir() if home_is_writable else home.touch()
    script = "from verify.bandit.simulation import simulate; print(simulate('uniform', 9, policy='run', runs=99).mean)"
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env={"HOME": str(home)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert float(done.stdout) == simulate("uniform", 9, policy="run", runs=99).mean
    assert any(home.rglob("*.nbc")) == home_is_writable


def test_input_as_people_type_it():
    typed = simulate("Beta(1, 2)", "10^3", "4", policy=" Two_Target", runs="1e2", seed="7", jobs="1")
    assert typed == simulate("beta:1,2", 1000, 4, runs=100, seed=7)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"n": 0}, "n must be"),
        ({"n": 10**18 + 1}, "n must be"),
        ({"m": 1}, "m must be"),
        ({"runs": 1}, "runs must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"seed": -1}, "seed must be"),
        ({"policy": "ucb"}, "unknown policy"),
        ({"policy": "run", "anytime": True}, "anytime"),
        ({"policy": "cbt", "n": 2}, "ln ln n"),
        ({"policy": "one-failure", "n": 10**18}, "n is at most"),
        ({"prior": "beta:100,100", "n": 10**18, "m": 10**4}, "kept so rarely"),
    ],
)
def test_bad_input_is_refused_in_one_line(change, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        simulate(**{"prior": "uniform", "n": 100, "runs": 10} | change)
    assert "\n" not in str(refusal.value)
