"""From noisy times to a ratio, its confidence interval and a verdict.

Everything works on logarithms, where a machine that slows down for a while shifts both sides alike.
"""
import math
import statistics
from dataclasses import dataclass
from enum import Enum
from typing import Iterable, Sequence

from scipy import stats

RISK = 0.05  # the chance that the interval misses the true ratio
# This fraction of the rounds is ignored at each extreme, since another process may have held up one
# side.
TRIM = 0.2
EARLY_LOOKS = (10, 20, 40)

# Fewer saved scores than this cannot show their own spread, and nor can scores that were taken
# under the same conditions. We then assume the spread of a noisy virtual machine, which is given as
# the standard deviation of the time's logarithm.
ENOUGH_SCORES, ASSUMED_SPREAD = 3, 0.2


class Verdict(str, Enum):
    SLOWER = "slower"
    UNCLEAR = "unclear"
    NO_SLOWDOWN = "no slowdown"
    FASTER = "faster"


@dataclass(frozen=True)
class Ratio:
    """New time over old."""
    value: float
    low: float
    high: float

    def verdict(self, threshold: float) -> Verdict:
        if self.low > 1 + threshold:
            return Verdict.SLOWER
        if self.high > 1 + threshold:
            return Verdict.UNCLEAR
        return Verdict.FASTER if self.high < 1 else Verdict.NO_SLOWDOWN

    def is_settled(self, threshold: float) -> bool:
        """True if more rounds are not needed. A verdict of no slowdown is not final while the
        interval could still hide a large gain."""
        verdict = self.verdict(threshold)
        if verdict == Verdict.NO_SLOWDOWN:
            return self.low > 1 / (1 + threshold)
        return verdict != Verdict.UNCLEAR


def paired_ratio(rounds: Sequence[tuple[float, float]], risk: float = RISK) -> Ratio:
    logs = [math.log(new / old) for old, new in rounds]
    low, high = stats.mstats.trimmed_mean_ci(logs, limits=(TRIM, TRIM), alpha=risk)
    return Ratio(math.exp((low + high) / 2), math.exp(low), math.exp(high))


def sequential_ratio(rounds: Iterable[tuple[float, float]], threshold: float) -> Ratio:
    """Draws rounds until the verdict is settled at one of the early looks, or none are left.

    Each look is another chance to be wrong, so the risk is divided among the looks (Bonferroni).
    """
    risk = RISK / (len(EARLY_LOOKS) + 1)
    seen = []
    for times in rounds:
        seen.append(times)
        if len(seen) in EARLY_LOOKS and paired_ratio(seen, risk).is_settled(threshold):
            break
    return paired_ratio(seen, risk)


def log_time(scores: Sequence[Sequence[float]], independent: bool) -> tuple[float, float]:
    """The mean logarithm of the scores' median times, and how far its interval reaches to either
    side.

    The samples within one score agree far better than separate scores do, so the samples are used
    only to widen the interval.
    """
    logs = [math.log(statistics.median(samples)) for samples in scores]
    if independent and len(scores) >= ENOUGH_SCORES:
        return statistics.mean(logs), stats.t.ppf(1 - RISK / 2, len(scores) - 1) * stats.sem(logs)
    seen = statistics.stdev(math.log(time) for samples in scores for time in samples)
    # These scores were probably taken under the same conditions, so they count as a single score.
    return statistics.mean(logs), stats.norm.ppf(1 - RISK / 2) * max(seen, ASSUMED_SPREAD)


def unpaired_ratio(old: Sequence[Sequence[float]], new: Sequence[Sequence[float]],
                   independent: bool) -> Ratio:
    """Compares saved scores, each a list of samples, that were not timed in pairs. This is
    Banerjee's interval, which errs on the wide side."""
    (old_log, old_reach), (new_log, new_reach) = (log_time(scores, independent)
                                                  for scores in (old, new))
    centre, reach = new_log - old_log, math.hypot(old_reach, new_reach)
    return Ratio(math.exp(centre), math.exp(centre - reach), math.exp(centre + reach))
