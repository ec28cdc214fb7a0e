"""The lines and shapes behind a ruling, for those who draw it. They follow the wordings, so a drawing need not."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.shapes import as_area
from samurai_sim.geometry.tolerance import Array, Point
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


class Span(NamedTuple):
    """One range that is in force, for the armed `bases` of those indices."""

    reach: float
    weapon: str
    bases: tuple[int, ...]
    rules: tuple[str, ...] = ()
    """The special rules that make it another than the weapon's own."""


def weapon_ranges(aim: Aim) -> dict[str, float]:
    """The range of each weapon that the shooter can fire, shortest first."""
    return {span.weapon: span.reach for span in _spans(aim, aim.ranges)}


def spans_of(shot: Shot) -> dict[Span, tuple[str, ...]]:
    """The ranges in force at the enemies in the corridor, or else at the nearest, shortest first.

    One that holds at only some of those enemies has their names.
    """
    aim, special = shot.aim, shot.judge.special
    targets = [target for target in shot if target.visible is not None] or shot.targets[:1]
    if not (targets and special.include("range")):
        return dict.fromkeys(_spans(aim, aim.ranges), ())
    found = defaultdict(list)
    for target in targets:
        holds = np.array(target.holding)
        for span in _spans(aim, aim.ranges_under(holds)):
            changing = holds & (aim.added_ranges[:, span.bases] != 0).any(axis=1)
            usual = span.reach == round(aim.rules.weapons[span.weapon].range, 9)
            found[span._replace(rules=() if usual else tuple(compress(special.names, changing)))].append(target.name)
    return {span: tuple(names) * (len(names) < len(targets)) for span, names in sorted(found.items())}


def corridor_lines(aim: Aim) -> tuple[LineString, LineString]:
    """The corridor's left and right lines, from the back of the virtual bases to the table's edge."""
    ends = [
        [(x, -end.troop.base[1]), *([start] if aim.lean else []), far]
        for x, end, (start, far) in zip(aim.edges, aim.ends, aim.lines.tolist(), strict=True)
    ]
    left, right = shapely.intersection(np.asarray(shapely.linestrings(aim.body.on_table(ends))), aim.ground.surface)
    return left, right


def range_area(aim: Aim, span: Span) -> BaseGeometry:
    """The ground that it reaches, in any direction."""
    return shapely.MultiLineString(aim.muzzles[list(span.bases)].tolist()).buffer(span.reach)


def range_line(aim: Aim, span: Span) -> BaseGeometry:
    """Its far limit across the corridor, and a little beyond unless range stops at the corridor's lines."""
    (band,) = aim.stance.widened(0.0 if aim.cuts_targets else _OVERRUN, 0.0)
    return range_area(aim, span).boundary.intersection(band.intersection(aim.ground.surface))


def field_of_fire(aim: Aim) -> BaseGeometry:
    """The corridor, as far as any weapon can reach under any special rule."""
    reached = shapely.union_all([range_area(aim, span) for span in _spans(aim, aim.farthest)])
    return as_area(aim.stance.corridors_on_table[0].intersection(reached))


def _spans(aim: Aim, ranges: Array) -> list[Span]:
    """One that is below 0 reaches nothing."""
    bases = defaultdict(list)
    for index, (base, reach) in enumerate(zip(aim.armed, ranges.tolist(), strict=True)):
        bases[round(reach, 9), base.troop.weapon or ""].append(index)
    return sorted(Span(reach, weapon, tuple(each)) for (reach, weapon), each in bases.items() if reach >= 0)
