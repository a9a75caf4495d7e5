"""Counts the solutions of the N-queens problem, fast, and checks what it counts.

A board is a size from 1 to 32; or a list of rows such as ".Q.x", with a queen and a blocked square;
or a square array of booleans that are true where a queen may stand.

`place` lists queens that every solution keeps, and `block` squares that every solution avoids. A
square is a name, such as "b4", where a1 is the bottom left; or (row, column), from the top left.
`block` also takes a line, such as "a1-h8", and "diagonals".
"""
# This file has the public functions. _boards and _arguments convert their arguments, _library
# declares the C functions, and _call calls them. _listing, _estimates and _progress hold the
# iterator of solutions, the types of the estimates, and the reporting of progress.
from __future__ import annotations

from ctypes import c_char, sizeof
from typing import Generator, overload

from . import _library
from ._arguments import Folder, make_options, whole_number
from ._boards import BoardLike, Squares, make_board
from ._call import Call, CheckFailed, count_into
from ._estimates import Approximation, Estimate, approximation_of, estimate_of
from ._library import lib
from ._listing import as_tuples, check_listing, list_solutions
from ._progress import Listener, Progress

__all__ = ["Approximation", "CheckFailed", "Estimate", "Progress", "approximate", "count",
           "estimate", "random_solutions", "solutions", "table"]
__version__: str = lib.nq_version().decode()


def count(board: BoardLike, *, place: Squares = (), block: Squares = (), unique: bool = False,
          threads: int | None = None, memory: int | None = None, engine: str | None = None,
          kernel: str | None = None, save: Folder | None = None, double_check: bool = False,
          progress: bool | Listener | None = None) -> int:
    """The number of solutions. For an empty board, it is checked against the known value.

    `unique` takes a solution's rotations and reflections as one, on a board with all 8 symmetries.
    `memory` is a cap in bytes. `save` is a folder for a journal, from which the same call resumes.
    `kernel` may be "gpu", for every GPU, or OpenCL devices by number, as in "gpu:0,2".
    `double_check` counts with two engines, and raises CheckFailed if they differ.
    `progress` is a function that takes a Progress, or True for a tqdm bar.
    """
    squares = make_board(board, place, block)
    options = make_options(unique=unique, threads=threads, memory=memory, engine=engine,
                           kernel=kernel, save=save, double_check=double_check)
    result = _library.Result(sizeof(_library.Result))
    count_into(result, lib.nq_count, lib.nq_python_count_if_brief, (squares,), options, progress)
    return int(result.count)


@overload
def table(board: BoardLike, *, row: None = None, place: Squares = (), block: Squares = (),
          threads: int | None = None, memory: int | None = None, engine: str | None = None,
          kernel: str | None = None, save: Folder | None = None, double_check: bool = False,
          progress: bool | Listener | None = None) -> list[list[int]]: ...


@overload
def table(board: BoardLike, *, row: int, place: Squares = (), block: Squares = (),
          threads: int | None = None, memory: int | None = None, engine: str | None = None,
          kernel: str | None = None, save: Folder | None = None, double_check: bool = False,
          progress: bool | Listener | None = None) -> list[int]: ...


def table(board: BoardLike, *, row: int | None = None, place: Squares = (), block: Squares = (),
          threads: int | None = None, memory: int | None = None, engine: str | None = None,
          kernel: str | None = None, save: Folder | None = None, double_check: bool = False,
          progress: bool | Listener | None = None) -> list[list[int]] | list[int]:
    """The number of solutions with a queen on each square, by row and then column.

    Every row and column is checked to have the same sum. With `row`, from 0 at the top, only that
    row is counted and returned. The other arguments are those of `count`.
    """
    squares = make_board(board, place, block)
    asked = _library.ALL_ROWS if row is None else whole_number(row, "row", 0, squares.n - 1)
    options = make_options(threads=threads, memory=memory, engine=engine, kernel=kernel, save=save,
                           double_check=double_check)
    found = _library.Table(sizeof(_library.Table))
    count_into(found, lib.nq_count_table, lib.nq_python_table_if_brief, (squares, asked), options,
               progress)
    rows = found.rows(squares.n)
    return rows if row is None else rows[asked]


def estimate(board: BoardLike, *, place: Squares = (), block: Squares = (),
             threads: int | None = None, memory: int | None = None, engine: str | None = None,
             kernel: str | None = None, seconds: float | None = None) -> Estimate:
    """Projects a count from a sample of its work. `threads` may be more than this machine has.

    It samples for up to `seconds`, whose default grows from 7 to two minutes with the board.
    """
    squares = make_board(board, place, block)
    options = make_options(threads=threads, memory=memory, engine=engine, kernel=kernel,
                           seconds=seconds)
    found = _library.Estimate(sizeof(_library.Estimate))
    call = Call(lambda: lib.nq_estimate_count(squares, options, found), options)
    call.run()
    call.raise_if_failed(found.memory_bytes)
    return estimate_of(found)


def approximate(board: BoardLike, *, place: Squares = (), block: Squares = (),
                threads: int | None = None, seconds: float | None = None,
                seed: int | None = None) -> Approximation:
    """Approximates the number of solutions by random walks, for about `seconds` (default 1)."""
    squares = make_board(board, place, block)
    options = make_options(threads=threads, seconds=seconds, seed=seed)
    found = _library.Approximation(sizeof(_library.Approximation))
    call = Call(lambda: lib.nq_approximate(squares, options, found), options)
    call.run()
    call.raise_if_failed()
    return approximation_of(found, squares.n)


def solutions(board: BoardLike, *, place: Squares = (), block: Squares = (),
              unique: bool = False) -> Generator[tuple[int, ...], None, None]:
    """Each solution as the columns of its queens from the top row down, in lexicographic order.

    Solutions are found as they are needed, in constant memory. `unique` keeps the first of each
    solution's rotations and reflections, on a board with all 8 symmetries.
    """
    squares = make_board(board, place, block)
    if unique:
        check_listing(squares, unique)
    return list_solutions(squares, unique)


def random_solutions(board: BoardLike, draws: int, *, seed: int | None = None, place: Squares = (),
                     block: Squares = (), threads: int | None = None, memory: int | None = None,
                     engine: str | None = None, kernel: str | None = None,
                     save: Folder | None = None, double_check: bool = False,
                     progress: bool | Listener | None = None) -> list[tuple[int, ...]]:
    """Independent draws from the solutions, each exactly uniform, as tuples of columns.

    The same `seed` gives the same draws. The list is empty if the board has no solution. The board
    is counted first, and the other arguments are those of `count`.
    """
    squares = make_board(board, place, block)
    draws = whole_number(draws, "draws", 1, _library.MAX_DRAWS)
    options = make_options(threads=threads, memory=memory, engine=engine, kernel=kernel, save=save,
                           double_check=double_check, seed=seed)
    drawn, result = (c_char * (draws * squares.n))(), _library.Result(sizeof(_library.Result))
    count_into(result, lib.nq_python_draw, None, (squares, draws, drawn), options, progress)
    return list(as_tuples(drawn.raw, squares.n)) if int(result.count) else []
