"""A chart of bands: for each row, the statuses that it passes through, with the changes numbered."""

from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle
from matplotlib.transforms import offset_copy

from samurai_sim.drawing.colours import GREY, INK, WHITE
from samurai_sim.figures import charts, fonts
from samurai_sim.words.reasons import printable, term

# The fill and pattern of each status. Those that may be shot are dark.
_LOOKS = {
    "priority": (INK, None),
    "larger": ("#2f6fb5", None),
    "free_choice": ("#2f6b57", "\\\\"),
    "screened": ("#a9d3f2", None),
    "forbidden": ("#e9b8a4", "--"),
    "out_of_range": ("#f7dd85", ".."),
    "hidden": ("#cde0bb", "xx"),
    "outside_corridor": (WHITE, None),
    "illegal": ("#f3c6dd", "////"),
}
_HALF = 0.38  # of a row


def draw_bands(ax: Axes, rows: dict[str, list[tuple[str, int]]], edges: list[float], across: str) -> dict[str, Patch]:
    """A row has a status and its dice between each two edges. The axes have their final size. Returns the legend."""
    names = list(rows)
    charts.plain(ax, across)
    ax.set(xlim=(0, edges[-1]), ylim=(max(1, len(names)) - 0.5, -0.5))
    charts.categories(ax, ax.yaxis, list(map(printable, names)))
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    _number_flips(ax, edges[1:-1])
    legend: dict[str, Patch] = {}
    for row, outcomes in enumerate(rows.values()):
        legend |= _draw_band(ax, row, outcomes, edges)
    return legend


def _draw_band(ax: Axes, row: int, outcomes: list[tuple[str, int]], edges: list[float]) -> dict[str, Patch]:
    legend = {}
    for (status, dice), run in groupby(range(len(outcomes)), key=outcomes.__getitem__):
        stretches = list(run)
        start, end, (fill, hatch) = edges[stretches[0]], edges[stretches[-1] + 1], _LOOKS[status]
        look: dict[str, Any] = {"facecolor": fill, "edgecolor": GREY, "linewidth": 0.6, "hatch": hatch}
        ax.add_patch(Rectangle((start, row - _HALF), end - start, 2 * _HALF, **look))
        legend[term("status", status)] = Patch(**look)
        if dice:
            text, colour = (f"({dice}d6)", INK) if status == "screened" else (f"{dice}d6", WHITE)
            charts.note(ax, text, ((start + end) / 2, row), end - start, color=colour)
    return legend


def _number_flips(ax: Axes, amounts: list[float]) -> None:
    """Flips too close to number apart share one mark."""
    widest = f"{len(amounts)}–{len(amounts)} "
    groups: list[list[int]] = []
    for index, amount in enumerate(amounts):
        ax.axvline(amount, color=INK, linewidth=0.7, zorder=0.5)
        if groups and not charts.fits(ax, widest, amount - amounts[groups[-1][0]]):
            groups[-1].append(index)
        else:
            groups.append([index])
    above = offset_copy(ax.get_xaxis_transform(), ax.figure.figure, y=2, units="points")
    look: dict[str, Any] = {"ha": "center", "va": "bottom", "color": INK, "fontsize": charts.note_size(ax)}
    for group in groups:
        text = str(group[0] + 1) + (f"–{group[-1] + 1}" if len(group) > 1 else "")
        ax.text(amounts[group[0]], 1, text, transform=above, **look, **fonts.literal(text))
