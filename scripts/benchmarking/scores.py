"""Files saved from `nqueens bench --json`, and the comparison of two sets of them."""
import json
import math
import os
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from statistics import median

from .comparison import Comparison, Measure
from .program import Exit, Failure, Json, note
from .tables import printable
from .verdict import ASSUMED_SPREAD, ENOUGH_SCORES, unpaired_ratio

LONG_APART = timedelta(hours=1)


@dataclass(frozen=True)
class Timing:
    threads: int
    score: float
    seconds: list[float]

    def score_in(self, seconds: float) -> float:
        return self.score * (median(self.seconds) / seconds)

    def score_text(self) -> str:
        return f"{self.score:,.0f}" if self.score >= 100 else f"{self.score:#.3g}"

    def spread(self) -> float:
        return (max(self.seconds) - min(self.seconds)) / median(self.seconds)


@dataclass(frozen=True)
class Score:
    file: str
    workload: str
    signature: str
    cpu: str
    cpu_id: str
    kernel: str
    compiler: str
    flags: str
    commit: str
    date: datetime | None
    was_busy: bool
    one_thread: Timing
    all_threads: Timing
    sweep: list[Timing]

    def setting(self) -> str:
        threads = self.all_threads.threads
        return f"{threads} thread{'' if threads == 1 else 's'}, {self.kernel}"

    def processor(self) -> str:
        return f"{self.cpu} ({self.cpu_id})" if self.cpu_id else self.cpu

    def description(self) -> str:
        facts = [self.processor(), self.setting(), self.compiler, self.flags, self.commit[:12]]
        return printable(", ".join(filter(None, facts)))


def read_timing(saved: Json) -> Timing:
    timing = Timing(int(saved["threads"]), float(saved["score"]), [*map(float, saved["seconds"])])
    figures = [timing.threads, timing.score, *timing.seconds]
    if len(timing.seconds) < 2 or not all(0 < figure < math.inf for figure in figures):
        raise ValueError("it needs threads, a score and at least two times, all above zero")
    return timing


def read_score(file: str) -> Score:
    """Release 1.0.0 wrote no cpu_id, flags, commit, date, busy or sweep."""
    if not os.path.isfile(file):
        raise Failure(Exit.BAD_INPUT, f"there is no file {file!r}")
    try:
        saved = json.loads(Path(file).read_bytes())  # from bytes, it accepts a BOM and UTF-16
        date = datetime.strptime(saved["date"], "%Y-%m-%dT%H:%M:%S%z") if "date" in saved else None
        return Score(file, str(saved["workload"]), str(saved["signature"]), str(saved["cpu"]),
                     str(saved.get("cpu_id", "")), str(saved["kernel"]), str(saved["compiler"]),
                     str(saved.get("flags", "")), str(saved.get("commit", "")), date,
                     bool(saved.get("busy")), read_timing(saved["one_thread"]),
                     read_timing(saved["all_threads"]),
                     list(map(read_timing, saved.get("sweep", []))))
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        why = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise Failure(Exit.BAD_INPUT, f"{file} is neither a program nor the output of "
                      f"`nqueens bench --json`: {why}") from None


def read_scores(files: list[str]) -> list[Score]:
    scores = list(map(read_score, files))
    for score in scores:
        if score.workload != scores[0].workload:
            raise Failure(Exit.BAD_INPUT, f"the workloads differ: {scores[0].file} has "
                          f"{scores[0].workload!r}, and {score.file} has {score.workload!r}")
    if len({score.signature for score in scores}) > 1:
        note("The work signatures differ, so the scores compare programs as well as machines.")
    return scores


def label_of(side: list[Score]) -> str:
    """A side's files must be separate measurements of the same build on the same machine, or their
    spread would mean nothing."""
    for index, score in enumerate(side):
        for earlier in side[:index]:
            if score.one_thread == earlier.one_thread:
                raise Failure(Exit.BAD_INPUT, f"{earlier.file} and {score.file} are the same score")
            if (score.description(), score.signature) != (earlier.description(), earlier.signature):
                raise Failure(Exit.BAD_INPUT, f"{earlier.file} and {score.file} are on one side, "
                              "but differ in CPU, threads, kernel, build or signature")
    return f"{', '.join(score.file for score in side)} ({side[0].description()})"


def are_independent(old: list[Score], new: list[Score]) -> bool:
    """Scores that are taken in quick succession find the machine in the same state, so they agree
    better than they should.

    That does no harm if the sides took turns, and is avoided if each side's scores lie far apart.
    """
    dates = [sorted(score.date for score in side if score.date) for side in (old, new)]
    if min(map(len, dates)) < ENOUGH_SCORES:
        return False
    in_order = sorted((date, side) for side, own in enumerate(dates) for date in own)
    turns = 1 + sum(one[1] != other[1] for one, other in pairwise(in_order))
    return turns > ENOUGH_SCORES or all(own[-1] - own[0] >= LONG_APART for own in dates)


def measure_of(name: str, old: list[Timing], new: list[Timing], independent: bool) -> Measure:
    old_samples, new_samples = ([timing.seconds for timing in side] for side in (old, new))
    return Measure(name, [median(samples) for samples in old_samples],
                   [median(samples) for samples in new_samples],
                   unpaired_ratio(old_samples, new_samples, independent))


def compare_scores(old: list[Score], new: list[Score], threshold: float) -> Comparison:
    caveats = [f"The machine was busy for {score.file}." for score in old + new if score.was_busy]
    independent = are_independent(old, new)
    if not independent:
        caveats.append(f"Runs are taken to vary by {ASSUMED_SPREAD:.0%}. To measure that, make "
                       f"{ENOUGH_SCORES} or more for each side, by turns or over an hour or more, "
                       "and give them as --old FILE... --new FILE...")
    return Comparison(label_of(old), label_of(new), threshold, [
        measure_of("one thread", [score.one_thread for score in old],
                   [score.one_thread for score in new], independent),
        measure_of("all threads", [score.all_threads for score in old],
                   [score.all_threads for score in new], independent)], caveats)
