"""Stage two: does the shooter see the target? The evidence is a clear line, or None."""

from dataclasses import dataclass

import numpy as np
import shapely

from samurai_sim.geometry.tolerance import Array, Solids, at_most
from samurai_sim.model.rules import Rules
from samurai_sim.rulings.effects import naming
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.sight import SIGHT_READINGS
from samurai_sim.rulings.stages.corridor import Corridor
from samurai_sim.rulings.stages.distance import Distance
from samurai_sim.rulings.stages.stage import Answers, PairStage, Remarks
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True)
class Hindrance:
    """What hides one target: `blockers` in the way of sight, and `friends` in the corridor with their distances."""

    blockers: tuple[str, ...]
    friends: dict[str, float]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted({*self.blockers, *self.friends}))


class Seeing(PairStage):
    name = "sight"
    amended_by = ("sees",)

    def __init__(self, rules: Rules, corridor: Corridor, distance: Distance) -> None:
        super().__init__(rules)
        self.corridor, self.distance = corridor, distance
        self.reading, self.from_front = SIGHT_READINGS[rules.sight], rules.sight_from == "front"

    def eye(self, pairs: Pairs) -> Solids:
        return pairs.stance.front_edges if self.from_front else pairs.shooters

    def blank(self, pairs: Pairs) -> Array:
        return np.full(len(pairs), None)

    def test(self, pairs: Pairs) -> Array:
        lines = pairs.once(self._lines, pairs.tables.may_block(pairs))
        if self.rules.friends_block:
            friends, distances = self._friends_in_corridor(pairs)
            nearest = np.full(pairs.tables.count, np.inf)
            np.minimum.at(nearest, friends.table, distances)
            lines[_beyond(self.distance.test(pairs), nearest[pairs.table])] = None
        return lines

    def answer(self, evidence: Array) -> Array:
        return ~shapely.is_missing(evidence)

    def amended(self, pairs: Pairs, answers: Array) -> Array:
        return self.special.sight(pairs.holds, answers)

    def ruled_by(self, pairs: Pairs, answers: Answers, index: int) -> Reason | None:
        plain = self.answer(answers.evidence[[index]])
        names = self.special.decisive(
            pairs.holds[[index]], self.amended_by, lambda holding: self.special.sight(holding, plain)[0]
        )
        return naming(names, Reason("special.seen" if answers.usual[index] else "special.hidden")) if names else None

    def hindrances(self, pairs: Pairs) -> list[Hindrance]:
        """What hides each of one table's targets, which are hidden by the usual test."""
        ground = pairs.aim.ground
        blockers = self.reading.blockers(ground, self.eye(pairs), pairs.targets, pairs.obstacles)
        if not self.rules.friends_block:
            return [Hindrance(names, {}) for names in blockers]
        friends = self.friends_ahead(pairs)
        return [
            Hindrance(() if line else names, {name: at for name, at in friends.items() if _beyond(distance, at)})
            for names, line, distance in zip(blockers, self._lines(pairs), self.distance.test(pairs), strict=True)
        ]

    def friends_ahead(self, pairs: Pairs) -> dict[str, float]:
        """The distance of each friend that is in the corridor on one table, by name."""
        friends, distances = self._friends_in_corridor(pairs)
        return dict(
            sorted(zip((pairs.aim.ground.names[row] for row in friends.target), distances.tolist(), strict=True))
        )

    def why_not(self, hindrance: Hindrance, distance: float) -> Reason:
        code = f"sight.blocked_{self.rules.sight}{'_from_front' * self.from_front}"
        blocked = Reason(code, by=hindrance.blockers)
        if not hindrance.friends:
            return blocked
        friends = tuple(
            Reason("target.friend_at", name=name, distance=at, beside=(distance,))
            for name, at in hindrance.friends.items()
        )
        behind = Reason("target.behind_friend" if len(friends) == 1 else "target.behind_friends", friends=friends)
        return Reason("target.both", first=blocked, second=behind) if hindrance.blockers else behind

    def remarks(self, pairs: Pairs, answers: Answers) -> Remarks:
        if self.from_front and len(rows := (answers.usual & self.answer(answers.evidence)).nonzero()[0]):
            seen = pairs[rows]
            lines = self.reading.lines(seen.shooters, seen.shooters, seen.targets, seen.obstacles)
            for index in rows[shapely.is_missing(lines)].tolist():
                yield index, Reason("remark.seen_from_front")
        yield from super().remarks(pairs, answers)

    def _lines(self, pairs: Pairs) -> Array:
        return self.reading.lines(pairs.shooters, self.eye(pairs), pairs.targets, pairs.obstacles)

    def _friends_in_corridor(self, pairs: Pairs) -> tuple[Pairs, Array]:
        """Own functions are asked about enemies alone, so a friend is judged by the wordings in force."""
        sides, shooter = pairs.aim.ground.sides, pairs.aim.row
        (rows,) = (sides == sides[shooter]).nonzero()
        friends = pairs.crossed(np.unique(pairs.table), rows[rows != shooter])
        friends = friends[self.corridor.test(friends)]
        return friends, self.distance.test(friends)


def _beyond(target: Array | float, friend: Array | float) -> Array:
    return np.logical_not(at_most(target, friend))
