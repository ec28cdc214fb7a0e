"""How fonts go into a PDF."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

from samurai_sim.words.reasons import say

TRUETYPE, OUTLINES = 42, 3

_LAYOUT_TABLES = ["GPOS", "GSUB", "GDEF", "MATH", "kern"]


def font_type(figures: Iterable[Figure]) -> int:
    """TrueType, unless a font has PostScript outlines: Matplotlib would mislabel it, which spoils the file."""
    texts = (text for figure in figures for text in figure.findobj(Text) if text.get_text())
    families = {family for text in texts for family in text.get_fontfamily()}
    return TRUETYPE if all(map(_embeds, sorted(families))) else OUTLINES


@contextmanager
def without_layout_tables() -> Iterator[None]:
    """A PDF's text is already laid out, and cutting those tables down to its glyphs is most of the time it takes."""
    options = import_module("fontTools.subset").Options
    usual = getattr(options, "_drop_tables_default", [])  # Matplotlib gives no other way in
    options._drop_tables_default = [*usual, *_LAYOUT_TABLES]
    try:
        yield
    finally:
        options._drop_tables_default = usual


@cache
def _embeds(family: str) -> bool:
    """Being cached, this warns once for each font."""
    font = font_manager.get_font(font_manager.findfont(FontProperties(family=[family])))
    counts = font.get_sfnt_table("maxp")
    truetype = counts is not None and counts["version"][0] >= 1  # it is 0.5 beside PostScript outlines
    if not truetype:
        warnings.warn(say("export.not_truetype", font=family), stacklevel=2)
    return truetype
