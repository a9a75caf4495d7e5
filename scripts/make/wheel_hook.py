"""Hatchling's build hook: the Makefile builds the shared library, and the wheel holds it."""
from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

BUILD = "build/wheel"
LIBRARY = f"{BUILD}/libnqueens-python.so"  # on macOS too, whose loader takes any name
IN_PACKAGE = "nqueens/libnqueens.so"


def platform_tag() -> str:
    """The tag that pip prefers here, leaving out the tags that promise to work on other Linux
    systems."""
    return next(tag for tag in platform_tags() if not tag.startswith(("manylinux", "musllinux")))


def replace_with_copy(source: Path, target: Path) -> None:
    """Writing into the old file would crash the interpreters that have it mapped."""
    os.replace(shutil.copy(source, target.with_suffix(".new")), target)


class LibraryHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary by release
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run(["make", f"-j{os.cpu_count() or 1}", f"BUILD={BUILD}", LIBRARY],
                       cwd=self.root, check=True)
        library = Path(self.root, LIBRARY)
        if version == "editable":
            replace_with_copy(library, Path(self.root, "src/python", IN_PACKAGE))
        else:
            build_data["force_include"][str(library)] = IN_PACKAGE
        # ctypes needs no particular version of Python.
        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag()}")
