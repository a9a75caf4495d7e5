"""Passes a count's progress to the user's function, or to a tqdm bar."""
from __future__ import annotations

import warnings
from contextlib import contextmanager
from time import monotonic
from typing import Callable, Iterator, NamedTuple


class Progress(NamedTuple):
    """How far a count has come."""

    fraction: float  # of the work, from 0 to 1
    seconds: float  # since the call began
    seconds_left: float | None  # None until there is something to go by


Listener = Callable[[Progress], object]


@contextmanager
def tqdm_bar() -> Iterator[Listener | None]:
    try:
        from tqdm.auto import tqdm
    except ImportError:
        warnings.warn("progress=True needs tqdm, which is not installed; counting without a bar")
        yield None
        return

    # Show the library's time left. tqdm would mistake a resumed count for a very fast count.
    with tqdm(total=1, bar_format="{percentage:3.0f}%|{bar}| {elapsed}{postfix}") as bar:
        def show(progress: Progress) -> None:
            bar.n, left = progress.fraction, progress.seconds_left
            bar.set_postfix_str("" if left is None else f"{tqdm.format_interval(left)} left")

        yield show


@contextmanager
def listening(progress: bool | Listener | None) -> Iterator[Listener | None]:
    """Yields the listener that `progress` asks for. If the body succeeds, the listener gets a last
    report of 100%."""
    if progress is True:
        with tqdm_bar() as show, listening(show) as listener:
            yield listener
    elif callable(progress):
        began = monotonic()
        yield progress
        progress(Progress(1.0, monotonic() - began, 0.0))
    elif progress is None or progress is False:
        yield None
    else:
        raise ValueError(f"progress must be True, False or a function, not {progress!r}")
