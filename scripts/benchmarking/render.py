"""Writes README.md and the plots in results/, from the JSON that scripts/measure left there."""
import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Iterator

from .plots import save_plots
from .program import ROOT, Exit, Failure, Json, run_program
from .series import Series, series_of, speeds_of, with_size
from .tables import markdown_table, markdown_text, seconds_text

INTRODUCTION = """# Results

`make results` writes this page and its plots from the JSON beside it; see
[the manual](../docs/development.md#measuring). A time is the median wall time of a whole process,
and every count was checked. The counters in a table were timed by turns, in up to six rounds. There
are also figures [beside other programs](peers.md), [for large boards](large-boards.md) and
[on a GPU](gpu.md), and
[the report of a whole N=24](q24-report.md) with an audited sample.

![Time against N for each engine](ladder.png)

![The speed of each kernel](kernels.png)

![Speed against the number of threads](scaling.png)"""


def read_machines(folder: Path, *members: str) -> list[Json]:
    machines = []
    for path in sorted(folder.glob("machines/*.json")):
        try:
            saved = json.loads(path.read_bytes())
            machines.append({"file": path.relative_to(folder),
                             **{key: saved[key] for key in members}})
        except (ValueError, TypeError, KeyError) as error:
            raise Failure(Exit.BAD_INPUT, f"cannot read {path}: {error!r}") from None
    return machines


def times_table(corner: str, series: Series) -> str:
    """A column for each series."""
    keys = list(dict.fromkeys(key for times in series.values() for key in times))
    return markdown_table([[corner, *series]] + [
        [str(key), *(seconds_text(times[key]) if key in times else "" for times in series.values())]
        for key in keys])


def speeds_table(points: list[Json], across: str) -> str:
    """The time of each counter's first point, and the speed of the others against it."""
    times, speeds = series_of(points, across), speeds_of(points, across)
    first, *others = dict.fromkeys(point[across] for point in points)
    return markdown_table([
        [across, *(with_size(counter, points) for counter in times)],
        [str(first), *(seconds_text(own[first]) for own in times.values())],
        *([str(key), *(f"{own[key]:.2f}× as fast" for own in speeds.values())] for key in others)])


def estimates_table(estimates: list[Json]) -> str:
    def hours(seconds: float) -> str:
        return f"{float(f'{seconds / 3600:.2g}'):,.10g}"

    return markdown_table([["command", "core-hours", "likely range", "threads", "memory"]] + [
        [f"nqueens estimate {it['args']}", hours(it["core_seconds"]),
         " to ".join(map(hours, it["core_seconds_range"])), str(it["threads"]),
         f"{it['memory_bytes'] / 1e6:,.0f} MB"] for it in estimates])


def machine_section(results: Json) -> Iterator[str]:
    machine, score = results["machine"], results["score"]
    yield f"## {markdown_text(machine['name'])}"
    facts = {
        "Machine": f"{machine['cpu']}, {machine['threads']} threads, {machine['kernel']} kernel",
        "Compiler": machine["compiler"], "Flags": machine["flags"],
        "Commit": f"{machine['commit']}, measured on {machine['date']}",
        "Measured by": results["measured_by"],
        "`nqueens bench`": f"{score['one_thread']['score']:,.0f} million solutions a second on one "
                           f"thread and {score['all_threads']['score']:,.0f} on all "
                           f"(workload {score['workload']}, signature {score['signature']})",
        **{markdown_text(name): command for name, command in results["commands"].items()}}
    yield "\n".join([*(f"- {name}: {markdown_text(fact)}" for name, fact in facts.items()),
                     f"- Raw times: [{results['file']}]({results['file']})"])
    yield "### Engines, on all threads"
    yield "`nqueens count N --engine ENGINE`"
    yield times_table("N", series_of(results["ladder"], "n"))
    yield "### Kernels, on one thread"
    yield "`nqueens count N --engine ENGINE --kernel KERNEL --threads 1`"
    yield speeds_table(results["kernels"], "kernel")
    yield "### Threads"
    yield "`nqueens count N --engine ENGINE --threads T`"
    yield speeds_table(results["scaling"], "threads")
    if results["estimates"]:
        yield "### Projections"
        yield estimates_table(results["estimates"])


def main(scratch: Path) -> Exit:
    parser = ArgumentParser("scripts/render", description=__doc__, allow_abbrev=False)
    parser.add_argument("--results", type=Path, default=ROOT / "results", metavar="FOLDER",
                        help="default: results")
    folder = parser.parse_args().results
    machines = read_machines(folder, "machine", "measured_by", "commands", "ladder", "kernels",
                             "scaling", "estimates", "score")
    if not machines:
        raise Failure(Exit.BAD_INPUT, f"{folder / 'machines'} has no JSON: run scripts/measure")
    machines.sort(key=lambda results: -float(results["score"]["all_threads"]["score"]))

    save_plots(folder, machines)
    blocks = [INTRODUCTION, *(block for results in machines for block in machine_section(results))]
    (folder / "README.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    return Exit.DONE


if __name__ == "__main__":
    run_program("render", main)
