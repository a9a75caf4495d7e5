"""Two counters, timed in alternating rounds."""
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from .comparison import Comparison, Measure
from .program import Exit, Failure, note, output_of
from .timing import check_counts, plain_counts, time_once
from .verdict import paired_ratio, sequential_ratio

SECONDS = 45  # which leaves a quarter of a minute for two builds
LEAST_ROUNDS, MOST_ROUNDS = 5, 400


@dataclass(frozen=True)
class Side:
    label: str
    command: list[str]


def warm_up(sides: list[Side], expected: list[str] | None) -> list[str]:
    """Returns the counts that every run must print."""
    outputs = [output_of(*side.command) for side in sides]
    expected = expected or plain_counts(outputs[0]) or plain_counts(outputs[1])
    if not expected:
        raise Failure(Exit.BAD_INPUT, "neither side prints a bare count, so say which number "
                      "their output must hold with --expect COUNT")
    for side, output in zip(sides, outputs):
        check_counts(side.command, output, expected)
    return expected


def race(old: Side, new: Side, rounds: int | None, expected: list[str] | None, threshold: float,
         scratch: Path) -> Comparison:
    counts = warm_up([old, new], expected)
    old_seconds: list[float] = []
    new_seconds: list[float] = []

    def play(least: int, most: int) -> Iterator[tuple[float, float]]:
        """The sides take turns to go first, so that a drift in speed favours neither."""
        deadline = time.monotonic() + SECONDS
        turns = [(old, old_seconds), (new, new_seconds)]
        for played in range(most):
            if played >= least and time.monotonic() > deadline:
                return
            for side, seconds in turns:
                seconds.append(time_once(side.command, counts, scratch))
            turns.reverse()
            yield old_seconds[-1], new_seconds[-1]

    note(f"timing {rounds} rounds" if rounds else f"timing for up to about {SECONDS} s")
    ratio = (paired_ratio(list(play(rounds, rounds))) if rounds
             else sequential_ratio(play(LEAST_ROUNDS, MOST_ROUNDS), threshold))
    return Comparison(old.label, new.label, threshold,
                      [Measure("wall time", old_seconds, new_seconds, ratio)])
