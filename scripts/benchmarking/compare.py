"""Times OLD against NEW, checks every count, and says whether NEW is slower.

A side is a git revision, a source folder (. is the working tree), a built nqueens, or
--command 'ANY COUNTER'. Two files saved from `nqueens bench --json` compare two machines.

Exit status: 0 no slowdown, 1 a slowdown or a wrong count, 2 bad usage or input, 3 no verdict,
4 a system error.
"""
import os
import shutil
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path

from .builds import build, export, find_commit
from .comparison import FORMATS, Comparison
from .program import Exit, Failure, amount, note, run_program, whole_number, words
from .race import Side, race
from .scores import compare_scores, read_score
from .verdict import Verdict

DEFAULT_ARGS = "18"


class Command(str):
    """A side that was given with --command."""


def percentage(text: str) -> float:
    return amount(text.removesuffix("%")) / 100


def count(text: str) -> list[str]:
    return [str(whole_number(0, 2**128)(text.replace(",", "")))]


def parse_arguments() -> Namespace:
    parser = ArgumentParser("scripts/compare", description=__doc__, allow_abbrev=False,
                            formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("old", metavar="OLD")
    parser.add_argument("new", metavar="NEW")
    parser.add_argument("--command", help="stands for OLD or NEW; it is run without a shell")
    parser.add_argument("--old-make", metavar="SETTINGS", help="for make, such as 'CC=gcc'")
    parser.add_argument("--new-make", metavar="SETTINGS", help="for make, such as 'CC=clang'")
    parser.add_argument("--args", help=f"for nqueens (default: {DEFAULT_ARGS})")
    parser.add_argument("--rounds", type=whole_number(2, 100_000),
                        help="default: until the verdict is clear, or for about a minute")
    parser.add_argument("--threshold", type=percentage, default=0.05, metavar="PERCENT",
                        help="the slowdown to allow (default: 5)")
    parser.add_argument("--expect", type=count, metavar="COUNT",
                        help="what both must print (default: what one side prints bare)")
    parser.add_argument("--format", choices=FORMATS, default="text")

    # argparse forgets where an option stood among the operands, so a command becomes an operand.
    given = iter(sys.argv[1:])
    return parser.parse_args([
        Command(word.partition("=")[2] if "=" in word else next(given, ""))
        if word.partition("=")[0] == "--command" else word for word in given])


def is_file(side: str) -> bool:
    return not isinstance(side, Command) and os.path.isfile(side)


def is_score(side: str) -> bool:
    return is_file(side) and (side.endswith(".json") or not os.access(side, os.X_OK))


def source_of(side: str, scratch: Path) -> Path | None:
    """None for a side that needs no build."""
    if isinstance(side, Command):
        if not words(side) or not shutil.which(words(side)[0]):
            raise Failure(Exit.BAD_INPUT, f"--command {side!r} does not begin with a program")
        return None
    commit = find_commit(side)
    is_folder = bool(side) and os.path.isfile(Path(side, "src/nqueens.h"))
    if commit and (is_folder or is_file(side)):
        raise Failure(Exit.BAD_INPUT, f"{side!r} is both a path and a git revision: "
                      f"write ./{side} or {side}^0")
    if commit:
        return export(commit, scratch)
    if not is_folder and not is_file(side):
        raise Failure(Exit.BAD_INPUT, f"{side!r} is not a git revision, a source folder or a file; "
                      "give each other counter as --command 'PROGRAM ARGUMENTS'")
    return Path(side) if is_folder else None


def make_side(side: str, source: Path | None, settings: str | None, args: str,
              scratch: Path) -> Side:
    if settings and not source:
        raise Failure(Exit.BAD_INPUT, f"--old-make and --new-make need source, not {side!r}")
    if isinstance(side, Command):
        return Side(side, words(side))
    label = f"{side} [{settings}]" if settings else side
    if source:
        note(f"building {label}")
    program = build(source, scratch, words(settings or "")) if source else Path(side).absolute()
    return Side(f"{label}: nqueens {args}", [str(program), *words(args)])


def compare(given: Namespace, scratch: Path) -> Comparison:
    sides = [given.old, given.new]
    if any(map(is_score, sides)):
        scores = [read_score(Path(side)) for side in sides if is_score(side)]
        if len(scores) == 1:
            raise Failure(Exit.BAD_INPUT, "a saved score compares only with another saved score")
        if any((given.args, given.rounds, given.expect, given.old_make, given.new_make)):
            raise Failure(Exit.BAD_INPUT, "saved scores take only --threshold and --format")
        return compare_scores(scores[0], scores[1], given.threshold)

    if given.args and all(isinstance(side, Command) for side in sides):
        raise Failure(Exit.BAD_INPUT, "--args is for nqueens: write a command's arguments in it")
    sources = [source_of(side, scratch) for side in sides]
    old, new = (make_side(side, source, settings, given.args or DEFAULT_ARGS, scratch)
                for side, source, settings in zip(sides, sources, (given.old_make, given.new_make)))
    return race(old, new, given.rounds, given.expect, given.threshold, scratch)


def main(scratch: Path) -> Exit:
    given = parse_arguments()
    comparison = compare(given, scratch)
    print(FORMATS[given.format](comparison), flush=True)
    statuses = {Verdict.SLOWER: Exit.CHECK_FAILED, Verdict.UNCLEAR: Exit.INCOMPLETE}
    return statuses.get(comparison.verdict(), Exit.DONE)


if __name__ == "__main__":
    run_program("compare", main)
