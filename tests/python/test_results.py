import json
import shutil

import pytest
from benchmarking import measure
from benchmarking.program import Failure
from support import MISCOUNTING, NQUEENS, ROOT, fails, run

MEASURE, RENDER = ROOT / "scripts/measure", ROOT / "scripts/render"


def test_measuring_without_git_and_then_rendering(repository):
    shutil.rmtree(repository / ".git")
    shutil.copytree(ROOT / "results/published", repository / "results/published")
    (repository / "other").symlink_to(NQUEENS)
    fails(2, "give --commit", repository / "scripts/measure")
    run("make", "results", "CFLAGS=-O1", "ARGS=--budget 0.05 --commit abc123 --name 'Test | box' "
        "--counter 'other=./other {n} --engine naive'", cwd=repository)

    saved = json.loads((repository / "results/machines/test-box.json").read_text())
    assert saved["machine"]["commit"] == "abc123"
    assert saved["machine"]["threads"] == saved["score"]["all_threads"]["threads"]
    assert saved["machine"]["flags"] == "-O1"
    assert {point["counter"] for point in saved["ladder"]} == {*measure.LADDER, "other"}
    for section in ("kernels", "scaling"):
        assert {point["counter"] for point in saved[section]} == {"vector", "split"}
    page = (repository / "results/README.md").read_text()
    assert "## Test \\| box\n" in page
    assert "| N | permutation | naive | bitboard | vector | split | other |" in page
    assert "## Published, not measured here: pnqueens" in page
    for plot in ("ladder", "kernels", "scaling"):
        assert (repository / f"results/{plot}.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("nqueens, program", [(NQUEENS, "echo"), (NQUEENS, MISCOUNTING),
                                              (MISCOUNTING, MISCOUNTING)])
def test_a_wrong_count_is_not_recorded(nqueens, program, tmp_path):
    with pytest.raises(Failure) as caught:
        measure.Bench(nqueens, 1, tmp_path).point("wrong", [str(program), "{n}"], 8)
    assert caught.value.status == 1


@pytest.mark.parametrize("reach, runs", [(0, [5, 5, 5, 2]), (13, [5, 5, 5, 2, 1, 1])])
def test_the_budget_limits_the_runs_and_the_sizes(reach, runs, monkeypatch, tmp_path):
    monkeypatch.setattr(measure, "time_once", lambda command, *_: 10 ** (int(command[0]) - 11))
    points = measure.Bench(NQUEENS, 2.5, tmp_path).climb("tenfold", ["{n}"], reach)
    assert [len(point["seconds"]) for point in points] == runs


def test_the_threads_double_up_to_all():
    assert measure.thread_counts(1) == [1]
    assert measure.thread_counts(12) == [1, 2, 4, 8, 12]


def test_bad_input_is_explained(tmp_path):
    fails(2, "{n}", MEASURE, "--counter", "other=echo 8")
    fails(2, "does not begin with a program", MEASURE, "--counter", "other=no-such-thing {n}")
    fails(2, "run scripts/measure", RENDER, "--results", tmp_path)
    (tmp_path / "machines").mkdir()
    (tmp_path / "machines/torn.json").write_text("{")
    fails(2, "torn.json", RENDER, "--results", tmp_path)
