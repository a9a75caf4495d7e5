"""Compares a built nqueens with a base, without a clock. It compares each engine's signature, which
is the number of steps that it takes, and the instructions that cachegrind counts. `make perf-check`
runs this."""
import hashlib
import json
import platform
import re
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from .builds import (CPUS, LARGE_SIZES, Origin, build, cache_entry, check_origin, engines_of,
                     find_commit, git, has_uncommitted_changes, keep, kernels_of, large_work,
                     origin_of)
from .program import ROOT, Exit, Failure, note, output_of, run_program, words, write_json
from .tables import text_table

TOLERANCE = 0.02
TRAILER = "Perf-Change"

# Large enough that the program's start is lost in the total. The split engine treats odd and even
# boards differently.
SIZES = {"permutation": [10], "bitboard": [13], "vector": [14], "split": [16, 17]}
OTHER_SIZES = [11]


@dataclass(frozen=True)
class Case:
    engine: str
    kernel: str
    n: int

    def is_large(self) -> bool:
        return self.n in LARGE_SIZES

    def __str__(self) -> str:
        return f"{self.engine}/{self.kernel}/n:{self.n}{'/part' if self.is_large() else ''}"


@dataclass(frozen=True)
class Cost:
    instructions: int
    signature: str


def no_base(why: str) -> Failure:
    if git("rev-parse", "--is-shallow-repository") == "true":
        why += " in this shallow clone (`git fetch --unshallow`, or fetch-depth: 0, gets the rest)"
    return Failure(Exit.BAD_INPUT, f"no base: {why}; name one with BASE=")


def default_base() -> str:
    if not find_commit("HEAD"):
        raise no_base("this is not a git checkout")
    mains = [name for name in ("main", "origin/main") if find_commit(name)]
    fork = git("merge-base", "HEAD", *mains) if mains else None
    if not fork:
        raise no_base("HEAD shares no commit with main or origin/main")
    starts_a_branch = has_uncommitted_changes() and git("branch", "--show-current") != "main"
    return "HEAD^" if fork == find_commit("HEAD") and not starts_a_branch else fork


def find_base(name: str | None, settings: list[str]) -> Origin:
    """If make settings are given without a name, the base is the working tree with those settings.
    """
    if name == "":
        raise Failure(Exit.BAD_INPUT, "BASE is empty: name a base, or leave BASE out")
    name = name or (str(ROOT) if settings else default_base())
    origin = origin_of(name)
    if not origin:
        raise no_base(f"there is no commit, source folder or file {name!r}")
    check_origin(name, origin, settings)
    return origin


def declared_engines(messages: str) -> set[str]:
    """The names before the colon, in lines like `Perf-Change: split, vector: a sharper sieve`."""
    lists = re.findall(rf"(?im)^{TRAILER}:([\w, \t-]+):[ \t]*\S", messages)
    return set(" ".join(lists).lower().replace(",", " ").split())


def valgrind_kernels(nqueens: Path, engine: str) -> list[str]:
    return [kernel for kernel in kernels_of(nqueens, engine) if not kernel.startswith("avx512")]


def cases_of(nqueens: Path) -> list[Case]:
    """The large cases take longest, so they go first, and use only the fastest kernel."""
    fastest = valgrind_kernels(nqueens, "split")[-1]
    return [Case("split", fastest, n) for n in LARGE_SIZES] + [
        Case(engine, kernel, n) for engine in engines_of(nqueens)
        for kernel in valgrind_kernels(nqueens, engine) for n in SIZES.get(engine, OTHER_SIZES)]


def measure(nqueens: Path, case: Case, profile: Path) -> Cost:
    cachegrind: list[str | Path] = ["valgrind", "--quiet", "--tool=cachegrind", "--cache-sim=no",
                                    f"--cachegrind-out-file={profile}", nqueens]
    if case.is_large():
        signature = output_of(*cachegrind, *large_work(case.n), "--kernel", case.kernel).strip()
    else:
        work = [str(case.n), "--engine", case.engine, "--kernel", case.kernel, "--threads", "1"]
        signature = output_of(nqueens, "bench", *work, "--signature").strip()
        output_of(*cachegrind, "count", *work)
    return Cost(int(profile.read_text().rpartition("summary:")[2]), signature)


