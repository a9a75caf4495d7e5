"""Python's values as the library's. ctypes would wrap a number and cut a string without a word."""
from __future__ import annotations

import os
import re
from ctypes import c_uint64, pointer, sizeof
from math import inf
from numbers import Real
from operator import index
from reprlib import repr as brief
from string import ascii_lowercase
from typing import Any, Iterable, Sequence, SupportsIndex, Union

from ._library import MAX_N, MAX_THREADS, Board, Options, lib

BoardLike = Union[SupportsIndex, Iterable[Iterable[object]]]
Square = Union[str, Sequence[SupportsIndex]]
Squares = Iterable[Square]
Folder = Union[str, "os.PathLike[str]"]

FILES = [*ascii_lowercase, "aa", "ab", "ac", "ad", "ae", "af"]
COLUMN_AND_RANK = {f"{file}{rank}": (column, rank)
                   for column, file in enumerate(FILES) for rank in range(1, MAX_N + 1)}

# Whatever equals 0 or 1 finds its digit here, be it a float or one of NumPy's scalars.
DIGITS: dict[object, str] = {False: "0", True: "1"}


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    try:
        if not isinstance(value, bool) and least <= index(value) <= most:
            return index(value)
    except TypeError:
        pass
    raise ValueError(f"{name} must be a whole number from {least} to {most}, not {brief(value)}")


def duration(seconds: Any) -> float:
    if isinstance(seconds, Real) and 0 < float(seconds) < inf:
        return float(seconds)
    raise ValueError(f"seconds must be a positive number, not {brief(seconds)}")


def c_string(value: Any, name: str) -> bytes:
    try:
        if b"\0" not in (encoded := os.fsencode(value)):
            return encoded
    except TypeError:
        pass
    raise ValueError(f"{name} must be text with no null character, not {brief(value)}")


def mask_of(row: Any, number: int, n: int) -> int:
    try:
        if len(row) == n and not isinstance(row, (dict, set)):
            return int("".join(map(DIGITS.__getitem__, row))[::-1], 2)
    except KeyError as error:
        raise ValueError(f"row {number} holds {brief(error.args[0])}, "
                         "where a square is True if allowed and False if not") from None
    except TypeError:
        pass
    raise ValueError(f"the board has {n} rows, so row {number} must be {n} booleans, "
                     f"not {brief(row)}")


def without_numpy(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def refuse_if_ones_may_be_queens(rows: Any, masks: list[int]) -> None:
    """The command reads a 1 as a queen. With one in every row, both readings count the same."""
    if (0 in masks and not any(mask & mask - 1 for mask in masks)
            and not all(isinstance(without_numpy(cell), bool) for row in rows for cell in row)):
        raise ValueError("in this array a 1 could be a queen, or a square that allows one. "
                         "For queens, give N and place=[(row, column), ...], or rows such as "
                         "'.Q..'; for allowed squares, use True and False")


def masks_of(board: Any) -> list[int]:
    board = without_numpy(board)
    if isinstance(board, (str, bytes)) or not hasattr(board, "__len__"):
        n = whole_number(board, "N", 1, MAX_N)
        return [(1 << n) - 1] * n
    n = whole_number(len(board), "the number of rows", 1, MAX_N)
    masks = [mask_of(row, number, n) for number, row in enumerate(board)]
    refuse_if_ones_may_be_queens(board, masks)
    return masks


def row_and_column(square: Any, name: str, n: int) -> tuple[int, int]:
    try:
        if isinstance(square, str):
            column, rank = COLUMN_AND_RANK[square.strip().lower()]
            row = n - rank
        else:
            row, column = map(index, square)
        if 0 <= row < n and 0 <= column < n:
            return row, column
    except (KeyError, TypeError, ValueError):
        pass
    raise ValueError(f"{name} takes a list of squares, from 'a1' to '{FILES[n - 1]}{n}' or as "
                     f"(row, column) from 0 to {n - 1}; {brief(square)} is not one")


def squares_in(squares: Any, name: str, n: int) -> list[tuple[int, int]]:
    if isinstance(squares, str):
        squares = re.findall(r"[^,\s]+", squares)
    elif not hasattr(squares, "__iter__"):
        raise ValueError(f"{name} takes a list of squares, not {brief(squares)}")
    return [row_and_column(square, name, n) for square in squares]


def make_board(board: BoardLike, place: Squares, block: Squares) -> Board:
    masks = masks_of(board)
    n = len(masks)
    for row, column in squares_in(block, "block", n):
        masks[row] &= ~(1 << column)
    made = Board(n)
    made.allowed[:n] = masks
    for row, column in squares_in(place, "place", n):
        lib.nq_board_place(made, row, column)
    return made


def make_options(*, unique: bool = False, threads: int | None = None, memory: int | None = None,
                 engine: str | None = None, kernel: str | None = None,
                 save: Folder | None = None, seconds: float | None = None,
                 seed: int | None = None) -> Options:
    options = Options(sizeof(Options))
    options.unique = bool(unique)
    if threads is not None:
        options.threads = whole_number(threads, "threads", 1, MAX_THREADS)
    if memory is not None:
        options.memory_bytes = whole_number(memory, "memory, in bytes,", 1, 2**64 - 1)
    if engine is not None:
        options.engine = c_string(engine, "engine")
    if kernel is not None:
        options.kernel = c_string(kernel, "kernel")
    if save is not None:
        options.save = os.path.expanduser(c_string(save, "save"))
    if seconds is not None:
        options.seconds = duration(seconds)
    if seed is not None:
        options.seed = pointer(c_uint64(whole_number(seed, "seed", 0, 2**64 - 1)))
    return options
