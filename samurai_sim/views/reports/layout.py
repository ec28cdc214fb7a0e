"""A short explanation, apart from whether it is shown as text or as HTML."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True)
class Table:
    """Cells are worded already. Each letter of `align` is a column's: l or r."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str

    def text(self) -> str:
        rows = [self.header, *self.rows]
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * each for each in widths])
        return "\n".join("  ".join(map(_padded, row, widths, self.align)).rstrip() for row in rows)

    def html(self) -> str:
        def row(tag: str, cells: Sequence[str]) -> str:
            sides = ("left" if letter == "l" else "right" for letter in self.align)
            styled = (
                f'<{tag} style="text-align:{side}">{_html(c)}</{tag}>' for c, side in zip(cells, sides, strict=True)
            )
            return f"<tr>{''.join(styled)}</tr>"

        body = "".join(row("td", cells) for cells in self.rows)
        return f"<table><thead>{row('th', self.header)}</thead><tbody>{body}</tbody></table>"


class Report:
    """A title, then blocks: each a table, or a list of lines. Empty ones are left out."""

    def __init__(self, title: str, *blocks: Table | Sequence[str]) -> None:
        self.title = title
        self.blocks = [block for block in blocks if (block.rows if isinstance(block, Table) else block)]

    def text(self) -> str:
        blocks = (block.text() if isinstance(block, Table) else "\n".join(block) for block in self.blocks)
        return "\n\n".join([self.title, *blocks])

    def html(self) -> str:
        blocks = (b.html() if isinstance(b, Table) else _paragraph(b) for b in self.blocks)
        return f"<p><strong>{_html(self.title)}</strong></p>{''.join(blocks)}"


def width(text: str) -> int:
    """The columns that text takes in a terminal, where a kanji takes two."""
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _padded(text: str, columns: int, align: str) -> str:
    padding = " " * (columns - width(text))
    return text + padding if align == "l" else padding + text


def _paragraph(lines: Sequence[str]) -> str:
    return f'<p style="white-space:pre-wrap">{"<br>".join(map(_html, lines))}</p>'


def _html(text: str) -> str:
    return escape(text, quote=False)
