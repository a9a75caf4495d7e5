"""Times OLD against NEW, checks every count, and says whether NEW is slower.

A side is a git revision, a source folder (. is the working tree), a built nqueens, or
--command 'ANY COUNTER'. The work is N=18 or --args. Without --args or --command, parts of N=22
and N=26 are compared too.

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

from .builds import LARGE_SIZES, Origin, build, check_origin, large_work, origin_of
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
                            help="several saved scores for that side")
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


def checked_origin(side: str, settings: str | None) -> Origin | None:
    """None for a --command."""
    if isinstance(side, Command):
        if not words(side) or not shutil.which(words(side)[0]):
            raise Failure(Exit.BAD_INPUT, f"--command {side!r} does not begin with a program")
        if settings:
            raise Failure(Exit.BAD_INPUT, f"make settings need source, not --command {side!r}")
        return None
    origin = origin_of(side)
    if not origin:
        raise Failure(Exit.BAD_INPUT, f"{side!r} is not a git revision, a source folder or a file; "
                      "give each other counter as --command 'PROGRAM ARGUMENTS'")
    check_origin(side, origin, words(settings or ""))
    return origin


@dataclass(frozen=True)
class Side:
    label: str
    command: list[str]


def make_side(side: str, origin: Origin | None, settings: str | None, args: str,
              scratch: Path) -> Side:
    if not origin:
        return Side(side, words(side))
    label = f"{side} [{settings}]" if settings else side
    if not is_file(side):
        note(f"building {label}")
    program = build(origin, scratch, words(settings or ""))
    return Side(f"{label}: nqueens {args}", [str(program), *words(args)])


def compare_programs(given: Namespace, scratch: Path) -> Comparison:
    if len(given.sides) != 2:
        raise Failure(Exit.BAD_INPUT, f"give two sides, OLD and NEW, not {len(given.sides)}")
    if given.args and all(isinstance(side, Command) for side in given.sides):
        raise Failure(Exit.BAD_INPUT, "--args is for nqueens: write a command's arguments in it")
    settings = (given.old_make, given.new_make)
    origins = list(map(checked_origin, given.sides, settings))
    old, new = (make_side(side, origin, own, given.args or DEFAULT_ARGS, scratch)
                for side, origin, own in zip(given.sides, origins, settings))

    began = time.monotonic()
    large = [duet(f"part of N={n}, CPU time",
                  [[side.command[0], *large_work(n)] for side in (old, new)],
                  given.rounds, LARGE_SECONDS, given.threshold, scratch)
             for n in (LARGE_SIZES if all(origins) and not given.args else ())]
    seconds = max(SECONDS - (time.monotonic() - began), LEAST_SECONDS)
    whole = race([old.command, new.command], given.rounds, seconds, given.expect, given.threshold,
                 scratch)
    return Comparison(old.label, new.label, given.threshold, [whole, *large])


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
