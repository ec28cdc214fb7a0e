"""The last stage: what cover has the target against this shot?"""

import numpy as np

from samurai_sim.geometry.tolerance import Array
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages.stage import PairStage


class Cover(PairStage):
    name = "cover"

    def blank(self, pairs: Pairs) -> Array:
        return np.full(len(pairs), "none", dtype=object)

    def test(self, pairs: Pairs) -> Array:
        holders = map(pairs.tables.holders, pairs.table.tolist(), pairs.target.tolist())
        return np.array([pairs.aim.ground.cover_in(pieces) for pieces in holders], dtype=object)
