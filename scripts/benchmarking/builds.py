"""Builds of the command, from a source folder or a git revision, and what they offer."""
import hashlib
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Sequence

from .program import ROOT, Exit, Failure, attempt, output_of

CPUS = len(os.sched_getaffinity(0))

# Parts of a count of these sizes stand for all large counts: see `nqueens bench --help`.
LARGE_SIZES = (22, 26)
OLDEST_RELEASE = (1, 1, 0)  # the first with those workloads

# A commit, a source folder, or a built nqueens.
Origin = str | Path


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


def origin_of(name: str) -> Origin | None:
    """None if the name is no git revision, source folder or file."""
    commit = find_commit(name)
    is_path = bool(name) and (os.path.isfile(name) or os.path.isfile(Path(name, "src/nqueens.h")))
    if commit and is_path:
        raise Failure(Exit.BAD_INPUT, f"{name!r} is both a path and a git revision: "
                      f"write ./{name} or {name}^0")
    return Path(name).absolute() if is_path else commit


def version_of(origin: Origin) -> tuple[int, ...]:
    """Empty for anything that is not nqueens."""
    if isinstance(origin, str):
        text = git("show", f"{origin}:src/nqueens.h") or ""
    elif origin.is_dir():
        text = (origin / "src/nqueens.h").read_text()
    else:
        text = attempt(origin, "--version").stdout if os.access(origin, os.X_OK) else ""
    found = re.search(r'^(?:nqueens |#define NQ_VERSION ")(\d+)\.(\d+)\.(\d+)', text, re.M)
    return tuple(map(int, found.groups())) if found else ()


def check_origin(name: str, origin: Origin, settings: Sequence[str]) -> None:
    if version_of(origin) < OLDEST_RELEASE:
        oldest = ".".join(map(str, OLDEST_RELEASE))
        raise Failure(Exit.BAD_INPUT, f"{name!r} is not nqueens {oldest} or later")
    if settings and isinstance(origin, Path) and origin.is_file():
        raise Failure(Exit.BAD_INPUT, f"make settings need source, and {name!r} is built already")


def export(commit: str, scratch: Path) -> Path:
    source = Path(tempfile.mkdtemp(dir=scratch))
    output_of("git", "-C", ROOT, "archive", "--output", scratch / "source.tar", commit)
    output_of("tar", "-xf", scratch / "source.tar", "-C", source)
    return source


def make(source: Path, folder: Path, settings: Sequence[str], target: str) -> None:
    """CC and CFLAGS apply, but not the job server of an outer make."""
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
    # Any CFLAGS replace -O3 in release 1.1.0, and nothing would be slower than such a build.
    if version_of(source) == OLDEST_RELEASE:
        environment["CPPFLAGS"] = "-O3 " + environment.get("CPPFLAGS", "")
    done = attempt("make", "-C", source, f"-j{CPUS}", *settings, f"BUILD={folder}", folder / target,
                   env=environment)
    if done.returncode:
        errors = re.sub(r"(?m)^  (CC|AR|LINK) .*\n", "", done.stderr)
        raise Failure(Exit.SYSTEM_ERROR, f"the build failed:\n{errors.strip()}")


def cache_entry(kind: str, *key: object) -> Path:
    """It may be relative to the project, since make cannot take a path with a space in it."""
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:24]
    return Path(os.environ.get("NQ_CACHE") or "build/cache", f"{kind}-{digest}")


def keep(entry: Path, file: Path) -> None:
    """An entry appears whole or not at all, so scripts can be stopped, or run side by side."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    Path(shutil.copy(file, f"{entry}.{os.getpid()}")).replace(entry)


def build_folder(source: Path, scratch: Path, settings: Sequence[str]) -> Path:
    """The working tree keeps its objects, so only what has changed is compiled again."""
    own = Path(tempfile.mkdtemp(dir=scratch))
    folder = cache_entry("tree", list(settings)) if source.resolve() == ROOT else own / "build"
    make(source, folder, settings, "nqueens")
    return Path(shutil.copy(source / folder / "nqueens", own))


def build_commit(commit: str, scratch: Path, settings: Sequence[str]) -> Path:
    """Builds once for each commit, compiler and flags. The Makefile's `flags` has the last two."""
    source, folder = export(commit, scratch), Path(tempfile.mkdtemp(dir=scratch))
    make(source, folder, settings, "flags")
    entry = ROOT / cache_entry("nqueens", commit, list(settings), (folder / "flags").read_text())
    if not entry.exists():
        make(source, folder, settings, "nqueens")
        keep(entry, folder / "nqueens")
    return Path(shutil.copy(entry, folder / "nqueens"))


def build(origin: Origin, scratch: Path, settings: Sequence[str] = ()) -> Path:
    if isinstance(origin, str):
        return build_commit(origin, scratch, settings)
    return build_folder(origin, scratch, settings) if origin.is_dir() else origin


def listed_under(heading: str, help_text: str) -> list[str]:
    section = help_text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    names = re.findall(r"(?m)^  (\S+)", section)
    if not names:
        raise Failure(Exit.SYSTEM_ERROR, f"the command's help lists no {heading.lower()}")
    return names


def engines_of(nqueens: Path) -> list[str]:
    return listed_under("Engines", output_of(nqueens, "count", "--help"))


def kernels_of(nqueens: Path, engine: str) -> list[str]:
    """Those that the engine has and this CPU can run."""
    kernels = output_of(nqueens, "--version").partition("kernels: ")[2].splitlines()[0].split(", ")
    return [kernel for kernel in kernels if f'"kernel":"{kernel}"' in output_of(
        nqueens, "count", "4", "--engine", engine, "--kernel", kernel, "--json")]


def large_work(n: int) -> list[str]:
    """The arguments for one pass, on one thread. It checks its own counts."""
    return ["bench", "--workload", f"n{n}", "--signature"]
