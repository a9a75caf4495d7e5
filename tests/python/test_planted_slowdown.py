"""Both regression checks, from end to end, on a commit that slows the split engine's tally."""
import json
import re

import pytest
from support import commit, copy_of_project, edit, git, run

# This makes a count several times as long, which no noise can hide from a clock.
PLANT = r"""\g<0>
#ifndef SPARED
  for (volatile long idle = 0; idle < 1000L * moving.count; idle++) continue;
#endif
"""
FLAGS = "CFLAGS=-O1"
CAUGHT = re.compile(r"^split/portable.*FAILED: over 2% more instructions$", re.M)


@pytest.fixture(scope="module")
def slowed(tmp_path_factory):
    """Its first commit is sound, its second is slow, and its third declares that."""
    repository = copy_of_project(tmp_path_factory.mktemp("slowed"))
    edit(repository / "scripts/benchmarking/perf_check.py", r"(?m)^if __name__", r"""
def cases_of(nqueens):  # fewer, to keep the test short
    return [Case("split", "portable", 16), Case("naive", "portable", 9)]
\g<0>""")
    edit(repository / "src/split/join/kernel_tally.c", r"\(nq_tally_block\)\([^{]*\{", PLANT)
    commit(repository, "Slow down")
    commit(repository, "Explain\n\nPerf-Change: split: a test")
    run("make", "-j2", FLAGS, "build/nqueens", cwd=repository)
    return repository


def perf_check(repository, *settings, status):
    return run("make", "--silent", "perf-check", FLAGS, *settings, status=status, cwd=repository)


def test_compare_catches_it(slowed):
    done = run("env", FLAGS, "scripts/compare", "HEAD~2", "build/nqueens", "--args",
               "16 --threads 1", status=1, cwd=slowed)
    assert "SLOWER" in done.stdout


def test_perf_check_catches_it_whatever_the_trailers_say(slowed):
    done = perf_check(slowed, "BASE=HEAD~2", "INSTRUCTIONS_ONLY=1", "JSON=costs.json", status=2)
    assert CAUGHT.search(done.stdout) and "Perf-Change" not in done.stderr
    assert re.search(r"^naive/portable.* [+-]0\.\d\d% +ok$", done.stdout, re.M)
    saved = json.loads((slowed / "costs.json").read_text())[0]
    assert (saved["name"], saved["unit"]) == ("split/portable/n:16", "instructions")
    assert f"{saved['value']:,}" in done.stdout


def test_by_default_it_fails_until_a_commit_declares_it(slowed):
    assert "declared: over 2%" in perf_check(slowed, "BASE=HEAD~2", status=0).stdout
    git(slowed, "checkout", "HEAD^")
    done = run("env", FLAGS, "scripts/perf-check", "build/nqueens", status=1, cwd=slowed)
    git(slowed, "checkout", "main")
    assert CAUGHT.search(done.stdout) and "Perf-Change: split: " in done.stderr


def test_the_base_may_be_other_make_settings_or_a_built_command(slowed):
    assert CAUGHT.search(perf_check(slowed, "BASE_MAKE=CPPFLAGS=-DSPARED", status=2).stdout)
    (spared,) = (slowed / "build/cache").glob("tree-*/nqueens")
    assert CAUGHT.search(perf_check(slowed, f"BASE={spared}", status=2).stdout)
    assert "the build under test" in perf_check(slowed, "BASE=build/nqueens", status=2).stderr
    assert "BASE is empty" in perf_check(slowed, "BASE=", status=2).stderr
