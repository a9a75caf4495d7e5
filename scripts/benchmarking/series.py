"""A section of a machine's results, as one series for each counter."""
from statistics import median
from typing import Any

from .program import Json

Series = dict[str, dict[Any, float]]


def series_of(points: list[Json], across: str) -> Series:
    """For each counter, the median time at each value of the member `across`."""
    series: Series = {}
    for point in points:
        series.setdefault(point["counter"], {})[point[across]] = median(point["seconds"])
    return series


def speeds_of(points: list[Json], across: str) -> Series:
    """Speeds relative to each counter's first point. Each ratio is taken within one round, so that
    a drift in the machine's speed cancels."""
    series: Series = {}
    first: dict[str, list[float]] = {}
    for point in points:
        rounds = zip(first.setdefault(point["counter"], point["seconds"]), point["seconds"])
        series.setdefault(point["counter"], {})[point[across]] = median(
            reference / own for reference, own in rounds)
    return series


def with_size(counter: str, points: list[Json]) -> str:
    return next(f"{counter}, N={point['n']}" for point in points if point["counter"] == counter)
