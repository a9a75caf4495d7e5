import re
import shutil
from textwrap import dedent

import pytest
from benchmarking import builds, perf_check
from benchmarking.perf_check import Case, Cost, declared_engines, find_base, judge
from benchmarking.program import Failure
from support import MISCOUNTING, NQUEENS, ROOT, commit, edit, git, run

SPLIT = Case("split", "avx2", 16)


@pytest.mark.parametrize("base, declared, outcome, failed", [
    (Cost(1000, "7"), set(), "ok", []),
    (Cost(2000, "7"), set(), "ok", []),
    (Cost(999, "7"), set(), "FAILED: over 2% more instructions", ["split"]),
    (Cost(1020, "8"), {"vector"}, "FAILED: signature was 8", ["split"]),
    (Cost(1020, "8"), {"split"}, "declared: signature was 8", []),
    (Cost(999, "7"), {"all"}, "declared: over 2% more instructions", [])])
def test_what_fails(base, declared, outcome, failed):
    rows, engines = judge({SPLIT: base}, {SPLIT: Cost(1020, "7")}, declared, False)
    assert (rows[1][-1], engines) == (outcome, failed)


@pytest.mark.parametrize("instructions, failed", [(1000, []), (999, ["split"])])
def test_the_signature_can_be_left_out_of_the_verdict(instructions, failed):
    base = {SPLIT: Cost(instructions, "8")}
    assert judge(base, {SPLIT: Cost(1020, "7")}, set(), True)[1] == failed


def test_an_engine_on_one_side_only_is_reported():
    base = {Case("old", "avx2", 9): Cost(1, "1")}
    rows, failed = judge(base, {SPLIT: Cost(9, "7")}, set(), False)
    assert ([row[-1] for row in rows[1:]], failed) == (["new", "gone"], [])


def test_a_declaration_names_engines_and_gives_a_reason():
    assert declared_engines("Subject\n\nPerf-Change: split, vector: why: because\n"
                            "perf-change: Naive: why\nPerf-Change: bitboard\n"
                            "Perf-Change: tight:\nNo Perf-Change: all: here\n") == {
                                "split", "vector", "naive"}


def test_every_engine_is_covered_with_the_kernels_that_valgrind_runs():
    assert [case.n for case in perf_check.cases_of(NQUEENS) if case.is_large()] == [22, 26]
    cases = {(case.engine, case.kernel) for case in perf_check.cases_of(NQUEENS)}
    assert {engine for engine, _ in cases} >= {"split", "vector", "bitboard", "naive"}
    assert {kernel for engine, kernel in cases if engine == "naive"} == {"portable"}
    assert {kernel for engine, kernel in cases if engine == "vector"} == set(
        builds.kernels_of(NQUEENS, "vector")) - {"avx512bw", "avx512"}


def test_the_default_base(repository, monkeypatch):
    monkeypatch.setattr(builds, "ROOT", repository)
    first, second = git(repository, "rev-parse", "HEAD"), commit(repository, "Second")
    assert find_base(None, []) == first
    git(repository, "checkout", "--detach")
    assert find_base(None, []) == first
    git(repository, "checkout", "-b", "topic")
    (repository / "src/nqueens.h").write_text("")
    assert find_base(None, []) == second
    commit(repository, "Third")
    commit(repository, "Fourth")
    assert find_base(None, []) == second
    assert find_base("main^", []) == first
    git(repository, "update-ref", "refs/remotes/origin/main", "main")
    git(repository, "branch", "-D", "main")
    assert find_base(None, []) == second


