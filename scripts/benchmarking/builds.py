"""Builds of the command, from a source folder or a git revision, and what they offer."""
import os
import re
import tempfile
from pathlib import Path
from typing import Sequence

from .program import ROOT, Exit, Failure, attempt, output_of

CPUS = len(os.sched_getaffinity(0))


def git(*arguments: str) -> str | None:
    """None if git says no, or if this copy is no repository and git would answer for another."""
    if not (ROOT / ".git").exists():
        return None
    done = attempt("git", "-C", ROOT, *arguments)
    return None if done.returncode else done.stdout.strip()


def find_commit(revision: str) -> str | None:
    return git("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}")


def has_uncommitted_changes() -> bool:
    return bool(git("status", "--porcelain", "--", "src", "Makefile"))


def export(commit: str, scratch: Path) -> Path:
    source = Path(tempfile.mkdtemp(dir=scratch))
    output_of("git", "-C", ROOT, "archive", "--output", scratch / "source.tar", commit)
    output_of("tar", "-xf", scratch / "source.tar", "-C", source)
    return source


def build(source: Path, scratch: Path, settings: Sequence[str] = (),
          programs: Sequence[str] = ("nqueens",)) -> Path:
    """Returns the first program. CC and CFLAGS apply, but not the job server of an outer make."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
    done = attempt("make", "-C", source, f"-j{CPUS}", *settings, f"BUILD={folder}",
                   *(folder / program for program in programs), env=environment)
    if done.returncode:
        errors = re.sub(r"(?m)^  (CC|AR|LINK) .*\n", "", done.stderr)
        raise Failure(Exit.SYSTEM_ERROR, f"the build failed:\n{errors.strip()}")
    return folder / programs[0]


def listed_under(heading: str, help_text: str) -> list[str]:
    section = help_text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    names = re.findall(r"(?m)^  (\S+)", section)
    if not names:
        raise Failure(Exit.SYSTEM_ERROR, f"the command's help lists no {heading.lower()}")
    return names


def commands_of(nqueens: Path) -> list[str]:
    return listed_under("Commands", output_of(nqueens, "--help"))


def engines_of(nqueens: Path) -> list[str]:
    return listed_under("Engines", output_of(nqueens, "count", "--help"))


def kernels_of(nqueens: Path, engine: str) -> list[str]:
    """Those that the engine has and this CPU can run."""
    kernels = output_of(nqueens, "--version").partition("kernels: ")[2].splitlines()[0].split(", ")
    return [kernel for kernel in kernels if f'"kernel":"{kernel}"' in output_of(
        nqueens, "count", "4", "--engine", engine, "--kernel", kernel, "--json")]
