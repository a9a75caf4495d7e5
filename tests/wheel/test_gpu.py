"""The package on gpu:0, which is PoCL on a machine with no GPU."""
import nqueens
import pytest
from programs import output_of


def test_the_names_are_those_of_the_command():
    assert nqueens.count(10, kernel="gpu:0") == 724
    assert nqueens.table(5, kernel="gpu:0") == nqueens.table(5)
    estimate = nqueens.estimate(12, kernel="gpu:0", seconds=1)
    assert (estimate.engine, estimate.kernel) == ("split", "gpu")
    assert estimate.gpu_hours > 0 and repr(estimate.gpu) in repr(estimate)
    assert nqueens.estimate(12, seconds=1).gpu is None


@pytest.mark.parametrize("options, cause", [
    ({"kernel": "gpu:63"}, "gpu:0 is "), ({"kernel": "gpu:x"}, "names no devices"),
    ({"kernel": "gpu:0", "engine": "vector"}, "only the split engine")])
def test_a_refusal_says_why(options, cause):
    with pytest.raises(ValueError, match=cause):
        nqueens.count(8, **options)


def test_a_forked_child_counts_on_the_cpu_and_says_why_it_cannot_on_the_gpu():
    assert output_of("""
        import nqueens, os, signal
        nqueens.count(8, kernel="gpu:0")
        if os.fork():
            assert os.wait()[1] == 0, "the child hung or crashed"
            print(nqueens.count(9, kernel="gpu:0"))
        else:
            signal.alarm(20)
            try:
                nqueens.count(8, kernel="gpu:0")
            except ValueError as error:
                print(nqueens.count(12, threads=2), "spawn" in str(error), flush=True)
            os._exit(0)""", PYTHONWARNINGS="ignore").split() == ["14200", "True", "352"]
