"""Times whole processes with hyperfine. Each call times the command once, so that every count that
it prints can be checked."""
import json
import os
import re
import shlex
import tempfile
from pathlib import Path
from typing import Sequence

from .program import Exit, Failure, Json, attempt, failure_of


def plain_counts(output: str) -> list[str] | None:
    """The counts in the output, or None if it is not in a form that nqueens writes."""
    lines = [re.fullmatch(r'(?:\d\d? )?(\d+)|\{.*"count": ?"(\d+)".*\}', line.strip())
             for line in output.splitlines() if line.strip()]
    counts = [line[1] or line[2] for line in lines if line]
    return counts if lines and all(lines) else None


def whole_numbers(output: str) -> set[str]:
    """Commas either group a number's digits in threes, or lie between numbers."""
    found: set[str] = set()
    for digits in re.findall(r"\d+(?:[.,]\d+)*", output):
        is_grouped = re.fullmatch(r"\d{1,3}(,\d{3})+", digits)
        found.update([digits.replace(",", "")] if is_grouped else digits.split(","))
    return found


def check_counts(command: list[str], output: str, expected: Sequence[str]) -> None:
    """Another counter's output need only hold the counts somewhere."""
    plain = plain_counts(output)
    if not (plain == list(expected) if plain else whole_numbers(output).issuperset(expected)):
        raise Failure(Exit.CHECK_FAILED, f"WRONG COUNT: {shlex.join(command)} printed "
                      f"{output.strip()[:200]!r}, not {', '.join(expected)}")


def run_once(command: list[str], expected: Sequence[str] | None, scratch: Path) -> Json:
    """`expected` is None for a command that checks its own count, and fails if it is wrong."""
    output, report = scratch / "output", scratch / "hyperfine.json"
    done = attempt("hyperfine", "--shell=none", "--runs=1", "--style=none", "--ignore-failure",
                   f"--output={output}", f"--export-json={report}", "--", shlex.join(command))
    if done.returncode:
        raise Failure(Exit.SYSTEM_ERROR, f"hyperfine failed: {done.stderr.strip()}")
    result: Json = json.loads(report.read_text())["results"][0]
    if result["exit_codes"] != [0]:
        raise failure_of(command, result["exit_codes"][0])
    if expected is not None:
        check_counts(command, output.read_text(errors="replace"), expected)
    return result


def time_once(command: list[str], expected: Sequence[str] | None, scratch: Path) -> float:
    return float(run_once(command, expected, scratch)["times"][0])


def cpu_time_once(command: list[str], cpu: int, scratch: Path) -> float:
    """Binds the calling thread, and so the command, to that CPU. The command checks its count."""
    os.sched_setaffinity(0, {cpu})
    result = run_once(command, None, Path(tempfile.mkdtemp(dir=scratch)))
    return float(result["user"] + result["system"])
