import json

import pytest

pytest.register_assert_rewrite("support")
from support import NQUEENS, copy_of_project, run  # noqa: E402


@pytest.fixture(autouse=True, scope="session")
def plain_builds():
    """The builds that the tests start are their own: valgrind cannot run a sanitizer's."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("MAKEFLAGS", "CFLAGS", "LDFLAGS", "NQ_CACHE", "BASE", "BASE_MAKE",
                     "INSTRUCTIONS_ONLY", "OMP_NUM_THREADS"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def repository(tmp_path):
    return copy_of_project(tmp_path)


@pytest.fixture(scope="session")
def score():
    return json.loads(run(NQUEENS, "bench", "--json", "--threads", "3", "--seconds", "0.1").stdout)
