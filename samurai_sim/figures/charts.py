"""What every chart shares: plain axes, text that fits them, curves that differ in greyscale, and a heat map."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator

from samurai_sim.drawing.colours import GREY, INK, WHITE
from samurai_sim.drawing.drawing import TEXT_SIZE
from samurai_sim.drawing.metrics import LEAST_SIZE
from samurai_sim.figures import axes, fonts
from samurai_sim.words.reasons import say

_COLOURS = ("#17508f", "#c8501e", "#146145", "#5e3585", "#a87b00", "#333333", "#b8006b")
_DASHES = ("-", (0, (5, 2)), (0, (1, 1.5)), (0, (5, 2, 1, 2)))
_MARKERS = "os^Dv"
_CHARACTER = 0.66  # of the text size: DejaVu's digits, with a little air


def text_size(ax: Axes) -> float:
    return float(np.clip(axes.size_of(ax)[0] / 36, LEAST_SIZE, TEXT_SIZE))


def plain(ax: Axes, across: str, up: str = "", *, whole: bool = False) -> None:
    """Name the axes, and number them as closely as there is room for. `whole` keeps to whole numbers across."""
    size, (width, height) = text_size(ax), axes.size_of(ax)
    ax.set_xlabel(fonts.wrapped(across, width, size), fontsize=size, color=INK, **fonts.literal(across))
    ax.set_ylabel(fonts.wrapped(up, height, size), fontsize=size, color=INK, **fonts.literal(up))
    ax.xaxis.set_major_locator(MaxNLocator(max(2, int(width / size / (2.4 if whole else 3.6))), **_steps(whole)))
    ax.yaxis.set_major_locator(MaxNLocator(max(2, min(7, int(height / size / 2.4))), **_steps(False)))
    mark = say("form.decimal")  # fixed now, as ticks are worded later, when the figure is drawn
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}".replace(".", mark)))
    ax.tick_params(labelsize=size, labelcolor=INK, color=GREY, length=2.5)
    ax.spines[["top", "right"]].set_visible(False)


def categories(ax: Axes, axis: Axis, names: Sequence[str]) -> None:
    """Name the ticks at 0, 1, 2 and so on. Names wrap and are cut short; of very many, only some are shown."""
    size, (width, height) = text_size(ax), axes.size_of(ax)
    across = axis is ax.xaxis
    room = (width if across else height) / max(1, len(names))
    widest = (
        max((fonts.measure()(word, size, False) for name in names for word in re.split("[ \n]", name)), default=0)
        * 1.03
    )
    # A word would not fit level, and every name does at an angle.
    if across and widest > room * 0.88 and room >= 1.5 * size:
        labels = [shortened(name, max(widest, 70), size, 1 + (room > 4 * size)) for name in names]
        look: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
        axis.set_ticks(range(len(names)), labels, fontsize=size, **look, **fonts.literal("".join(labels)))
        return
    step = int(np.ceil((min(widest, width / 2) / 0.88 if across else size * 1.3) / room)) or 1
    line, lines = (room * step * 0.88, 3) if across else (min(90, width * 0.45), int(room * step / size / 1.25))
    labels = [shortened(name, max(line, min(widest, width / 2)), size, max(1, lines)) for name in names[::step]]
    axis.set_ticks(range(0, len(names), step), labels, fontsize=size, **fonts.literal("".join(labels)))


def shortened(text: str, width: float, size: float, most_lines: int) -> str:
    lines = fonts.wrapped(text, width, size).split("\n")
    return "\n".join(lines if len(lines) <= most_lines else [*lines[: most_lines - 1], lines[most_lines - 1] + "…"])


def curve(index: int) -> dict[str, Any]:
    """The look of one of several curves, for `ax.plot`. Dashes and markers tell them apart, as well as colour."""
    return {
        "color": _COLOURS[index % len(_COLOURS)],
        "linestyle": _DASHES[index % len(_DASHES)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "markersize": 4,
        "linewidth": 1.5,
    }


def note(ax: Axes, text: str, at: tuple[float, float], room: float, **look: Any) -> None:
    """Write centred on a point of the data, if the text fits in `room`, a width of the data."""
    if fits(ax, text, room):
        look = {"ha": "center", "va": "center", "color": INK, "fontsize": note_size(ax), **look}
        ax.text(at[0], at[1], text, **look, **fonts.literal(text))


def fits(ax: Axes, text: str, room: float) -> bool:
    points = axes.size_of(ax)[0] * room / abs(ax.viewLim.width)
    return bool(fonts.measure()(text, note_size(ax), False) + 2 <= points)


def note_size(ax: Axes) -> float:
    return max(LEAST_SIZE, text_size(ax) - 1)


def heat(ax: Axes, values: Any, worded: Callable[[float], str]) -> dict[str, Any]:
    """Shade `values[row, column]`, with its number in each cell. NaN is hatched.

    Where the cells are too small for numbers, return the legend that stands in for them.
    """
    grid = np.asarray(values, float)
    known = grid[np.isfinite(grid)]
    low, high = (known.min(), known.max()) if known.size else (0.0, 0.0)
    shade = Normalize(low - 0.15 * (high - low or 1), high if high > low else low + 1)
    rows, columns = grid.shape
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(-0.5, rows - 0.5))
    ax.add_patch(Rectangle((-0.5, -0.5), columns, rows, facecolor=WHITE, edgecolor="#b5b5b8", hatch="////", zorder=0))
    edges = [np.arange(count + 1) - 0.5 for count in (columns, rows)]
    ax.pcolormesh(*edges, np.ma.masked_invalid(grid), cmap="Blues", norm=shade, edgecolors=WHITE, linewidth=0.3)
    texts = {(int(row), int(column)): worded(grid[row, column]) for row, column in np.argwhere(np.isfinite(grid))}
    if axes.size_of(ax)[1] / rows < 1.3 * note_size(ax) or not all(fits(ax, text, 1) for text in set(texts.values())):
        steps = np.linspace(low, high, 5) if known.size else ()
        return {worded(step): Rectangle((0, 0), 1, 1, facecolor=colormaps["Blues"](shade(step))) for step in steps}
    for (row, column), text in texts.items():
        note(ax, text, (column, row), 1, color=WHITE if shade(grid[row, column]) > 0.6 else INK)
    return {}


def _steps(whole: bool) -> dict[str, Any]:
    return {"steps": [1, 2, 5, 10], "integer": whole, "min_n_ticks": 1 if whole else 2}
