"""What a shooter finds of each enemy on the table, and the reason for each status."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from shapely import LineString

from samurai_sim.geometry.tolerance import TOLERANCE, Array, at_most
from samurai_sim.model.rules import Order
from samurai_sim.model.script import STATUSES
from samurai_sim.rulings.aim import ALLOWED, HIDDEN, Aim, statuses
from samurai_sim.rulings.sight import blockers, obstacles_between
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
    """Whether each of the shooter's armed bases would fire at it."""

    @property
    def dice(self) -> int:
        return sum(self.firing)

    @property
    def allowed(self) -> bool:
        return STATUSES.index(self.status) in ALLOWED


def findings(aim: Aim, order: Order) -> list[Finding]:
    """Corridor, sight and dice for every enemy, then priority among them. The nearest comes first."""
    ground = aim.ground
    rows = np.flatnonzero(ground.sides != ground.sides[aim.row])
    survey = aim.survey(ground.solids, ground.standing, rows, rows)
    bases = [ground.bodies[row].formation.bases for row in rows.tolist()]
    visible = survey.visible
    status = statuses(survey.in_corridor, visible, survey.dice, survey.distance, np.array(bases), order, ground.rules)
    blocked_by = _what_hides(aim, rows[status == HIDDEN])
    return _nearest_first(
        [
            Finding(
                name=ground.names[row],
                bases=bases[i],
                status=STATUSES[status[i]],
                distance=float(survey.distance[i]),
                visible=bool(visible[i]) if survey.in_corridor[i] else None,
                cover=ground.cover(row),
                line=survey.lines[i],
                blocked_by=blocked_by.get(row, ()),
                firing=tuple(survey.firing[i].tolist()),
            )
            for i, row in enumerate(rows.tolist())
        ]
    )


def reasons(aim: Aim, order: str, found: Sequence[Finding]) -> list[Reason]:
    """Why each enemy has its status, with the numbers."""
    rules, solids = aim.rules, aim.ground.solids[[aim.ground.row[each.name] for each in found]]
    priority = [each for each in found if each.status == "priority"]

    def why(enemy: Finding, miss: float, behind: bool) -> Reason:
        match enemy.status:
            case "outside_corridor":
                outside = _why_outside(rules.corridor_test, miss, behind)
                return Reason("target.outside", distance=enemy.distance, why=outside)
            case "hidden":
                blocked = Reason(f"sight.blocked_{rules.sight}", by=enemy.blocked_by)
                return Reason("target.hidden", distance=enemy.distance, why=blocked)
            case "out_of_range":
                return _why_out_of_range(aim, enemy)
            case "priority":
                return Reason("target.priority" if len(priority) == 1 else "target.tied", distance=enemy.distance)
        rival = min(priority, key=lambda each: each.bases)
        theirs = {"rival": rival.name, "near": rival.distance, "its": rival.bases}
        ours = {"distance": enemy.distance, "bases": enemy.bases}
        return Reason(f"target.{enemy.status}", ratio=rules.larger_target_ratio, order=order, **ours, **theirs)

    return list(map(why, found, aim.miss(solids).tolist(), aim.behind(solids)))


def _what_hides(aim: Aim, rows: Array) -> dict[int, tuple[str, ...]]:
    if not len(rows):
        return {}
    obstacles = obstacles_between(aim.ground, aim.row, aim.ground.standing, rows, rows)
    return dict(zip(rows.tolist(), blockers(aim.ground, aim.row, aim.ground.solids[rows], obstacles), strict=True))


def _nearest_first(found: list[Finding]) -> list[Finding]:
    """Distances within the tolerance tie, and ties go by name."""
    level, levels = -np.inf, {}
    for each in sorted(found, key=lambda each: each.distance):
        level = levels[each.name] = level if at_most(each.distance, level) else each.distance
    return sorted(found, key=lambda each: (levels[each.name], each.name))


def _why_outside(test: str, miss: float, behind: bool) -> Reason:
    if miss <= TOLERANCE and test == "any":
        return Reason("target.flush")
    why = Reason(f"target.outside_{test}", miss=miss)
    return Reason("target.behind", why=why) if behind else why


def _why_out_of_range(aim: Aim, enemy: Finding) -> Reason:
    if not aim.armed:
        return Reason("target.unarmed", name=aim.body.formation.name, distance=enemy.distance)
    (ranges,) = aim.ranges_to(aim.ground.solids.shapes[[aim.ground.row[enemy.name]]])
    best = int((ranges - aim.ranges).round(9).argmin())
    weapon = aim.armed[best].troop.weapon
    return Reason("target.out_of_range", distance=float(ranges[best]), weapon=weapon, range=float(aim.ranges[best]))
