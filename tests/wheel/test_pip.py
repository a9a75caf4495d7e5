"""pip as a user runs it: in a fresh environment outside the checkout, with an isolated build.

A folder of wheels stands in for the package index, so that the tests need no network. The other
tests run on a copy that pip installed from the checkout.
"""
import importlib.metadata
import importlib.util
import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from pip._vendor.packaging.tags import mac_platforms

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.search(r'NQ_VERSION "(.*)"', (ROOT / "src/nqueens.h").read_text())[1]
BACK_END = {"hatchling": ["packaging", "pathspec", "pluggy"]}


def run(*command, **arguments):
    done = subprocess.run(command, capture_output=True, text=True, **arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repack(name, index):
    """A wheel of the system's copy of a package, and of each that it needs."""
    version, needs = importlib.metadata.version(name), BACK_END.get(name, [])
    unpacked = index.parent / name
    shutil.copytree(Path(importlib.util.find_spec(name).origin).parent, unpacked / name)
    info = unpacked / f"{name}-{version}.dist-info"
    info.mkdir()
    (info / "WHEEL").write_text("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
                                   + "".join(f"Requires-Dist: {need}\n" for need in needs))
    run(sys.executable, "-m", "wheel", "pack", unpacked, "--dest-dir", index)
    for need in needs:
        repack(need, index)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages") / "index"
    folder.mkdir()
    repack("hatchling", folder)
    return folder


@pytest.fixture(autouse=True)
def as_a_user(monkeypatch, tmp_path, index):
    for name in ("PYTHONPATH", "MAKEFLAGS", "MAKELEVEL", "BUILD", "CC", "CPPFLAGS", "LDFLAGS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CFLAGS", "-O0")  # which compiles soonest
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def checkout(tmp_path):
    """A clone of the working tree as it stands, uncommitted changes included."""
    bare, clone = tmp_path / "nqueens.git", tmp_path / "a checkout"
    git = ["git", f"--git-dir={bare}", f"--work-tree={ROOT}", "-c", "user.name=test",
           "-c", "user.email=test@invalid"]
    run("git", "init", "--bare", bare)
    run(*git, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=snapshot")
    run("git", "clone", bare, clone)
    return clone


@pytest.fixture
def python(tmp_path):
    venv.create(tmp_path / "environment", with_pip=True)
    return tmp_path / "environment/bin/python"


def check_installed(python, checkout):
    """The sources are gone by now, so the package must stand alone."""
    shutil.rmtree(checkout)
    report = run(python, "-W", "ignore", "-m", "doctest", "--verbose", ROOT / "docs/python.md")
    assert int(re.search(r"^(\d+) passed", report, re.MULTILINE)[1]) > 5
    versions = run(python, "-c", "import nqueens, importlib.metadata as metadata;"
                   "print(nqueens.__version__, metadata.version('nqueens'))")
    assert versions.split() == [VERSION, VERSION]


def test_from_a_git_url(python, checkout):
    run(python, "-m", "pip", "install", f"git+{checkout.with_name('nqueens.git').as_uri()}")
    check_installed(python, checkout)


def test_from_an_sdist_through_a_wheel(python, checkout, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path, cwd=checkout)
    run(python, "-m", "pip", "wheel", f"nqueens-{VERSION}.tar.gz")
    wheel, = tmp_path.glob(f"nqueens-{VERSION}-py3-none-*_{os.uname().machine}.whl")
    assert {"nqueens/libnqueens.so", "nqueens/py.typed"} < set(zipfile.ZipFile(wheel).namelist())
    run(python, "-m", "pip", "install", wheel, env={**os.environ, "PATH": ""})  # with no compiler
    check_installed(python, checkout)


def test_an_editable_install_never_writes_into_the_library_in_use(checkout):
    hook = [sys.executable, "-m", "hatchling", "build", "--target=wheel:editable", "--hooks-only"]
    library = checkout / "src/python/nqueens/libnqueens.so"
    library.write_text("mapped by an interpreter")
    with library.open("rb") as in_use:
        run(*hook, cwd=checkout)
        assert in_use.read() == b"mapped by an interpreter"
    assert run(sys.executable, "-c", "import nqueens; print(nqueens.count(8))",
               cwd=checkout / "src/python") == "92\n"


@pytest.mark.parametrize("release, machine", [((14, 5), "x86_64"), ((15, 1), "arm64")])
def test_pip_accepts_the_tag_on_a_mac(monkeypatch, release, machine):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(platform, "mac_ver", lambda: ("%d.%d" % release, (), machine))
    tag = runpy.run_path(ROOT / "scripts/make/wheel_hook.py")["platform_tag"]()
    assert tag == f"macosx_{release[0]}_0_{machine}" and tag in mac_platforms(release, machine)
