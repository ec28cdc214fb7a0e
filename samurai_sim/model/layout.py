"""Where a formation's bases lie in its own frame: x to its right, y ahead, the origin at `at`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import Any

import numpy as np
import shapely

from samurai_sim.geometry.frames import norm, place
from samurai_sim.geometry.shapes import box_corners
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point, Solids, at_most
from samurai_sim.model.entries import Troop, gait
from samurai_sim.model.faults import Faults
from samurai_sim.model.formation import troops_in
from samurai_sim.model.readers import wrong
from samurai_sim.model.rules import Rules
from samurai_sim.words.reasons import Reason

_MANY = 32


@dataclass(frozen=True)
class Base:
    """One base. `rank` is 0 at the front, and `front` is the y of its own front edge."""

    rank: int
    name: str
    troop: Troop
    left: float
    front: float

    @property
    def right(self) -> float:
        return self.left + self.troop.base[0]

    @property
    def words(self) -> set[str]:
        """Those by which a special rule can pick it."""
        return {self.name, gait(self.troop.mounted), self.troop.weapon or self.name}

    @property
    def corners(self) -> Array:
        return box_corners(self.left, self.front - self.troop.base[1], self.right, self.front)


@dataclass(frozen=True)
class Band:
    """A rectangle centred on the formation's axis."""

    half_width: float
    front: float
    back: float

    def corners(self, inset: float) -> Array:
        return box_corners(inset - self.half_width, self.back + inset, self.half_width - inset, self.front - inset)


