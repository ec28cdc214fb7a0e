"""What may stand in the way, in each of many questions at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import shapely
from shapely import STRtree

from samurai_sim.geometry.tolerance import TOLERANCE, Array, shape_array, touch


@dataclass(frozen=True)
class Obstacles:
    """Indexed shapes, and which of them block in each of several questions: `blocking[question, shape]`.

    One of them, `moving`, may lie somewhere else in each question: `moved[question]` then stands for it.
    """

    tree: STRtree
    blocking: Array
    moving: int = -1
    moved: Array | None = None

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(self.tree, self.blocking[rows], self.moving, None if self.moved is None else self.moved[rows])

    def touching(self, shapes: Array) -> tuple[Array, Array]:
        """The pairs (shape, obstacle) that touch, where that obstacle blocks.

        There is a shape for each question, or several such rounds of shapes.
        """
        return self._found(shapes, self.tree.query(shapes, "dwithin", TOLERANCE), touch)

    def meeting(self, shapes: Array) -> tuple[Array, Array]:
        """As `touching`, with no tolerance."""
        return self._found(shapes, self.tree.query(shapes, "intersects"), shapely.intersects)

    def shapes(self, questions: Array, obstacles: Array) -> Array:
        """Those obstacles, as they lie in those questions."""
        shapes = self.tree.geometries[obstacles]
        return shapes if self.moved is None else np.where(obstacles == self.moving, self.moved[questions], shapes)

    def hulls(self, questions: Array, obstacles: Array) -> Array:
        """Their convex hulls. An obstacle that comes up again and again is worked out once."""
        shapes = self.shapes(questions, obstacles)
        made = {key: shapely.convex_hull(shape) for key, shape in {id(shape): shape for shape in shapes}.items()}
        return shape_array(made[id(shape)] for shape in shapes)

    def _found(self, shapes: Array, in_tree: Array, test: Callable[[Array, Array], Array]) -> tuple[Array, Array]:
        (shape, obstacle), count = in_tree, len(self.blocking)
        keep = self.blocking[shape % count, obstacle]
        if self.moved is None:
            return shape[keep], obstacle[keep]
        keep &= obstacle != self.moving
        (asked,) = np.resize(self.blocking[:, self.moving], len(shapes)).nonzero()
        met = asked[test(shapes[asked], self.moved[asked % count])]
        return np.concatenate([shape[keep], met]), np.concatenate([obstacle[keep], np.full(len(met), self.moving)])
