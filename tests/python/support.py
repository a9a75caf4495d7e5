import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build"))
NQUEENS = BUILD / "nqueens"
MISCOUNTING = BUILD / "tests/faults/one_too_many"


def run(*command, status=0, cwd=None):
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def fails(status, text, *command, cwd=None):
    """Nothing on standard output, so no time, and the cause on standard error."""
    done = run(*command, status=status, cwd=cwd)
    assert done.stdout == ""
    assert text in done.stderr


def git(repository, *arguments):
    return run("git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.com",
               "-c", "commit.gpgsign=false", *arguments).stdout.strip()


def commit(repository, message):
    git(repository, "commit", "--all", "--allow-empty", "--message", message)
    return git(repository, "rev-parse", "HEAD")


def edit(path, pattern, replacement):
    text, edits = re.subn(pattern, replacement, path.read_text(), count=1)
    assert edits, f"{path} no longer holds {pattern}"
    path.write_text(text)


def copy_of_project(folder):
    """A repository with one commit on main."""
    copy = folder / "a repository"
    for part in ("src", "scripts", "bench"):
        shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("Makefile", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    git(copy, "init", "--initial-branch=main")
    git(copy, "add", ".")
    commit(copy, "First")
    return copy
