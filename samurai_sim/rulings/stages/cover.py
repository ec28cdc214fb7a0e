"""The last stage: what cover has the target against this shot? The evidence is what its terrain gives."""

import numpy as np

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.ground import Ground
from samurai_sim.rulings.effects import Effects, naming
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages.stage import Answers, PairStage
from samurai_sim.words.reasons import Reason


class Cover(PairStage):
    name = "cover"
    amended_by = ("cover", "ignore_cover")

    def blank(self, pairs: Pairs) -> Array:
        return np.full(len(pairs), "none", dtype=object)

    def test(self, pairs: Pairs) -> Array:
        return pairs.aim.ground.cover_in(pairs.tables.held(pairs.table, pairs.target))

    def amended(self, pairs: Pairs, answers: Array) -> Array:
        return self.special.covers(pairs.holds, answers, pairs.aim.ground)

    def ruled_by(self, pairs: Pairs, answers: Answers, index: int) -> Reason | None:
        return cover_ruled_by(self.special, pairs.holds[[index]], answers.evidence[index], pairs.aim.ground)


def cover_ruled_by(special: Effects, holding: Array, plain: str, ground: Ground) -> Reason | None:
    """For one pair, in a shot or a melee."""

    def cover(holding: Array) -> str:
        return special.covers(holding, np.array([plain], dtype=object), ground)[0]

    if not (names := special.decisive(holding, Cover.amended_by, cover)):
        return None
    code = "special.same_cover" if cover(holding) == plain else "special.cover"
    return naming(names, Reason(code, given=cover(holding), usual=plain))
