"""The statistics, on seeded noise."""
import random
from collections import Counter

import pytest
from benchmarking.verdict import Ratio, Verdict, paired_ratio, sequential_ratio, unpaired_ratio

TRIALS = 400


def rounds(rng, truth, jitter, count):
    """Runs jitter, the machine's speed wanders, and one run in 20 is held up by as much again."""
    speed = 1
    for _ in range(count):
        times = []
        for _ in range(2):
            speed *= rng.lognormvariate(0, 0.02)
            times.append(speed * rng.lognormvariate(0, jitter)
                         * (rng.uniform(1, 2) if rng.random() < 0.05 else 1))
        yield times[0], times[1] * truth


def saved_runs(rng, truth, drift, count):
    """A run's samples agree closely, whatever the machine's speed was at the time."""
    speeds = [truth * rng.lognormvariate(0, drift) for _ in range(count)]
    return [[speed * rng.lognormvariate(0, 0.005) for _ in range(5)] for speed in speeds]


def verdicts(truth, jitter):
    rng = random.Random(1)
    return Counter(sequential_ratio(rounds(rng, truth, jitter, 60), 0.05).verdict(0.05)
                   for _ in range(TRIALS))


@pytest.mark.parametrize("jitter", [0.01, 0.05, 0.1])
def test_a_slowdown_of_15_percent_is_caught_9_times_in_10(jitter):
    assert verdicts(1.15, jitter)[Verdict.SLOWER] >= 0.9 * TRIALS


@pytest.mark.parametrize("truth", [1, 1.05])
@pytest.mark.parametrize("jitter", [0.01, 0.1, 0.5])
def test_a_ratio_within_the_threshold_is_called_slower_at_most_once_in_20(truth, jitter):
    assert verdicts(truth, jitter)[Verdict.SLOWER] <= TRIALS / 20


def test_heavy_noise_gives_no_verdict_and_seldom_a_pass():
    found = verdicts(1.15, 0.5)
    assert found[Verdict.UNCLEAR] > TRIALS / 2
    assert found[Verdict.NO_SLOWDOWN] + found[Verdict.FASTER] <= TRIALS / 100


@pytest.mark.parametrize("estimate", [
    lambda rng: sequential_ratio(rounds(rng, 1.05, 0.05, 60), 0.05),
    lambda rng: paired_ratio(list(rounds(rng, 1.05, 0.05, 20))),
    lambda rng: unpaired_ratio(saved_runs(rng, 1, 0.01, 5), saved_runs(rng, 1.05, 0.1, 5), True),
    lambda rng: unpaired_ratio(saved_runs(rng, 1, 0.2, 1), saved_runs(rng, 1.05, 0.2, 1), True),
])
def test_the_interval_holds_the_truth_about_95_times_in_100(estimate):
    rng = random.Random(2)
    ratios = [estimate(rng) for _ in range(TRIALS)]
    assert 0.92 <= sum(ratio.low <= 1.05 <= ratio.high for ratio in ratios) / TRIALS <= 0.99


def saved_verdicts(truth, drift, files):
    rng = random.Random(4)
    return Counter(unpaired_ratio(saved_runs(rng, 1, drift, files),
                                  saved_runs(rng, truth, drift, files), True).verdict(0.05)
                   for _ in range(TRIALS))


@pytest.mark.parametrize("files, drift", [(1, 0.22), (2, 0.22), (3, 0.02), (3, 0.3), (8, 0.3)])
def test_saved_runs_of_one_build_are_called_slower_at_most_once_in_20(files, drift):
    assert saved_verdicts(1, drift, files)[Verdict.SLOWER] <= TRIALS / 20


def test_runs_that_followed_each_other_are_called_slower_at_most_once_in_20():
    rng = random.Random(5)
    found = Counter(unpaired_ratio(*(saved_runs(rng, rng.lognormvariate(0, 0.2), 0.01, 3)
                                     for _ in range(2)), False).verdict(0.05)
                    for _ in range(TRIALS))
    assert found[Verdict.SLOWER] <= TRIALS / 20


def test_several_steady_runs_give_a_verdict_where_one_cannot():
    assert saved_verdicts(1.15, 0.01, 1)[Verdict.UNCLEAR] == TRIALS
    assert saved_verdicts(1.15, 0.01, 3)[Verdict.SLOWER] >= 0.9 * TRIALS
    assert saved_verdicts(1, 0.01, 5)[Verdict.NO_SLOWDOWN] >= 0.9 * TRIALS


def test_it_stops_early_only_when_the_verdict_is_settled():
    def rounds_left(truth, jitter):
        supply = rounds(random.Random(3), truth, jitter, 60)
        sequential_ratio(supply, 0.05)
        return len(list(supply))
    assert rounds_left(2, 0.01) == 50
    assert rounds_left(1.05, 0.1) == 0
    assert Ratio(1, 0.98, 1.02).is_settled(0.05)
    assert not Ratio(0.9, 0.8, 1.02).is_settled(0.05)


@pytest.mark.parametrize("low, high, verdict", [
    (1.06, 1.2, "slower"), (1.04, 1.2, "unclear"), (0.5, 1.06, "unclear"),
    (1.01, 1.04, "no slowdown"), (0.9, 1.01, "no slowdown"), (0.9, 0.99, "faster")])
def test_the_whole_interval_decides(low, high, verdict):
    assert Ratio((low + high) / 2, low, high).verdict(0.05) == verdict
