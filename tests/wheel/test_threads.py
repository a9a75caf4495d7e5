"""The package among threads, signals and processes. A fault shows as a call that never ends."""
import threading

import pytest
from programs import output_of

import nqueens
from nqueens import _library


# The timer is Python code on another thread, so it also shows that the GIL is released.
@pytest.mark.parametrize("call", [
    "count(26, threads=3)", "count(14, engine='permutation')", "count(30, place='a1')",
    "table(26)", "estimate(28, seconds=1000)", "approximate(28, seconds=1000)",
    "solutions(24)", "solutions(32)"])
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


def test_solutions_begun_before_a_fork_go_on_in_the_child():
    assert output_of("""
        import os, nqueens
        begun = nqueens.solutions(12)
        next(begun)
        if os.fork():
            os.wait()
        print(len(set(begun)), flush=True)""") == "14199\n14199"


def test_brief_calls_start_no_thread(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    columns = [*range(1, 32, 2), 2, 0, *range(6, 32, 2), 4]
    columns[::3] = [None] * 11
    found = list(nqueens.solutions(columns))
    assert nqueens.count(columns) == sum(nqueens.table(columns, row=0)) == len(found) > 0


def test_a_brief_call_that_gives_up_is_made_again_on_a_thread(monkeypatch):
    for name in ("nq_python_count_if_brief", "nq_python_table_if_brief"):
        monkeypatch.setattr(_library.lib, name, lambda *_: _library.STOPPED)
    assert nqueens.count(8) == sum(nqueens.table(8, row=0)) == 92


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
