"""Times OLD against NEW, checks every count, and says whether NEW is slower.

A side is a git revision, a source folder (. is the working tree), a built nqueens, or
--command 'ANY COUNTER'. Unless --args is given, the work is N=18, and parts of N=22 and N=26.

Files saved from `nqueens bench --json` compare machines: two of them, or --old FILE... against
--new FILE.... More than two, or --plot, make a ranked table.

Exit status: 0 no slowdown, 1 a slowdown or a wrong count, 2 bad usage or input, 3 no verdict,
4 a system error.
"""
import os
import shutil
import sys
import time
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from dataclasses import dataclass
from pathlib import Path

from .builds import LARGE_SIZES, build, build_commit, find_commit, large_sizes_of, large_work
from .comparison import FORMATS, Comparison
from .program import Exit, Failure, amount, note, run_program, whole_number, words
from .race import SECONDS, duet, race
from .ranking import plot_ranking, ranked, ranking_as
from .scores import Score, compare_scores, read_scores
from .verdict import Verdict

DEFAULT_ARGS = "18"
DEFAULT_THRESHOLD = 0.05
LARGE_SECONDS, LEAST_SECONDS = 20, 15  # for each large board, and then for the whole count


class Command(str):
    """A side that was given with --command."""


def percentage(text: str) -> float:
    return amount(text.removesuffix("%")) / 100


def count(text: str) -> list[str]:
    return [str(whole_number(0, 2**128)(text.replace(",", "")))]


def parse_arguments() -> Namespace:
    parser = ArgumentParser("scripts/compare", description=__doc__, allow_abbrev=False,
                            formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("sides", nargs="*", metavar="SIDE", help="OLD and NEW, or saved scores")
    for side in ("--old", "--new"):
        parser.add_argument(side, nargs="+", action="extend", metavar="FILE",
                            help="saved scores from several runs")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="of the scores: PNG, SVG or PDF")
    parser.add_argument("--command", help="stands for OLD or NEW; it is run without a shell")
    parser.add_argument("--old-make", metavar="SETTINGS", help="for make, such as 'CC=gcc'")
    parser.add_argument("--new-make", metavar="SETTINGS", help="for make, such as 'CC=clang'")
    parser.add_argument("--args", help="for nqueens, in place of all the default work")
    parser.add_argument("--rounds", type=whole_number(2, 100_000),
                        help="default: until the verdict is clear, or for about a minute")
    parser.add_argument("--threshold", type=percentage, default=DEFAULT_THRESHOLD,
                        metavar="PERCENT", help="the slowdown to allow (default: 5)")
    parser.add_argument("--expect", type=count, metavar="COUNT",
                        help="what both must print (default: what one side prints bare)")
    parser.add_argument("--format", choices=FORMATS, default="text")

    # argparse forgets where an option stood among the operands, so a command becomes an operand.
    given = iter(sys.argv[1:])
    return parser.parse_intermixed_args([
        Command(word.partition("=")[2] if "=" in word else next(given, ""))
        if word.partition("=")[0] == "--command" else word for word in given])


def is_file(side: str) -> bool:
    return not isinstance(side, Command) and os.path.isfile(side)


def is_score(side: str) -> bool:
    if side.endswith(".json") and not isinstance(side, Command):
        return not os.path.isdir(side)
    return is_file(side) and not os.access(side, os.X_OK)


def source_of(side: str) -> Path | str | None:
    """A folder, a commit, or None for a side that needs no build."""
    if isinstance(side, Command):
        if not words(side) or not shutil.which(words(side)[0]):
            raise Failure(Exit.BAD_INPUT, f"--command {side!r} does not begin with a program")
        return None
    commit = find_commit(side)
    is_folder = bool(side) and os.path.isfile(Path(side, "src/nqueens.h"))
    if commit and (is_folder or is_file(side)):
        raise Failure(Exit.BAD_INPUT, f"{side!r} is both a path and a git revision: "
                      f"write ./{side} or {side}^0")
    if not commit and not is_folder and not is_file(side):
        raise Failure(Exit.BAD_INPUT, f"{side!r} is not a git revision, a source folder or a file; "
                      "give each other counter as --command 'PROGRAM ARGUMENTS'")
    return Path(side) if is_folder else commit


@dataclass(frozen=True)
class Side:
    label: str
    command: list[str]
    is_nqueens: bool

    def can_run(self, large_size: int) -> bool:
        return self.is_nqueens and large_size in large_sizes_of(Path(self.command[0]))


