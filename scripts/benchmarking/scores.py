"""Two machines, compared by their saved `nqueens bench --json`."""
import json
import math
from dataclasses import dataclass
from pathlib import Path

from .comparison import Comparison, Measure
from .program import Exit, Failure, note
from .verdict import unpaired_ratio


@dataclass(frozen=True)
class Score:
    label: str
    workload: str
    signature: str
    seconds: dict[str, list[float]]


def read_score(path: Path) -> Score:
    try:
        saved = json.loads(path.read_bytes())  # from bytes, it accepts a BOM and UTF-16
        seconds = {name: [float(time) for time in saved[name]["seconds"]]
                   for name in ("one_thread", "all_threads")}
        if not all(len(times) > 1 and all(0 < time < math.inf for time in times)
                   for times in seconds.values()):
            raise ValueError("it needs at least two times, all above zero")
        label = (f"{path} ({saved['cpu']}, {saved['all_threads']['threads']} threads, "
                 f"{saved['kernel']}, {saved['compiler']})")
        return Score(label, saved["workload"], saved["signature"], seconds)
    except (ValueError, TypeError, KeyError) as error:
        why = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise Failure(Exit.BAD_INPUT, f"{path} is neither a program nor the output of "
                      f"`nqueens bench --json`: {why}") from None


def compare_scores(old: Score, new: Score, threshold: float) -> Comparison:
    if old.workload != new.workload:
        raise Failure(Exit.BAD_INPUT, f"the workloads differ ({old.workload!r} and "
                      f"{new.workload!r}): run one version of `nqueens bench` on both machines")
    if old.signature != new.signature:
        note("The work signatures differ, so the ratio compares two programs as well.")
    return Comparison(old.label, new.label, threshold, [
        Measure(name.replace("_", " "), times, new.seconds[name],
                unpaired_ratio(times, new.seconds[name]))
        for name, times in old.seconds.items()])
