"""Times two counters against each other, in rounds. Each list of commands has the old one first."""
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, Iterator

from .comparison import Measure
from .program import Exit, Failure, note, output_of
from .timing import check_counts, cpu_time_once, plain_counts, time_once
from .verdict import EARLY_LOOKS, paired_ratio, sequential_ratio

SECONDS = 45  # which leaves a quarter of a minute for the builds
LEAST_ROUNDS, MOST_ROUNDS = 5, 400

Round = tuple[float, float]


def play(name: str, next_rounds: Callable[[bool], list[Round]], rounds: int | None, seconds: float,
         threshold: float) -> Measure:
    """`next_rounds` is told whether the old side goes first. The sides take turns at that, so that
    a drift in speed favours neither."""
    played: list[Round] = []

    def supply(least: int, most: int) -> Iterator[Round]:
        deadline, old_first = time.monotonic() + seconds, True
        while len(played) < least or (len(played) < most and time.monotonic() < deadline):
            for times in next_rounds(old_first)[:most - len(played)]:
                played.append(times)
                yield times
            old_first = not old_first

    note(f"{name}: " + (f"{rounds} rounds" if rounds else f"up to about {seconds:.0f} s"))
    ratio = (paired_ratio(list(supply(rounds, rounds))) if rounds
             else sequential_ratio(supply(LEAST_ROUNDS, MOST_ROUNDS), threshold))
    return Measure(name, [old for old, _ in played], [new for _, new in played], ratio)


def warm_up(commands: list[list[str]], expected: list[str] | None) -> list[str]:
    """Runs each command once, untimed. Returns the counts that both must print from then on."""
    outputs = [output_of(*command) for command in commands]
    expected = expected or plain_counts(outputs[0]) or plain_counts(outputs[1])
    if not expected:
        raise Failure(Exit.BAD_INPUT, "neither side prints a bare count, so say which number "
                      "their output must hold with --expect COUNT")
    for command, output in zip(commands, outputs):
        check_counts(command, output, expected)
    return expected


def race(commands: list[list[str]], rounds: int | None, seconds: float, expected: list[str] | None,
         threshold: float, scratch: Path) -> Measure:
    """Measures wall times, with one side running after the other."""
    counts = warm_up(commands, expected)

    def next_rounds(old_first: bool) -> list[Round]:
        times = {side: time_once(commands[side], counts, scratch)
                 for side in ((0, 1) if old_first else (1, 0))}
        return [(times[0], times[1])]

    return play("wall time", next_rounds, rounds, seconds, threshold)


def duet(name: str, commands: list[list[str]], rounds: int | None, seconds: float, threshold: float,
         scratch: Path) -> Measure:
    """Measures CPU times, with both sides running at once on one CPU. They take turns every few
    milliseconds, so whatever slows the machine slows both. Other CPUs play other rounds meanwhile.
    """
    cpus = sorted(os.sched_getaffinity(0))[:EARLY_LOOKS[0]]

    def next_rounds(old_first: bool) -> list[Round]:
        with ThreadPoolExecutor(2 * len(cpus)) as pool:
            jobs = {(cpu, side): pool.submit(cpu_time_once, commands[side], cpu, scratch)
                    for cpu in cpus for side in ((0, 1) if old_first else (1, 0))}
        return [(jobs[cpu, 0].result(), jobs[cpu, 1].result()) for cpu in cpus]

    return play(name, next_rounds, rounds, seconds, threshold)
