"""What a shooter finds of each enemy on the table, and the reason for each status."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from shapely import LineString

from samurai_sim.geometry.tolerance import TOLERANCE, Array, at_most
from samurai_sim.geometry.visibility import between_centres
from samurai_sim.model.script import STATUSES
from samurai_sim.rulings.judge import Judge
from samurai_sim.rulings.steps.priority import ALLOWED, HIDDEN, OUT_OF_RANGE, OUTSIDE, PRIORITY
from samurai_sim.rulings.steps.seeing import Hindrance
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True)
class Finding:
    name: str
    bases: int
    status: str
    distance: float
    visible: bool | None
    cover: str
    line: LineString | None
    blocked_by: tuple[str, ...]
    firing: tuple[bool, ...]
    """Whether each of the shooter's armed bases would fire at it, by the usual rule."""
    bonuses: tuple[int, ...]
    """The bonus of each die that it would receive."""
    overruled: tuple[str, ...]
    """The steps at which an own function changed the answer."""
    beside: tuple[float, ...] = field(compare=False)
    """The lengths from which its distance must be told apart, wherever it is shown."""

    @property
    def dice(self) -> int:
        return len(self.bonuses)

    @property
    def allowed(self) -> bool:
        return STATUSES.index(self.status) in ALLOWED


class Hearing:
    """One shot on the table as it stands: every step is asked about every enemy, and then asked to explain."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.pairs = judge, judge.here(judge.enemies)
        self.verdicts = verdicts = judge.rule(self.pairs)
        self.cover = judge.cover.ask(self.pairs, verdicts.corridor.asked)
        self.steps = (
            (judge.corridor, verdicts.corridor),
            (judge.sight, verdicts.sight),
            (judge.dice, verdicts.dice),
            (judge.distance, verdicts.distance),
            (judge.allowed, verdicts.allowed),
            (judge.cover, self.cover),
        )
        self.status: list[int] = verdicts.status.tolist()
        self.found = self._findings()

    def explained(self) -> list[tuple[Finding, Reason]]:
        """Each enemy, with why it has its status. The nearest comes first."""
        whys = [self._why(index) for index in range(len(self.found))]
        remarks = [remark for step, answers in self.steps for remark in step.remarks(self.pairs, answers)]
        if self.judge.aim.cuts_targets and len(inside := self.verdicts.sight.asked):
            remarks[:0] = self.judge.distance.cuts(self.pairs, inside)
        for index, remark in remarks:
            whys[index] = Reason("form.both", first=whys[index], second=remark)
        return _nearest_first(list(zip(self.found, whys, strict=True)))

    def _findings(self) -> list[Finding]:
        verdicts, ground, distances = self.verdicts, self.judge.aim.ground, self._distances()
        rivals = sorted(distances[index] for index in verdicts.sight.asked.tolist())
        ranges, overruled = sorted(set(self.judge.aim.ranges.tolist())), self._overruled()
        lines, firing = self._lines(), verdicts.dice.evidence.tolist()
        return [
            Finding(
                name=ground.names[row],
                bases=ground.bodies[row].formation.bases,
                status=STATUSES[status],
                distance=distances[i],
                visible=None if status == OUTSIDE else status != HIDDEN,
                cover=self.cover.given[i],
                line=lines[i],
                blocked_by=self._hindrances[i].names if i in self._hindrances else (),
                firing=tuple(firing[i]),
                bonuses=self.judge.dice.bonuses(verdicts.dice, i) if status >= PRIORITY else (),
                overruled=overruled[i],
                beside=() if status == OUTSIDE else (*_neighbours(distances[i], rivals), *ranges, *self._friends(i)),
            )
            for i, (row, status) in enumerate(zip(self.pairs.target.tolist(), self.status, strict=True))
        ]

    def _distances(self) -> list[float]:
        """Only the eligible were asked, but every enemy has a distance to show."""
        step, verdicts = self.judge.distance, self.verdicts
        distances = step.to_footprint(self.pairs)
        if self.judge.aim.cuts_targets:
            distances[verdicts.sight.asked] = step.test(self.pairs[verdicts.sight.asked])
        distances[verdicts.distance.asked] = verdicts.distance.given[verdicts.distance.asked]
        return distances.tolist()

    def _lines(self) -> Array:
        """Where an own function sees what the usual test does not, the line between the centres stands for proof."""
        sight = self.verdicts.sight
        if self.judge.sight.own is None:
            return sight.evidence
        lines = np.where(
            sight.usual, sight.evidence, between_centres(self.judge.sight.eye(self.pairs), self.pairs.targets)
        )
        return np.where(sight.given, lines, None)  # type: ignore[call-overload]

    def _overruled(self) -> dict[int, tuple[str, ...]]:
        steps: dict[int, tuple[str, ...]] = defaultdict(tuple)
        for step, answers in self.steps:
            for index in answers.overruled.nonzero()[0].tolist() if step.own is not None else ():
                steps[index] += (step.name,)
        return steps

    def _friends(self, index: int) -> tuple[float, ...]:
        return tuple(self._hindrances[index].friends.values()) if index in self._hindrances else ()

    @cached_property
    def _hindrances(self) -> dict[int, Hindrance]:
        (rows,) = ((self.verdicts.status == HIDDEN) & ~self.verdicts.sight.usual).nonzero()
        return dict(zip(rows.tolist(), self.judge.sight.hindrances(self.pairs[rows]), strict=True)) if len(rows) else {}

    @cached_property
    def _misses(self) -> list[Reason]:
        return self.judge.corridor.why_not(self.pairs)

    def _why(self, index: int) -> Reason:
        judge, enemy, status = self.judge, self.found[index], self.status[index]
        where = {"distance": enemy.distance, "beside": enemy.beside}
        if _DECIDED_BY.get(status, "allowed") in enemy.overruled:
            return Reason("target.away", **where)  # that step's remark says the rest
        if status == OUTSIDE:
            return Reason("target.outside", why=self._misses[index], distance=enemy.distance)
        if status == HIDDEN:
            return Reason("target.hidden", why=judge.sight.why_not(self._hindrances[index], enemy.distance), **where)
        if status == OUT_OF_RANGE:
            return judge.dice.why_not(self.pairs[[index]], enemy.distance)
        nearest = [self.found[each] for each in (self.verdicts.allowed.evidence == PRIORITY).nonzero()[0]]
        return judge.allowed.why(status, enemy, sorted(nearest, key=lambda each: each.name))


_DECIDED_BY = {OUTSIDE: "corridor", HIDDEN: "sight", OUT_OF_RANGE: "dice"}


def _neighbours(distance: float, distances: list[float]) -> list[float]:
    """The next distance on each side that does not tie with this one, and the nearest whole number."""
    below, above = bisect_left(distances, distance - TOLERANCE), bisect_right(distances, distance + TOLERANCE)
    whole = float(round(distance))
    return [*distances[max(below - 1, 0) : below], *distances[above : above + 1], whole]


def _nearest_first(found: list[tuple[Finding, Reason]]) -> list[tuple[Finding, Reason]]:
    """Distances within the tolerance tie, and ties go by name."""
    level, levels = -np.inf, {}
    for each, _ in sorted(found, key=lambda pair: pair[0].distance):
        level = levels[each.name] = level if at_most(each.distance, level) else each.distance
    return sorted(found, key=lambda pair: (levels[pair[0].name], pair[0].name))
