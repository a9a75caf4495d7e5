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
    """Asks a very short `nqueens bench` about the machine and the build. It uses N=12, because a
    smaller board would get only one thread."""
    commit = commit_of(given)
    score = json.loads(output_of(nqueens, "bench", "12", "--engine", "vector", "--seconds", "0.01",
                                 "--json"))
    return {"name": given.name or f"{score['cpu']}, {CPUS} CPUs, {score['kernel']}",
            "threads": score["all_threads"]["threads"], "system": platform.platform(),
            **{key: score[key] for key in ("cpu", "cpu_id", "kernel", "compiler", "flags")},
            "commit": commit, "date": date.today().isoformat()}


def file_for(machine: Json, folder: Path) -> Path:
    return folder / ("-".join(re.findall(r"\w+", machine["name"].lower()) or ["machine"]) + ".json")
