"""Measures how often scripts/compare is right on this machine, by running it again and again on
identical builds and on one that takes 15% longer. It writes results/calibration/NAME.json.
"""
import json
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import provenance
from .builds import CPUS, build
from .compare import DEFAULT_ARGS
from .program import (ROOT, Exit, Json, attempt, failure_of, note, run_program, whole_number,
                      write_json)

SLOWED = "tests/faults/slower"


def trial(truth: str, old: Path, new: Path, args: str) -> Json:
    command = [str(ROOT / "scripts/compare"), str(old), str(new), f"--args={args}", "--format=json"]
    began = time.monotonic()
    done = attempt(*command)
    if not done.stdout:
        raise failure_of(command, done.returncode, done.stderr)
    measure = json.loads(done.stdout)["measures"][0]
    note(f"{truth}: {measure['verdict']} ({measure['ratio']:.3f})")
    return {"truth": truth, "verdict": measure["verdict"], "ratio": round(measure["ratio"], 4),
            "rounds": len(measure["new_seconds"]), "seconds": round(time.monotonic() - began, 1)}


def main(scratch: Path) -> Exit:
    parser = ArgumentParser("scripts/calibrate", description=__doc__, allow_abbrev=False)
    provenance.add_options(parser)
    parser.add_argument("--trials", type=whole_number(1, 10_000), default=20,
                        help="of each kind (default: 20)")
    parser.add_argument("--jobs", type=whole_number(1, CPUS), default=1,
                        help="trials at once, which share out the CPUs (default: 1)")
    parser.add_argument("--args", default=DEFAULT_ARGS, help="for nqueens, as in scripts/compare")
    given = parser.parse_args()

    nqueens = build(ROOT, scratch, programs=("nqueens", SLOWED))
    args = given.args + (f" --threads {CPUS // given.jobs}" if given.jobs > 1 else "")
    run: Json = {"machine": provenance.describe(nqueens, given), "args": args, "jobs": given.jobs,
                 "trials": []}
    path = provenance.file_for(run["machine"], given.results / "calibration")
    kinds = [("identical", nqueens), ("15% slower", nqueens.parent / SLOWED)] * given.trials
    with ThreadPoolExecutor(given.jobs) as pool:
        for outcome in pool.map(lambda kind: trial(kind[0], nqueens, kind[1], args), kinds):
            run["trials"].append(outcome)
            write_json(path, run)
    tally = Counter((outcome["truth"], outcome["verdict"]) for outcome in run["trials"])
    for (truth, verdict), times in sorted(tally.items()):
        print(f"{truth}: called {verdict!r} {times} times in {given.trials}")
    return Exit.DONE


if __name__ == "__main__":
    run_program("calibrate", main)
