"""What a shooter finds of each enemy on the table, and the reason for each status."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property, partial
from itertools import chain

import numpy as np

from samurai_sim.geometry.tolerance import TOLERANCE, Array, at_most
from samurai_sim.geometry.visibility import between_centres
from samurai_sim.model.script import STATUSES
from samurai_sim.rulings.judge import Judge
from samurai_sim.rulings.stages.priority import FORBIDDEN, HIDDEN, OUT_OF_RANGE, OUTSIDE, PRIORITY, Ranked
from samurai_sim.rulings.stages.seeing import Hindrance
from samurai_sim.rulings.target import Explanation, Target
from samurai_sim.words.reasons import Reason

_DECIDED_BY = {OUTSIDE: "corridor", HIDDEN: "sight", OUT_OF_RANGE: "dice"}


def findings(judge: Judge) -> tuple[Target, ...]:
    """Every enemy on the table as it stands. The nearest comes first, and ties go by name."""
    hearing = _Hearing(judge)
    targets = [hearing.target(index) for index in range(len(judge.enemies))]
    level, levels = -np.inf, {}
    for each in sorted(targets, key=lambda each: each.distance):
        level = levels[each.name] = level if at_most(each.distance, level) else each.distance
    return tuple(sorted(targets, key=lambda each: (levels[each.name], each.name)))


class _Hearing:
    """Every stage is asked about every enemy, and then asked to explain. An enemy goes by the index of its pair."""

    def __init__(self, judge: Judge) -> None:
        self.verdicts = verdicts = judge.rule(judge.here(judge.enemies), all_covers=True)
        self.judge, self.pairs = judge, verdicts.pairs
        self.cover = judge.cover.ask(self.pairs, verdicts.corridor.asked)
        self.formations = [judge.aim.ground.bodies[row].formation for row in judge.enemies.tolist()]
        self.bases: list[int] = judge.aim.ground.bases[judge.enemies].tolist()
        self.status: list[int] = verdicts.status.tolist()
        self.distances, self.lines, self.firing = self._distances(), self._lines(), verdicts.dice.evidence.tolist()
        holding = [()] * len(self.pairs) if self.pairs.holding is None else self.pairs.holding.tolist()
        self.holding = list(map(tuple, holding))
        self.hindrances = self._hindrances()
        self.stages = (
            (judge.corridor, verdicts.corridor),
            (judge.sight, verdicts.sight),
            (judge.dice, verdicts.dice),
            (judge.distance, verdicts.distance),
            (judge.allowed, verdicts.allowed),
            (judge.cover, self.cover),
        )
        own = [(stage.name, answers.overruled) for stage, answers in self.stages if stage.own is not None]
        self.overruled = [
            tuple(name for name, changed in own if changed[i]) if own else () for i in range(len(self.pairs))
        ]

    def target(self, index: int) -> Target:
        judge, status = self.judge, self.status[index]
        return Target(
            name=self.formations[index].name,
            bases=self.bases[index],
            status=STATUSES[status],
            distance=self.distances[index],
            visible=None if status == OUTSIDE else status != HIDDEN,
            cover=self.cover.given[index],
            line=self.lines[index],
            blocked_by=self.hindrances[index].names if index in self.hindrances else (),
            firing=tuple(self.firing[index]),
            bonuses=judge.dice.bonuses(self.pairs, self.verdicts.dice, index) if status >= PRIORITY else (),
            overruled=self.overruled[index],
            holding=self.holding[index],
            rules=judge.aim.rules,
            phrasing=judge.scenario.phrasing,
            _explain=partial(self._explain, index),
        )

    def _explain(self, index: int) -> Explanation:
        why = self._why(index, beside := self._beside(index))
        for remark in (*self._ruled_by(index), *self._remarks.get(index, ())):
            why = Reason("form.both", first=why, second=remark)
        return Explanation(why, beside)

    def _why(self, index: int, beside: tuple[float, ...]) -> Reason:
        judge, distance, status = self.judge, self.distances[index], self.status[index]
        by_a_rule = status == FORBIDDEN or (status == HIDDEN and index not in self.hindrances)
        if by_a_rule or _DECIDED_BY.get(status, "allowed") in self.overruled[index]:
            return Reason("target.away", distance=distance, beside=beside)  # that stage's remark says the rest
        if status == OUTSIDE:
            return Reason("target.outside", distance=distance, why=self._misses[index])
        if status == HIDDEN:
            why = judge.sight.why_not(self.hindrances[index], distance)
            return Reason("target.hidden", distance=distance, why=why, beside=beside)
        if status == OUT_OF_RANGE:
            return judge.dice.why_not(self.pairs[[index]], distance)
        return judge.allowed.why(status, self._ranked(index), self._nearest, beside)

    def _ruled_by(self, index: int) -> list[Reason]:
        """What the special rules changed, stage by stage."""
        if not self.judge.special:
            return []
        told = [stage.ruled_by(self.pairs, answers, index) for stage, answers in self.stages if index in answers.asked]
        if index in (eligible := self.verdicts.allowed.asked):
            distances = self.verdicts.distance.given[eligible]
            told.append(self.judge.allowed.ranked_by(self.pairs[eligible], distances, eligible.tolist().index(index)))
        return [each for each in told if each]

    @cached_property
    def _remarks(self) -> dict[int, list[Reason]]:
        cuts = self.judge.distance.cuts(self.pairs, self.verdicts.sight.asked)
        remarks = defaultdict(list)
        for index, remark in chain(cuts, *(stage.remarks(self.pairs, answers) for stage, answers in self.stages)):
            remarks[index].append(remark)
        return remarks

    def _distances(self) -> list[float]:
        """Only the eligible were asked, but every enemy has a distance to show."""
        verdicts = self.verdicts
        distances = self.judge.distance.shown(self.pairs, verdicts.corridor.given)
        distances[verdicts.distance.asked] = verdicts.distance.given[verdicts.distance.asked]
        return distances.tolist()

    def _lines(self) -> Array:
        """Where a rule sees what the usual test does not, the line between the centres stands for proof."""
        sight, lines = self.verdicts.sight, self.verdicts.sight.evidence
        if self.judge.sight.own is not None or self.judge.sight.amends:
            centres = between_centres(self.judge.sight.eye(self.pairs), self.pairs.targets)
            lines = np.where(self.judge.sight.answer(lines), lines, centres)
            lines[~sight.given] = None
        return lines

    def _beside(self, index: int) -> tuple[float, ...]:
        """The next distance on each side that does not tie with it, the ranges, the friends, and a round number."""
        if self.status[index] == OUTSIDE:
            return ()
        distance, others = self.distances[index], self._in_corridor
        below, above = bisect_left(others, distance - TOLERANCE), bisect_right(others, distance + TOLERANCE)
        friends = self.hindrances[index].friends.values() if index in self.hindrances else ()
        ranges = sorted(set(self.judge.aim.ranges_under(self.pairs[[index]].holding).ravel().tolist()))
        return *others[max(below - 1, 0) : below], *others[above : above + 1], *ranges, *friends, float(round(distance))

    def _ranked(self, index: int) -> Ranked:
        formation, allowed = self.formations[index], self.verdicts.allowed.given.item(index)
        return Ranked(formation.name, self.bases[index], self.distances[index], allowed, self._compulsory.item(index))

    @cached_property
    def _compulsory(self) -> Array:
        return self.judge.allowed.compulsory(self.pairs)

    @cached_property
    def _nearest(self) -> list[Ranked]:
        return list(map(self._ranked, (self.verdicts.allowed.evidence == PRIORITY).nonzero()[0].tolist()))

    @cached_property
    def _in_corridor(self) -> list[float]:
        return sorted(self.distances[index] for index in self.verdicts.sight.asked.tolist())

    def _hindrances(self) -> dict[int, Hindrance]:
        rows = [
            index
            for index, status in enumerate(self.status)
            if status == HIDDEN and self.verdicts.sight.evidence[index] is None
        ]
        return dict(zip(rows, self.judge.sight.hindrances(self.pairs[rows]), strict=True)) if rows else {}

    @cached_property
    def _misses(self) -> list[Reason]:
        return self.judge.corridor.why_not(self.pairs)
