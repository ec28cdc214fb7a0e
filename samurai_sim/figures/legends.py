"""A figure's legend: beside it in one column, or below it in as many as fit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path

from samurai_sim.drawing import metrics
from samurai_sim.drawing.colours import INK, WHITE
from samurai_sim.drawing.drawing import Drawing, legend_of
from samurai_sim.drawing.items import Key
from samurai_sim.figures import fonts, painting
from samurai_sim.figures.dice import DieSample

Handles = dict[str, Any]

# In sizes of the text.
_HANDLE, _HANDLE_PAD, _COLUMN_GAP, _ROW_GAP = 2.3, 0.55, 1.0, 0.46


def handles(*drawings: Drawing) -> Handles:
    """A sample for each key of some drawings, by its words."""
    owner = {key: drawing for drawing in reversed(drawings) for key in drawing.legend}
    return {key.text: _sample(owner[key], key) for key in legend_of(drawings)}


def draw_legend(ax: Axes, samples: Handles, size: float, room: float, *, columns: int = 1, **place: Any) -> Legend:
    """A legend no wider than `room` points, in whichever number of columns up to that many makes it the shortest."""
    layouts = [_columns(list(samples), count, size, room) for count in range(1, min(columns, len(samples)) + 1)]
    best = min(filter(None, layouts), key=lambda layout: _height(layout, size))
    legend = ax.legend(
        list(samples.values()),
        ["-"] * len(samples),  # the words come after, as older versions leave out any that start with _
        handler_map={each: each for each in samples.values() if isinstance(each, DieSample)},
        ncols=len(best),
        fontsize=size,
        frameon=False,
        handleheight=1.25,
        handlelength=_HANDLE,
        handletextpad=_HANDLE_PAD,
        columnspacing=_COLUMN_GAP,
        labelspacing=_ROW_GAP,
        borderpad=0,
        borderaxespad=0,
        **{"loc": "upper left", **place},
    )
    for text, words in zip(legend.get_texts(), (words for column in best for words in column), strict=True):
        text.set(text=words, color=INK, linespacing=1.1, **fonts.literal(words))
    return legend


def _columns(texts: Sequence[str], count: int, size: float, room: float) -> list[list[str]] | None:
    """The texts shared out as Matplotlib does, with the widest columns wrapped. None if they would be too narrow."""
    columns = [[texts[index] for index in part] for part in np.array_split(np.arange(len(texts)), count)]
    left = room - size * (count * (_HANDLE + _HANDLE_PAD) + (count - 1) * _COLUMN_GAP)
    widths = [1.03 * max(fonts.measure()(text, size, False) for text in column) for column in columns]
    for done, width in enumerate(sorted(widths)):
        most = left / (count - done)
        if width > most:
            break
        left -= width
    if count > 1 and most < min(max(widths), 8 * size):
        return None
    return [[fonts.wrapped(text, most, size) for text in column] for column in columns]


def _height(columns: list[list[str]], size: float) -> float:
    """Wrapped lines count a little more than they take, as they are harder to read."""
    tallest = max(sum(fonts.height(text, size) + _ROW_GAP * size for text in column) for column in columns)
    return tallest + 0.25 * metrics.LINE * size * sum(text.count("\n") for column in columns for text in column)


def _sample(drawing: Drawing, key: Key) -> Artist | tuple[Artist, ...]:
    look, size = drawing.look(key), max(metrics.LEAST_SIZE, drawing.text_size)
    if key.pictogram:
        return _emblem(key, 1.32 * size)
    if key.form == "area":
        if not look.width and look.opacity < 0.15:  # too pale to be seen without an outline
            look = replace(look, stroke=look.stroke or "#b5b5b8", width=0.4)
        return painting.finely_hatched(Patch(**painting.patch_look(look)), drawing)
    if key.form == "mark":
        return Line2D([], [], **painting.marker_look(look, min(look.size, size)))
    marker = ">" if key.form == "arrow" else "none"
    line = {"color": look.stroke, "linewidth": look.width, "linestyle": painting.dashes(look)}
    return Line2D([], [], marker=marker, markersize=0.55 * size, **line)


def _emblem(key: Key, side: float) -> tuple[Artist, ...]:
    """A troop's is shown on a small base."""
    assert key.pictogram
    shape, text = key.pictogram.shape, key.pictogram.text
    paths = [] if shape.is_empty else painting.paths_of([shape])
    paths += [painting.lettered(text, [key.pictogram.text_at], key.pictogram.text_size)] if text.strip() else []
    look: dict[str, Any] = {"linestyle": "none", "markeredgecolor": INK}
    samples = [Line2D([], [], marker="s", markersize=side, color=WHITE, markeredgewidth=0.4, **look)]
    if paths:
        path = Path.make_compound_path(*paths)
        across = 2 * side * np.abs(path.vertices).max()  # Matplotlib scales a marker by its farthest point
        samples.append(Line2D([], [], marker=path, markersize=across, color=INK, markeredgewidth=0, **look))
    return tuple(samples[key.role != "emblem" :])
