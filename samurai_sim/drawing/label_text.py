"""The lines in which labels are shown, and the room that they take: in full, shortened, or as mere numbers."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from samurai_sim.drawing import metrics
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Label
from samurai_sim.drawing.metrics import Measure
from samurai_sim.drawing.roles import DEPTH, Look
from samurai_sim.words.reasons import say

_FULL, _SHORT, _NUMBER = range(3)
BREVITIES = (
    (_FULL, _FULL, _FULL, _FULL),
    (_SHORT, _FULL, _FULL, _FULL),
    (_SHORT, _SHORT, _SHORT, _FULL),
    (_NUMBER, _NUMBER, _SHORT, _FULL),
    (_NUMBER, _NUMBER, _NUMBER, _FULL),
    (_NUMBER, _NUMBER, _NUMBER, _NUMBER),
)
"""Ever briefer ways to show faint labels, minor ones, major ones, and the designer's callouts."""
WITHOUT_NUMBERS = 3
"""How many of those come before any label is a number."""

_COLUMN = {"faint_label": 0, "piece_label": 1, "zone_label": 1, "label": 1, "callout": 3}
_MAJOR = 2
_NEVER_NUMBERED = ("scale_label", "measure_label", "area_label", "range_label")
_NARROWEST, _WIDEST = 9, 23  # times the text's size


class Lines(NamedTuple):
    label: Label
    text: str
    half: tuple[float, float]
    """Half the width and the height of its box, with a little air round it, in points."""


def lines_of(drawing: Drawing, brevity: int, measure: Measure) -> Iterator[Lines]:
    """Every label, in the order in which they choose their places."""
    levels = BREVITIES[brevity]
    across, count = (drawing.frame[2] - drawing.frame[0]) / drawing.point, 0
    for label in sorted(drawing.labels, key=lambda label: DEPTH[label.role]):
        level, look = levels[_COLUMN.get(label.role, _MAJOR)], drawing.look(label)
        if level == _NUMBER and label.role not in _NEVER_NUMBERED:
            text = str(count := count + 1)
        else:
            share = 0.3 if levels[_MAJOR] or label.role == "callout" else 0.42
            text = _wrapped((level and label.short) or label.text, share, across, look, measure)
        yield Lines(label, text, _half(text, look, measure))


def lines_as(drawing: Drawing, label: Label, text: str, measure: Measure) -> Lines:
    return Lines(label, text, _half(text, drawing.look(label), measure))


def narrower(text: str) -> str | None:
    """The text with its longest line broken in the middle, unless that line is the name, or holds numbers."""
    lines = text.split("\n")
    longest = max(lines, key=len)
    spaces = [index for index, character in enumerate(longest) if character == " "]
    if longest == lines[0] or not spaces or any(map(str.isdigit, longest)):
        return None
    cut = min(spaces, key=lambda index: abs(2 * index - len(longest)))
    return text.replace(longest, f"{longest[:cut]}\n{longest[cut + 1 :]}")


def notes_on(shown: Iterable[Lines]) -> Iterator[str]:
    """The whole of each label that is shown in part."""
    for label, text, _ in shown:
        if re.sub(r"[\s·]", "", text) != re.sub(r"[\s·]", "", label.text):
            name, *rest = label.text.split("\n")
            joined = " ".join([name, *rest]) if label.role == "callout" or not rest else None
            whole = joined or say("form.named", name=name, why=", ".join(rest))
            yield f"{text}.\xa0{whole}" if text.isdigit() and text != name else whole


def pads(text: str, look: Look) -> tuple[float, float]:
    """Between a text and the sides of its box, and its top: shares of the text's size. A bare number needs least."""
    return (0.38, 0.22) if look.stroke else (0.1, 0.0) if text.isdigit() else (0.22, 0.22)


@lru_cache(1024)
def _wrapped(text: str, share: float, across: float, look: Look, measure: Measure) -> str:
    """Within a share of the map's width. A long line breaks at its dot, if it has one, and a word only if it must."""

    def width(line: str) -> float:
        return measure(line, look.size, look.bold)

    longest_word = min(max(map(width, re.split("[ \n]", text))), 0.7 * across)
    room = min(_WIDEST * look.size, max(_NARROWEST * look.size, share * across, longest_word + 0.01))
    lines = (line if width(line) <= room else line.replace(" · ", "\n") for line in text.split("\n"))
    return metrics.wrapped("\n".join(lines), room, look.size, look.bold, measure)


@lru_cache(1024)
def _half(text: str, look: Look, measure: Measure) -> tuple[float, float]:
    (width, height), (across, up) = metrics.extent(text, look.size, look.bold, measure), pads(text, look)
    air = look.width / 2 + 0.3
    return width / 2 + across * look.size + air, height / 2 + up * look.size + air
