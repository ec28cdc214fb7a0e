"""Stage three: how many dice? The evidence is whether each armed base fires."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.tolerance import Array, at_most
from samurai_sim.model import limits
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.dice import pool_of
from samurai_sim.rulings.effects import naming
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages.stage import MANY, Answers, Bound, PairStage, Remarks
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


class DiceCount(PairStage):
    name = "dice"
    amended_by = ("dice_times", "dice", "forbid")

    def __init__(self, aim: Aim) -> None:
        super().__init__(aim.rules)
        self.aim = aim
        self.dice_each = np.array([weapon.dice for weapon in aim.weapons], dtype=int)
        if (dice := int(self.dice_each.sum())) > (most := limits.MOST["dice"]):
            raise ScenarioError(Reason("error.too_many_dice", name=aim.body.formation.name, dice=dice, most=most))

    def blank(self, pairs: Pairs) -> Array:
        return np.zeros((len(pairs), len(self.aim.armed)), dtype=bool)

    def test(self, pairs: Pairs) -> Array:
        return self._firing(self._in_range(pairs))

    def answer(self, evidence: Array) -> Array:
        return evidence @ self.dice_each

    def amended(self, pairs: Pairs, answers: Array) -> Array:
        return self.special.counts(pairs.holds, answers, self.aim.body.formation.name)

    def forbidden(self, answers: Answers) -> Array:
        """The pairs that a base reaches, and that are left with no dice all the same, but not by an own function."""
        return answers.evidence.any(axis=1) & (answers.usual == 0) & (answers.given == 0)

    def bonuses(self, pairs: Pairs, answers: Answers, index: int) -> tuple[int, ...]:
        """The bonus of each die rolled at one target. Nobody knows whose dice an own function adds or takes."""
        if (dice := answers.given.item(index)) != answers.usual.item(index) or not dice:
            return (0,) * dice
        return self._pool(answers.evidence[index], None if pairs.holding is None else pairs.holding[index], dice)

    def usual_bounds(self) -> tuple[Bound, ...]:
        return self._about_in_range, lambda pairs: self.answer(self.test(pairs)) > 0

    def why_not(self, pair: Pairs, distance: float) -> Reason:
        aim = self.aim
        if not aim.armed:
            return Reason("target.unarmed", name=aim.body.formation.name, distance=distance)
        (ranges,), reaches = aim.ranges_to(pair.targets.shapes, pair.stance), aim.ranges_under(pair.holding).ravel()
        best = int((ranges - reaches).round(9).argmin())
        weapon, reach = aim.armed[best].troop.weapon, float(reaches[best])
        code = "target.out_of_range" if reach == aim.ranges[best] else "target.out_of_its_range"
        return Reason(code, distance=float(ranges[best]), weapon=weapon, range=max(reach, 0.0))

    def ruled_by(self, pairs: Pairs, answers: Answers, index: int) -> Reason | None:
        distances, name = self._distances(pairs[[index]]), self.aim.body.formation.name

        def pool(holding: Array) -> list[int] | None:
            """None if no base reaches."""
            firing = self._firing(at_most(distances, self.aim.ranges_under(holding)))
            (dice,) = self.special.counts(holding, self.answer(firing), name).tolist()
            return sorted(self._pool(firing[0], holding[0], dice)) if firing.any() else None

        holding = pairs.holds[[index]]
        if not (names := self.special.decisive(holding, ("range", "bonus", *self.amended_by), pool)):
            return None
        given, plain = pool(holding), pool(np.zeros_like(holding))
        if not given:
            return naming(names, Reason("special.out_of_range" if given is None else "special.forbidden"))
        return naming(names, dice_changed(given, plain))

    def remarks(self, pairs: Pairs, answers: Answers) -> Remarks:
        if not self.rules.support_in_range and len(rows := answers.asked):
            carried = (answers.evidence[rows] & ~self._in_range(pairs[rows])).sum(axis=1) * (answers.usual[rows] > 0)
            for index, count in zip(rows[carried > 0].tolist(), carried[carried > 0].tolist(), strict=True):
                yield index, Reason("remark.support", count=count)
        yield from super().remarks(pairs, answers)

    def _firing(self, in_range: Array) -> Array:
        if self.rules.support_in_range:
            return in_range
        supporting = np.array([base.rank > 0 for base in self.aim.armed], dtype=bool)
        return in_range | (supporting & in_range.any(axis=1, keepdims=True))

    def _pool(self, firing: Array, holds: Array | None, dice: int) -> tuple[int, ...]:
        each = self._bonus_each if holds is None else self._bonus_each + holds @ self._special_bonuses
        bonuses = each.repeat(firing * self.dice_each).tolist()
        return tuple(bonuses) if holds is None else self.special.pool(holds, bonuses, dice)

    @cached_property
    def _bonus_each(self) -> Array:
        bases = zip(self.aim.armed, self.aim.weapons, strict=True)
        return np.array([base.troop.bonus + weapon.bonus for base, weapon in bases], dtype=int)

    @cached_property
    def _special_bonuses(self) -> Array:
        return self.special.by_base("bonus", self.aim.armed)

    def _in_range(self, pairs: Pairs) -> Array:
        return at_most(pairs.once(self._distances), self.aim.ranges_under(pairs.holding))

    def _distances(self, pairs: Pairs) -> Array:
        """From each armed base. Of many pairs, those that are far beyond any range are not measured."""
        if len(pairs) < MANY:
            return self.aim.ranges_to(pairs.targets.shapes, pairs.stance)
        distances, near = np.full((len(pairs), len(self.aim.armed)), np.inf), self._about_in_range(pairs)
        distances[near] = self.aim.ranges_to((some := pairs[near]).targets.shapes, some.stance)
        return distances

    def _about_in_range(self, pairs: Pairs) -> Array:
        """Whether the circle round each target is within the longest range of the circle round the shooter."""
        reach = self.aim.farthest.max(initial=-np.inf) + self.aim.body.layout.radius
        return at_most(norm(pairs.target_centres - pairs.shooter_centres), reach + pairs.target_radii)


def dice_changed(given: Sequence[int], plain: Sequence[int] | None) -> Reason:
    """The dice under some special rules, beside those under none."""
    if plain is None:
        return Reason("special.in_range", given=pool_of(given))
    same = sorted(given) == sorted(plain)
    return Reason("special.same_dice" if same else "special.dice", given=pool_of(given), usual=pool_of(plain))
