"""The lines and shapes behind a ruling, for those who draw it. They follow the wordings, so a drawing need not."""

from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.shapes import as_area, box_corners, lines_of
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.layout import Base
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.shooting import Shot, Target

_OVERRUN = 0.5  # UD: how far a range line is drawn past the corridor, where the corridor does not cut range


@dataclass(frozen=True)
class Traces:
    """How one target was judged."""

    eye: Point
    """Where sight starts."""
    tested: LineString | None
    """The line, or the outline of the ground, that the `blockers` are in the way of."""
    blockers: tuple[str, ...]
    friends: tuple[str, ...]
    """The friends in the corridor that hide it."""
    part: BaseGeometry | None
    """Its part in the corridor, where range runs to that and it is not the whole."""
    ruler: LineString | None
    """The ruling's distance, unless an own function gave it."""
    firing: tuple[tuple[Base, int], ...]
    """The bases that fire at it, each with its dice. There are none if an own function changed the dice."""


def traces(shot: Shot, target: Target) -> Traces:
    judge, aim = shot.judge, shot.aim
    pair = judge.here(np.array([aim.ground.row[target.name]]))
    eye, (footprint,) = judge.sight.eye(pair), pair.targets.shapes
    (hindrance,) = judge.sight.hindrances(pair) if target.blocked_by else (None,)
    blockers = hindrance.blockers if hindrance else ()
    measured = footprint if target.visible is None else aim.measured(pair.targets.shapes)[0]
    bases = zip(aim.armed, aim.weapons, target.firing, strict=True)
    return Traces(
        eye=as_point(eye.centres[0]),
        tested=judge.sight.reading.tested(eye, pair.targets) if blockers else None,
        blockers=blockers,
        friends=tuple(hindrance.friends) if hindrance else (),
        part=None if measured is footprint else as_area(measured),
        ruler=None if "distance" in target.overruled else shapely.shortest_line(aim.front, measured),
        firing=() if "dice" in target.overruled else tuple((base, w.dice) for base, w, fires in bases if fires),
    )


def has_more_traces(shot: Shot, target: Target) -> bool:
    """Whether a clear line from the shooter's centre is not all there is to show of how a target was judged."""
    return not target.line or shot.scenario.rules.sight_from != "formation" or shot.aim.cuts_targets


def weapon_ranges(aim: Aim) -> dict[str, float]:
    """The range of each weapon that the shooter can fire, shortest first."""
    weapons = {base.troop.weapon or "": weapon.range for base, weapon in zip(aim.armed, aim.weapons, strict=True)}
    return dict(sorted(weapons.items(), key=lambda weapon: weapon[::-1]))


def corridor_lines(aim: Aim) -> tuple[LineString, LineString]:
    """The corridor's left and right lines, from the back of the virtual bases to the table's edge."""
    ends = [[(x, -end.troop.base[1]), (x, sum(aim.ground.size))] for x, end in zip(aim.edges, aim.ends, strict=True)]
    left, right = shapely.intersection(lines_of(aim.body.on_table(ends)), aim.ground.surface)
    return left, right


def range_areas(aim: Aim) -> dict[str, BaseGeometry]:
    """The ground that each weapon reaches, in any direction."""
    carried = np.array([base.troop.weapon for base in aim.armed])
    return {
        weapon: shapely.multilinestrings(aim.muzzles[carried == weapon]).buffer(reach)
        for weapon, reach in weapon_ranges(aim).items()
    }


def range_lines(aim: Aim) -> dict[str, BaseGeometry]:
    """The far limit of each weapon across the corridor, and a little beyond unless range stops at its lines."""
    (left, right), more = aim.edges, 0.0 if aim.cuts_targets else _OVERRUN
    band = Polygon(aim.body.on_table(box_corners(left - more, 0, right + more, sum(aim.ground.size))))
    ahead = band.intersection(aim.ground.surface)
    return {weapon: area.boundary.intersection(ahead) for weapon, area in range_areas(aim).items()}


def field_of_fire(aim: Aim) -> BaseGeometry:
    """The corridor, as far as any weapon reaches."""
    return as_area(aim.stance.corridors_on_table[0].intersection(shapely.union_all(list(range_areas(aim).values()))))
