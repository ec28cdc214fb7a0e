"""The true shortest slide of a shape among obstacles, with no grid."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import shapely
from shapely import STRtree
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.corners import Corners
from samurai_sim.geometry.frames import blocks, dot, norm
from samurai_sim.geometry.growing import grown, swept
from samurai_sim.geometry.shapes import edges_of, lines_of, polygons_of
from samurai_sim.geometry.tolerance import TOLERANCE, Array, shape_array


@dataclass(frozen=True)
class Route:
    """The points of a shortest path, or None if there is no way; and the obstacles that made it so."""

    points: Array | None
    obstacles: tuple[int, ...]


class Slider:
    """A shape that slides without turning, inside a rectangle and among the `solid` shapes of a tree.

    `parts` make up the shape's core, so it may slide flush along anything, and through a gap of its own width.
    """

    def __init__(self, parts: Array, tree: STRtree, solid: Array, size: tuple[float, float]) -> None:
        self.parts, self.tree, self.solid = parts, tree, solid
        points = parts.reshape(-1, 2)
        self.low, self.high = -points.min(axis=0), size - points.max(axis=0)
        self.radius = float(norm(points).max()) + 2 * TOLERANCE
        self._grown: dict[int, BaseGeometry] = {}

    def near(self, shape: BaseGeometry, distance: float = 0.0) -> list[int]:
        """The obstacles that the slider might meet while it is within that distance of a shape."""
        found = self.tree.query(shape, "dwithin", distance + self.radius)
        return sorted(found[self.solid[found]].tolist())

    def walls(self, obstacles: Iterable[int]) -> Array:
        """The polygons that those obstacles forbid to the slider's point."""
        obstacles = list(obstacles)
        for index in set(obstacles) - self._grown.keys():
            self._grown[index] = grown(self.tree.geometries[index], self.parts)
        return polygons_of(shape_array(self._grown[index] for index in obstacles))

    def route(self, start: Array, goals: Array) -> Route:
        """The shortest slide to any point of the segments `goals`, `(n, 2, 2)`.

        It starts with no obstacles, and takes in only those that its best path so far runs into. So a
        short slide never looks at the far side of the plane.
        """
        known: set[int] = set()
        roadmap, points = Roadmap(self.low, self.high, start), _straight(start, goals)
        while points is not None and (met := self._met(points) - known):
            known |= met
            roadmap.add(self.walls(sorted(met)))
            points = roadmap.path_to(goals)
        return Route(points, tuple(sorted(known if points is None else self._rounded(points, known))))

    def _met(self, points: Array) -> set[int]:
        found = self.tree.query(swept(np.stack([points[:-1], points[1:]], axis=1), self.parts), "intersects")[1]
        return set(found[self.solid[found]].tolist())

    def _rounded(self, points: Array, obstacles: set[int]) -> list[int]:
        bends = shapely.multipoints(points[1:-1])
        return [index for index in obstacles if shapely.dwithin(self._grown[index], bends, 4 * TOLERANCE)]


