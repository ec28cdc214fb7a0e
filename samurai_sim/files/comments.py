"""Which lines of a file belong to one thing: its statements, and the comments that are about it.

A comment is a thing's own if it is among its lines, or touches them from above or below with no blank line
between. One that touches two things is about the second. A banner, such as `# --- Red ---`, is about no one thing.
"""

import re
from dataclasses import dataclass
from typing import Self

from samurai_sim.files.text_map import Span, Statement, TextMap, comments_in

_COMMENT_LINE = r"[ \t]*#(?![^\n]*?(?:---|===|###|\*\*\*))[^\n]*\n"
_OWN_COMMENT = re.compile(_COMMENT_LINE)
_OWN_COMMENTS = re.compile(f"(?:{_COMMENT_LINE})*+(?=[ \t]*(?:\n|#|\\Z))")
_HEADER_NEXT = re.compile(r"(?:[ \t]*#[^\n]*\n)*+[ \t]*\[")
_BLANK = re.compile(r"[ \t]*\n|\Z")

_COMMA_OR_COMMENT = re.compile(r",|(#[^\n]*)")


def spans_of(text_map: TextMap, statements: list[Statement]) -> list[Span]:
    """The lines of those statements with their comments: one span, unless other statements come between."""
    runs: list[list[Statement]] = []
    for statement in statements:
        if runs and text_map.before(statement.start) is runs[-1][-1]:
            runs[-1].append(statement)
        else:
            runs.append([statement])
    return [(start_of(text_map, run[0]), end_of(text_map, run[-1])) for run in runs]


def comments_of(text_map: TextMap, word: str, count: int) -> list[tuple[str, ...]]:
    """The comments of each entry of a list, whether it is typed as blocks or as an array of tables."""
    text, entries = text_map.text, [(word, index) for index in range(count)]
    if (word,) in text_map.values:
        array = Array.read(text, text_map.values[word,], [text_map.values[entry] for entry in entries])
        lines = [item.above + item.text + item.after for item in array.items]
    else:
        lines = ["".join(text[a:b] for a, b in spans_of(text_map, text_map.under(entry))) for entry in entries]
    return [tuple(comments_in(each).split("\n")[:-1]) for each in lines]


def start_of(text_map: TextMap, statement: Statement) -> int:
    previous, start = text_map.before(statement.start), statement.start
    while start > (previous.end if previous else 0):
        line = _line_above(text_map.text, start)
        if not _OWN_COMMENT.match(text_map.text, line):
            break
        start = line
    return start


def end_of(text_map: TextMap, statement: Statement) -> int:
    below = _OWN_COMMENTS.match(text_map.text, statement.end)
    return below.end() if below else statement.end


def removal(text_map: TextMap, span: Span) -> tuple[Span, str]:
    """What to replace with what, to take lines out with the blank line that set them apart."""
    text, (start, end) = text_map.text, span
    if start == 0:
        start = text_map.statements[0].start  # what opens a file may well be about all of it
    blank_below, above = _BLANK.match(text, end), _line_above(text, start)
    if start == 0:
        return (0, blank_below.end() if blank_below else end), ""
    if _BLANK.match(text, above) and (blank_below or not _follows_comment(text, above)):
        return (above, end), ""
    return (start, end), "\n" * (_follows_comment(text, start) and not blank_below)


def parted(text: str, position: int, lines: str) -> str:
    """Lines to go at that position. If they end in a comment, it is kept apart from a header that follows."""
    return lines + "\n" * bool(_follows_comment(lines, len(lines)) and _HEADER_NEXT.match(text, position))


def _follows_comment(text: str, position: int) -> bool:
    return text[_line_above(text, position) : position].lstrip().startswith("#")


def _line_above(text: str, position: int) -> int:
    return text.rfind("\n", 0, max(position - 1, 0)) + 1


@dataclass(frozen=True)
class Item:
    """A value, the lines above it, its indent if it starts a line, and the comment that follows it."""

    text: str
    above: str = ""
    indent: str | None = None
    after: str = ""


@dataclass(frozen=True)
class Array:
    opening: str
    """What follows the bracket on its line."""
    items: tuple[Item, ...]
    closing: Item
    """The closing bracket, which has lines above it and an indent as an item does."""
    last_comma: bool

    @classmethod
    def read(cls, text: str, whole: Span, spans: list[Span]) -> Self:
        spans = [*spans, (whole[1] - 1, whole[1])]
        ends = [whole[0] + 1, *(end for _, end in spans)]
        typed = [text[end:start] for end, (start, _) in zip(ends, spans, strict=False)]
        gaps = [_COMMA_OR_COMMENT.sub(r"\1", gap) for gap in typed]
        items = []
        for (start, end), before, after in zip(spans, gaps, [*gaps[1:], ""], strict=True):
            _, *lines = before.split("\n")
            above, indent = "".join(line + "\n" for line in lines[:-1]), lines[-1] if lines else None
            items.append(Item(text[start:end], above, indent, after.partition("\n")[0] if "\n" in after else ""))
        return cls(gaps[0].partition("\n")[0], tuple(items[:-1]), items[-1], gaps[-1] != typed[-1])

    def new_item(self, text: str) -> Item:
        """An item laid out as the last one is."""
        return Item(text, indent=self.items[-1].indent if self.items else "  " if text[0] == "{" else None)

    def holding(self, items: list[Item]) -> str:
        """The array's text with these items in place of its own."""
        pad = "" if "#" in self.opening else self.opening
        pieces, after = ["["], self.opening if "#" in self.opening else ""
        for index, item in enumerate([*items, self.closing]):
            if item.indent is not None or after:
                pieces += [after, "\n", item.above, item.indent or ""]
            else:
                pieces.append(" " if 0 < index < len(items) else pad)
            pieces += [item.text, "," * (index < len(items) - (not self.last_comma))]
            after = item.after
        return "".join(pieces)
