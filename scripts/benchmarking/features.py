"""Times every feature through the command, C and Python, and prints a table of CPU times."""
import json
import os
import re
import shutil
import time
import timeit
from argparse import ArgumentParser
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Callable

import nqueens

from .program import Exit, Failure, attempt, output_of, run_program, whole_number
from .sample_boards import Board, sample_boards
from .timing import run_once, whole_numbers

REPEATS = 3  # of which the quickest is kept
LEAST_SECONDS = 0.05  # for each repeat in C and Python


@dataclass(frozen=True)
class Work:
    """One input, in each of the forms that the features take."""

    boards: list[Board]
    file: Path
    folder: Path
    listing: Path

    def listed(self, limit: int | None = None) -> int:
        board = self.boards[0]
        solutions = nqueens.solutions(board.n, place=board.place, block=board.block)
        return sum(1 for _ in islice(solutions, limit))

    def counted(self) -> int:
        return sum(map(Board.count, self.boards))

    def counted_unique(self) -> int:
        return nqueens.count(self.boards[0].n, unique=True)

    def saved(self) -> int:
        shutil.rmtree(self.folder, ignore_errors=True)
        return nqueens.count(self.boards[0].n, save=self.folder)

    def tabulated(self) -> int:
        board = self.boards[0]
        return sum(nqueens.table(board.n, place=board.place, block=board.block)[0])

    def estimated(self) -> None:
        nqueens.estimate(self.boards[0].n)


def has_total(output: str, total: int) -> bool:
    return str(total) in whole_numbers(output)


def adds_up(output: str, total: int) -> bool:
    return sum(map(int, output.split())) == total


def has_solutions(output: str, total: int) -> bool:
    """Grids have blank lines between them. In every other format, a solution is one line."""
    return output.count("\n\n") + 1 == total or output.count("\n") == total


@dataclass(frozen=True)
class Feature:
    name: str  # also the name of its benchmark in bench/features/calls.c, if it has one
    inputs: list[str]
    arguments: str  # of the command
    is_right: Callable[[str, int], bool] | None  # checks the output against the expected count
    python: Callable[[Work], int | None] | None = None
    expected: Callable[[Work], int] = Work.counted
    is_in_c: bool = True


FEW = ["N=27, 11 rows open", "N=19, 13 rows open", "N=22, 70% blocked"]
EMPTY = ["N=9", "N=17"]
LIST = "list --board {file} --format"
FEATURES = [
    Feature("count", [*EMPTY, *FEW, "N=27, 18 rows open"], "--board {file}", adds_up, Work.counted),
    Feature("unique", EMPTY, "--board {file} --unique", adds_up, Work.counted_unique,
            Work.counted_unique),
    Feature("each", ["10 boards", "2,000 boards"], "--board {file} --each", adds_up, Work.counted),
    Feature("first", ["N=9", "N=23", *FEW], f"{LIST} columns --limit 1", has_solutions,
            lambda work: work.listed(1), lambda _: 1),
    Feature("first-5000", ["N=17", "N=23"], f"{LIST} columns --limit 5000", has_solutions,
            lambda work: work.listed(5000), lambda _: 5000),
    Feature("list", ["N=9", "N=13", *FEW, "N=27, 18 rows open"], f"{LIST} columns", has_solutions,
            Work.listed),
    *(feature for form in ("columns", "json", "fen", "algebraic", "grid", "binary") for feature in (
        Feature(f"list as {form}", ["N=13"], f"{LIST} {form}", has_solutions, is_in_c=False),
        Feature(f"check {form}", ["N=9", "N=13"], "check {listing}",
                lambda output, total: output.count(": solution\n") == total, is_in_c=False))),
    Feature("table", ["N=9", "N=13", *FEW], "table --board {file}", has_total,
            Work.tabulated),
    Feature("estimate", EMPTY, "estimate --board {file}", None, Work.estimated),
    Feature("save", EMPTY, "--board {file} --save {folder}", adds_up, Work.saved),
    Feature("status", EMPTY, "status {folder}", None),
    Feature("audit", EMPTY, "audit {folder} --sample all", None),
    Feature("report", EMPTY, "report {folder} --json", has_total),
    Feature("merge", EMPTY, "merge {folder}", adds_up)]