def test_a_missing_base_is_an_error(repository, tmp_path, monkeypatch):
    def refused(root, revision, text):
        monkeypatch.setattr(builds, "ROOT", root)
        with pytest.raises(Failure, match=text):
            find_base(revision, [])

    refused(repository, None, "or file 'HEAD\\^'")
    refused(repository, "", "BASE is empty")
    refused(repository, "nothing", "no commit, source folder or file 'nothing'")
    commit(repository, "Second")
    git(tmp_path, "clone", "--depth=1", repository.as_uri(), "shallow")
    refused(tmp_path / "shallow", None, "git fetch --unshallow")
    git(repository, "branch", "-m", "trunk")
    refused(repository, None, "shares no commit with main")
    shutil.rmtree(repository / ".git")
    refused(repository, None, "not a git checkout")


def test_a_base_before_release_1_1_0_is_refused(repository, tmp_path, monkeypatch):
    monkeypatch.setattr(builds, "ROOT", repository)
    edit(repository / "src/nqueens.h", r'NQ_VERSION "[\d.]+"', 'NQ_VERSION "1.0.9"')
    commit(repository, "Old")
    (tmp_path / "old").write_text("#!/bin/sh\necho nqueens 1.0.0\n")
    (tmp_path / "old").chmod(0o755)
    for base in ("HEAD", repository, tmp_path / "old", repository / "Makefile"):
        with pytest.raises(Failure, match="is not nqueens 1.1.0 or later"):
            find_base(str(base), [])
    with pytest.raises(Failure, match="make settings need source"):
        find_base(str(NQUEENS), ["CC=clang"])


def test_a_base_is_built_once_for_each_commit_compiler_and_flags(repository, tmp_path, monkeypatch):
    def builds_made(commit, *settings):
        builds.build_commit(commit, tmp_path, settings)
        return len(log.read_text().splitlines())

    log = tmp_path / "log"
    (repository / "Makefile").write_text(
        f"%/flags: ; $(CC) --version >$@; echo $(CFLAGS) >>$@\n%/nqueens: ; touch $@; echo >>{log}")
    monkeypatch.setattr(builds, "ROOT", repository)
    first, second = commit(repository, "Second"), commit(repository, "Third")
    assert [builds_made(first), builds_made(first), builds_made(second)] == [1, 1, 2]
    assert builds_made(first, "CC=c++") == 3
    monkeypatch.setenv("CFLAGS", "-O1")
    assert [builds_made(first), builds_made(first)] == [4, 4]


def test_a_cost_is_measured_once_for_each_program(tmp_path, monkeypatch):
    measured = []
    monkeypatch.setenv("NQ_CACHE", str(tmp_path))
    monkeypatch.setattr(perf_check, "measure", lambda *_: measured.append(1) or Cost(5, "7"))
    for program, total in ((NQUEENS, 1), (NQUEENS, 1), (MISCOUNTING, 2)):
        assert perf_check.costs_of(program, [SPLIT], tmp_path) == {SPLIT: Cost(5, "7")}
        assert len(measured) == total


def test_the_documented_workflows_commands_work(tmp_path):
    """It runs each `run: |` block as Actions would, with a local remote and a stand-in Makefile."""
    page = (ROOT / "docs/perf-check.yml").read_text()
    check, make_branch = map(dedent, re.findall(r"run: \|\n((?: {10}.*\n)+)", page))
    user, inner = tmp_path / "user", tmp_path / "user/third_party/nqueens"
    for arguments in (["--bare", "remote"], [user], [inner]):
        git(tmp_path, "init", *arguments)
    git(user, "remote", "add", "origin", tmp_path / "remote")
    (inner / "Makefile").write_text("perf-check: ; @echo base=$(BASE) $(INSTRUCTIONS_ONLY)")
    trusted = commit(inner, "Trusted")
    git(user, "add", ".")
    before = commit(user, "Add")
    update = commit(inner, "Update")
    commit(user, "Update")
    for earlier, base in ((before, trusted), ("0" * 40, update)):
        done = run("env", f"BEFORE={earlier}", "bash", "-ec", check, cwd=user)
        assert f"base={base} 1\n" in done.stdout
    for _ in range(2):
        run("bash", "-ec", make_branch, cwd=user)
    assert git(tmp_path / "remote", "rev-list", "--count", "gh-pages") == "1"
