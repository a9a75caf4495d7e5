"""Tables for terminals and for Markdown. The first row is the heading."""
import re


def seconds_text(seconds: float) -> str:
    if seconds >= 99.95:
        return f"{seconds:,.0f} s"
    return f"{seconds:#.3g} s" if seconds >= 0.09995 else f"{1000 * seconds:#.3g} ms"


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def text_table(rows: list[list[str]]) -> str:
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(printable(text).split()))


def markdown_table(rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(map(markdown_text, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" + "|--:" * (len(rows[0]) - 1) + "|", *lines[1:]])
