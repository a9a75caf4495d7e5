"""The engine against scripts/verify-task, which shares nothing with it but a page of the docs."""

import runpy
import sys

import pytest
from support import NQUEENS, ROOT, fails, run

SCRIPT = ROOT / "scripts/verify-task"
script = runpy.run_path(str(SCRIPT))
both_schemes = pytest.mark.parametrize("scheme", ["split-1", "split-2"])


def journal(folder, n, scheme, *options):
    """The engine's number of tasks, and the numerators of those that it counted."""
    run(NQUEENS, "count", str(n), "--engine", "split", "--scheme", scheme, "--save", folder,
        *options)
    [file] = folder.glob("*.journal")
    header, *records = (line.split() for line in file.read_text().splitlines())
    [tasks] = (int(word.removeprefix("tasks=")) for word in header if word.startswith("tasks="))
    return tasks, {int(record[0]): int(record[1]) for record in records}


@pytest.fixture
def verify(capsys):
    def printed(*arguments):
        script["main"]([str(argument) for argument in arguments])
        return int(capsys.readouterr().out)
    return printed


@both_schemes
@pytest.mark.parametrize("n", range(2, 13))
def test_every_task_of_a_small_board(tmp_path, verify, n, scheme):
    tasks, numerators = journal(tmp_path, n, scheme)
    assert {task: verify(n, task, "--scheme", scheme) for task in range(tasks)} == numerators


@pytest.mark.parametrize("n, scheme", [
    pytest.param(n, scheme, id=f"{'large_board-' if n > 28 else ''}{n}-{scheme}")
    for scheme, sizes in (("split-1", range(2, 33)), ("split-2", range(2, 33)),
                          ("split-3", (30, 32)))
    for n in sizes])
def test_the_number_of_tasks(tmp_path, n, scheme):
    tasks, _ = journal(tmp_path, n, scheme, "--prepare")
    tiles = script["all_tiles"](n, scheme)
    assert sum(len(tile.b_parts) * len(tile.d_ranges) for tile in tiles) == tasks


@pytest.mark.parametrize("n, scheme, task", [
    (22, "split-1", 193),
    (22, "split-2", 47),
    (23, "split-2", 48),
    (27, "split-1", 2551),
    (28, "split-2", 6083),
    *(pytest.param(*case, id=f"large_board-{case[0]}-{case[1]}") for case in [
        (23, "split-1", 10638), (24, "split-1", 72), (24, "split-2", 23), (25, "split-1", 98),
        (25, "split-2", 34), (26, "split-2", 843), (30, "split-2", 5025)])])
def test_a_light_task(tmp_path, verify, n, scheme, task):
    shards = 1000000
    shard = (task * 0x9e3779b97f4a7c15 % 2**64 * shards) >> 64
    _, numerators = journal(tmp_path, n, scheme, "--shard", f"{shard}/{shards}")
    assert verify(n, task, "--scheme", scheme) == numerators[task] > 0


def test_the_command_takes_the_counts_own_scheme_by_default():
    fails(2, "N=22 has tasks 0 to 3108 under split-2, not 3109", SCRIPT, "22", "3109")
    fails(2, "N=30 has tasks 0 to 238831 under split-3, not -1", SCRIPT, "30", "-1")


@pytest.mark.parametrize("arguments, message", [
    ("1 0", "N must be from 2 to 32, not 1"),
    ("33 0", "N must be from 2 to 32, not 33"),
    ("8 -1", "under split-2, not -1"),
    ("8 first", "TASK: invalid int value: 'first'"),
    ("8", "required: TASK"),
    ("8 0 --scheme frames-1", "invalid choice: 'frames-1'")])
def test_bad_input(arguments, message):
    fails(2, message, sys.executable, SCRIPT, *arguments.split())
