"""Stage four: how far is the target? The answer decides priority."""

import numpy as np
import shapely

from samurai_sim.geometry.tolerance import Array, at_most
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages.stage import PairStage, Remarks
from samurai_sim.words.reasons import Reason


class Distance(PairStage):
    name = "distance"

    def blank(self, pairs: Pairs) -> Array:
        return np.full(len(pairs), np.inf)

    def test(self, pairs: Pairs) -> Array:
        """From the front edge, for formations that are in the corridor."""
        return pairs.once(lambda some: _from_front(some, some.aim.measured(some.targets.shapes, some.stance)))

    def shown(self, pairs: Pairs, inside: Array) -> Array:
        """For any pairs, of which some are `inside` the corridor. The others are measured to their whole footprint."""
        if inside.all():
            return self.test(pairs)
        distances = self.to_footprint(pairs)
        if pairs.aim.cuts_targets:
            distances[inside] = self.test(pairs[inside])
        return distances

    def to_footprint(self, pairs: Pairs) -> Array:
        return _from_front(pairs, pairs.targets.shapes)

    def cuts(self, pairs: Pairs, rows: Array) -> Remarks:
        """Of the pairs in the corridor, those for which a range or the distance is longer for stopping at its line."""
        if not pairs.aim.cuts_targets:
            return
        aim, inside = pairs.aim, pairs[rows]
        shapes, whole = inside.targets.shapes, self.to_footprint(inside)
        farther = ~at_most(self.test(inside), whole)
        longer = ~at_most(aim.ranges_to(shapes), shapely.distance(shapes[:, None], aim.muzzles)).all(axis=1)
        for index in (farther | longer).nonzero()[0]:
            code = "remark.cut_nearer" if farther[index] else "remark.cut"
            yield int(rows[index]), Reason(code, distance=float(whole[index]))


def _from_front(pairs: Pairs, shapes: Array) -> Array:
    return shapely.distance(pairs.stance.fronts, shapes)