class Roadmap:
    """The shortest distance from a start to every corner that a taut path can bend round.

    Node 0 is the start, and node `i + 1` is corner `i`. Paths keep between the corners `low` and `high` of a
    rectangle, and corners that are farther from the start than the `longest` path of interest are left out.
    """

    def __init__(self, low: Array, high: Array, start: Array, longest: float = np.inf) -> None:
        self.low, self.high, self.longest, self.points = low, high, longest, start[None]
        self.walls = self._lines = np.empty(0, dtype=object)
        self.corners = Corners(np.empty((0, 2)), np.empty((0, 2)), np.empty((0, 2)), np.empty(0, dtype=int))
        self._links = np.empty((0, 2), dtype=int)
        self.distance, self.parent = np.zeros(1), np.full(1, -1)

    def add(self, walls: Array) -> None:
        """Take in more walls: drop the links that they cut, and link their corners to the rest."""
        old, new = len(self.corners), self._corners_of(walls)
        self.walls, self.corners = np.concatenate([self.walls, walls]), self.corners + new
        self.points = np.concatenate([self.points, new.points])
        kept = are_clear(self._lines, walls)
        links, lines = [self._links[kept]], [self._lines[kept]]
        seen = old + np.flatnonzero(new.tangent(self.points[0]))
        for pairs in chain([(np.full(len(seen), -1), seen)], self.corners.bitangents(since=old)):
            nodes = np.column_stack(pairs) + 1
            trials = lines_of(self.points[nodes])
            clear = are_clear(trials, self.walls)  # a corner that is buried in another wall gets no link
            links.append(nodes[clear])
            lines.append(trials[clear])
        self._links, self._lines = np.concatenate(links), np.concatenate(lines)
        self.distance, self.parent = dijkstra(len(self.points), self._links, shapely.length(self._lines))

    def path_to(self, goals: Array) -> Array | None:
        """The shortest path to any of the segments: it ends square to one of them, or at one of their ends."""
        best: tuple[float, int, Array] | None = None
        reached = np.flatnonzero(np.isfinite(self.distance))
        for rows in blocks(len(reached), len(goals)):
            node = np.repeat(reached[rows], len(goals))
            ends = nearest_on(goals, self.points[reached[rows], None]).reshape(-1, 2)
            taut, bends = np.ones(len(node), dtype=bool), node > 0
            taut[bends] = self.corners[node[bends] - 1].tangent(ends[bends])
            node, ends = node[taut], ends[taut]
            lengths = self.distance[node] + norm(ends - self.points[node])
            lengths[~are_clear(lines_of(np.stack([self.points[node], ends], axis=1)), self.walls)] = np.inf
            if lengths.min(initial=np.inf) < (best[0] if best else np.inf):
                winner = lengths.argmin()
                best = lengths[winner], node[winner], ends[winner]
        if best is None:
            return None
        _, last, end = best
        path = [end]
        while last >= 0:
            path.append(self.points[last])
            last = self.parent[last]
        return np.array(path[::-1])

    def _corners_of(self, walls: Array) -> Corners:
        """Walls were grown by the core. One tolerance further out is where the shape itself is flush."""
        corners = corners_to_round(walls, self.low, self.high)
        return corners[norm(corners.points - self.points[0]) <= self.longest] if self.longest < np.inf else corners


def corners_to_round(walls: Array, low: Array, high: Array) -> Corners:
    """The walls' convex corners, each one tolerance further out, that lie in a rectangle."""
    corners = Corners.of(walls)
    inward = (corners.forth - corners.back)[:, ::-1] * (-1, 1)
    points = corners.points - TOLERANCE * inward / np.maximum(1 - dot(corners.back, corners.forth), 0.5)[:, None]
    return replace(corners, points=points)[((points >= low) & (points <= high)).all(axis=1)]


def are_clear(lines: Array, walls: Array) -> Array:
    clear = np.ones(len(lines), dtype=bool)
    if len(lines):
        clear[STRtree(lines).query(walls, "intersects")[1]] = False
    return clear


def segments_outside(outline: BaseGeometry, forbidden: Iterable[BaseGeometry]) -> Array:
    """The segments `(n, 2, 2)` of an outline that are left once some areas are cut from it."""
    for area in forbidden:
        outline = outline.difference(area)
    return edges_of(outline)


def _straight(start: Array, goals: Array) -> Array | None:
    ends = nearest_on(goals, start)
    return np.array([start, ends[norm(ends - start).argmin()]]) if len(ends) else None


def nearest_on(segments: Array, points: Array) -> Array:
    start, step = segments[:, 0], segments[:, 1] - segments[:, 0]
    along = dot(points - start, step) / np.maximum(dot(step, step), np.finfo(float).tiny)
    return start + step * along.clip(0, 1)[..., None]


def dijkstra(count: int, links: Array, lengths: Array) -> tuple[Array, Array]:
    neighbours: list[list[tuple[int, float]]] = [[] for _ in range(count)]
    for (first, second), length in zip(links.tolist(), lengths.tolist(), strict=True):
        neighbours[first].append((second, length))
        neighbours[second].append((first, length))
    distance, parent = [0.0] + [np.inf] * (count - 1), [-1] * count
    queue = [(0.0, 0)]
    while queue:
        so_far, node = heapq.heappop(queue)
        if so_far > distance[node]:
            continue
        for other, length in neighbours[node]:
            if so_far + length < distance[other]:
                distance[other], parent[other] = so_far + length, node
                heapq.heappush(queue, (so_far + length, other))
    return np.array(distance), np.array(parent)
