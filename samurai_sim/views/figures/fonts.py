"""Text that comes out as typed: never read as mathematics, and in a font that has its characters."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from samurai_sim.views.reports.layout import width
from samurai_sim.words.reasons import say

_FAMILY = "DejaVu Sans"  # it comes with Matplotlib, so figures are the same on every machine
_PREFERRED = re.compile("Noto Sans CJK JP|Noto Sans JP|Hiragino|Yu Gothic|Meiryo|MS Gothic|Noto Sans")
_CHARACTER_WIDTH = 0.545  # of the text size, a little over DejaVu's average

_warned = False


def literal(text: str) -> dict[str, Any]:
    """The properties that show this text as it is."""
    extra = () if text.isascii() else filter(None, map(_family_with, sorted(set(text) - {"\n"})))
    return {"fontfamily": list(dict.fromkeys([_FAMILY, *extra])), "parse_math": False, "usetex": False}


def wrapped(text: str, points: float, size: float) -> str:
    """Break lines to fit a width. Unlike `textwrap`, this counts a kanji twice, and leaves spaces as typed."""
    columns, lines = max(8, int(points / (size * _CHARACTER_WIDTH))), []
    for paragraph in text.split("\n"):
        line = ""
        for word in (
            re.findall(rf"[^ ]{{1,{columns // 2}}} *| +", paragraph) if width(paragraph) > columns else [paragraph]
        ):
            if line and width(line + word.rstrip()) > columns:
                lines.append(line.rstrip())
                line = ""
            line += word
        lines.append(line)
    return "\n".join(lines)


def _family_with(character: str) -> str | None:
    global _warned
    if family := _search(character):
        return family
    # One plain message, in place of Matplotlib's warning for each character on each draw.
    warnings.filterwarnings("ignore", rf"Glyph {ord(character)} \(")
    if not _warned:
        _warned = True
        warnings.warn(say("figure.no_font", character=character), stacklevel=2)
    return None


@cache
def _search(character: str) -> str | None:
    if _has(font_manager.findfont(_FAMILY), character):
        return _FAMILY
    return next((font.name for font in _installed() if _has(font.fname, character)), None)


def _installed() -> Iterator[font_manager.FontEntry]:
    """The fonts that Matplotlib knows, then any that were installed since it made its list."""
    manager = font_manager.fontManager

    def usable() -> list[font_manager.FontEntry]:
        fonts = [font for font in manager.ttflist if not re.search("Last ?Resort|Emoji", font.name)]
        return sorted(fonts, key=lambda font: (not _PREFERRED.match(font.name), "JP" not in font.name, font.name))

    yield from usable()
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):
            manager.addfont(path)
    yield from usable()


def _has(path: str, character: str) -> bool:
    try:
        return FT2Font(str(path)).get_char_index(ord(character)) != 0
    except (OSError, RuntimeError):
        return False
