"""The scripts' common code: arguments, child processes, messages and exit statuses."""
import json
import math
import shlex
import signal
import subprocess
import sys
import tempfile
import traceback
from argparse import ArgumentTypeError
from enum import IntEnum
from pathlib import Path
from typing import Any, Callable, NoReturn

ROOT = Path(__file__).resolve().parents[2]

Json = dict[str, Any]


class Exit(IntEnum):
    DONE = 0
    CHECK_FAILED = 1
    BAD_INPUT = 2
    INCOMPLETE = 3
    SYSTEM_ERROR = 4


class Failure(Exception):
    def __init__(self, status: Exit, message: str) -> None:
        super().__init__(message)
        self.status = status


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def attempt(*command: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          errors="replace", **options)


def failure_of(command: list[str], status: int, errors: str = "") -> Failure:
    """Keeps the failed command's exit status if that is in Exit, and else gives SYSTEM_ERROR."""
    return Failure(Exit(status) if 0 < status < Exit.SYSTEM_ERROR else Exit.SYSTEM_ERROR,
                   f"{shlex.join(command)} ended with status {status}\n{errors}".strip())


def output_of(*command: str | Path) -> str:
    done = attempt(*command)
    if done.returncode:
        raise failure_of(list(map(str, command)), done.returncode, done.stderr)
    return done.stdout


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=1) + "\n")


def words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise Failure(Exit.BAD_INPUT, f"cannot split {text!r} into words: {error}") from None


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not {text!r}")
        return int(text)
    return parse


def amount(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ArgumentTypeError(f"must be a number from 0 up, not {text!r}")
    return float(text)


def run_program(name: str, main: Callable[[Path], Exit]) -> NoReturn:
    """Runs main with a scratch folder, and exits. A crash exits with SYSTEM_ERROR, because Python's
    usual status of 1 would mean a failed check."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = Exit.SYSTEM_ERROR
    try:
        with tempfile.TemporaryDirectory(prefix="nqueens-") as scratch:
            status = main(Path(scratch))
    except Failure as failure:
        note(f"{name}: {failure}")
        status = failure.status
    except OSError as error:
        note(f"{name}: {error}")
    except KeyboardInterrupt:
        note(f"{name}: stopped")
        status = Exit.INCOMPLETE
    except Exception:
        traceback.print_exc()
    sys.exit(status)
