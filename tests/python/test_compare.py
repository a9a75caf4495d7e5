import json
import os
import re
import shlex

import pytest
from benchmarking.builds import large_work
from benchmarking.race import duet
from support import MISCOUNTING, NQUEENS, ROOT, commit, fails, run

COMPARE = ROOT / "scripts/compare"
ANY_TIME = ["--rounds", "5", "--threshold", "1e9"]


def shell(script):
    return ["--command", shlex.join(["sh", "-c", script])]


@pytest.fixture
def scripted_times(tmp_path, monkeypatch):
    """Puts a hyperfine first on PATH that hands out the given wall times, and logs what it ran.
    A program named slow takes a fifth more CPU time than any other."""
    def install(*times):
        (tmp_path / "times").write_text("".join(f"{time}\n" for time in times))
        fake = tmp_path / "hyperfine"
        fake.write_text(f"""#!/bin/bash
            [[ $1 == --version ]] && exec echo hyperfine 1.15.0
            cd '{tmp_path}'
            for word; do case $word in --output=*) out=${{word#*=}};;
                                       --export-json=*) json=${{word#*=}};; esac; done
            echo "$word" >>log
            echo 92 >"$out"
            time=$(sed -n "$(wc -l <log)p" times)
            case $word in */slow\\ *) user=1.1;; *) user=0.9;; esac
            printf '{{"results":[{{"exit_codes":[0],"times":[%s],"user":%s,"system":0.1}}]}}' \\
                "$time" $user >"$json"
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
    ([NQUEENS], "give two sides"),
    ([NQUEENS, ""], "not a git revision"),
    ([NQUEENS, "--command", "no-such-thing 8"], "does not begin with a program"),
    ([NQUEENS, "--command", "echo '"], "No closing quotation"),
    ([NQUEENS, NQUEENS, "--args", "33"], "from 1 to 32"),
    ([NQUEENS, NQUEENS, "--new-make", "CC=clang"], "need source"),
    ([NQUEENS, "--command", "echo 92", "--new-make", "CC=clang"], "need source"),
    ([NQUEENS, "/bin/true"], "is not nqueens 1.1.0 or later"),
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

    (cached,) = (repository / "build/cache").glob("nqueens-*")
    cached.write_text("#!/bin/sh\necho 93\n")
    fails(1, "WRONG COUNT", *compare, "CFLAGS='-O0 -DMENDED'", cwd=repository)


def test_the_large_work_is_compared_by_default_between_two_builds(scripted_times, tmp_path):
    old, new = tmp_path / "old", tmp_path / "slow"
    for stand_in in (old, new):
        stand_in.write_text("#!/bin/sh\n[ $1 = --version ] && echo nqueens 1.1.0 || echo 92\n")
        stand_in.chmod(0o755)
    log = scripted_times(*[1] * 60)
    done = run(COMPARE, old, new, "--rounds", "2", status=1)
    assert re.search(r"^wall time .* 1\.000 ", done.stdout, re.M)
    for n in (22, 26):
        assert re.search(rf"^part of N={n}, CPU time +2 .* 1\.200 ", done.stdout, re.M)
        assert f"{old} bench --workload n{n} --signature" in log.read_text()
    done = run(COMPARE, new, "--command", "echo 92", "--rounds", "2", "--format", "json")
    assert [measure["name"] for measure in json.loads(done.stdout)["measures"]] == ["wall time"]


def test_the_large_work_runs(tmp_path):
    measure = duet("N=22", [[str(NQUEENS), *large_work(22)]] * 2, 2, 0, 0.05, tmp_path)
    assert len(measure.old_seconds) == len(measure.new_seconds) == 2
