import json
import os
import shlex

import pytest
from support import MISCOUNTING, NQUEENS, ROOT, commit, fails, run

COMPARE = ROOT / "scripts/compare"
ANY_TIME = ["--rounds", "5", "--threshold", "1e9"]


def shell(script):
    return ["--command", shlex.join(["sh", "-c", script])]


@pytest.fixture
def scripted_times(tmp_path, monkeypatch):
    """Puts a hyperfine first on PATH that hands out the given times, and logs what it ran."""
    def install(*times):
        (tmp_path / "times").write_text("".join(f"{time}\n" for time in times))
        fake = tmp_path / "hyperfine"
        fake.write_text(f"""#!/bin/bash
            cd '{tmp_path}'
            for word; do case $word in --output=*) out=${{word#*=}};;
                                       --export-json=*) json=${{word#*=}};; esac; done
            echo "$word" >>log
            echo 92 >"$out"
            time=$(sed -n "$(wc -l <log)p" times)
            echo '{{"results":[{{"exit_codes":[0],"times":['"$time"']}}]}}' >"$json"
            """)
        fake.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
        return tmp_path / "log"
    return install


@pytest.mark.parametrize("times, status, verdict", [
    ((1, 1.15, 1.15, 1), 1, "slower"), ((1, 1.04, 1.04, 1), 0, "no slowdown"),
    ((1, 0.5, 0.5, 1), 0, "faster"), ((1, 2, 1, 2), 3, "unclear")])
def test_the_sides_alternate_and_the_verdict_is_the_status(scripted_times, times, status, verdict):
    log = scripted_times(*times)
    done = run(COMPARE, "--command", "echo 92", NQUEENS, "--args", "8", "--rounds", "2",
               "--format", "json", status=status)
    assert json.loads(done.stdout)["verdict"] == verdict
    assert [line.startswith("echo") for line in log.read_text().splitlines()] == [
        True, False, False, True]


def test_it_stops_once_the_verdict_is_clear(scripted_times):
    scripted_times(*[1, 1.2, 1.2, 1] * 5)
    assert run(COMPARE, NQUEENS, NQUEENS, "--args", "8", status=1).stdout.splitlines()[3:] == [
        "           runs  old     new     new/old  95% interval",
        "wall time  10    1.00 s  1.20 s  1.200    1.200 to 1.200",
        "",
        "SLOWER: new is more than 5% slower."]


def test_markdown_keeps_a_command_as_text(scripted_times):
    scripted_times(1, 1.2, 1.2, 1)
    done = run(COMPARE, NQUEENS, "--command=echo 92 *|<b>", "--args", "8", "--rounds", "2",
               "--threshold", "25%", "--format", "markdown")
    assert "- new: echo 92 \\*\\|\\<b\\>\n" in done.stdout
    assert "| wall time | 2 | 1.00 s | 1.20 s | 1.200 | 1.200 to 1.200 |" in done.stdout


@pytest.mark.parametrize("sides", [
    [NQUEENS, NQUEENS, "--args", "4..8"],
    [NQUEENS, "--args", "--json 11", "--command", "echo found 2,680 in 0.1 s"],
    [NQUEENS, "--args", "11", "--command", "echo 2680 15"],
    ["--command", "echo 11,2680,5", "--command", "echo Q=2680", "--expect", "2,680"]])
def test_counts_are_found_however_they_are_written(sides):
    result = json.loads(run(COMPARE, *sides, *ANY_TIME, "--format", "json").stdout)
    assert len(result["measures"][0]["old_seconds"]) == 5


@pytest.mark.parametrize("sides, text", [
    ([NQUEENS, MISCOUNTING], "MISMATCH"), ([MISCOUNTING, NQUEENS], "MISMATCH"),
    ([NQUEENS, "--command", "echo 93"], "WRONG COUNT"),
    ([NQUEENS, "--command", "echo found 920"], "WRONG COUNT"),
    ([NQUEENS, "--command", "echo found 93 in 0.92 s"], "WRONG COUNT"),
    ([NQUEENS, "--command", "echo found 1,092 or 92,000"], "WRONG COUNT"),
    ([NQUEENS, "--command", "true"], "WRONG COUNT"),
    ([NQUEENS, NQUEENS, "--expect", "93"], "WRONG COUNT"),
    ([NQUEENS, *shell("echo >>runs; echo $((92 + ($(wc -l <runs) == 4)))")], "WRONG COUNT"),
    ([NQUEENS, *shell("echo >>runs; echo 92; test $(wc -l <runs) != 4")], "status 1")])
