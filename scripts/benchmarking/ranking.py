"""Saved scores, from the highest on all threads to the lowest."""
import json
from pathlib import Path

from .program import ROOT, Exit, Failure, output_of
from .scores import Score
from .tables import markdown_table, markdown_text, text_table

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def ranked(scores: list[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: -score.all_threads.score)


def rows_of(scores: list[Score]) -> list[list[str]]:
    return [["rank", "file", "all threads", "of the best", "spread", "one thread", "threads", "cpu",
             "cpu id", "kernel", "compiler", "flags", "commit"]] + [
        [str(rank), score.file + (" (busy)" if score.was_busy else ""),
         score.all_threads.score_text(),
         f"{score.all_threads.score / scores[0].all_threads.score:.1%}",
         f"{score.all_threads.spread():.1%}", score.one_thread.score_text(),
         str(score.all_threads.threads), score.cpu, score.cpu_id, score.kernel, score.compiler,
         score.flags, score.commit[:12]]
        for rank, score in enumerate(scores, 1)]


def ranking_as(form: str, scores: list[Score]) -> str:
    title = f"Workload {scores[0].workload}, in millions of solutions a second"
    if form == "text":
        return f"{title}\n\n{text_table(rows_of(scores))}"
    if form == "markdown":
        return f"{markdown_text(title)}\n\n{markdown_table(rows_of(scores))}"
    return json.dumps({"workload": scores[0].workload, "ranking": [
        {"file": score.file, "all_threads": score.all_threads.score,
         "one_thread": score.one_thread.score, "threads": score.all_threads.threads,
         "spread": score.all_threads.spread(), "busy": score.was_busy, "cpu": score.cpu,
         "cpu_id": score.cpu_id, "kernel": score.kernel, "compiler": score.compiler,
         "flags": score.flags, "commit": score.commit}
        for score in scores]})


def plot_ranking(scores: list[Score], path: Path) -> None:
    if path.suffix.lower() not in PLOT_SUFFIXES:
        raise Failure(Exit.BAD_INPUT, f"--plot needs a name that ends in one of "
                      f"{', '.join(PLOT_SUFFIXES)}, not {str(path)!r}")
    # Nothing else in scripts/compare needs matplotlib, which is large.
    output_of(ROOT / "scripts/setup", "plots")
    from .plots import save_ranking
    save_ranking(path, scores)
