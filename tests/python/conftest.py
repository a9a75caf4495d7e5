import json
import shutil

import pytest

pytest.register_assert_rewrite("support")
from support import NQUEENS, ROOT, commit, git, run  # noqa: E402


@pytest.fixture(autouse=True)
def plain_builds(monkeypatch):
    """The builds that the tests start are their own: valgrind cannot run a sanitizer's."""
    for name in ("MAKEFLAGS", "CFLAGS", "LDFLAGS", "BUILD", "BASE", "OMP_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def repository(tmp_path):
    """A copy of the project, with one commit on main."""
    copy = tmp_path / "a repository"
    for folder in ("src", "scripts", "bench"):
        shutil.copytree(ROOT / folder, copy / folder)
    for file in ("Makefile", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    git(copy, "init", "--initial-branch=main")
    git(copy, "add", ".")
    commit(copy, "First")
    return copy


@pytest.fixture(scope="session")
def score():
    return json.loads(run(NQUEENS, "bench", "--json", "--threads", "3").stdout)
