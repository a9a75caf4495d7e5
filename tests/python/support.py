import os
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
