"""Tables as plain aligned text, for a terminal, a pipe or cron's mail."""

from collections.abc import Iterable, Sequence

from cryptobench.text import printable


def aligned(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [list(header), *([printable(str(value)) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(text.ljust(width) for text, width in zip(line, widths, strict=True)).rstrip()
        for line in lines
    )