def make_side(side: str, source: Path | str | None, settings: str | None, args: str,
              scratch: Path) -> Side:
    if settings and not source:
        raise Failure(Exit.BAD_INPUT, f"--old-make and --new-make need source, not {side!r}")
    if isinstance(side, Command):
        return Side(side, words(side), is_nqueens=False)
    label = f"{side} [{settings}]" if settings else side
    program = Path(side).absolute()
    if source:
        note(f"building {label}")
        program = (build(source, scratch, words(settings or "")) if isinstance(source, Path)
                   else build_commit(source, scratch, words(settings or "")))
    return Side(f"{label}: nqueens {args}", [str(program), *words(args)], is_nqueens=True)


def compare_programs(given: Namespace, scratch: Path) -> Comparison:
    if len(given.sides) != 2:
        raise Failure(Exit.BAD_INPUT, f"give two sides, OLD and NEW, not {len(given.sides)}")
    if given.args and all(isinstance(side, Command) for side in given.sides):
        raise Failure(Exit.BAD_INPUT, "--args is for nqueens: write a command's arguments in it")
    sources = [source_of(side) for side in given.sides]
    old, new = (make_side(side, source, settings, given.args or DEFAULT_ARGS, scratch)
                for side, source, settings
                in zip(given.sides, sources, (given.old_make, given.new_make)))

    began, large, caveats = time.monotonic(), [], []
    for n in () if given.args else LARGE_SIZES:
        lacking = [name for name, side in (("old", old), ("new", new)) if not side.can_run(n)]
        if lacking:
            who = f"the {lacking[0]} side cannot" if len(lacking) == 1 else "neither side can"
            caveats.append(f"N={n} was NOT COMPARED: {who} run nqueens bench --workload n{n}.")
        else:
            commands = [[side.command[0], *large_work(n)] for side in (old, new)]
            large.append(duet(f"part of N={n}, CPU time", commands, given.rounds, LARGE_SECONDS,
                              given.threshold, scratch))
    seconds = max(SECONDS - (time.monotonic() - began), LEAST_SECONDS)
    whole = race([old.command, new.command], given.rounds, seconds, given.expect, given.threshold,
                 scratch)
    return Comparison(old.label, new.label, given.threshold, [whole, *large], caveats)


def saved_scores(given: Namespace) -> list[Score]:
    if any((given.args, given.rounds, given.expect, given.old_make, given.new_make)):
        raise Failure(Exit.BAD_INPUT, "saved scores take only --threshold, --format and --plot")
    if given.old or given.new:
        if given.sides or given.plot or not (given.old and given.new):
            raise Failure(Exit.BAD_INPUT, "--old and --new go together, with no SIDE or --plot")
        return read_scores(given.old + given.new)
    scores = read_scores(list(filter(is_score, given.sides)))
    if not scores:
        raise Failure(Exit.BAD_INPUT, "--plot needs files saved from `nqueens bench --json`")
    if len(scores) < len(given.sides) or (len(scores) == 1 and not given.plot):
        others = "".join(f", not {side!r}" for side in given.sides if not is_score(side))
        raise Failure(Exit.BAD_INPUT,
                      f"a saved score compares only with another saved score{others}")
    return scores


def main(scratch: Path) -> Exit:
    given = parse_arguments()
    if given.args is not None and not given.args.strip():
        raise Failure(Exit.BAD_INPUT, "--args is empty: give arguments, or leave it out")
    if given.plot or (len(given.sides) > 2 and any(map(is_score, given.sides))):
        scores = ranked(saved_scores(given))
        if given.plot:
            plot_ranking(scores, given.plot)
        print(ranking_as(given.format, scores), flush=True)
        return Exit.DONE
    if given.old or given.new or any(map(is_score, given.sides)):
        scores, olds = saved_scores(given), len(given.old) if given.old else 1
        comparison = compare_scores(scores[:olds], scores[olds:], given.threshold)
    else:
        comparison = compare_programs(given, scratch)
    print(FORMATS[given.format](comparison), flush=True)
    statuses = {Verdict.SLOWER: Exit.CHECK_FAILED, Verdict.UNCLEAR: Exit.INCOMPLETE}
    return statuses.get(comparison.verdict(), Exit.DONE)


if __name__ == "__main__":
    run_program("compare", main)
