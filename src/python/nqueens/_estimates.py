"""What `estimate` and `approximate` return."""
from __future__ import annotations

from dataclasses import dataclass
from math import nan
from typing import NamedTuple

from . import _library


class Cost(NamedTuple):
    core_hours: float
    wall_hours: float
    doubt: float
    memory: int  # the most bytes that the count could use
    threads: int
    engine: str
    kernel: str


class Estimate(Cost):
    """What a count would take. The times are likely to be right within a factor of `doubt`.

    The tuple holds only the cost. The attributes `solutions` and `solutions_error` say roughly what
    the count would give, as in an Approximation. On a GPU, `gpu` names the devices and `gpu_hours`
    is their time, added up.
    """

    solutions: float = nan
    solutions_error: float = nan
    gpu: str | None = None
    gpu_hours: float = 0

    def __repr__(self) -> str:
        on_gpu = f", gpu={self.gpu!r}, gpu_hours={self.gpu_hours}" if self.gpu else ""
        return (f"{super().__repr__()[:-1]}, solutions={self.solutions}, "
                f"solutions_error={self.solutions_error}{on_gpu})")


def estimate_of(found: _library.Estimate) -> Estimate:
    estimate = Estimate(found.core_seconds / 3600, found.wall_seconds / 3600, found.doubt,
                        found.memory_bytes, found.threads, found.engine.decode(),
                        found.kernel.decode())
    estimate.solutions, estimate.solutions_error = found.solutions, found.solutions_error
    estimate.gpu = found.gpu.decode(errors="replace") or None
    estimate.gpu_hours = found.gpu_seconds / 3600
    return estimate


@dataclass(frozen=True)
class Approximation:
    """About how many solutions there are. Each error is a standard error."""

    solutions: float
    solutions_error: float
    by_colour: tuple[float, ...]  # by the number of queens on a1's colour, from 0 to N
    by_colour_error: tuple[float, ...]
    walks: int
    is_thin: bool  # too few walks reached a solution for the errors to be trusted


def approximation_of(found: _library.Approximation, n: int) -> Approximation:
    return Approximation(found.solutions, found.solutions_error, tuple(found.by_colour[:n + 1]),
                         tuple(found.by_colour_error[:n + 1]), found.walks, bool(found.is_thin))
