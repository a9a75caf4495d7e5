"""Checks Python's arguments, and converts them to the library's options.

Without these checks, ctypes would silently wrap a number that is too large, and end a string at a
null character.
"""
from __future__ import annotations

import os
from ctypes import c_uint64, pointer, sizeof
from math import inf
from numbers import Real
from operator import index
from reprlib import repr as brief
from typing import Any, Union

from ._library import MAX_THREADS, Options

Folder = Union[str, "os.PathLike[str]"]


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


def make_options(*, unique: bool = False, threads: int | None = None, memory: int | None = None,
                 engine: str | None = None, kernel: str | None = None,
                 save: Folder | None = None, seconds: float | None = None,
                 seed: int | None = None, double_check: bool = False) -> Options:
    options = Options(sizeof(Options))
    options.unique = bool(unique)
    options.double_check = bool(double_check)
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
