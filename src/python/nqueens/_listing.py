"""The solutions as an iterator, which asks the library for them in batches."""
from __future__ import annotations

from ctypes import c_char, c_int
from typing import Generator, Iterator

from ._arguments import make_options
from ._call import ON_STOP, Call
from ._library import OK, STOPPED, Board, lib

# The first batch is one solution, since the caller may want no more.
GROWTH = 128
LARGEST_BATCH = 16384


def as_tuples(solutions: bytes, n: int) -> Iterator[tuple[int, ...]]:
    """The library gives a byte for each row, one solution after another."""
    return zip(*[iter(solutions)] * n)


def check_listing(board: Board, unique: bool) -> None:
    """Raises any error in the arguments now, where a generator would wait until its first step.

    It does so by starting a listing that is told to stop at once.
    """
    options = make_options(unique=unique)
    call = Call(lambda: lib.nq_python_list_batch(board, options, None, (c_char * board.n)(),
                                                 c_int(1)), options)
    options.stop, call.mailbox.stop = ON_STOP, True
    call.run_here()
    if call.status != STOPPED:
        call.raise_if_failed()


def next_batch(board: Board, unique: bool, last: bytes | None, size: int) -> tuple[bytes, bool]:
    """Solutions that come after `last`, as a byte for each row, and whether more may follow."""
    options = make_options(unique=unique)
    solutions, count = (c_char * (size * board.n))(), c_int()

    def fill() -> int:
        count.value = size
        status: int = lib.nq_python_list_batch(board, options, last, solutions, count)
        return status

    call = Call(fill, options)
    call.run_here()
    if call.status == STOPPED and not count.value:
        call.run()
    if call.status not in (OK, STOPPED):
        call.raise_if_failed()
    return solutions.raw[:count.value * board.n], call.status == STOPPED


def list_solutions(board: Board, unique: bool) -> Generator[tuple[int, ...], None, None]:
    n, size, last, has_more = board.n, 1, None, True
    while has_more:
        solutions, has_more = next_batch(board, unique, last, size)
        yield from as_tuples(solutions, n)
        size, last = min(GROWTH * size, LARGEST_BATCH), solutions[-n:]
