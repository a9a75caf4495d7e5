"""The part of results/README.md that tallies the trials of scripts/calibrate."""
from statistics import median
from typing import Callable, Iterator

from .program import Json
from .tables import markdown_table, seconds_text

VERDICTS = ["slower", "unclear", "no slowdown", "faster"]


def tally(runs: list[Json], headings: list[str],
          cells: Callable[[Json, list[Json]], list[str]]) -> str:
    """A row for each machine and truth. `cells` gives those under `headings`."""
    rows = [["machine", "truth", "trials", *VERDICTS, *headings]]
    for run in runs:
        for truth in dict.fromkeys(trial["truth"] for trial in run["trials"]):
            trials = [trial for trial in run["trials"] if trial["truth"] == truth]
            verdicts = [trial["verdict"] for trial in trials]
            rows.append([run["machine"]["name"], truth, str(len(trials)),
                         *(str(verdicts.count(verdict)) for verdict in VERDICTS),
                         *cells(run, trials)])
    return markdown_table(rows)


def median_of(member: str, trials: list[Json]) -> float:
    return float(median(trial[member] for trial in trials))


def rounds_section(runs: list[Json]) -> Iterator[str]:
    yield "### Timed rounds"
    yield tally(runs, ["arguments", "at once", "median time"], lambda run, trials: [
        run["args"], str(run["jobs"]), seconds_text(median_of("seconds", trials))])


def scores_section(runs: list[Json]) -> Iterator[str]:
    yield "### Saved scores"
    yield "Both sides are runs of one build, so `slower` is a false alarm."
    yield tally(runs, ["arguments", "highest ratio"], lambda run, trials: [
        f"bench {run['args']}", f"{max(trial['ratio'] for trial in trials):.2f}"])


def stages_section(runs: list[Json]) -> Iterator[str]:
    def cells(run: Json, trials: list[Json]) -> list[str]:
        first = trials[0]
        return [f"{median_of('ratio', trials) - 1:+.1%}", first["perf_check"],
                f"{first['instructions'] - 1:+.1%}",
                ", ".join(f"{cost:.0%}" for cost in first["costs"].values())]

    yield "### Planted slowdowns"
    yield ("The verdicts and the time are from `scripts/compare`, and the instructions from\n"
           "`make perf-check`. Each change is that of the check's worst case.")
    yield tally(runs, ["time", "perf-check", "instructions", "cost at N=22, 26"], cells)


SECTIONS = {"rounds": rounds_section, "scores": scores_section, "stages": stages_section}


def tallies(runs_by_kind: dict[str, list[Json]]) -> Iterator[str]:
    if any(runs_by_kind.values()):
        yield "## How often the checks are right"
        yield ("The verdicts that [`scripts/calibrate`]"
               "(../docs/benchmarking.md#how-often-the-checks-are-right) counted.")
    for kind, runs in runs_by_kind.items():
        yield from SECTIONS[kind](runs) if runs else ()
