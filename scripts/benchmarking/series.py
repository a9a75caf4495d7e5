"""A section of a machine's results, as one series of median times for each counter."""
from statistics import median
from typing import Any

from .program import Json

Series = dict[str, dict[Any, float]]


def series_of(points: list[Json], across: str) -> Series:
    series: Series = {}
    for point in points:
        series.setdefault(point["counter"], {})[point[across]] = median(point["seconds"])
    return series


def with_size(counter: str, points: list[Json]) -> str:
    return next(f"{counter}, N={point['n']}" for point in points if point["counter"] == counter)
