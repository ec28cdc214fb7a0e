"""How much room a text takes, with no font at hand. The widths are DejaVu Sans's, which few fonts exceed."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

Measure = Callable[[str, float, bool], float]
"""The width in points of a line, from its text, its size and whether it is bold."""

LINE = 1.2
"""The height of a line, as a share of the text's size."""
LEAST_SIZE = 7.1
"""In points: a hair over 7, so that no rounding in a file brings it under."""

_CHARACTERS = "".join(map(chr, range(32, 127))) + "·«»’–°×\u202f"
# In hundredths of the text's size.
_REGULAR = """32 40 46 84 64 95 78 27 39 39 50 84 32 36 32 34 64 64 64 64 64 64 64 64 64 64 34 34 84 84 84 53 100 68 69
70 77 63 58 77 75 29 29 66 56 86 75 79 60 79 69 63 61 73 68 99 69 61 69 39 34 39 84 50 50 61 63 55 63 62 35 63 63 28 28
58 28 97 63 61 63 63 41 52 39 63 59 82 59 59 52 64 34 64 84 32 61 61 32 50 50 84 20"""
_BOLD = """35 46 52 84 70 100 87 31 46 46 52 84 38 42 38 37 70 70 70 70 70 70 70 70 70 70 40 40 84 84 84 58 100 77 76
73 83 68 68 82 84 37 37 77 64 100 84 85 73 85 77 72 68 81 77 110 77 72 73 46 37 46 84 50 50 67 72 59 72 68 44 72 71 34
34 67 34 104 71 69 72 72 49 60 48 71 65 92 65 65 58 71 37 71 84 38 65 65 38 50 50 84 20"""
_WIDTHS = [dict(zip(_CHARACTERS, map(int, table.split()), strict=True)) for table in (_REGULAR, _BOLD)]
_UNKNOWN = 105
_WORD = re.compile(r"[^ ]+(?:(?<=\d) (?:UD|[cm]?m|in|ft)\b[^ ]*)?(?: ·)? *| +")  # a number keeps its unit


@lru_cache(4096)
def width(line: str, size: float, bold: bool = False) -> float:
    widths = _WIDTHS[bold]
    letters = (c for c in unicodedata.normalize("NFD", line.replace("\xa0", " ")) if not unicodedata.combining(c))
    return size * sum(widths.get(letter, _UNKNOWN) for letter in letters) / 100


def wrapped(text: str, room: float, size: float, bold: bool = False, measure: Measure = width) -> str:
    """Break lines so that none is wider than `room` points: at spaces, or within a word that is too long."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        fits = measure(paragraph, size, bold) <= room
        for word in [paragraph] if fits else _WORD.findall(paragraph):
            for part in [word] if measure(word.rstrip(" "), size, bold) <= room else word:
                if line and measure((line + part).rstrip(" "), size, bold) > room:
                    lines.append(line.rstrip(" "))
                    line = ""
                line += part
        lines.append(line)
    return "\n".join(lines)


def extent(text: str, size: float, bold: bool = False, measure: Measure = width) -> tuple[float, float]:
    """The width and the height of some lines, in points."""
    lines = text.split("\n")
    return max(measure(line, size, bold) for line in lines), LINE * size * len(lines)
