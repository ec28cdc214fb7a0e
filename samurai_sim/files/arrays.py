"""An array as it was typed, taken apart so that its items can come, go and move with their comments."""

import re
from dataclasses import dataclass
from typing import Self

from samurai_sim.files.splicing import Span

_COMMA_OR_COMMENT = re.compile(r",|(#[^\n]*)")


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
