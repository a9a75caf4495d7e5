"""The package among threads, signals and processes. A fault shows as a call that never ends."""
import threading

import pytest
from programs import output_of

import nqueens


# The timer is Python code on another thread, so it also shows that the GIL is released.
@pytest.mark.parametrize("call", [
    "count(26, threads=3)", "count(14, engine='permutation')", "count(30, place='a1')",
    "table(26)", "estimate(28, seconds=1000)", "approximate(28, seconds=1000)",
    "solutions(24)"])
def test_ctrl_c_raises_keyboard_interrupt_and_leaves_no_thread(call):
    assert output_of(f"""
        import os, signal, threading, nqueens
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            for _ in nqueens.{call}: pass
        except KeyboardInterrupt:
            print("interrupted")
        for thread in threading.enumerate()[1:]: thread.join()
        print(nqueens.count(8))""") == "interrupted\n92"


def test_progress_runs_on_the_callers_thread_and_may_stop_the_count():
    def give_up(progress):
        raise LookupError(threading.current_thread(), progress)

    with pytest.raises(LookupError) as raised:
        nqueens.count(26, progress=give_up)
    thread, progress = raised.value.args
    assert thread is threading.current_thread() and 0 <= progress.fraction < 1


def test_the_children_of_a_fork_count_on_several_threads():
    assert output_of("""
        import functools, multiprocessing, nqueens
        count = functools.partial(nqueens.count, threads=3)
        count(12), count(15)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(count, [12, 14, 15]))""") == "[14200, 365596, 2279184]"


def test_solutions_begun_before_a_fork_are_refused_in_the_child():
    assert "begun before a fork" in output_of("""
        import os, nqueens
        begun = nqueens.solutions(20)
        next(begun)
        if os.fork():
            os.wait()
        else:
            try:
                for _ in begun: pass
            except RuntimeError as error:
                print(error)""", PYTHONWARNINGS="ignore")


def test_an_idle_iterator_holds_few_solutions_and_lets_python_exit():
    assert int(output_of("""
        import time, tracemalloc, nqueens
        tracemalloc.start()
        idle = nqueens.solutions(16)
        next(idle)
        time.sleep(1)
        print(tracemalloc.get_traced_memory()[1])""")) < 2_000_000


def test_the_callbacks_have_room_whatever_stack_openmp_is_given():
    assert output_of("import nqueens; print(nqueens.count(17, threads=4, progress=lambda _: None))",
                     OMP_STACKSIZE="24k") == "95815104"
