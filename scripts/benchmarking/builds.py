"""Builds the command from a source folder or a git revision, and asks a build which engines and
kernels it has."""
import hashlib
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Sequence

from .program import ROOT, Exit, Failure, attempt, output_of

CPUS = len(os.sched_getaffinity(0))

# Pieces of counts of these sizes stand in for all large counts. See `nqueens bench --help`.
LARGE_SIZES = (22, 26)
OLDEST_RELEASE = (1, 1, 0)  # the first release that has those workloads

# A commit, a source folder, or a built nqueens.
Origin = str | Path


def git(*arguments: str) -> str | None:
    """Returns git's output, or None if git fails. It is also None if this tree is not a repository,
    since git might then answer for a repository around it."""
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
    """The version's numbers, or an empty tuple if the origin is not nqueens."""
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
    """Passes on the environment's CC and CFLAGS, but not the job server of an outer make."""
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
    # In release 1.1.0, any CFLAGS replace -O3. Put it back, or every other build would look fast.
    if version_of(source) == OLDEST_RELEASE:
        environment["CPPFLAGS"] = "-O3 " + environment.get("CPPFLAGS", "")
    done = attempt("make", "-C", source, f"-j{CPUS}", *settings, f"BUILD={folder}", folder / target,
                   env=environment)
    if done.returncode:
        errors = re.sub(r"(?m)^  (CC|AR|LINK) .*\n", "", done.stderr)
        raise Failure(Exit.SYSTEM_ERROR, f"the build failed:\n{errors.strip()}")


def cache_entry(kind: str, *key: object) -> Path:
    """The path may be relative to the project, since make cannot take a path with a space in it."""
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
    """Builds only once for each commit, compiler and set of flags. The Makefile's target `flags`
    writes the compiler and the flags to a file."""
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
    """The kernels that the engine has and this CPU can run."""
    kernels = output_of(nqueens, "--version").partition("kernels: ")[2].splitlines()[0].split(", ")
    return [kernel for kernel in kernels if f'"kernel":"{kernel}"' in output_of(
        nqueens, "count", "4", "--engine", engine, "--kernel", kernel, "--json")]


def large_work(n: int) -> list[str]:
    """The arguments that count pieces of N=n once, on one thread. That command checks its own
    results."""
    return ["bench", "--workload", f"n{n}", "--signature"]
