"""One call into the library: its thread, its callbacks, and its status as an exception.

Python handles a signal only on its main thread, between two steps of its own code, and an exception
in a ctypes callback is lost. So a call that may take long runs on a new thread, whose callbacks
only pass values. The caller's thread waits, and Ctrl-C and the user's code happen there.
"""
from __future__ import annotations

import logging
import os
from threading import Event, Thread
from typing import Any, Callable

from ._library import (OK, STOPPED, NoteCallback, Options, ProgressCallback, Result, Status,
                       StopCallback, Table, lib)
from ._progress import Listener, Progress, listening

SECONDS_BETWEEN_LOOKS = 0.1


class CheckFailed(Exception):
    """The count failed one of its checks, so the library or the machine is at fault."""

    __module__ = "nqueens"


# Every other failure is the arguments' fault.
EXCEPTIONS: dict[int, type[Exception]] = {
    Status.CHECK_FAILED: CheckFailed, Status.OUT_OF_MEMORY: MemoryError,
    Status.SYSTEM_ERROR: OSError}


class Mailbox:
    """The values that pass between the callbacks and the caller's thread."""

    def __init__(self) -> None:
        self.causes: list[str] = []
        self.progress: Progress | None = None
        self.stop = False


def hear_note(status: int, text: bytes, mailbox: Mailbox) -> None:
    if status == Status.OK:
        logging.getLogger("nqueens").info("%s", os.fsdecode(text))
    else:
        mailbox.causes.append(os.fsdecode(text))


def hear_progress(pointer: Any, mailbox: Mailbox) -> None:
    now = pointer.contents
    mailbox.progress = Progress(now.fraction, now.seconds,
                                now.seconds_left if now.seconds_left >= 0 else None)


ON_NOTE = NoteCallback(hear_note)
ON_PROGRESS = ProgressCallback(hear_progress)
ON_STOP = StopCallback(lambda mailbox: mailbox.stop)


class Call:
    """`function` calls the library with `options`, and returns its status."""

    def __init__(self, function: Callable[[], Any], options: Options) -> None:
        self.function, self.options = function, options
        self.mailbox = options.context = Mailbox()
        options.note = ON_NOTE
        self.status: int = STOPPED

    def run_here(self) -> None:
        """For a call that is sure to be short, since nothing interrupts it."""
        self.status = self.function()

    def run(self, listener: Listener | None = None) -> None:
        ended = Event()

        def run_and_tell() -> None:
            try:
                self.run_here()
            finally:
                ended.set()

        self.options.stop = ON_STOP
        if listener is not None:
            self.options.progress = ON_PROGRESS
        thread = Thread(target=run_and_tell, name="nqueens", daemon=True)
        try:
            thread.start()
            while not ended.wait(SECONDS_BETWEEN_LOOKS):
                if listener is not None and self.mailbox.progress:
                    listener(self.mailbox.progress)
        finally:
            # Wait for the library even after an exception, so that it can save the finished tasks.
            self.mailbox.stop = True
            if thread.is_alive():
                thread.join()

    def raise_if_failed(self, memory_needed: int = 0) -> None:
        if self.status == OK:
            return
        cause = "; ".join(self.mailbox.causes) or lib.nq_status_text(self.status).decode()
        if self.status == Status.MEMORY_LIMIT and memory_needed:
            cause += f"; it needs {memory_needed} bytes"
        elif self.status == Status.UNKNOWN_ENGINE:
            cause += f": {os.fsdecode(self.options.engine)!r}"
        elif (self.status in (Status.UNKNOWN_KERNEL, Status.UNSUPPORTED_KERNEL)
              and not self.mailbox.causes):
            cause += f": {os.fsdecode(self.options.kernel)!r}"
        raise EXCEPTIONS.get(self.status, ValueError)(cause)


def count_into(result: Result | Table, function: Any, if_brief: Any, question: tuple[Any, ...],
               options: Options, progress: bool | Listener | None) -> None:
    """Calls function(*question, options, result) on a new thread.

    If the options allow it, `if_brief` is tried first, with the same arguments. It needs no thread,
    since it gives up on any board that would take long. It may be None.
    """
    call = Call(lambda: function(*question, options, result), options)
    if (if_brief and options.engine is None and options.kernel is None and options.save is None
            and not options.double_check and (progress is None or progress is False)):
        call.status = if_brief(*question, options, result)
    if call.status != STOPPED:
        call.raise_if_failed(result.memory_bytes)
        return
    with listening(progress) as listener:
        call.run(listener)
        call.raise_if_failed(result.memory_bytes)
