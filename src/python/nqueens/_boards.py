"""Boards from sizes, arrays and squares. What is given as text goes to the command's own reader."""
from __future__ import annotations

import json
import os
from ctypes import c_uint32, create_string_buffer
from operator import index
from reprlib import repr as brief
from typing import Any, Iterable, Iterator, Optional, Sequence, SupportsIndex, Union

from ._arguments import c_string, whole_number
from ._library import ERROR_SIZE, MAX_N, Board, lib

BoardLike = Union[SupportsIndex, Iterable[Iterable[object]], Sequence[Optional[SupportsIndex]]]
Square = Union[str, Sequence[SupportsIndex]]
Squares = Iterable[Square]

# Whatever equals 0 or 1 finds its digit here, be it a float or one of NumPy's scalars.
DIGITS: dict[object, str] = {False: "0", True: "1"}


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


def masks_of_strings(rows: list[str]) -> list[int]:
    board, error = Board(), create_string_buffer(ERROR_SIZE)
    text = c_string(json.dumps(rows, ensure_ascii=False), "a row")
    if not lib.nq_python_read_board(text, board, error):
        # The advice after a semicolon is about the command's files and options.
        cause = os.fsdecode(error.value).removeprefix("line 1: ").partition("; ")[0]
        raise ValueError(f"{cause}; a row is like '.Q.x', with Q for a queen and x for a block")
    if board.n != len(rows):
        raise ValueError(f"each string must be one row of the board, unlike {brief(rows)}")
    return list(board.allowed[:board.n])


def masks_of_columns(columns: Any) -> list[int]:
    """As `solutions` gives them, from 0, with None for a row that has no queen."""
    n = len(columns)
    board = Board(n)
    board.allowed[:n] = [(1 << n) - 1] * n
    for row, column in enumerate(columns):
        if isinstance(without_numpy(column), bool):
            raise ValueError(f"row {row} must be {n} booleans, or a column, not {column}")
        if column is not None:
            name = f"the column of row {row}, unless it is None,"
            lib.nq_board_place(board, row, whole_number(column, name, 0, n - 1))
    return list(board.allowed[:n])


def masks_of(board: Any) -> list[int]:
    board = without_numpy(board)
    if isinstance(board, (str, bytes)) or not hasattr(board, "__len__"):
        n = whole_number(board, "N", 1, MAX_N)
        return [(1 << n) - 1] * n
    n = whole_number(len(board), "the number of rows", 1, MAX_N)
    if isinstance(board, (dict, set, frozenset)):
        raise ValueError(f"the rows must be in a list, not a {type(board).__name__}")
    if all(isinstance(row, str) for row in board):
        return masks_of_strings(list(board))
    if not any(hasattr(without_numpy(row), "__len__") for row in board):
        return masks_of_columns(board)
    masks = [mask_of(row, number, n) for number, row in enumerate(board)]
    refuse_if_ones_may_be_queens(board, masks)
    return masks


def squares_named(text: str, name: str, n: int) -> Iterator[tuple[int, int]]:
    marks, error = (c_uint32 * MAX_N)(), create_string_buffer(ERROR_SIZE)
    text = " ".join(text.split())  # the command takes one line, and refuses an empty one
    if text and not lib.nq_python_mark_squares(c_string(text, name), name == "block", n, marks,
                                               error):
        raise ValueError(f"{name} {os.fsdecode(error.value)}")
    for row, mask in enumerate(marks[:n]):
        if mask:
            yield from ((row, column) for column in range(n) if mask >> column & 1)


def row_and_column(square: Any, name: str, n: int) -> tuple[int, int]:
    try:
        row, column = map(index, square)
        if 0 <= row < n and 0 <= column < n:
            return row, column
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} takes a list of squares, by name or as (row, column) from 0 to "
                     f"{n - 1}; {brief(square)} is not one")


def squares_in(squares: Any, name: str, n: int) -> Iterator[tuple[int, int]]:
    if not hasattr(squares, "__iter__"):
        raise ValueError(f"{name} takes a list of squares, not {brief(squares)}")
    for item in [squares] if isinstance(squares, str) else squares:
        if isinstance(item, str):
            yield from squares_named(item, name, n)
        else:
            yield row_and_column(item, name, n)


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
