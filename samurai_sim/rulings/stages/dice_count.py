"""Stage three: how many dice? The evidence is whether each armed base fires."""

import numpy as np

from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.tolerance import Array, at_most
from samurai_sim.model import limits
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages.stage import Answers, Bound, PairStage, Remarks
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


class DiceCount(PairStage):
    name = "dice"

    def __init__(self, aim: Aim) -> None:
        super().__init__(aim.rules)
        self.aim = aim
        self.dice_each = np.array([weapon.dice for weapon in aim.weapons], dtype=int)
        if (dice := int(self.dice_each.sum())) > (most := limits.MOST["dice"]):
            raise ScenarioError(Reason("error.too_many_dice", name=aim.body.formation.name, dice=dice, most=most))

    def blank(self, pairs: Pairs) -> Array:
        return np.zeros((len(pairs), len(self.aim.armed)), dtype=bool)

    def test(self, pairs: Pairs) -> Array:
        firing = pairs.once(lambda some: self.sifted(some, self._about_in_range, self._in_range))
        if not self.rules.support_in_range:
            supporting = np.array([base.rank > 0 for base in self.aim.armed], dtype=bool)
            firing |= supporting & firing.any(axis=1, keepdims=True)
        return firing

    def answer(self, evidence: Array) -> Array:
        return evidence @ self.dice_each

    def bonuses(self, answers: Answers, index: int) -> tuple[int, ...]:
        """The bonus of each die rolled at one target. Nobody knows whose dice an own function adds or takes."""
        if (dice := answers.given.item(index)) != answers.usual.item(index) or not dice:
            return (0,) * dice
        bases = zip(self.aim.armed, self.aim.weapons, (answers.evidence[index] * self.dice_each).tolist(), strict=True)
        return tuple(base.troop.bonus + weapon.bonus for base, weapon, rolled in bases for _ in range(rolled))

    def usual_bounds(self) -> tuple[Bound, ...]:
        return self._about_in_range, lambda pairs: self.answer(self.test(pairs)) > 0

    def why_not(self, pair: Pairs, distance: float) -> Reason:
        aim = self.aim
        if not aim.armed:
            return Reason("target.unarmed", name=aim.body.formation.name, distance=distance)
        (ranges,) = aim.ranges_to(pair.targets.shapes, pair.stance)
        best = int((ranges - aim.ranges).round(9).argmin())
        weapon, reach = aim.armed[best].troop.weapon, float(aim.ranges[best])
        return Reason("target.out_of_range", distance=float(ranges[best]), weapon=weapon, range=reach)

    def remarks(self, pairs: Pairs, answers: Answers) -> Remarks:
        if not self.rules.support_in_range and len(rows := answers.asked):
            carried = (answers.evidence[rows] & ~self._in_range(pairs[rows])).sum(axis=1)
            for index, count in zip(rows[carried > 0].tolist(), carried[carried > 0].tolist(), strict=True):
                yield index, Reason("remark.support", count=count)
        yield from super().remarks(pairs, answers)

    def _in_range(self, pairs: Pairs) -> Array:
        return at_most(self.aim.ranges_to(pairs.targets.shapes, pairs.stance), self.aim.ranges)

    def _about_in_range(self, pairs: Pairs) -> Array:
        """Whether the circle round each target is within the longest range of the circle round the shooter."""
        reach = self.aim.ranges.max(initial=-np.inf) + self.aim.body.layout.radius
        centres = pairs.tables.centres(pairs.table, np.full(len(pairs), self.aim.row))
        return at_most(norm(pairs.target_centres - centres), reach + pairs.target_radii)
