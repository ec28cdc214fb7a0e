"""The widths of text in the font that is in force, for a drawing to place its labels by."""

from functools import cache, lru_cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties

from samurai_sim.views.drawing import metrics
from samurai_sim.views.drawing.metrics import Measure
from samurai_sim.views.figures import fonts

_USUAL = "DejaVu Sans"  # the one whose widths a drawing knows by itself


def measure() -> Measure:
    return metrics.width if fonts.family() == _USUAL else _measure(fonts.family())


def wrapped(text: str, room: float, size: float, bold: bool = False) -> str:
    """Lines no wider than `room` points, even where hinting widens them on a screen."""
    return metrics.wrapped(text, room / 1.02, size, bold, measure())


def height(text: str, size: float) -> float:
    return metrics.LINE * size * (text.count("\n") + 1) if text else 0.0


@cache
def _measure(family: str) -> Measure:
    def width(line: str, size: float, bold: bool = False) -> float:
        return size * sum(_advance(family, bold, character) for character in line)

    return width


@lru_cache(4096)
def _advance(family: str, bold: bool, character: str) -> float:
    """As a share of the text's size. A character that the font lacks comes from another, and is given ample room."""
    font = font_manager.get_font(font_manager.findfont(FontProperties(family=[family], weight=700 if bold else 400)))
    if not font.get_char_index(ord(character)):
        return metrics.width(character, 1.0, bold)
    font.set_size(100, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100
