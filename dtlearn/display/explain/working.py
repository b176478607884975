"""A worked calculation: prose, formulas and tables that read well typeset and as plain text."""

import re
import textwrap
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from ..text import format_number
from .notation import as_html, as_text, bold

PAGE_WIDTH = 100  # characters in a printed line of prose
SHORT_LINE = 64  # a longer formula gets a line for each step
MATHS_FONT = "font-family:'Cambria','STIX Two Text','Times New Roman',serif;font-size:112%"
NUMERIC = re.compile(r"[-−+]?\d[\d,.e+/%: -]*|[…–]?")


@dataclass
class Prose:
    line: str
    style: str = "margin:6px 0"

    def text(self) -> str:
        return textwrap.fill(as_text(self.line), PAGE_WIDTH, break_long_words=False, break_on_hyphens=False)

    def html(self) -> str:
        return f'<div style="{self.style}">{as_html(self.line)}</div>'


class Heading(Prose):
    def html(self) -> str:
        return f'<div style="margin:12px 0 4px;page-break-after:avoid"><b>{as_html(self.line)}</b></div>'


@dataclass
class Formulas:
    """Lines of (left side, right side), lined up at their equals signs."""

    lines: list[tuple[str, str]] = field(default_factory=list)

    def text(self) -> str:
        width = max(_width(as_text(left)) for left, _ in self.lines)
        return "\n".join(f"  {_pad(as_text(left), width, True)} = {as_text(right)}" for left, right in self.lines)

    def html(self) -> str:
        cell = "display:table-cell;padding:2px 0"
        rows = "".join(
            f'<div style="display:table-row"><span style="{cell};text-align:right;white-space:nowrap">'
            f'{as_html(left)}&nbsp;=&nbsp;</span><span style="{cell}">{as_html(right)}</span></div>'
            for left, right in self.lines
        )
        # Chromium loses the baselines of a table that could break across printed pages; an inline one cannot.
        return f'<div style="margin:4px 0 4px 16px;{MATHS_FONT}"><div style="display:inline-table">{rows}</div></div>'


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]]
    highlight: Collection[int]

    def numeric_columns(self) -> list[bool]:
        return [all(NUMERIC.fullmatch(row[i]) for row in self.rows) for i in range(len(self.header))]

    def text(self) -> str:
        grid = [[as_text(cell) for cell in row] for row in [self.header, *self.rows]]
        widths = [max(map(_width, column)) for column in zip(*grid, strict=True)]
        grid.insert(1, ["-" * width for width in widths])
        numeric = self.numeric_columns()
        return "\n".join(("  " + "  ".join(map(_pad, row, widths, numeric))).rstrip() for row in grid)

    def html(self) -> str:
        styles = [f"padding:2px 8px;text-align:{'right' if right else 'left'}" for right in self.numeric_columns()]

        def cells(row: list[str], tag: str) -> str:
            return "".join(f'<{tag} style="{s}">{as_html(cell)}</{tag}>' for s, cell in zip(styles, row, strict=True))

        body = "".join(
            f'<tr style="background-color:rgba(138,79,211,0.18)">{cells([bold(cell) for cell in row], "td")}</tr>'
            if i in self.highlight
            else f"<tr>{cells(row, 'td')}</tr>"
            for i, row in enumerate(self.rows)
        )
        return (
            '<div style="overflow-x:auto;margin:6px 0 6px 16px">'
            '<table style="border-collapse:collapse;margin:0;page-break-inside:avoid">'
            f'<thead><tr style="border-bottom:1px solid #888888">{cells(self.header, "th")}</tr></thead>'
            f"<tbody>{body}</tbody></table></div>"
        )


class Working:
    """A calculation, step by step. A notebook typesets it, `print` gives plain text, and `.value` is its result.

    Every method takes plain text, so names and values need no escaping; `notation` supplies fractions and the like.
    """

    def __init__(self, title: str = "", value: Any = None) -> None:
        self.title = title
        self.value = value
        self.blocks: list[Prose | Formulas | Table] = []

    def heading(self, line: str) -> Self:
        """Start a new part."""
        self.blocks.append(Heading(line))
        return self

    def say(self, line: str) -> Self:
        """Add a sentence or a paragraph."""
        self.blocks.append(Prose(line))
        return self

    def conclude(self, line: str) -> Self:
        """Add the sentence that the working leads to."""
        self.blocks.append(Prose(line, "margin:8px 0;padding:2px 10px;border-left:4px solid #8a4fd3"))
        return self

    def formula(self, name: str, *steps: str) -> Self:
        """Add "name = step = step = result". A step that repeats the one before is dropped."""
        *lines, result = [step for i, step in enumerate(steps) if i == 0 or step != steps[i - 1]]
        lines[-1:] = [" = ".join([*lines[-1:], bold(result)])]
        if len(as_text(" = ".join(lines))) <= SHORT_LINE:
            lines = [" = ".join(lines)]
        added = [("" if i else name, line) for i, line in enumerate(lines)]
        if self.blocks and isinstance(last := self.blocks[-1], Formulas):
            self.blocks[-1] = Formulas(last.lines + added)
        else:
            self.blocks.append(Formulas(added))
        return self

    def table(
        self, header: Sequence[object], rows: Iterable[Sequence[object]], highlight: Collection[int] = ()
    ) -> Self:
        """Add a table. `highlight` holds the positions of the rows that stand out."""
        self.blocks.append(Table([str(name) for name in header], [list(map(_cell, row)) for row in rows], highlight))
        return self

    def include(self, other: "Working") -> Self:
        """Add another working as a part of this one."""
        if other.title:
            self.heading(other.title)
        self.blocks += other.blocks
        return self

    def to_html(self) -> str:
        """A piece of HTML that needs no script, style sheet or network, and takes the page's colours."""
        title = f'<div style="font-size:115%;margin:4px 0"><b>{as_html(self.title)}</b></div>' if self.title else ""
        body = "".join(block.html() for block in self.blocks)
        return f'<div style="line-height:1.5;max-width:900px">{title}{body}</div>'

    def _repr_html_(self) -> str:
        return self.to_html()

    def __repr__(self) -> str:
        title = as_text(self.title)
        parts = [f"{title}\n{'=' * min(_width(title), PAGE_WIDTH)}"] if title else []
        return "\n\n".join(parts + [block.text() for block in self.blocks])


def _cell(value: object) -> str:
    return format_number(value) if isinstance(value, float) else str(value)


def _width(text: str) -> int:
    """Chinese characters take two columns in a terminal."""
    return sum(2 if unicodedata.east_asian_width(character) in ("W", "F") else 1 for character in text)


def _pad(text: str, width: int, align_right: bool) -> str:
    space = " " * (width - _width(text))
    return space + text if align_right else text + space
