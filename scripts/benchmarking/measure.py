"""Times a fresh build of the working tree on this machine: the ladder of engines, the kernels and
the threads. It writes results/machines/NAME.json, from which scripts/render draws.
"""
import json
import shlex
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Iterator, TypeVar

from . import provenance
from .builds import build, kernels_of
from .program import (ROOT, Exit, Failure, Json, amount, note, output_of, run_program, whole_number,
                      words, write_json)
from .tables import seconds_text
from .timing import time_once

LADDER = ["permutation", "naive", "bitboard", "vector", "split"]
SMALLEST_N, LARGEST_N = 8, 32
ROUNDS = 6  # even, so that each order is taken equally often
LEAST_GROWTH = 5  # of the time from one N to the next
PORTABLE_SLOWDOWN = 5  # roughly, against the fastest kernel

Template = list[str]  # a command, with {n} for N
Rival = TypeVar("Rival")  # an engine's or a kernel's name, or a number of threads


@cache
def checked_count(nqueens: Path, n: int) -> str:
    return output_of(nqueens, str(n)).strip()


@dataclass(frozen=True)
class Bench:
    nqueens: Path
    budget: float
    scratch: Path

    def template(self, engine: str, *options: str) -> Template:
        return [str(self.nqueens), "count", "{n}", "--engine", engine, *options]

    def time(self, template: Template, n: int) -> float:
        command = [word.replace("{n}", str(n)) for word in template]
        expected = None if command[0] == str(self.nqueens) else [checked_count(self.nqueens, n)]
        return round(time_once(command, expected, self.scratch), 6)

    def race(self, rivals: dict[Rival, Template], n: int,
             budget: float = float("inf")) -> dict[Rival, list[float]]:
        """Each round times every rival once, in the reverse order of the round before, so that a
        drift in the machine's speed favours no rival. A rival stops before it would pass the
        budget."""
        times: dict[Rival, list[float]] = {rival: [] for rival in rivals}
        order = list(rivals)
        for _ in range(ROUNDS):
            for rival in order:
                if not times[rival] or sum(times[rival]) + times[rival][-1] <= budget:
                    times[rival].append(self.time(rivals[rival], n))
            order.reverse()
        note(f"N={n}: " + ", ".join(f"{rival} {seconds_text(median(seconds))}"
                                    for rival, seconds in times.items()))
        return times

    def climb(self, counters: dict[str, Template], reach: dict[str, int]) -> Iterator[Json]:
        """Times each counter at rising N. A counter goes at least as far as its `reach`, and then
        continues until the next N is likely to pass the budget."""
        climbing, before = dict(counters), dict.fromkeys(counters, float("inf"))
        for n in range(SMALLEST_N, LARGEST_N + 1):
            for name, seconds in self.race(climbing, n, self.budget).items():
                yield {"counter": name, "n": n, "seconds": seconds}
                now = median(seconds)
                growth, before[name] = max(now / before[name], LEAST_GROWTH), now
                if n >= reach.get(name, 0) and now * growth > self.budget:
                    del climbing[name]
            if not climbing:
                return

    def size_within_budget(self, ladder: list[Json], engine: str, slowdown: float) -> int:
        return max((int(point["n"]) for point in ladder if point["counter"] == engine
                    and median(point["seconds"]) * slowdown <= self.budget), default=SMALLEST_N)


def thread_counts(threads: int) -> list[int]:
    return sorted({threads, *(1 << power for power in range(threads.bit_length()))})


def points(bench: Bench, given: Namespace, results: Json) -> Iterator[tuple[str, Json]]:
    counters = {engine: bench.template(engine) for engine in LADDER}
    counters.update((name, words(command)) for name, command in given.counter)
    yield from (("ladder", point) for point in bench.climb(counters, dict(given.reach)))

    threads = results["machine"]["threads"]
    for engine in LADDER[-2:]:
        n = bench.size_within_budget(results["ladder"], engine, threads * PORTABLE_SLOWDOWN)
        kernels = {kernel: bench.template(engine, "--kernel", kernel, "--threads", "1")
                   for kernel in kernels_of(bench.nqueens, engine)}
        for kernel, seconds in bench.race(kernels, n).items():
            yield "kernels", {"counter": engine, "n": n, "kernel": kernel, "seconds": seconds}
        n = bench.size_within_budget(results["ladder"], engine, threads * ROUNDS / 2)
        teams = {count: bench.template(engine, "--threads", str(count))
                 for count in thread_counts(threads)}
        for count, seconds in bench.race(teams, n).items():
            yield "scaling", {"counter": engine, "n": n, "threads": count, "seconds": seconds}

    for args in given.estimate:
        note(f"nqueens estimate {args}")
        estimate = output_of(bench.nqueens, "estimate", *words(args), "--json")
        yield "estimates", {"args": args, **json.loads(estimate)}


def counter(text: str) -> tuple[str, str]:
    name, _, command = text.partition("=")
    if not name or name in LADDER or "{n}" not in command:
        raise ArgumentTypeError("must be a new name, then =, then a command with {n} in it")
    if not shutil.which(words(command)[0]):
        raise ArgumentTypeError(f"{command!r} does not begin with a program")
    return name, command


def reach(text: str) -> tuple[str, int]:
    name, equals, n = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"must be NAME=N, such as split=22, not {text!r}")
    return name, whole_number(SMALLEST_N, LARGEST_N)(n)


def parse_arguments() -> Namespace:
    parser = ArgumentParser("scripts/measure", description=__doc__, allow_abbrev=False)
    provenance.add_options(parser)
    parser.add_argument("--budget", type=amount, default=8, metavar="SECONDS",
                        help="for each counter at each N (default: 8)")
    parser.add_argument("--reach", type=reach, action="append", default=[], metavar="NAME=N",
                        help="take that counter this far, whatever the budget; repeatable")
    parser.add_argument("--counter", type=counter, action="append", default=[],
                        metavar="NAME=COMMAND", help="another counter, with {n} for N; repeatable")
    parser.add_argument("--estimate", action="append", default=[], metavar="ARGS",
                        help="record what `nqueens estimate ARGS` projects; repeatable")
    given = parser.parse_args()
    names = [*LADDER, *dict(given.counter)]
    for name, _ in given.reach:
        if name not in names:
            raise Failure(Exit.BAD_INPUT, f"--reach takes one of {', '.join(names)}, not {name!r}")
    return given


def main(scratch: Path) -> Exit:
    given = parse_arguments()
    bench = Bench(build(ROOT, scratch), given.budget, scratch)
    results: Json = {
        "machine": provenance.describe(bench.nqueens, given),
        "measured_by": shlex.join(["scripts/measure", *sys.argv[1:]]),
        "commands": dict(given.counter),
        "ladder": [], "kernels": [], "scaling": [], "estimates": []}
    path = provenance.file_for(results["machine"], given.results / "machines")
    # Write to another file until the end, so that an interruption leaves the earlier results whole.
    partial = path.with_suffix(".partial")
    for section, point in points(bench, given, results):
        results[section].append(point)
        write_json(partial, results)
    results["score"] = json.loads(output_of(bench.nqueens, "bench", "--json"))
    write_json(partial, results)
    print(partial.replace(path))
    return Exit.DONE


if __name__ == "__main__":
    run_program("measure", main)
