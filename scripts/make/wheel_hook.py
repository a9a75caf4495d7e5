"""Hatchling's build hook: the Makefile builds the shared library, and the wheel holds it."""
from __future__ import annotations

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUILD = "build/wheel"
LIBRARY = f"{BUILD}/libnqueens.{'dylib' if sys.platform == 'darwin' else 'so'}"
IN_PACKAGE = "nqueens/libnqueens.so"  # on macOS too, whose loader takes any name


def platform_tag() -> str:
    """A universal Python on a Mac names two architectures, and the library is built for one."""
    platform = sysconfig.get_platform().replace("universal2", os.uname().machine)
    if platform.startswith("macosx") and platform.endswith("arm64"):
        platform = "macosx-11.0-arm64"  # the first release for those CPUs
    return platform.replace("-", "_").replace(".", "_")


class LibraryHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary by release
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run(["make", f"-j{os.cpu_count() or 1}", f"BUILD={BUILD}", LIBRARY],
                       cwd=self.root, check=True)
        library = Path(self.root, LIBRARY)
        if version == "editable":
            shutil.copy(library, Path(self.root, "src/python", IN_PACKAGE))
        else:
            build_data["force_include"][str(library)] = IN_PACKAGE
        # ctypes needs no particular version of Python.
        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag()}")
