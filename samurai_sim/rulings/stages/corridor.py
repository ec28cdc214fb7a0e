"""Stage one: is the target in the corridor? There is a class for each reading of "in"."""

from abc import ABC, abstractmethod
from math import hypot

import numpy as np
import shapely

from samurai_sim.geometry.shapes import corner_rows
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Solids, at_most, touch
from samurai_sim.model.rules import Rules
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages.stage import MANY, Bound, PairStage
from samurai_sim.words.reasons import Reason


class Corridor(PairStage, ABC):
    name = "corridor"

    @abstractmethod
    def holds(self, corridors: Array, targets: Solids) -> Array:
        """Whether each target counts as in its corridor."""

    @abstractmethod
    def miss(self, corridors: Array, targets: Solids) -> Array:
        """By how far each target fails."""

    @abstractmethod
    def missed_by(self, miss: float) -> Reason: ...

    def blank(self, pairs: Pairs) -> Array:
        return np.zeros(len(pairs), dtype=bool)

    def test(self, pairs: Pairs) -> Array:
        return pairs.once(self._holds)

    def usual_bounds(self) -> tuple[Bound, ...]:
        return _about_ahead, self.test

    def why_not(self, pairs: Pairs) -> list[Reason]:
        behind = at_most(pairs.stance.in_frame(corner_rows(pairs.targets.shapes))[..., 1].max(axis=1), 0)
        misses = self.miss(pairs.stance.corridors, pairs.targets)
        return list(map(self._why_not, misses.tolist(), behind.tolist()))

    def _why_not(self, miss: float, behind: bool) -> Reason:
        return Reason("target.behind", why=self.missed_by(miss)) if behind else self.missed_by(miss)

    def _holds(self, pairs: Pairs) -> Array:
        """Of many pairs, those that are nowhere near are not tested."""
        if len(pairs) < MANY:
            return self.holds(pairs.stance.corridors, pairs.targets)
        likely = _about_ahead(pairs)
        likely[likely.copy()] = self.holds((some := pairs[likely]).stance.corridors, some.targets)
        return likely


class Overlapping(Corridor):
    """Any part of the footprint is enough, but touching the line is not."""

    def holds(self, corridors: Array, targets: Solids) -> Array:
        return shapely.intersects(corridors, targets.cores)

    def miss(self, corridors: Array, targets: Solids) -> Array:
        return shapely.distance(corridors, targets.shapes)

    def missed_by(self, miss: float) -> Reason:
        return Reason("target.outside_any", miss=miss)

    def _why_not(self, miss: float, behind: bool) -> Reason:
        return Reason("target.flush", miss=0.0) if miss <= TOLERANCE else super()._why_not(miss, behind)


class CentreInside(Corridor):
    """The centre is in the corridor, or on its line."""

    def holds(self, corridors: Array, targets: Solids) -> Array:
        return touch(corridors, shapely.points(targets.centres))

    def miss(self, corridors: Array, targets: Solids) -> Array:
        return np.asarray(shapely.distance(corridors, shapely.points(targets.centres)))

    def missed_by(self, miss: float) -> Reason:
        return Reason("target.outside_centre", miss=miss)


class WhollyInside(Corridor):
    """The whole footprint is in the corridor. It may be flush with the line."""

    def holds(self, corridors: Array, targets: Solids) -> Array:
        return shapely.covers(corridors, targets.cores)

    def miss(self, corridors: Array, targets: Solids) -> Array:
        return shapely.distance(corridors[:, None], shapely.points(corner_rows(targets.shapes))).max(axis=1)

    def missed_by(self, miss: float) -> Reason:
        return Reason("target.outside_whole", miss=miss)


_READINGS: dict[str, type[Corridor]] = {"any": Overlapping, "centre": CentreInside, "whole": WhollyInside}


def corridor_stage(rules: Rules) -> Corridor:
    return _READINGS[rules.corridor_test](rules)


def _about_ahead(pairs: Pairs) -> Array:
    """Whether the circle round each target reaches the corridor's three sides."""
    x, y = pairs.stance.in_frame(pairs.target_centres[:, None])[:, 0].T
    (left, right), lean = pairs.aim.edges, pairs.aim.lean
    beyond = (np.maximum(left - x, x - right) - lean * y) / hypot(1, lean)
    return at_most(np.maximum(beyond, -y), pairs.target_radii)
