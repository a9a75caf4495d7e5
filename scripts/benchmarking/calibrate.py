"""Measures how often the checks are right on this machine, and writes the trials to
results/calibration/KIND/NAME.json. The kinds:

  rounds  scripts/compare, on identical builds and on one that takes 15% longer
  scores  scripts/compare, on saved scores of one build
  stages  perf-check and scripts/compare, on a slowdown of 10% in each stage of a large count
"""
import json
import time
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator

from . import provenance
from .builds import CPUS, build
from .compare import DEFAULT_ARGS, DEFAULT_THRESHOLD
from .perf_check import cases_of, costs_of, judge
from .plants import HARMLESS, Nursery, sized_plants
from .program import (ROOT, Exit, Failure, Json, attempt, failure_of, note, output_of, run_program,
                      whole_number, words, write_json)
from .scores import Score, compare_scores, read_score
from .verdict import ENOUGH_RUNS

SLOWED = "tests/faults/slower"


def timed_trial(old: Path, new: Path, *options: str) -> Json:
    """The ratio and the rounds are those of the measure with the strongest case for a slowdown."""
    command = [str(ROOT / "scripts/compare"), str(old), str(new), *options, "--format=json"]
    began = time.monotonic()
    done = attempt(*command)
    if not done.stdout:
        raise failure_of(command, done.returncode, done.stderr)
    comparison = json.loads(done.stdout)
    measure = max(comparison["measures"], key=lambda measure: float(measure["interval"][0]))
    return {"verdict": comparison["verdict"], "ratio": round(measure["ratio"], 4),
            "rounds": len(measure["new_seconds"]), "seconds": round(time.monotonic() - began, 1)}


def rounds_trials(nqueens: Path, given: Namespace, scratch: Path) -> Iterator[Json]:
    kinds = [("identical", nqueens), ("15% slower", nqueens.with_name("slower"))] * given.trials
    with ThreadPoolExecutor(given.jobs) as pool:
        yield from pool.map(lambda kind: {
            "truth": kind[0], **timed_trial(nqueens, kind[1], f"--args={given.args}")}, kinds)


def scores_trial(truth: str, old: list[Score], new: list[Score]) -> Json:
    found = compare_scores(old, new, DEFAULT_THRESHOLD)
    return {"truth": f"identical, {truth}", "verdict": found.verdict().value,
            "ratio": round(max(measure.ratio.value for measure in found.measures), 4)}


def scores_trials(nqueens: Path, given: Namespace, scratch: Path) -> Iterator[Json]:
    """As users would: one side's runs and much later the other's, or else the two by turns."""
    scores = []
    for index in range(2 * ENOUGH_RUNS * given.trials):
        file = scratch / f"{index}.json"
        file.write_text(output_of(nqueens, "bench", *words(given.args), "--json"))
        scores.append(read_score(str(file)))
    early, late = scores[:len(scores) // 2], scores[len(scores) // 2:]
    for files in (1, ENOUGH_RUNS):
        for trial, first in enumerate(range(0, len(early), files)):
            # The machine may have drifted either way, so the early runs are old and new by turns.
            old, new = (late, early) if trial % 2 else (early, late)
            yield scores_trial(f"{files} against {files}", old[first:first + files],
                               new[first:first + files])
    for first in range(0, len(scores), 2 * ENOUGH_RUNS):
        runs = scores[first:first + 2 * ENOUGH_RUNS]
        yield scores_trial(f"{ENOUGH_RUNS} against {ENOUGH_RUNS} by turns", runs[::2], runs[1::2])


def stages_trials(nqueens: Path, given: Namespace, scratch: Path) -> Iterator[Json]:
    nursery = Nursery(scratch)
    base = nursery.build("base", [])
    every, prepared = cases_of(base), []
    plants = sized_plants(nursery)
    plants[HARMLESS] = {}
    for index, (plant, costs) in enumerate(plants.items()):
        note(f"counting instructions for {plant.stage}")
        planted = nursery.build(f"planted-{index}", [plant])
        # The large cases must catch a slowdown by themselves, and all must pass a harmless change.
        cases = [case for case in every if case.is_large() or plant == HARMLESS]
        before, after = (costs_of(program, cases, scratch) for program in (base, planted))
        growth = max(after[case].instructions / before[case].instructions for case in before)
        prepared.append((planted, {
            "truth": plant.stage, "turns": round(plant.turns, 3),
            "costs": {n: round(cost, 3) for n, cost in costs.items()},
            "perf_check": "fails" if judge(before, after, set())[1] else "passes",
            "instructions": round(growth, 4)}))
    for planted, facts in prepared * given.trials:
        yield {**facts, **timed_trial(base, planted)}


KINDS = {"rounds": rounds_trials, "scores": scores_trials, "stages": stages_trials}


def parse_arguments() -> Namespace:
    parser = ArgumentParser("scripts/calibrate", description=__doc__, allow_abbrev=False,
                            formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("kind", nargs="?", choices=KINDS, default="rounds")
    provenance.add_options(parser)
    parser.add_argument("--trials", type=whole_number(1, 10_000),
                        help="of each case (default: 20, but 1 for stages)")
    parser.add_argument("--jobs", type=whole_number(1, CPUS), default=1,
                        help="trials of rounds at once, which share out the CPUs (default: 1)")
    parser.add_argument("--args", default="", help=f"for nqueens in rounds (default: "
                        f"{DEFAULT_ARGS}), or for `nqueens bench` in scores")
    given = parser.parse_args()
    if (given.jobs > 1 and given.kind != "rounds") or (given.args and given.kind == "stages"):
        raise Failure(Exit.BAD_INPUT, "--jobs is for rounds, and --args for rounds and scores")
    given.trials = given.trials or (1 if given.kind == "stages" else 20)
    if given.kind == "rounds":
        given.args = given.args or DEFAULT_ARGS
        given.args += f" --threads {CPUS // given.jobs}" if given.jobs > 1 else ""
    return given


def main(scratch: Path) -> Exit:
    given = parse_arguments()
    nqueens = build(ROOT, scratch, programs=("nqueens", SLOWED))
    run: Json = {"machine": provenance.describe(nqueens, given), "args": given.args,
                 "jobs": given.jobs, "trials": []}
    path = provenance.file_for(run["machine"], given.results / "calibration" / given.kind)
    for trial in KINDS[given.kind](nqueens, given, scratch):
        note(f"{trial['truth']}: {trial['verdict']} ({trial['ratio']:.3f})")
        run["trials"].append(trial)
        write_json(path, run)
    print(path)
    return Exit.DONE


if __name__ == "__main__":
    run_program("calibrate", main)
