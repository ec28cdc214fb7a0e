"""Text that comes out as typed: the font that has its characters, its widths, and how it goes into a PDF."""

import logging
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from samurai_sim.drawing import metrics
from samurai_sim.drawing.metrics import Measure
from samurai_sim.words import spelling
from samurai_sim.words.reasons import holding, say

_FAMILY = "DejaVu Sans"  # it comes with Matplotlib, so figures are the same on every machine
_GENERIC = {"sansserif": _FAMILY, "sans": _FAMILY, "serif": "DejaVu Serif", "monospace": "DejaVu Sans Mono"}
_BOXES = "Last Resort High-Efficiency"  # a box for every character, in recent versions of Matplotlib
_PREFERRED = re.compile("Noto Sans CJK JP|Noto Sans JP|Hiragino|Yu Gothic|Meiryo|MS Gothic|Noto Sans")
_SERIF = re.compile("(?<!Sans )Serif|Times|Garamond|Georgia|Palatino|Cambria|Baskerville|Book|Mincho|STIX")

_family: ContextVar[str] = ContextVar("font", default=_FAMILY)
_warned = False

_USUAL = "DejaVu Sans"  # the one whose widths a drawing knows by itself

TRUETYPE, OUTLINES = 42, 3


@contextmanager
def using(font: str | None) -> Iterator[None]:
    """Put a font in force, or keep the one that is. Matplotlib's own remarks on fonts are held back meanwhile."""

    def is_news(record: logging.LogRecord) -> bool:
        return not str(record.msg).startswith("findfont")

    log = logging.getLogger(font_manager.__name__)
    with holding(_family, family(font)), ExitStack() as stack:
        log.addFilter(is_news)
        stack.callback(log.removeFilter, is_news)
        if _warned and not _boxes():
            stack.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", r"Glyph \d+ \(")
        yield


def family(font: str | None = None) -> str:
    """The installed font that a style means, or else the one in force."""
    return _found(font) if font else _family.get()


def literal(text: str, font: str | None = None) -> dict[str, Any]:
    """The properties that show this text as it is, in that font or else in the one in force."""
    first = family(font)
    lacking = [character for character in sorted(set(text) - {"\n"}) if not _in_family(first, character)]
    families = [first, *filter(None, map(_family_with, lacking))]
    return {"fontfamily": list(dict.fromkeys(families)), "parse_math": False, "usetex": False}


def outline(text: str, font: str | None = None) -> Path:
    """Bold characters as shapes, as large as fits a square of side 1 that is centred on the origin."""
    return _outline(text, tuple(literal(text, font)["fontfamily"]))


def with_fallbacks(declaration: str) -> str:
    """A CSS list of families, followed by those that a machine without them should take."""
    own = declaration.replace(f", {_BOXES!r}", "")
    return own + (", Georgia, serif" if _SERIF.search(own.partition(",")[0]) else ", Verdana, sans-serif")


@lru_cache(256)
def _outline(text: str, families: tuple[str, ...]) -> Path:
    if not text.strip():
        return Path([(0.0, 0.0)], [Path.MOVETO])
    with using(None):
        look = FontProperties(family=list(families), weight="bold", size=100)
        path = TextPath((0, 0), text.replace("$", r"\$"), prop=look, usetex=False)
    box = path.get_extents()
    return Affine2D().translate(*-(box.p0 + box.p1) / 2).scale(1 / max(*box.size, 75)).transform_path(path)


@cache
def _found(font: str) -> str:
    """Being cached, this warns once for each name."""
    wanted = spelling.squash(font)
    found = _GENERIC.get(wanted) or next((f.name for f in _installed() if spelling.squash(f.name) == wanted), None)
    if not found:
        guess = spelling.closest(font, {each.name for each in _installed()}, cutoff=0.8)
        hint = say("export.font_guess", guess=guess) if guess else say("export.font_remedy")
        warnings.warn(say("export.unknown_font", font=font, used=_FAMILY, hint=hint), stacklevel=2)
    return found or _FAMILY


def _family_with(character: str) -> str | None:
    global _warned
    if found := _search(character):
        return found
    # One plain message, in place of Matplotlib's warning for each character on each draw.
    if not _warned:
        _warned = True
        warnings.warn(say("figure.no_font", character=character), stacklevel=2)
    return _boxes()


@cache
def _boxes() -> str | None:
    return next((font.name for font in font_manager.fontManager.ttflist if font.name == _BOXES), None)


@cache
def _in_family(name: str, character: str) -> bool:
    if name == _FAMILY and " " <= character <= "~":
        return True
    with using(None):
        return _has(font_manager.findfont(FontProperties(family=[name])), character)


@cache
def _search(character: str) -> str | None:
    if _in_family(_FAMILY, character):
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


def measure() -> Measure:
    return metrics.width if family() == _USUAL else _measure(family())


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


def font_type(figures: Iterable[Figure]) -> int:
    """TrueType, unless a font has PostScript outlines: Matplotlib would mislabel it, which spoils the file."""
    texts = (text for figure in figures for text in figure.findobj(Text) if text.get_text())
    families = {family for text in texts for family in text.get_fontfamily()}
    return TRUETYPE if all(map(_embeds, sorted(families))) else OUTLINES


@cache
def _embeds(family: str) -> bool:
    """Being cached, this warns once for each font."""
    font = font_manager.get_font(font_manager.findfont(FontProperties(family=[family])))
    counts = font.get_sfnt_table("maxp")
    truetype = counts is not None and counts["version"][0] >= 1  # it is 0.5 beside PostScript outlines
    if not truetype:
        warnings.warn(say("export.not_truetype", font=family), stacklevel=2)
    return truetype
