"""`make bench` and `nqueens bench`."""
import json
import re
import statistics

import pytest
from benchmarking.builds import engines_of, kernels_of
from support import BUILD, MISCOUNTING, NQUEENS, ROOT, run

SUITE = BUILD / "bench/benchmarks"
ONCE = "--benchmark_min_time=0.000001"


def test_every_benchmark_passes_and_they_cover_every_engine_and_kernel():
    results = json.loads(run(SUITE, ONCE, "--benchmark_format=json").stdout)["benchmarks"]
    assert all(result["name"].endswith("/process_time/real_time") for result in results)
    covered = {tuple(result["name"].split("/")[:2]) for result in results
               if result.get("solutions", 0) > 0}
    assert covered >= {(engine, kernel) for engine in engines_of(NQUEENS)
                       for kernel in kernels_of(NQUEENS, engine)}


def test_a_wrong_count_fails_the_suite_and_has_no_time():
    done = run(BUILD / "bench/one_too_many", ONCE, "--benchmark_filter=^naive/", status=1)
    assert "ERROR OCCURRED" in done.stdout
    assert " ms " not in done.stdout


@pytest.mark.parametrize("argument", ["--benchmark_filter=nothing", "--benchmark_filter=(", "--x"])
def test_the_suite_fails_when_it_runs_nothing(argument):
    run(SUITE, argument, status=2)


def test_the_score_is_the_workloads_solutions_over_its_median_time(score):
    assert score["workload"] == "1"
    assert score["signature"] == run(NQUEENS, "bench", "--signature").stdout.strip()
    assert score["cpu"] and score["compiler"] and score["kernel"] in kernels_of(NQUEENS, "split")
    for name, threads in (("one_thread", 1), ("all_threads", 3)):
        assert score[name]["threads"] == threads
        solutions = score[name]["score"] * 1e6 * statistics.median(score[name]["seconds"])
        assert solutions == pytest.approx(95815104 + 666090624 + 2279184, rel=1e-4)


def test_the_text_names_a_workload_of_one_board():
    done = run(NQUEENS, "bench", "10", "--engine", "bitboard", "--threads", "64",
               "--seconds", "0.1")
    lines = done.stdout.splitlines()
    assert lines[0] == "workload     bitboard N=10"
    assert lines[3] == "kernel       portable"
    assert "million solutions a second (64, " in lines[6]


def test_workload_2_counts_its_pieces_rightly():
    assert int(run(NQUEENS, "bench", "--workload", "2", "--signature").stdout) > 0


def test_a_score_of_pieces_is_their_solutions_over_the_median_time():
    work = [NQUEENS, "bench", "--workload", "n26"]
    score = json.loads(run(*work, "--threads", "2", "--seconds", "0.01", "--json").stdout)
    assert score["signature"] == run(*work, "--signature").stdout.strip()
    for name, threads in (("one_thread", 1), ("all_threads", 2)):
        assert score[name]["threads"] == threads
        solutions = score[name]["score"] * 1e6 * statistics.median(score[name]["seconds"])
        assert solutions == pytest.approx(401245076184 / 3, rel=1e-4)


def bench_features(command, pattern, status=0):
    return run("env", f"PYTHONPATH={BUILD}/bench/python", ROOT / "scripts/benchmarking/launch",
               "timing", "features", command, BUILD / "bench/features/calls", "--filter", pattern,
               status=status)


def test_every_feature_has_a_time_on_a_small_input():
    lines = bench_features(NQUEENS, " N=9$| 10 boards").stdout.splitlines()[1:]
    assert {line.split()[0] for line in lines} == {
        "count", "unique", "each", "first", "list", "check", "table", "estimate", "save", "status",
        "audit", "report", "merge"}
    assert re.fullmatch(r"count +N=9 +352( +[1-9][\d,]*){3}", lines[0])


def test_a_feature_with_a_wrong_count_has_no_time():
    done = bench_features(MISCOUNTING, "^each 10 ", status=1)
    assert "WRONG COUNT: each" in done.stderr and "each" not in done.stdout
