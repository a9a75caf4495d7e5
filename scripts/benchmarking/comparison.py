"""The outcome of a comparison, as text, Markdown or JSON."""
import json
import statistics
from dataclasses import dataclass, field
from typing import Callable

from .tables import markdown_table, markdown_text, seconds_text, text_table
from .verdict import RISK, Ratio, Verdict


@dataclass(frozen=True)
class Measure:
    name: str
    old_seconds: list[float]
    new_seconds: list[float]
    ratio: Ratio

    def timings(self) -> str:
        old, new = len(self.old_seconds), len(self.new_seconds)
        return str(new) if old == new else f"{old}, {new}"


@dataclass(frozen=True)
class Comparison:
    old: str
    new: str
    threshold: float
    measures: list[Measure]
    caveats: list[str] = field(default_factory=list)

    def verdict(self) -> Verdict:
        """The worst verdict of any measure."""
        return min((measure.ratio.verdict(self.threshold) for measure in self.measures),
                   key=list(Verdict).index)

    def conclusion(self) -> str:
        limit = f"{100 * self.threshold:g}%"
        return {
            Verdict.SLOWER: f"SLOWER: new is more than {limit} slower.",
            Verdict.UNCLEAR: "No verdict: the times vary too much to tell whether new is more "
                             f"than {limit} slower.",
            Verdict.NO_SLOWDOWN: f"No slowdown beyond {limit}.",
            Verdict.FASTER: "New is faster.",
        }[self.verdict()]

    def rows(self) -> list[list[str]]:
        return [["", "runs", "old", "new", "new/old", f"{1 - RISK:.0%} interval"]] + [
            [measure.name, measure.timings(),
             seconds_text(statistics.median(measure.old_seconds)),
             seconds_text(statistics.median(measure.new_seconds)),
             f"{measure.ratio.value:#.4g}",
             f"{measure.ratio.low:#.4g} to {measure.ratio.high:#.4g}"]
            for measure in self.measures]


def as_text(it: Comparison) -> str:
    return "\n\n".join([f"old: {it.old}\nnew: {it.new}", text_table(it.rows()), *it.caveats,
                        it.conclusion()])


def as_markdown(it: Comparison) -> str:
    return "\n\n".join([f"- old: {markdown_text(it.old)}\n- new: {markdown_text(it.new)}",
                        markdown_table(it.rows()), *map(markdown_text, it.caveats),
                        f"**{it.conclusion()}**"])


def as_json(it: Comparison) -> str:
    return json.dumps({
        "old": it.old, "new": it.new, "threshold": it.threshold, "verdict": it.verdict(),
        "caveats": it.caveats, "measures": [{
            "name": measure.name, "ratio": measure.ratio.value,
            "interval": [measure.ratio.low, measure.ratio.high],
            "verdict": measure.ratio.verdict(it.threshold),
            "old_seconds": measure.old_seconds, "new_seconds": measure.new_seconds,
        } for measure in it.measures]})


FORMATS: dict[str, Callable[[Comparison], str]] = {
    "text": as_text, "markdown": as_markdown, "json": as_json}