@dataclass(frozen=True, eq=False)
class Layout:
    bases: tuple[Base, ...]
    ranks: tuple[Band, ...]
    losses: tuple[int, ...]
    """The total of hits at which each base is lost, from the last to the first. It is empty if hits remove nothing."""

    def standing(self, hits: int) -> tuple[Base, ...]:
        """The bases that are left after that many hits."""
        return self.bases[: len(self.bases) - bisect_right(self.losses, hits)]

    @cached_property
    def words(self) -> list[set[str]]:
        """Those of its standing bases, by how many these are."""
        return list(accumulate((base.words for base in self.bases), set.union, initial=set[str]()))

    @property
    def move(self) -> float:
        """The slowest base sets the pace."""
        return min(base.troop.move for base in self.bases)

    @property
    def front_rank(self) -> tuple[Base, ...]:
        return tuple(base for base in self.bases if base.rank == 0)

    @cached_property
    def centre(self) -> Array:
        areas = [rank.half_width * (rank.front - rank.back) for rank in self.ranks]
        return np.array([0.0, np.average([(rank.front + rank.back) / 2 for rank in self.ranks], weights=areas)])

    @cached_property
    def radius(self) -> float:
        """From the centre to the farthest corner."""
        return float(norm(self.points - self.centre).max())

    def parts(self, facing: float, inset: float = TOLERANCE) -> Array:
        """Rectangles `(k, 4, 2)` whose union is the footprint drawn in by `inset`, measured from `at`."""
        return place([band.corners(inset) for band in self._widest_bands], (0, 0), facing)

    def solids(self, at: Any, facing: Any) -> Solids:
        """The footprint at each of several poses: `at` is `(n, 2)`, and `facing` one bearing or `(n,)`."""
        bearings = facing if isinstance(facing, float) else np.reshape(facing, (-1, 1))
        points = place(self.points, np.asarray(at).reshape(-1, 1, 2), bearings)
        shapes, cores = _polygons(points[:, :-1].reshape(-1, len(self.points) // 2, 2)).reshape(-1, 2).T
        return Solids(shapes, cores, points[:, -1])

    @cached_property
    def points(self) -> Array:
        """The footprint's corners, then its core's, then its centre."""
        return np.concatenate([self._outline(0.0), self._outline(TOLERANCE), [self.centre]])

    def _outline(self, inset: float) -> Array:
        first, last = self.ranks[0], self.ranks[-1]
        right = [(first.half_width - inset, -inset)]
        for ahead, behind in zip(self.ranks, self.ranks[1:], strict=False):
            if ahead.half_width != behind.half_width:
                y = ahead.back + (inset if ahead.half_width > behind.half_width else -inset)
                right += [(ahead.half_width - inset, y), (behind.half_width - inset, y)]
        right.append((last.half_width - inset, last.back + inset))
        return np.array([(-x, y) for x, y in right] + right[::-1])

    @cached_property
    def _widest_bands(self) -> list[Band]:
        """Each rank run on through its neighbours that are as wide, so that insetting opens no seam."""
        bands = []
        for index, rank in enumerate(self.ranks):
            first = last = index
            while first > 0 and self.ranks[first - 1].half_width >= rank.half_width:
                first -= 1
            while last + 1 < len(self.ranks) and self.ranks[last + 1].half_width >= rank.half_width:
                last += 1
            bands.append(Band(rank.half_width, self.ranks[first].front, self.ranks[last].back))
        return list(dict.fromkeys(bands))


def _polygons(corners: Array) -> Array:
    """A polygon from each row of corners `(n, m, 2)`. For thousands, this is twice as quick as `shapely.polygons`."""
    if len(corners) < _MANY:
        return np.asarray(shapely.polygons(corners))
    closed, each = np.concatenate([corners, corners[:, :1]], axis=1), np.arange(len(corners) + 1)
    return shapely.from_ragged_array(
        shapely.GeometryType.POLYGON, closed.reshape(-1, 2), (each * closed.shape[1], each)
    )


def solids_of(layouts: Sequence[Layout], at: Sequence[Point], facing: Sequence[float]) -> Solids:
    """The footprints of different layouts, each in its own pose."""
    counts = np.array([len(layout.points) for layout in layouts])
    local = np.concatenate([layout.points for layout in layouts])
    points = place(local, np.array(at).repeat(counts, axis=0), np.array(facing).repeat(counts))
    centres, corners = counts.cumsum() - 1, np.ones(len(points), dtype=bool)
    corners[centres] = False
    ring = np.arange(2 * len(layouts)).repeat((counts // 2).repeat(2))
    polygons = np.asarray(shapely.polygons(shapely.linearrings(points[corners], indices=ring)))
    return Solids(polygons[::2], polygons[1::2], points[centres])


@lru_cache(maxsize=128)
def layouts_under(rules: Rules) -> Callable[[tuple[str, ...]], Layout]:
    """The layout of any ranks. Two equal sets of rules are slow to compare, so a whole table asks for this once."""
    return lru_cache(maxsize=256)(partial(_lay_out, rules))


def _lay_out(rules: Rules, ranks: tuple[str, ...]) -> Layout:
    """Bases touch and line up on their rank's front edge. Ranks are centred, and as deep as their deepest base."""
    faults, troops = Faults(), {}
    for index, rank in enumerate(ranks):
        for name in dict.fromkeys(troops_in(rank)):
            with faults.at(index):
                if name not in rules.troops and re.search(r"_x?[0-9]|/|_(et|and)_", name):  # two groups, not one name
                    raise wrong("rank", rank)
                troops[name] = rules.troops[name]
    faults.raise_any()

    bases: list[Base] = []
    bands: list[Band] = []
    for index, names in enumerate(map(troops_in, ranks)):
        width = round(sum(troops[name].base[0] for name in names), 9)
        left, front = -width / 2, bands[-1].back if bands else 0.0
        bands.append(Band(width / 2, front, front - max(troops[name].base[1] for name in names)))
        if not at_most(width, 2 * bands[0].half_width):
            faults.add(Reason("error.wide_rank", rank=index + 1, width=width, front=2 * bands[0].half_width), index)
        for name in names:
            bases.append(Base(index, name, troops[name], left, front))
            left = bases[-1].right
    faults.raise_any()
    shares = (
        [base.troop.hits_per_base or rules.hits_per_base for base in reversed(bases)] if rules.hits_per_base else []
    )
    return Layout(tuple(bases), tuple(bands), tuple(accumulate(shares)))


def cost_of(bases: Sequence[Base]) -> float | None:
    """Their points, or None if one of them has no cost."""
    costs = [base.troop.cost for base in bases if base.troop.cost is not None]
    return round(sum(costs), 6) if len(costs) == len(bases) else None
