"""The plots in results/, each with a panel for each machine, and the plot of saved scores."""
from itertools import cycle
from pathlib import Path
from typing import Callable

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from .program import Json
from .scores import Score, Timing
from .series import series_of, speeds_of, with_size

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = {"permutation": "#CC79A7", "naive": "#E69F00", "bitboard": "#009E73",
           "vector": "#0072B2", "split": "#D55E00"}
GREY = "#555555"
STYLE = {"axes.spines.top": False, "axes.spines.right": False, "axes.grid": True,
         "axes.axisbelow": True, "grid.color": "#E8E8E8", "legend.frameon": False,
         "lines.markersize": 4, "text.parse_math": False, "axes.titlesize": 11}


def draw_ladder(axes: Axes, results: Json) -> None:
    other_markers = cycle("s^vD")
    for counter, times in series_of(results["ladder"], "n").items():
        style = ({"color": COLOURS[counter], "marker": "o", "lw": 2} if counter in COLOURS else
                 {"color": "#999999", "marker": next(other_markers), "lw": 1})
        axes.plot(list(times), list(times.values()), label=counter, **style)
    axes.set(yscale="log", xlabel="N", ylabel="wall time, all threads")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 10]))
    axes.yaxis.set_major_formatter(lambda s, _: f"{s:,g} s" if s >= 1 else f"{1000 * s:g} ms")
    axes.yaxis.set_minor_locator(NullLocator())
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), labelspacing=0.9)


def draw_kernels(axes: Axes, results: Json) -> None:
    for counter, speeds in speeds_of(results["kernels"], "kernel").items():
        labels = [f"{with_size(counter, results['kernels'])}, {kernel}" for kernel in speeds]
        bars = axes.barh(labels, list(speeds.values()), height=0.7, color=COLOURS[counter])
        axes.bar_label(bars, [f"{speed:.2f}×" for speed in speeds.values()], padding=4)
    axes.set(xlabel="speed on one thread, against the portable kernel")
    axes.margins(x=0.3)
    axes.invert_yaxis()
    axes.grid(False, axis="y")


def label_threads(axes: Axes, threads: list[int]) -> None:
    axes.set(xscale="log", yscale="log", xlabel="threads", ylabel="speed against one thread")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(threads, map(str, threads))
        axis.set_minor_locator(NullLocator())
    axes.legend(loc="upper left")


def draw_scaling(axes: Axes, results: Json) -> None:
    threads = sorted({point["threads"] for point in results["scaling"]})
    axes.plot(threads, threads, ":", color=GREY, label="ideal")
    for counter, speeds in speeds_of(results["scaling"], "threads").items():
        label = f"{with_size(counter, results['scaling'])}: {speeds[threads[-1]]:.2f}× on all"
        axes.plot(list(speeds), list(speeds.values()), "o-", color=COLOURS[counter], label=label)
    label_threads(axes, threads)


def save_panels(path: Path, machines: list[Json], draw: Callable[[Axes, Json], None],
                height: float) -> None:
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(9, height * len(machines)), layout="constrained")
        for axes, results in zip(figure.subplots(len(machines), squeeze=False).flat, machines):
            axes.set_title(results["machine"]["name"], loc="left")
            draw(axes, results)
        figure.savefig(path, dpi=120)


def save_plots(folder: Path, machines: list[Json]) -> None:
    """The ladder shows the first machine alone, since it heads the project's README."""
    save_panels(folder / "ladder.png", machines[:1], draw_ladder, 4.8)
    save_panels(folder / "kernels.png", machines, draw_kernels, 2.8)
    save_panels(folder / "scaling.png", machines, draw_scaling, 3.6)


def draw_scores(axes: Axes, title: str, timings: list[Timing]) -> None:
    """The whiskers run from the slowest sample to the fastest."""
    whiskers = [[timing.score - timing.score_in(max(timing.seconds)) for timing in timings],
                [timing.score_in(min(timing.seconds)) - timing.score for timing in timings]]
    bars = axes.barh(range(len(timings)), [timing.score for timing in timings], height=0.6,
                     color=COLOURS["vector"], xerr=whiskers, ecolor="black")
    axes.bar_label(bars, [timing.score_text() for timing in timings], padding=4)
    axes.set(xticks=[], yticks=[], xlabel="million solutions a second")
    axes.set_title(title, loc="left")
    axes.margins(x=0.3)
    axes.invert_yaxis()
    axes.grid(False)


def short_name(score: Score) -> str:
    most = 40
    return score.file if len(score.file) <= most else "…" + score.file[1 - most:]


def draw_sweeps(axes: Axes, scores: list[Score]) -> None:
    most = max(score.all_threads.threads for score in scores)
    axes.plot([1, most], [1, most], ":", color=GREY, label="ideal")
    for score, colour, marker in zip(scores, cycle(COLOURS.values()), cycle("os^vDP")):
        speeds = [timing.score / score.one_thread.score for timing in score.sweep]
        axes.plot([timing.threads for timing in score.sweep], speeds, color=colour, marker=marker,
                  label=f"{speeds[-1] / score.all_threads.threads:.0%} efficient: "
                  + short_name(score))
    label_threads(axes, [1 << power for power in range(most.bit_length())])


def save_ranking(path: Path, scores: list[Score]) -> None:
    """The scores on one thread have their own scale, since all threads may be hundreds of times as
    fast."""
    swept = [score for score in scores if len(score.sweep) > 1]
    heights = [1 + 0.7 * len(scores), *([3.6] if swept else [])]
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(10, sum(heights)), layout="constrained")
        grid = figure.add_gridspec(len(heights), 2, height_ratios=heights)
        left, right = figure.add_subplot(grid[0, 0]), figure.add_subplot(grid[0, 1])
        draw_scores(left, f"Workload {scores[0].workload}, all threads",
                    [score.all_threads for score in scores])
        draw_scores(right, "One thread", [score.one_thread for score in scores])
        left.set_yticks(range(len(scores)), fontsize=8, labels=[
            "\n".join(filter(None, [short_name(score) + (" (busy)" if score.was_busy else ""),
                                    score.cpu, score.cpu_id, score.setting()]))
            for score in scores])
        if swept:
            draw_sweeps(figure.add_subplot(grid[1, :]), swept)
        figure.savefig(path, dpi=120)