def test_a_wrong_count_in_any_run_yields_no_time(sides, text, tmp_path):
    fails(1, text, COMPARE, *sides, "--args", "8", *ANY_TIME, cwd=tmp_path)


@pytest.mark.parametrize("arguments, text", [
    ([NQUEENS, "no-such-thing"], "not a git revision"),
    ([NQUEENS, ""], "not a git revision"),
    ([NQUEENS, "--command", "no-such-thing 8"], "does not begin with a program"),
    ([NQUEENS, "--command", "echo '"], "No closing quotation"),
    ([NQUEENS, NQUEENS, "--args", "33"], "from 1 to 32"),
    ([NQUEENS, NQUEENS, "--new-make", "CC=clang"], "need source"),
    ([NQUEENS, NQUEENS, "--rounds", "1"], "from 2 to"),
    ([NQUEENS, NQUEENS, "--threshold", "nan"], "from 0 up"),
    (["--command", "echo a 92", "--command", "echo b 92"], "--expect"),
    (["--command", "echo", "--command", "echo", "--args", "8"], "--args is for nqueens"),
    ([ROOT / "Makefile", NQUEENS], "neither a program nor")])
def test_bad_usage_is_explained(arguments, text):
    fails(2, text, COMPARE, *arguments)


def test_a_revision_is_built_as_committed_and_a_folder_as_it_stands(repository):
    commit(repository, "Second")
    compare = [repository / "scripts/compare", "HEAD^", ".", "--args", "8", *ANY_TIME,
               "--old-make", "CFLAGS=-O0", "--new-make"]
    with open(repository / "src/cli/main.c", "a") as source:
        source.write("#ifndef MENDED\n#error broken\n#endif\n")
    fails(4, "#error broken", *compare, "CFLAGS=-O0", cwd=repository)
    done = run(*compare, "CFLAGS='-O0 -DMENDED'", cwd=repository)
    assert done.stdout.startswith("old: HEAD^ [CFLAGS=-O0]: nqueens 8\n")


def save_score(path, one, every, workload="1", encoding="utf-8"):
    path.write_text(json.dumps({
        "workload": workload, "signature": "1", "cpu": "CPU", "kernel": "avx2", "compiler": "cc",
        "one_thread": {"threads": 1, "seconds": [one, one * 1.001, one * 1.002]},
        "all_threads": {"threads": 4, "seconds": [every, every * 1.001, every * 1.002]},
    }), encoding=encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_scores_compare_on_one_thread_and_on_all(tmp_path, encoding):
    old, new = save_score(tmp_path / "a", 2, 1), save_score(tmp_path / "b", 1, 3, encoding=encoding)
    result = json.loads(run(COMPARE, old, new, "--format", "json", status=1).stdout)
    assert [(measure["ratio"], measure["verdict"]) for measure in result["measures"]] == [
        (pytest.approx(0.5), "faster"), (pytest.approx(3), "slower")]


def test_scores_that_cannot_be_compared_are_refused(tmp_path):
    old = save_score(tmp_path / "a.json", 2, 1)
    fails(2, "workloads differ", COMPARE, old, save_score(tmp_path / "b.json", 2, 1, workload="2"))
    fails(2, "above zero", COMPARE, old, save_score(tmp_path / "b.json", 0, 1))
    fails(2, "another saved score", COMPARE, old, NQUEENS)
    fails(2, "take only", COMPARE, old, old, "--rounds", "3")


def test_it_reads_what_nqueens_bench_writes(score, tmp_path):
    saved = tmp_path / "score.json"
    saved.write_text(json.dumps(score))
    assert "1.000" in run(COMPARE, saved, saved, "--threshold", "1e9").stdout
