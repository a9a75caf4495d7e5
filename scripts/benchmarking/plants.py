"""Builds with an idle loop planted in one stage of the split engine, for scripts/calibrate."""
import re
import shutil
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from .builds import make
from .program import ROOT, Exit, Failure, note, output_of

COST = 0.1  # of a real count
SAMPLER = "bench/real_tasks/real_tasks"
SAMPLES = {22: ["12", "1"], 26: ["6", "8"]}  # by N: tasks, and seconds at each


@dataclass(frozen=True)
class Plant:
    stage: str
    file: str  # in src/split/join
    function: str  # at whose start the loop runs
    units: str  # of the stage's work in a call
    turns: float  # for each unit

    def symbol(self) -> str:
        return f"idle_{self.function}"

    def planted_in(self, source: str) -> str:
        loop = (f"static __attribute__((noinline)) void {self.symbol()}(long units) {{\n"
                f"  const long turns = units * {round(1024 * self.turns)} / 1024;\n"
                "  for (volatile long turn = 0; turn < turns; turn++) continue;\n}\n")
        planted, found = re.subn(rf"(?m)^\w.*\b{self.function}\)?\([^{{;]*\{{",
                                 rf"{loop}\g<0> {self.symbol()}({self.units});", source)
        if found != 1:
            raise Failure(Exit.SYSTEM_ERROR, f"{self.file} no longer defines {self.function}")
        return planted


# Every stage with about 5% of N=22 or N=26, or more. These turns are a first guess at COST.
PLANTS = [Plant("tally: adding up", "kernel_tally.c", "nq_tally_block", "moving.count", 0.3),
          Plant("tally: transposition", "kernel_tally.c", "add_planes", "1", 200),
          Plant("tally: each block", "kernel_tally.c", "tally_block", "1", 800),
          Plant("dense join", "kernel_dense.c", "count_block", "ends[NQ_SLAB_LISTS - 1]", 0.9),
          Plant("queue", "kernel_queue.c", "nq_queue_block", "moving.count", 2),
          Plant("sieve", "survivors.h", "those_avoiding", "from.count", 0.15),
          Plant("tables", "tables.h", "fill_tables", "1", 700),
          Plant("dot product", "kernel_matrix.c", "nq_dot_8", "length", 1.1)]
HARMLESS = Plant("harmless: a loop of no turns", "kernel_tally.c", "tally_block", "1", 0)


class Nursery:
    """A copy of the working tree, in which to plant."""

    def __init__(self, scratch: Path) -> None:
        self.tree = scratch / "planted"
        for folder in ("src", "scripts", "bench"):
            shutil.copytree(ROOT / folder, self.tree / folder)
        shutil.copy(ROOT / "Makefile", self.tree)

    def build(self, name: str, plants: list[Plant], program: str = "nqueens") -> Path:
        for file in {plant.file for plant in PLANTS}:
            source = (ROOT / "src/split/join" / file).read_text()
            for plant in plants:
                source = plant.planted_in(source) if plant.file == file else source
            if source != (copy := self.tree / "src/split/join" / file).read_text():
                copy.write_text(source)
        make(self.tree, Path("build"), [], [program])
        return Path(shutil.copy(self.tree / "build" / program, self.tree / name))


def costs_in_real_count(sampler: Path, n: int) -> dict[Plant, float]:
    """Each loop's time, over that of all but the loops. A profile's shares owe nothing to drift."""
    note(f"profiling N={n}")
    profile = sampler.with_suffix(".data")
    output_of("perf", "record", "-e", "cpu-clock", "-F", "1000", "-o", profile, sampler, str(n),
              *SAMPLES[n])
    lines = output_of("perf", "script", "-i", profile, "--comms", "counting", "-F", "ip,sym")
    samples = Counter(re.findall(r"(?m)^ *\w+ ([^.\n]+)", lines))
    rest = samples.total() - sum(samples[plant.symbol()] for plant in PLANTS)
    return {plant: samples[plant.symbol()] / rest for plant in PLANTS}


def sized_plants(nursery: Nursery) -> dict[Plant, dict[int, float]]:
    """Each with its cost for each N, and only so many turns that the highest is COST."""
    output_of(ROOT / "scripts/setup", "profile")
    sampler = nursery.build("sampler", PLANTS, SAMPLER)
    costs = {n: costs_in_real_count(sampler, n) for n in SAMPLES}
    sized = {}
    for plant in PLANTS:
        highest = max(costs[n][plant] for n in SAMPLES)
        if not highest:
            raise Failure(Exit.SYSTEM_ERROR, f"no real task reached {plant.function}")
        sized[replace(plant, turns=plant.turns * COST / highest)] = {
            n: costs[n][plant] * COST / highest for n in SAMPLES}
    return sized
