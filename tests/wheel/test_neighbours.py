"""The package beside other users of OpenMP, whose runtime it must neither load nor disturb."""
import os
import subprocess

import pytest
from programs import output_of

USES_OPENMP = """
int team_size(void) {
  int threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : threads)
  threads++;
  return threads;
}"""

REFUSES_THREADS = """
#include <errno.h>
int pthread_create(void) { return EAGAIN; }"""


def library_of(source, folder, *flags):
    subprocess.run(["gcc", "-shared", "-fPIC", *flags, "-xc", "-", "-o", folder / "library.so"],
                   input=source, text=True, check=True)
    return str(folder / "library.so")


def output_of_child(before, after, folder):
    """`neighbour` is a library that uses GCC's OpenMP runtime."""
    return output_of(f"""
        import ctypes, os, signal
        neighbour = ctypes.CDLL(os.environ["NEIGHBOUR"])
        {before}
        if os.fork():
            assert os.wait()[1] == 0, "the child hung or crashed"
        else:
            signal.alarm(20)
            {after}""", NEIGHBOUR=library_of(USES_OPENMP, folder, "-fopenmp"),
                     PYTHONWARNINGS="ignore")


def test_openmp_works_in_the_child_of_a_process_that_counted(tmp_path):
    assert output_of_child("import nqueens; nqueens.count(12, threads=3)",
                           "print(neighbour.team_size())", tmp_path) == "3"


def test_a_count_works_in_the_child_of_a_process_that_used_openmp(tmp_path):
    assert output_of_child("neighbour.team_size()",
                           "import nqueens; print(nqueens.count(12, threads=3))",
                           tmp_path) == "14200"


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="there is only one CPU")
def test_the_interpreter_is_not_pinned_to_one_cpu():
    assert output_of("""
        import os, nqueens
        nqueens.count(12, threads=2)
        print(sorted(os.sched_getaffinity(0)))""",
                     OMP_PROC_BIND="true") == str(sorted(os.sched_getaffinity(0)))


def test_no_openmp_runtime_is_loaded():
    """LLVM's aborts beside a second copy of itself, such as PyTorch brings on macOS."""
    mapped = output_of("""
        import nqueens
        nqueens.count(12, threads=2)
        print(open("/proc/self/maps").read())""")
    assert "libnqueens.so" in mapped
    assert not [name for name in ("libgomp", "libomp", "libiomp") if name in mapped]


def test_the_interpreter_survives_a_lack_of_threads(tmp_path):
    assert output_of("""
        import nqueens
        print(nqueens.count(12, threads=3))
        try:
            nqueens.count(18)
        except RuntimeError as error:
            print(error)""", LD_PRELOAD=library_of(REFUSES_THREADS, tmp_path)
                     ) == "14200\ncan't start new thread"
