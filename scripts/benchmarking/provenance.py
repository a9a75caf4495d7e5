"""Where, when and from what a file in results/ was measured."""
import json
import platform
import re
from argparse import ArgumentParser, Namespace
from datetime import date
from pathlib import Path

from .builds import CPUS, git, has_uncommitted_changes
from .program import ROOT, Exit, Failure, Json, output_of


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="of the machine (default: from its CPU)")
    parser.add_argument("--commit", help="to record (default: HEAD)")
    parser.add_argument("--results", type=Path, default=ROOT / "results", metavar="FOLDER",
                        help="default: results")


def commit_of(given: Namespace) -> str:
    head = git("rev-parse", "--short=12", "HEAD")
    if not given.commit and not head:
        raise Failure(Exit.BAD_INPUT, "this is not a git checkout, so give --commit")
    return given.commit or f"{head}{'-dirty' if has_uncommitted_changes() else ''}"


def describe(nqueens: Path, given: Namespace) -> Json:
    """The Makefile keeps the compile command, and then the compiler's version, beside a build."""
    flags, compiler = nqueens.with_name("flags").read_text().splitlines()[:2]
    model = re.search(r"(?m)^model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    cpu = model[1].strip() if model else platform.machine()
    # A smaller board would be counted on one thread.
    count = json.loads(output_of(nqueens, "12", "--engine", "vector", "--json"))
    return {"name": given.name or f"{cpu}, {CPUS} CPUs, {count['kernel']}", "cpu": cpu,
            "threads": count["threads"], "kernel": count["kernel"], "system": platform.platform(),
            "compiler": compiler, "flags": " ".join(flags.partition(" -MMD")[0].split()),
            "commit": commit_of(given), "date": date.today().isoformat()}


def file_for(machine: Json, folder: Path) -> Path:
    return folder / ("-".join(re.findall(r"\w+", machine["name"].lower()) or ["machine"]) + ".json")
