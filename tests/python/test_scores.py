"""scripts/compare, on files saved from `nqueens bench --json`."""
import json

import pytest
from support import NQUEENS, ROOT, fails, run

COMPARE = ROOT / "scripts/compare"


def timing(threads, seconds):
    return {"threads": threads, "score": 1000 / seconds,
            "seconds": [seconds * 0.999, seconds, seconds * 1.001]}


@pytest.fixture
def save(tmp_path, monkeypatch):
    """With no other members, a file is as release 1.0.0 wrote it."""
    def save(name, one, every, encoding="utf-8", **members):
        (tmp_path / name).write_text(json.dumps({
            "workload": "1", "signature": "1", "cpu": "CPU", "kernel": "avx2", "compiler": "cc",
            "one_thread": timing(1, one), "all_threads": timing(4, every), **members
        }), encoding=encoding)
        return name
    monkeypatch.chdir(tmp_path)
    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_scores_compare_on_one_thread_and_on_all(save, encoding):
    old, new = save("a", 2, 1), save("b", 1, 3, encoding=encoding)
    result = json.loads(run(COMPARE, old, new, "--format", "json", status=1).stdout)
    assert [(measure["ratio"], measure["verdict"]) for measure in result["measures"]] == [
        (pytest.approx(0.5), "faster"), (pytest.approx(3), "slower")]


def test_a_slowdown_of_30_percent_needs_three_runs_a_side_that_met_different_conditions(save):
    def compare(old_times, new_times, status):
        old = [save(f"a{i}", 2 + i / 100, 1 + i / 100, date=f"2026-01-01T{time}:00Z")
               for i, time in enumerate(old_times.split())]
        new = [save(f"b{i}", 2.6 + i / 100, 1.3 + i / 100, date=f"2026-01-01T{time}:00Z",
                    busy=i == 2) for i, time in enumerate(new_times.split())]
        return run(COMPARE, "--old", *old, "--new", *new, status=status).stdout

    assert "--old FILE... --new FILE..." in compare("10:00", "10:01", 3)
    assert "by turns" in compare("10:00 10:01 10:02", "15:00 15:01 15:02", 3)
    assert " 3, 1 " in compare("10:00 11:00 12:00", "15:00", 3)
    assert "SLOWER" in compare("10:00 11:00 12:00", "15:00 16:00 17:00", 1)
    text = compare("10:00 10:02 10:04", "10:01 10:03 10:05", 1)
    assert "old: a0, a1, a2 (CPU, 4 threads, avx2, cc)" in text
    assert "The machine was busy for b2." in text and "--old" not in text


def test_a_side_is_named_by_its_cpu_id_and_build_which_stay_text(save):
    old = save("a", 2, 1, cpu_id="family 25", flags="-O2\n\x1b[31m", commit="0123456789abcdef")
    new, third = save("b", 2, 1, cpu_id="family 26"), save("c", 3, 1)
    text = run(COMPARE, old, new, status=3).stdout
    assert "a (CPU (family 25), 4 threads, avx2, cc, -O2  [31m, 0123456789ab)" in text
    assert "b (CPU (family 26), " in text
    assert "-O2  [31m  0123456789ab" in run(COMPARE, old, new, third).stdout


def test_scores_that_cannot_be_compared_are_refused(save):
    old, new = save("a.json", 2, 1), save("b.json", 3, 1)
    fails(2, "workloads differ", COMPARE, old, new, save("c.json", 2, 1, workload="2"))
    fails(2, "above zero", COMPARE, old, save("c.json", -1, 1))
    fails(2, "no file 'lost.json'", COMPARE, old, "lost.json")
    fails(2, "another saved score", COMPARE, old, NQUEENS)
    fails(2, "take only", COMPARE, old, old, "--rounds", "3")
    fails(2, "go together", COMPARE, "--old", old, new)
    fails(2, "the same score", COMPARE, "--old", old, old, old, "--new", new)
    fails(2, "on one side", COMPARE, "--old", old, save("c.json", 4, 1, cpu="X"), "--new", new)
    fails(2, "on one side", COMPARE, "--old", old, save("c.json", 4, 1, flags="-O0"), "--new", new)
    fails(2, "not 'lost'", COMPARE, old, new, "lost")
    fails(2, "ends in one of", COMPARE, old, new, "--plot", "plot.txt")
    fails(2, "--plot needs files", COMPARE, NQUEENS, NQUEENS, "--plot", "plot.png")


def test_more_than_two_are_ranked_and_drawn(save, tmp_path):
    sweep = [timing(1, 2), timing(2, 1), timing(4, 0.625)]
    files = [save("slow", 1, 4, busy=True), save("fast", 2, 0.625, sweep=sweep, cpu="a|$<b>$"),
             save("middle", 2, 1)]
    lines = run(COMPARE, *files, "--format", "markdown", "--plot", "plot.svg").stdout.splitlines()
    assert lines[4].startswith("| 1 | fast | 1,600 | 100.0% | 0.2% | 500 | 4 | a\\|\\$\\<b\\>\\$ |")
    assert lines[6].startswith("| 3 | slow (busy) | 250 | 15.6% |")
    assert "80% efficient: fast" in (tmp_path / "plot.svg").read_text()
    ranking = json.loads(run(COMPARE, *files, "--format", "json").stdout)["ranking"]
    assert [entry["file"] for entry in ranking] == ["fast", "middle", "slow"]


def test_it_reads_what_nqueens_bench_writes(score, tmp_path):
    saved = tmp_path / "score.json"
    saved.write_text(json.dumps(score))
    assert "1.000" in run(COMPARE, saved, saved, "--threshold", "1e9").stdout
    assert score["cpu_id"] in run(COMPARE, saved, saved, saved).stdout
