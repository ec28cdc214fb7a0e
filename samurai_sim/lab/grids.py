"""The grid of places that a map asks about, and the batches in which the lab works through many places."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from samurai_sim._late import Drawn
from samurai_sim.geometry.shapes import as_area
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point
from samurai_sim.lab.progress import progressing
from samurai_sim.model import limits, readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.reasons import Reason

Watcher = bool | Callable[[int, int], object]
"""Whether to show a bar for long work; or a function that is told how much is done of how much, and may raise."""

_BATCH = 4096  # poses asked about at once: it bounds the memory of a map or a sweep of any size
_SMALL_BATCH = 1024  # for a caller who watches, or for own functions, which may be slow
_PAIRS = 100_000


class Usual(float):
    """A default spacing. It is told from the same number given by a caller, which is never widened."""


@dataclass(frozen=True, repr=False)
class GridMap(Drawn):
    """A map with a cell about each point `(x[i], y[j])`. It is `widened` if the default spacing was too fine."""

    scenario: Scenario
    spacing: float
    widened: bool = field(compare=False)
    # The other fields decide the arrays, so comparing those is enough.
    x: Array = field(compare=False)
    y: Array = field(compare=False)

    def area_of(self, cells: Array) -> Polygon | MultiPolygon:
        """The ground that some cells cover, each a square about its point.

        Parameters
        ----------
        cells : array of bool
            True for each cell that is wanted, such as `threat.dice > 3`.
        """
        # Whole runs of cells on whole numbers merge quickly and exactly. Only then are they scaled.
        steps = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(np.int8))
        (row, start), (_, stop) = np.nonzero(steps == 1), np.nonzero(steps == -1)
        merged = shapely.union_all(shapely.box(start, row, stop, row + 1)).simplify(0)
        scaled = shapely.transform(merged, lambda corners: (corners - 0.5) * self.spacing)
        return as_area(scaled.intersection(self.scenario.ground.surface))


class Grid:
    """Points over the whole table, numbered row by row from the origin."""

    def __init__(self, scenario: Scenario, spacing: Any, usual: Usual) -> None:
        if spacing is None or spacing is usual:
            wider = (step * 10.0**power for power in count(-1) for step in (1, 2, 2.5, 5))
            fits = (
                step for step in wider if step >= usual and _cells(scenario.table, step) <= limits.MOST["map_cells"]
            )
            self.spacing = round(next(fits), 9)
            self.widened = self.spacing != usual
        else:
            self.spacing, self.widened = scenario.argument("spacing", readers.size, spacing), False
        self.size = _cells(scenario.table, self.spacing)
        limits.hold("map_cells", self.size)
        self.x, self.y = (_frozen(np.arange(_along(extent, self.spacing)) * self.spacing) for extent in scenario.table)

    def points(self, cells: Array) -> Array:
        j, i = np.divmod(cells, len(self.x))
        return np.column_stack([self.x[i], self.y[j]])

    def fields(self, **layers: Array) -> dict[str, Any]:
        """What a `GridMap` keeps: the grid, and each layer's value for each point as `[j, i]`, read-only."""
        shaped = {name: _frozen(values.reshape(len(self.y), len(self.x))) for name, values in layers.items()}
        return {"spacing": self.spacing, "widened": self.widened, "x": self.x, "y": self.y, **shaped}


def batches(scenario: Scenario, total: int, watcher: Watcher, most: int = _BATCH) -> Iterator[Array]:
    """The numbers below `total`, a few thousand at a time: fewer on a crowded table."""
    size = _SMALL_BATCH // 4 if scenario.rules.own else _SMALL_BATCH if callable(watcher) else _BATCH
    size = max(1, min(size, most, _PAIRS // max(1, len(scenario.formations))))
    return (np.arange(start, min(start + size, total)) for start in range(0, total, size))


@contextmanager
def counting(doing: Reason, total: int, watcher: Watcher) -> Iterator[Callable[[int], None]]:
    """Give a function that counts more work as done."""
    shown, done = False if callable(watcher) else readers.argument("progress", readers.flag, watcher), 0

    def advance(more: int) -> None:
        nonlocal done
        done += more
        progress.advance(more)
        if callable(watcher):
            watcher(done, total)

    with progressing(doing, total, shown) as progress:
        yield advance


def _along(extent: float, spacing: float) -> int:
    return int((extent + TOLERANCE) / spacing) + 1


def _cells(table: Point, spacing: float) -> int:
    return _along(table[0], spacing) * _along(table[1], spacing)


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array
