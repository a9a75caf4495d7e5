"""Times a fresh build of the working tree on this machine: the ladder of engines, the kernels and
the threads. It writes results/machines/NAME.json, from which scripts/render draws.
"""
import json
import shutil
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Iterator

from . import provenance
from .builds import build, engines_of, kernels_of
from .program import (ROOT, Exit, Json, amount, note, output_of, run_program, whole_number, words,
                      write_json)
from .tables import seconds_text
from .timing import time_once

LADDER = ["permutation", "naive", "bitboard", "vector", "split"]
SMALLEST_N, LARGEST_N = 8, 32
MOST_RUNS = 5
LEAST_GROWTH = 5  # of the time from one N to the next
PORTABLE_SLOWDOWN = 5  # roughly, against the fastest kernel


@cache
def checked_count(nqueens: Path, n: int) -> str:
    return output_of(nqueens, str(n)).strip()


@dataclass(frozen=True)
class Bench:
    nqueens: Path
    budget: float
    scratch: Path

    def command(self, engine: str, *options: str) -> list[str]:
        return [str(self.nqueens), "count", "{n}", "--engine", engine, *options]

    def point(self, name: str, template: list[str], n: int, **fields: object) -> Json:
        """Runs once, and again while the runs so far and the next fit in the budget."""
        command = [word.replace("{n}", str(n)) for word in template]
        expected = None if command[0] == str(self.nqueens) else [checked_count(self.nqueens, n)]
        seconds = [time_once(command, expected, self.scratch)]
        while len(seconds) < MOST_RUNS and sum(seconds) + seconds[-1] <= self.budget:
            seconds.append(time_once(command, expected, self.scratch))
        note(" ".join([name, f"N={n}", *(f"{key}={value}" for key, value in fields.items()),
                       seconds_text(median(seconds))]))
        return {"counter": name, "n": n, **fields, "seconds": [round(time, 6) for time in seconds]}

    def climb(self, name: str, template: list[str], reach: int) -> Iterator[Json]:
        """Raises N to `reach`, and on until the next run would be likely to exceed the budget."""
        before = float("inf")
        for n in range(SMALLEST_N, LARGEST_N + 1):
            point = self.point(name, template, n)
            yield point
            now = median(point["seconds"])
            if n >= reach and now * max(now / before, LEAST_GROWTH) > self.budget:
                return
            before = now

    def size_within_budget(self, ladder: list[Json], engine: str, slowdown: float) -> int:
        return max((int(point["n"]) for point in ladder if point["counter"] == engine
                    and median(point["seconds"]) * slowdown <= self.budget), default=SMALLEST_N)


def thread_counts(threads: int) -> list[int]:
    return sorted({threads, *(1 << power for power in range(threads.bit_length()))})


def points(bench: Bench, given: Namespace, run: Json) -> Iterator[tuple[str, Json]]:
    engines = [engine for engine in LADDER if engine in engines_of(bench.nqueens)]
    for engine in engines:
        reach = given.reach if engine == engines[-1] else 0
        yield from (("ladder", point)
                    for point in bench.climb(engine, bench.command(engine), reach))
    for name, command in given.counter:
        yield from (("ladder", point) for point in bench.climb(name, words(command), 0))

    threads = run["machine"]["threads"]
    for engine in engines[-2:]:
        n = bench.size_within_budget(run["ladder"], engine, threads * PORTABLE_SLOWDOWN)
        for kernel in kernels_of(bench.nqueens, engine):
            command = bench.command(engine, "--kernel", kernel, "--threads", "1")
            yield "kernels", bench.point(engine, command, n, kernel=kernel)
        n = bench.size_within_budget(run["ladder"], engine, threads)
        for count in thread_counts(threads):
            command = bench.command(engine, "--threads", str(count))
            yield "scaling", bench.point(engine, command, n, threads=count)


def counter(text: str) -> tuple[str, str]:
    name, _, command = text.partition("=")
    if not name or name in LADDER or "{n}" not in command:
        raise ArgumentTypeError("must be a new name, then =, then a command with {n} in it")
    if not shutil.which(words(command)[0]):
        raise ArgumentTypeError(f"{command!r} does not begin with a program")
    return name, command


def main(scratch: Path) -> Exit:
    parser = ArgumentParser("scripts/measure", description=__doc__, allow_abbrev=False)
    provenance.add_options(parser)
    parser.add_argument("--budget", type=amount, default=8, metavar="SECONDS",
                        help="for each point (default: 8)")
    parser.add_argument("--reach", type=whole_number(SMALLEST_N, LARGEST_N), default=0, metavar="N",
                        help="take the fastest engine this far, whatever the budget")
    parser.add_argument("--counter", type=counter, action="append", default=[],
                        metavar="NAME=COMMAND", help="another counter, with {n} for N; repeatable")
    given = parser.parse_args()

    bench = Bench(build(ROOT, scratch), given.budget, scratch)
    run: Json = {"machine": provenance.describe(bench.nqueens, given),
                 "commands": dict(given.counter), "ladder": [], "kernels": [], "scaling": []}
    path = provenance.file_for(run["machine"], given.results / "machines")
    partial = path.with_suffix(".partial")  # a run that is cut short spares the last whole one
    for section, point in points(bench, given, run):
        run[section].append(point)
        write_json(partial, run)
    run["score"] = json.loads(output_of(bench.nqueens, "bench", "--json"))
    write_json(partial, run)
    print(partial.replace(path))
    return Exit.DONE


if __name__ == "__main__":
    run_program("measure", main)
