"""A short explanation, as text or as HTML, and the phrases that several of them share."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import Any

from samurai_sim.model.entries import HOUSE
from samurai_sim.model.rules import Rules
from samurai_sim.words import reasons
from samurai_sim.words.reasons import Reason, number, say, sentence, term

Record = dict[str, Any]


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


def percent(chance: Fraction) -> str:
    """A chance that is neither nothing nor certain never rounds to either."""
    if 0 < chance < Fraction(1, 2000):
        return "<" + say("form.percent", value=number(0.1))
    if Fraction(1999, 2000) <= chance < 1:
        return ">" + say("form.percent", value=number(99.9))
    return say("form.percent", value=number(float(100 * chance), 1, padded=True))


def named(name: str, why: Reason | str) -> str:
    return sentence(say("form.named", name=name, why=why))


def placeholders(rules: Rules, values: Iterable[tuple[str, Reason]]) -> list[str]:
    """The values behind a ruling, each with its mark, so that ours are never taken for the rulebook's."""
    marked = [(rules.mark(key), what) for key, what in values]
    listed = tuple(Reason("form.marked", what=what, mark=mark) for mark, what in marked)
    caveat = [say("report.house")] if any(mark == HOUSE for mark, _ in marked) else []
    return [" ".join([say("report.values", values=listed), *caveat])]


def ruling_line(why: Reason) -> str:
    return sentence(say("event.ruling", why=why))


def under(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"   {line}" for line in lines)]


def table(columns: str, align: str, rows: Sequence[Sequence[str]]) -> Table:
    return Table([term("column", column) for column in columns.split()], rows, align)


def fields(value: Any, names: str) -> Record:
    """Those attributes, with floats rounded below the tolerance so that 4 does not print as 4.000000000000001."""
    found = {name: getattr(value, name) for name in names.split()}
    return {name: round(item, 9) if isinstance(item, float) else item for name, item in found.items()}


def english(why: object) -> str:
    with reasons.overriding("en"), reasons.phrased(reasons.PLAIN):
        return str(why)
