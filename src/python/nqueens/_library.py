"""Declares nqueens.h and src/python/*.c for ctypes, which releases the GIL during each call.

A struct that begins with its size is declared only as far as the last field that the package uses.
The library reads that size, and touches nothing beyond it.
"""
from __future__ import annotations

from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_double,
                    c_int, c_size_t, c_uint32, c_uint64, c_void_p, py_object)
from enum import IntEnum
from pathlib import Path

MAX_N = 32
MAX_THREADS = 4096
MAX_DRAWS = 10_000_000
ALL_ROWS = -1


class Status(IntEnum):
    OK = 0
    BAD_ARGUMENT = 1
    UNKNOWN_ENGINE = 2
    UNKNOWN_KERNEL = 3
    UNSUPPORTED_KERNEL = 4
    STOPPED = 5
    OUT_OF_MEMORY = 6
    MEMORY_LIMIT = 7
    CHECK_FAILED = 8
    UNKNOWN_SCHEME = 9
    SAVED = 10
    INCOMPLETE = 11
    BAD_JOURNAL = 12
    SYSTEM_ERROR = 13


# Every call looks at these, and finding a member of an enum is slow.
OK, STOPPED = int(Status.OK), int(Status.STOPPED)


class Board(Structure):
    _fields_ = [("n", c_int), ("allowed", c_uint32 * MAX_N)]


class Uint128(Structure):
    _fields_ = [("low", c_uint64), ("high", c_uint64)]

    def __int__(self) -> int:
        return int(self.high << 64 | self.low)


class Progress(Structure):
    _fields_ = [("size", c_size_t), ("fraction", c_double), ("seconds", c_double),
                ("seconds_left", c_double)]


# The callbacks' context is a Python object.
ProgressCallback = CFUNCTYPE(None, POINTER(Progress), py_object)
StopCallback = CFUNCTYPE(c_int, py_object)
NoteCallback = CFUNCTYPE(None, c_int, c_char_p, py_object)


class Options(Structure):
    _fields_ = [("size", c_size_t), ("engine", c_char_p), ("kernel", c_char_p), ("threads", c_int),
                ("memory_bytes", c_uint64), ("progress", ProgressCallback), ("stop", StopCallback),
                ("context", py_object), ("note", NoteCallback), ("scheme", c_char_p),
                ("save", c_char_p), ("shard", c_uint32), ("shards", c_uint32), ("prepare", c_int),
                ("unique", c_int), ("seconds", c_double), ("sample", c_uint64),
                ("seed", POINTER(c_uint64)), ("machine", c_char_p), ("counted_by", c_char_p),
                ("chosen_shards", c_void_p), ("file", c_char_p), ("run", c_uint32),
                ("double_check", c_int)]


class Result(Structure):
    _fields_ = [("size", c_size_t), ("count", Uint128), ("check", c_int), ("threads", c_int),
                ("engine", c_char_p), ("kernel", c_char_p), ("seconds", c_double),
                ("memory_bytes", c_uint64)]


class Table(Structure):
    _fields_ = [("size", c_size_t), ("total", Uint128), ("check", c_int), ("threads", c_int),
                ("source", c_char_p), ("seconds", c_double), ("memory_bytes", c_uint64),
                ("squares_counted", c_int), ("through", Uint128 * MAX_N * MAX_N)]

    def rows(self, n: int) -> list[list[int]]:
        """Making a Uint128 for each square would take far longer than a small board's table."""
        words = memoryview(self.through).cast("B").cast("Q")
        rows = [words[2 * MAX_N * row:][:2 * n] for row in range(n)]
        if not self.total.high:  # no square has more than the total
            return [row[::2].tolist() for row in rows]
        return [[high << 64 | low for low, high in zip(row[::2], row[1::2])] for row in rows]


class Estimate(Structure):
    _fields_ = [("size", c_size_t), ("engine", c_char_p), ("scheme", c_char_p),
                ("kernel", c_char_p), ("threads", c_int), ("memory_bytes", c_uint64),
                ("samples", c_uint64), ("core_seconds", c_double), ("wall_seconds", c_double),
                ("doubt", c_double), ("tasks", c_uint64), ("solutions", c_double),
                ("solutions_error", c_double), ("gpu", c_char * 128), ("gpu_seconds", c_double)]


class Approximation(Structure):
    _fields_ = [("size", c_size_t), ("solutions", c_double), ("solutions_error", c_double),
                ("by_colour", c_double * (MAX_N + 1)), ("by_colour_error", c_double * (MAX_N + 1)),
                ("walks", c_uint64), ("is_thin", c_int)]


lib = CDLL(str(Path(__file__).with_name("libnqueens.so")))
lib.nq_version.restype = c_char_p
lib.nq_status_text.restype = c_char_p
lib.nq_board_init.argtypes = [POINTER(Board), c_int]
lib.nq_count.argtypes = [POINTER(Board), POINTER(Options), POINTER(Result)]
lib.nq_count_table.argtypes = [POINTER(Board), c_int, POINTER(Options), POINTER(Table)]
lib.nq_estimate_count.argtypes = [POINTER(Board), POINTER(Options), POINTER(Estimate)]
lib.nq_approximate.argtypes = [POINTER(Board), POINTER(Options), POINTER(Approximation)]

ERROR_SIZE = c_int.in_dll(lib, "nq_python_error_size").value
lib.nq_python_apply_pairs.argtypes = [POINTER(Board), c_bool, c_char_p, c_int]
lib.nq_python_apply_pairs.restype = None
lib.nq_python_apply_names.argtypes = [POINTER(Board), c_bool, c_char_p, c_char_p]
lib.nq_python_read_board.argtypes = [c_char_p, POINTER(Board), c_char_p]
lib.nq_python_apply_names.restype = lib.nq_python_read_board.restype = c_bool
lib.nq_python_count_if_brief.argtypes = lib.nq_count.argtypes
lib.nq_python_table_if_brief.argtypes = lib.nq_count_table.argtypes
lib.nq_python_list_batch.argtypes = [POINTER(Board), POINTER(Options), c_char_p, c_char_p,
                                     POINTER(c_int)]
lib.nq_python_draw.argtypes = [POINTER(Board), c_uint64, c_char_p, POINTER(Options),
                               POINTER(Result)]
