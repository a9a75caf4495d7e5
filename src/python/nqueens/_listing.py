"""nq_list pushes solutions and an iterator pulls them, so a thread lists a little way ahead."""
from __future__ import annotations

import os
from collections import deque
from threading import Event
from typing import Any, Generator

from ._call import ON_STOP, SECONDS_BETWEEN_LOOKS, Call
from ._library import Board, Options, Status, Visitor, lib

MOST_AHEAD = 4096
STOP_AT_A_SOLUTION = Visitor(lambda columns, context: True)


def check_listing(board: Board, options: Options) -> None:
    """Raises now what the generator would raise only at its first step, by a listing that stops."""
    call = Call(lambda: lib.nq_list(board, options, STOP_AT_A_SOLUTION, None), options)
    options.stop, call.shared.stop = ON_STOP, True
    call.run_here()
    if call.status != Status.STOPPED:
        call.raise_if_failed()


def list_solutions(board: Board, options: Options) -> Generator[tuple[int, ...], None, None]:
    n, process = board.n, os.getpid()
    ahead: deque[tuple[int, ...]] = deque()
    has_room, has_news = Event(), Event()

    def visit(columns: Any, context: None) -> bool:
        ahead.append(tuple(columns[:n]))
        if not has_news.is_set():
            has_news.set()
        if len(ahead) >= MOST_AHEAD:
            has_room.wait()
            has_room.clear()
        return call.shared.stop

    def list_all() -> int:
        status: int = lib.nq_list(board, options, Visitor(visit), None)
        call.ended.set()
        has_news.set()
        return status

    call = Call(list_all, options)
    try:
        call.start()
        while True:
            has_news.clear()
            has_ended = call.ended.is_set()
            while ahead:
                yield ahead.popleft()
            if has_ended:
                break
            if os.getpid() != process:
                raise RuntimeError("these solutions were begun before a fork; begin them again")
            has_room.set()
            has_news.wait(SECONDS_BETWEEN_LOOKS)
        call.stop()
        call.raise_if_failed()
    finally:
        # The thread is not awaited: at exit it may be frozen, and it holds all that it needs.
        call.shared.stop = True
        has_room.set()