def wrong_count(feature: Feature, interface: str) -> Failure:
    return Failure(Exit.CHECK_FAILED, f"WRONG COUNT: {feature.name}, through {interface}")


def time_command(command: Path, feature: Feature, work: Work, expected: int) -> float:
    arguments = [word.format(**vars(work)) for word in feature.arguments.split()]
    scratch, times = work.file.parent, []
    for _ in range(REPEATS):
        if feature.name == "save":
            shutil.rmtree(work.folder, ignore_errors=True)
        result = run_once([str(command), *arguments], None, scratch)
        if feature.is_right and not feature.is_right((scratch / "output").read_text(), expected):
            raise wrong_count(feature, "the command")
        times.append(float(result["user"] + result["system"]))
    return min(times)


def time_c(calls: Path, feature: Feature, work: Work, expected: int) -> float:
    settings = {"BOARDS": str(work.file), "FOLDER": str(work.folder), "EXPECTED": str(expected)}
    done = attempt(calls, f"--benchmark_filter=^{feature.name}/", "--benchmark_format=json",
                   f"--benchmark_min_time={LEAST_SECONDS}", f"--benchmark_repetitions={REPEATS}",
                   env=os.environ | settings)
    if done.returncode:
        raise wrong_count(feature, f"C\n{done.stdout}{done.stderr}")
    repeats = json.loads(done.stdout)["benchmarks"][:REPEATS]  # the rest are statistics
    return min(float(repeat["cpu_time"]) for repeat in repeats) / 1000


def time_python(call: Callable[[Work], int | None], feature: Feature, work: Work,
                expected: int) -> float:
    def checked_call() -> None:
        if call(work) not in (None, expected):
            raise wrong_count(feature, "Python")

    timer = timeit.Timer(checked_call, timer=time.process_time)
    calls = 1 + int(LEAST_SECONDS / timer.timeit(1))
    return min(timer.repeat(REPEATS, calls)) / calls


def prepare(command: Path, feature: Feature, boards: list[Board], scratch: Path) -> Work:
    work = Work(boards, scratch / "boards", scratch / "saved", scratch / "listing")
    work.file.write_text("\n".join(board.grid() for board in boards))
    if "{folder}" in feature.arguments:
        work.saved()
    if "{listing}" in feature.arguments:
        form = feature.name.removeprefix("check ")
        work.listing.write_text(output_of(command, "list", "--board", work.file, "--format", form))
    return work


def print_row(feature: str, name: str, *figures: str) -> None:
    print(f"{feature:18}{name:19}" + "".join(f"{figure:>12}" for figure in figures), flush=True)


def main(scratch: Path) -> Exit:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="a built nqueens")
    parser.add_argument("calls", type=Path, help="the program of bench/features/calls.c")
    parser.add_argument("--filter", default="", help="a pattern for 'FEATURE INPUT'")
    parser.add_argument("--seed", type=whole_number(0, 2**32), default=1, help="of the boards")
    given = parser.parse_args()
    cases = [(feature, name) for feature in FEATURES for name in feature.inputs
             if re.search(given.filter, f"{feature.name} {name}")]
    if not cases:
        raise Failure(Exit.BAD_INPUT, f"nothing matches {given.filter!r}")
    inputs = sample_boards(given.seed)
    print_row("feature", "input", "solutions", "command µs", "C µs", "Python µs")
    for feature, name in cases:
        work = prepare(given.command, feature, inputs[name], scratch)
        expected = feature.expected(work)
        times = [time_command(given.command, feature, work, expected),
                 time_c(given.calls, feature, work, expected) if feature.is_in_c else None,
                 time_python(feature.python, feature, work, expected) if feature.python else None]
        print_row(feature.name, name, f"{expected:,}",
                  *("-" if seconds is None else f"{1e6 * seconds:,.0f}" for seconds in times))
    return Exit.DONE


if __name__ == "__main__":
    run_program("bench-features", main)