def costs_of(nqueens: Path, cases: list[Case], scratch: Path) -> dict[Case, Cost]:
    """Costs are cached. The key covers the program, and all else that could change a cost."""
    conditions = [hashlib.sha256(file.read_bytes()).hexdigest()
                  for file in (nqueens, Path(__file__), Path(__file__).with_name("builds.py"))]
    conditions += [output_of("valgrind", "--version"), *platform.libc_ver()]

    def cost_of(case: Case) -> Cost:
        entry, file = ROOT / cache_entry("cost", case, conditions), scratch / str(cases.index(case))
        if not entry.exists():
            write_json(file, asdict(measure(nqueens, case, file.with_suffix(".profile"))))
            keep(entry, file)
        return Cost(**json.loads(entry.read_text()))

    with ThreadPoolExecutor(CPUS) as pool:
        return dict(zip(cases, pool.map(cost_of, cases)))


def faults_of(base: Cost, head: Cost, instructions_only: bool) -> list[str]:
    faults = []
    if base.signature != head.signature and not instructions_only:
        faults.append(f"signature was {base.signature}")
    if head.instructions > base.instructions * (1 + TOLERANCE):
        faults.append(f"over {TOLERANCE:.0%} more instructions")
    return faults


def judge(base: dict[Case, Cost], head: dict[Case, Cost], declared: set[str],
          instructions_only: bool) -> tuple[list[list[str]], list[str]]:
    """Returns the table, and the engines that fail."""
    rows, failed = [["", "signature", "instructions", "change", ""]], set()
    for case, cost in head.items():
        change, outcome = "", "new"
        if case in base:
            change, outcome = f"{cost.instructions / base[case].instructions - 1:+.2%}", "ok"
            if faults := "; ".join(faults_of(base[case], cost, instructions_only)):
                excused = declared & {case.engine, "all"}
                outcome = f"{'declared' if excused else 'FAILED'}: {faults}"
                if not excused:
                    failed.add(case.engine)
        rows.append([str(case), cost.signature, f"{cost.instructions:,}", change, outcome])
    rows += [[str(case), "", "", "", "gone"] for case in base if case not in head]
    return rows, sorted(failed)


def parse_arguments() -> Namespace:
    parser = ArgumentParser("scripts/perf-check", description=__doc__, allow_abbrev=False)
    parser.add_argument("nqueens", type=Path, help="built from the working tree")
    parser.add_argument("--base", help="a git revision, a source folder or a built nqueens "
                        "(default: the merge base with main, or HEAD's parent on it)")
    parser.add_argument("--base-make", default="", metavar="SETTINGS",
                        help="such as 'CC=gcc'; the default base is then the working tree")
    parser.add_argument("--instructions-only", action="store_true",
                        help=f"ignore the signatures, and the {TRAILER} trailers")
    parser.add_argument("--json", type=Path, help="where to write github-action-benchmark's JSON")
    return parser.parse_args()


def main(scratch: Path) -> Exit:
    given = parse_arguments()
    settings = words(given.base_make)
    origin = find_base(given.base, settings)
    nqueens = given.nqueens.absolute()
    if isinstance(origin, Path) and origin.samefile(nqueens):
        raise Failure(Exit.BAD_INPUT, f"the base is {given.nqueens}, the build under test: keep "
                      "the base in another file, or name its settings with BASE_MAKE=")
    label = git("log", "-1", "--format=%h %s", origin) if isinstance(origin, str) else origin
    note(f"base: {label}" + (f" [{given.base_make}]" if settings else ""))
    head = costs_of(nqueens, cases_of(nqueens), scratch)
    if given.json:
        write_json(given.json, [{"name": str(case), "unit": "instructions",
                                 "value": cost.instructions, "extra": f"signature {cost.signature}"}
                                for case, cost in head.items()])
    earlier = build(origin, scratch, settings)
    base = costs_of(earlier, cases_of(earlier), scratch)

    # A trailer explains a change in the source, so it cannot excuse a compiler or its flags.
    heeds_trailers = isinstance(origin, str) and not settings and not given.instructions_only
    messages = git("log", "--format=%B", f"{origin}..HEAD") if heeds_trailers else None
    rows, failed = judge(base, head, declared_engines(messages or ""), given.instructions_only)
    print(text_table(rows), flush=True)
    if failed:
        engines = ", ".join(failed)
        advice = (". If the change is deliberate, end a commit message with\n\n"
                  f"    {TRAILER}: {engines}: the reason\n")
        raise Failure(Exit.CHECK_FAILED, f"failed for {engines}{advice if heeds_trailers else ''}")
    return Exit.DONE


if __name__ == "__main__":
    run_program("perf-check", main)
