"""Compares a built nqueens with a base revision, without a clock: each engine's work signature,
and the instructions that cachegrind counts. `make perf-check` builds both with one compiler.
"""
import re
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .builds import (CPUS, build, commands_of, engines_of, export, find_commit, git,
                     has_uncommitted_changes, kernels_of)
from .program import Exit, Failure, note, output_of, run_program, write_json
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

    def __str__(self) -> str:
        return f"{self.engine}/{self.kernel}/n:{self.n}"


@dataclass(frozen=True)
class Cost:
    instructions: int
    signature: str | None  # None from a revision without `nqueens bench`


def no_base(why: str) -> Failure:
    if git("rev-parse", "--is-shallow-repository") == "true":
        why += " in this shallow clone (`git fetch --unshallow`, or fetch-depth: 0, gets the rest)"
    return Failure(Exit.BAD_INPUT, f"no base: {why}; name one with BASE=revision")


def default_base() -> str:
    mains = [name for name in ("main", "origin/main") if find_commit(name)]
    fork = git("merge-base", "HEAD", *mains) if mains else None
    if not fork:
        raise no_base("HEAD shares no commit with main or origin/main")
    starts_a_branch = has_uncommitted_changes() and git("branch", "--show-current") != "main"
    return "HEAD^" if fork == find_commit("HEAD") and not starts_a_branch else fork


def find_base(revision: str | None) -> str:
    if not find_commit("HEAD"):
        raise Failure(Exit.BAD_INPUT, "no base: this is not a git checkout")
    revision = revision or default_base()
    commit = find_commit(revision)
    if not commit:
        raise no_base(f"there is no commit {revision!r}")
    return commit


def declared_engines(messages: str) -> set[str]:
    """The names before the colon, in lines like `Perf-Change: split, vector: a sharper sieve`."""
    lists = re.findall(rf"(?im)^{TRAILER}:([\w, \t-]+):[ \t]*\S", messages)
    return set(" ".join(lists).lower().replace(",", " ").split())


def cases_of(nqueens: Path) -> list[Case]:
    return [Case(engine, kernel, n) for engine in engines_of(nqueens)
            for kernel in kernels_of(nqueens, engine)
            if not kernel.startswith("avx512")  # valgrind lacks it
            for n in SIZES.get(engine, OTHER_SIZES)]


def cost_of(nqueens: Path, case: Case, profile: Path) -> Cost:
    work = [str(case.n), "--engine", case.engine, "--kernel", case.kernel, "--threads", "1"]
    signature = (output_of(nqueens, "bench", *work, "--signature").strip()
                 if "bench" in commands_of(nqueens) else None)
    output_of("valgrind", "--quiet", "--tool=cachegrind", "--cache-sim=no",
              f"--cachegrind-out-file={profile}", nqueens, "count", *work)
    return Cost(int(profile.read_text().rpartition("summary:")[2]), signature)


def costs_of(nqueens: Path, scratch: Path) -> dict[Case, Cost]:
    cases = cases_of(nqueens)
    with ThreadPoolExecutor(CPUS) as pool:
        return dict(zip(cases, pool.map(
            lambda case: cost_of(nqueens, case, scratch / f"{cases.index(case)}.out"), cases)))


def faults_of(base: Cost, head: Cost) -> list[str]:
    faults = []
    if base.signature not in (None, head.signature):
        faults.append(f"signature was {base.signature}")
    if head.instructions > base.instructions * (1 + TOLERANCE):
        faults.append(f"over {TOLERANCE:.0%} more instructions")
    return faults


def judge(base: dict[Case, Cost], head: dict[Case, Cost],
          declared: set[str]) -> tuple[list[list[str]], list[str]]:
    """Returns the table, and the engines that fail."""
    rows, failed = [["", "signature", "instructions", "change", ""]], set()
    for case, cost in head.items():
        change, outcome = "", "new"
        if case in base:
            change = f"{cost.instructions / base[case].instructions - 1:+.2%}"
            outcome = "ok" if base[case].signature else "ok; the base has no signature"
            if faults := "; ".join(faults_of(base[case], cost)):
                excused = declared & {case.engine, "all"}
                outcome = f"{'declared' if excused else 'FAILED'}: {faults}"
                if not excused:
                    failed.add(case.engine)
        rows.append([str(case), cost.signature or "", f"{cost.instructions:,}", change, outcome])
    rows += [[str(case), "", "", "", "gone"] for case in base if case not in head]
    return rows, sorted(failed)


def main(scratch: Path) -> Exit:
    parser = ArgumentParser("scripts/perf-check", description=__doc__, allow_abbrev=False)
    parser.add_argument("nqueens", type=Path, help="built from the working tree")
    parser.add_argument("--base", help="default: the merge base with main, or HEAD's parent on it")
    parser.add_argument("--json", type=Path, help="where to write github-action-benchmark's JSON")
    given = parser.parse_args()

    commit = find_base(given.base)
    note(f"base: {git('log', '-1', '--format=%h %s', commit)}")
    head = costs_of(given.nqueens.absolute(), scratch)
    if given.json:
        write_json(given.json, [{"name": str(case), "unit": "instructions",
                                 "value": cost.instructions, "extra": f"signature {cost.signature}"}
                                for case, cost in head.items()])
    base = costs_of(build(export(commit, scratch), scratch), scratch)
    messages = git("log", "--format=%B", f"{commit}..HEAD") or ""
    rows, failed = judge(base, head, declared_engines(messages))
    print(text_table(rows), flush=True)
    if failed:
        raise Failure(Exit.CHECK_FAILED, "failed. If the change is deliberate, end a commit "
                      f"message with\n\n    {TRAILER}: {', '.join(failed)}: the reason\n")
    return Exit.DONE


if __name__ == "__main__":
    run_program("perf-check", main)
