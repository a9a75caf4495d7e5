import itertools
import json
import shutil

import pytest
from benchmarking import measure
from benchmarking.program import Failure
from benchmarking.series import speeds_of
from support import MISCOUNTING, NQUEENS, ROOT, fails, run

MEASURE, RENDER = ROOT / "scripts/measure", ROOT / "scripts/render"


def test_measuring_without_git_and_then_rendering(repository):
    shutil.rmtree(repository / ".git")
    (repository / "other").symlink_to(NQUEENS)
    fails(2, "give --commit", repository / "scripts/measure")
    run("make", "results", "CFLAGS=-O1", "ARGS=--budget 0.05 --commit abc123 --name 'Test | box' "
        "--counter 'other=./other {n} --engine naive' --reach bitboard=12 "
        "--estimate '14 --threads 1'", cwd=repository)

    saved = json.loads((repository / "results/machines/test-box.json").read_text())
    assert saved["machine"]["commit"] == "abc123"
    assert saved["machine"]["threads"] == saved["score"]["all_threads"]["threads"]
    assert saved["machine"]["flags"].endswith("-O1")
    assert {point["counter"] for point in saved["ladder"]} == {*measure.LADDER, "other"}
    for section in ("kernels", "scaling"):
        assert {point["counter"] for point in saved[section]} == {"vector", "split"}
    page = (repository / "results/README.md").read_text()
    assert "## Test \\| box\n" in page
    assert "| N | permutation | naive | bitboard | vector | split | other |" in page
    assert any((point["counter"], point["n"]) == ("bitboard", 12) for point in saved["ladder"])
    assert "- Measured by: scripts/measure --budget 0.05 " in page
    assert "\n| nqueens estimate 14 --threads 1 | " in page
    for plot in ("ladder", "kernels", "scaling"):
        assert (repository / f"results/{plot}.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("nqueens, program", [(NQUEENS, "echo"), (NQUEENS, MISCOUNTING),
                                              (MISCOUNTING, MISCOUNTING)])
def test_a_wrong_count_is_not_recorded(nqueens, program, tmp_path):
    with pytest.raises(Failure) as caught:
        measure.Bench(nqueens, 1, tmp_path).time([str(program), "{n}"], 8)
    assert caught.value.status == 1


@pytest.mark.parametrize("reach, runs", [(0, [6, 6, 6, 2]), (13, [6, 6, 6, 2, 1, 1])])
def test_the_budget_limits_the_runs_and_the_sizes(reach, runs, monkeypatch, tmp_path):
    monkeypatch.setattr(measure, "time_once", lambda command, *_: 10 ** (int(command[0]) - 11))
    points = measure.Bench(NQUEENS, 2.5, tmp_path).climb({"tenfold": ["{n}"]}, {"tenfold": reach})
    assert [len(point["seconds"]) for point in points] == runs


@pytest.mark.parametrize("drift", [lambda run: 1.02 ** run, lambda run: 1 if run < 11 else 2])
def test_a_machine_that_slows_down_does_not_change_the_kernels_speeds(drift, monkeypatch, tmp_path):
    truth, runs = {"portable": 3, "avx2": 1.1, "avx512": 1}, itertools.count()
    monkeypatch.setattr(measure, "time_once",
                        lambda command, *_: truth[command[1]] * drift(next(runs)))
    rivals = {kernel: [str(NQUEENS), kernel] for kernel in truth}
    times = measure.Bench(NQUEENS, 1, tmp_path).race(rivals, 8)
    points = [{"counter": "split", "kernel": kernel, "seconds": times[kernel]} for kernel in truth]
    assert speeds_of(points, "kernel")["split"] == pytest.approx(
        {kernel: 3 / seconds for kernel, seconds in truth.items()}, rel=0.01)


def test_the_threads_double_up_to_all():
    assert measure.thread_counts(1) == [1]
    assert measure.thread_counts(12) == [1, 2, 4, 8, 12]


def test_bad_input_is_explained(tmp_path):
    fails(2, "{n}", MEASURE, "--counter", "other=echo 8")
    fails(2, "does not begin with a program", MEASURE, "--counter", "other=no-such-thing {n}")
    fails(2, "must be NAME=N", MEASURE, "--reach", "22")
    fails(2, "not 'warp'", MEASURE, "--reach", "warp=22")
    fails(2, "run scripts/measure", RENDER, "--results", tmp_path)
    (tmp_path / "machines").mkdir()
    (tmp_path / "machines/torn.json").write_text("{")
    fails(2, "torn.json", RENDER, "--results", tmp_path)
