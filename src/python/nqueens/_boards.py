"""Boards from sizes, arrays and squares. What is given as text goes to the command's own reader."""
from __future__ import annotations

import json
import os
from ctypes import create_string_buffer
from operator import index
from reprlib import repr as brief
from typing import Any, Iterable, Optional, Sequence, SupportsIndex, Union

from ._arguments import c_string, whole_number
from ._library import ERROR_SIZE, MAX_N, Board, lib

BoardLike = Union[SupportsIndex, Iterable[Iterable[object]], Sequence[Optional[SupportsIndex]]]
Square = Union[str, Sequence[SupportsIndex]]
Squares = Iterable[Square]

# Any value that equals 0 or 1 works as a key here, including floats and NumPy's scalars.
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
    """Here a 1 is an allowed square, but in the command's files it is a queen.

    Refuse an array that looks like queens. If every row has a single 1, both readings give the same
    count, so that array is accepted.
    """
    if (0 in masks and not any(mask & mask - 1 for mask in masks)
            and not all(isinstance(without_numpy(cell), bool) for row in rows for cell in row)):
        raise ValueError("in this array a 1 could be a queen, or a square that allows one. "
                         "For queens, give N and place=[(row, column), ...], or rows such as "
                         "'.Q..'; for allowed squares, use True and False")


def board_of_strings(rows: list[str]) -> Board:
    board, error = Board(), create_string_buffer(ERROR_SIZE)
    text = c_string(json.dumps(rows, ensure_ascii=False), "a row")
    if not lib.nq_python_read_board(text, board, error):
        # The advice after a semicolon is about the command's files and options.
        cause = os.fsdecode(error.value).removeprefix("line 1: ").partition("; ")[0]
        raise ValueError(f"{cause}; a row is like '.Q.x', with Q for a queen and x for a block")
    if board.n != len(rows):
        raise ValueError(f"each string must be one row of the board, unlike {brief(rows)}")
    return board


def empty_board(n: int) -> Board:
    board = Board()
    lib.nq_board_init(board, n)
    return board


def board_of_columns(columns: Any) -> Board:
    """The columns count from 0, as `solutions` gives them. None is a row with no queen."""
    n = len(columns)
    pairs: list[int] = []
    for row, column in enumerate(columns):
        if column is None:
            continue
        if type(column) is not int or not 0 <= column < n:
            if isinstance(without_numpy(column), bool):
                raise ValueError(f"row {row} must be {n} booleans, or a column, not {column}")
            column = whole_number(column, f"the column of row {row}, unless it is None,", 0, n - 1)
        pairs += row, column
    board = empty_board(n)
    lib.nq_python_apply_pairs(board, False, bytes(pairs), len(pairs) // 2)
    return board


def board_of_array(rows: Any) -> Board:
    n = len(rows)
    masks = [mask_of(row, number, n) for number, row in enumerate(rows)]
    refuse_if_ones_may_be_queens(rows, masks)
    board = Board(n)
    board.allowed[:n] = masks
    return board


def board_of(given: Any) -> Board:
    given = without_numpy(given)
    if isinstance(given, (str, bytes)) or not hasattr(given, "__len__"):
        return empty_board(whole_number(given, "N", 1, MAX_N))
    whole_number(len(given), "the number of rows", 1, MAX_N)
    if isinstance(given, (dict, set, frozenset)):
        raise ValueError(f"the rows must be in a list, not a {type(given).__name__}")
    if all(isinstance(row, str) for row in given):
        return board_of_strings(list(given))
    if (set(map(type, given)) <= {int, type(None)}
            or not any(hasattr(without_numpy(row), "__len__") for row in given)):
        return board_of_columns(given)
    return board_of_array(given)


def apply_names(board: Board, text: str, name: str) -> None:
    error = create_string_buffer(ERROR_SIZE)
    text = " ".join(text.split())  # the command takes one line, and refuses an empty one
    if text and not lib.nq_python_apply_names(board, name == "block", c_string(text, name), error):
        raise ValueError(f"{name} {os.fsdecode(error.value)}")


def row_and_column(square: Any, name: str, n: int) -> tuple[int, int]:
    try:
        row, column = square
        row, column = index(row), index(column)
        if 0 <= row < n and 0 <= column < n:
            return row, column
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} takes a list of squares, by name or as (row, column) from 0 to "
                     f"{n - 1}; {brief(square)} is not one")


def apply_squares(board: Board, squares: Any, name: str) -> None:
    """`name` is "place" or "block". The squares go to the library together, because a call for each
    square would take longer than a small count."""
    if not hasattr(squares, "__iter__"):
        raise ValueError(f"{name} takes a list of squares, not {brief(squares)}")
    n, names = board.n, []
    pairs: list[int] = []
    for item in [squares] if isinstance(squares, str) else squares:
        if isinstance(item, str):
            names.append(item)
        else:
            pairs += row_and_column(item, name, n)
    if names:
        apply_names(board, " ".join(names), name)
    if pairs:
        lib.nq_python_apply_pairs(board, name == "block", bytes(pairs), len(pairs) // 2)


def make_board(given: BoardLike, place: Squares, block: Squares) -> Board:
    board = board_of(given)
    apply_squares(board, block, "block")
    apply_squares(board, place, "place")
    return board
