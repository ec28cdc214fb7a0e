"""Sliding a formation: to a place, into contact, or anywhere that it can reach."""

from dataclasses import dataclass, field, replace

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Polygon

from samurai_sim._late import Drawn
from samurai_sim.geometry.frames import as_point, norm, place
from samurai_sim.geometry.growing import grown_outline
from samurai_sim.geometry.paths import Route
from samurai_sim.geometry.reaching import within_reach
from samurai_sim.geometry.shapes import without_hairlines
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point, at_most
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.script import Expect
from samurai_sim.rulings.mover import Mover
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Phrasing, Reason

_FITS = (0.01 * TOLERANCE, 0.65 * TOLERANCE, 0.99 * TOLERANCE)


@dataclass(frozen=True, repr=False)
class Move(Drawn):
    """The ruling on a move. `path` follows `at` whenever the slide exists; `scenario` follows a legal one."""

    formation: str
    order: str
    why: Reason
    path: LineString | None
    allowance: float
    to: Point | None
    facing: float
    scenario: Scenario | None
    before: Scenario = field(compare=False)
    enemy: str | None = None
    around: tuple[str, ...] = field(default=(), compare=False)
    """What a legal move goes round."""

    _internal = ("why", "around", "phrasing", "expectation")

    @property
    def legal(self) -> bool:
        return self.scenario is not None

    @property
    def phrasing(self) -> Phrasing:
        return self.before.phrasing

    @property
    def reason(self) -> str:
        return str(self.why)

    @property
    def length(self) -> float | None:
        return None if self.path is None else self.path.length

    def expectation(self) -> Expect:
        turned = self.facing != self.before.formation(self.formation).facing
        way = {"contact": self.enemy} if self.enemy else {"move": self.to, "facing": self.facing if turned else None}
        return Expect.read({"formation": self.formation, "order": self.order, **way, "legal": self.legal})


@dataclass(frozen=True, repr=False)
class Reach(Drawn):
    """Everywhere that a formation's `at` can legally end, at the same facing."""

    formation: str
    order: str
    allowance: float
    area: Polygon | MultiPolygon
    why: Reason
    scenario: Scenario = field(compare=False)

    _internal = ("why",)

    @property
    def reason(self) -> str:
        return str(self.why)


def move(
    scenario: Scenario, formation: str, to: Point, *, facing: float | str | None = None, order: str = "standard"
) -> Move:
    """Rule on a slide, and then a turn about the centre, that leave `at` on `to` with that facing.

    Parameters
    ----------
    scenario
        A legal table.
    formation
        The name of the formation that moves.
    to
        Where the middle of its front edge ends: (x, y) in UD or, if the rules have a `ud`, in real lengths.
    facing
        The way that it then faces, in degrees clockwise from north or as a word such as "east". Unchanged by default.
    order
        Its order, such as "standard" or "run", which says how far it may go and whether it may cross terrain.

    Examples
    --------
    >>> m = ss.move(ss.example("run_round_wood"), "Runners", to=(12, 10), order="run")
    >>> m.legal, m.reason
    (False, 'the way round Cedar wood is 10.58 UD, and a run allows 8')
    """
    mover = Mover(scenario, formation, order)
    to = scenario.argument("to", readers.point, to)
    facing = mover.facing if facing is None else readers.argument("facing", readers.bearing, facing)
    end = np.array(to)
    if facing != mover.facing:
        end = mover.body.at_for(place(mover.body.layout.centre, to, facing), mover.facing)
    if why := mover.why_held():
        return _ruled(mover, why, None, to, facing)
    if why := mover.why_blocked(*mover.posed(end, mover.facing)):
        return _ruled(mover, _if_turning(mover, facing, why), None, to, facing)
    route = mover.slider.route(mover.start, np.array([[end, end]]))
    return _judged(mover, route, to, facing)


def contact(scenario: Scenario, formation: str, enemy: str, *, order: str = "standard") -> Move:
    """Rule on the shortest slide that ends touching an enemy.

    Parameters
    ----------
    scenario
        A legal table.
    formation
        The name of the formation that moves.
    enemy
        The name of the enemy to touch.
    order
        Its order, such as "standard" or "run", which says how far it may go and whether it may cross terrain.

    Examples
    --------
    >>> m = ss.contact(ss.example("rulebook_example"), "Horse", "Shot")
    >>> m.legal, round(m.length, 6)
    (True, 3.0)
    """
    mover = Mover(scenario, formation, order)
    ground, row = mover.ground, scenario.row(enemy)
    enemy = ground.names[row]
    if ground.sides[row] == ground.sides[mover.row]:
        raise RuleError(Reason("error.not_enemies", first=mover.name, second=enemy))
    if why := mover.why_held():
        return _ruled(mover, why, None, None, mover.facing, enemy)
    # The tightest fit gives the roundest numbers. A looser one finds a gap that only the tolerance makes wide enough.
    direct, moves = mover.body.shape.distance(ground.solids.shapes[row]), []
    for inset in _FITS:
        moves.append(_into_contact(mover, row, inset))
        if moves[-1].legal and at_most(moves[-1].length, direct):
            break
    best = min(moves, key=lambda each: (not each.legal, each.path is None, each.length))
    return next(each for each in moves if each.legal == best.legal and _as_long(each.length, best.length))


def reach(scenario: Scenario, formation: str, *, order: str = "standard") -> Reach:
    """Find everywhere that a formation's `at` can legally end, at the same facing.

    Parameters
    ----------
    scenario
        A legal table.
    formation
        The name of the formation that moves.
    order
        Its order, such as "standard" or "run", which says how far it may go and whether it may cross terrain.

    Examples
    --------
    >>> area = ss.reach(ss.example("run_round_wood"), "Runners", order="run").area
    >>> area.contains(shapely.Point(17, 7)), area.contains(shapely.Point(12, 10))
    (True, False)
    """
    mover = Mover(scenario, formation, order)
    area: Polygon | MultiPolygon = Polygon()
    why = mover.why_held()
    if not why and mover.allowance:
        reached = within_reach(mover.slider, mover.start, mover.allowance)
        for piece in () if mover.runs else mover.pieces_near(shapely.Point(mover.start), mover.allowance):
            reached = reached.difference(grown_outline(mover.ground.pieces[piece], mover.slider.parts))
        area = without_hairlines(reached)
    why = why or Reason("move.reach", allowance=mover.allowance, area=area.area)
    return Reach(mover.name, mover.order, mover.allowance, area, why.phrased(scenario.phrasing), scenario)


def _into_contact(mover: Mover, row: int, inset: float) -> Move:
    enemy = mover.ground.names[row]
    surprise = mover.surprise(row) if mover.runs and mover.ground.holders[row] else None
    # If no place beside the enemy is legal, the way to the nearest illegal one shows why.
    for goals in mover.places_beside(row, inset):
        route = mover.slider.route(mover.start, goals)
        if route.points is not None:
            end = as_point(route.points[-1].round(10))
            if surprise:
                return _ruled(mover, surprise, route.points, end, mover.facing, enemy)
            return _judged(mover, route, end, mover.facing, enemy)
    why = surprise or Reason("move.no_contact", name=mover.name, enemy=enemy)
    return _ruled(mover, why, None, None, mover.facing, enemy)


def _as_long(first: float | None, second: float | None) -> bool:
    return first == second if first is None or second is None else abs(first - second) < 100 * TOLERANCE


def _judged(mover: Mover, route: Route, to: Point, facing: float, enemy: str | None = None) -> Move:
    """Hold the shortest slide to the allowance, and its end to the rules of placement, before and after the turn."""
    around = tuple(sorted(map(mover.ground.name_in_tree, route.obstacles)))
    if route.points is None:
        return _ruled(mover, Reason("move.no_way", name=mover.name, around=around), None, to, facing, enemy)
    length = float(norm(np.diff(route.points, axis=0)).sum())
    way = "round" if around else "straight"
    # Lengths within the tolerance are equal, so a legal move never reads as longer than its allowance.
    told = mover.allowance if abs(length - mover.allowance) <= TOLERANCE else length
    measured = Reason(f"move.{way}", around=around, length=told, allows=_allows(mover), allowance=mover.allowance)

    fault = None if at_most(length, mover.allowance) else measured
    if not fault and (fault := mover.why_bad_end(*mover.posed(route.points[-1], mover.facing))):
        fault = _if_turning(mover, facing, fault)
    if fault and (trapped := mover.why_trapped(route.points)):
        fault = Reason("form.both", first=fault, second=trapped)
    if not fault and facing != mover.facing and (turned := mover.why_bad_end(*mover.posed(np.array(to), facing))):
        fault = Reason("move.after_turn", why=turned)
    after = None if fault else mover.scenario.change(mover.name, at=to, facing=facing)
    return replace(_ruled(mover, fault or measured, route.points, to, facing, enemy, after), around=around)


def _if_turning(mover: Mover, facing: float, why: Reason) -> Reason:
    return why if facing == mover.facing else Reason("move.before_turn", why=why)


def _ruled(
    mover: Mover,
    why: Reason,
    points: Array | None,
    to: Point | None,
    facing: float,
    enemy: str | None = None,
    after: Scenario | None = None,
) -> Move:
    path = None if points is None else LineString(points)
    why = why.phrased(mover.scenario.phrasing)
    return Move(mover.name, mover.order, why, path, mover.allowance, to, facing, after, mover.scenario, enemy)


def _allows(mover: Mover) -> Reason:
    return Reason(f"move.allows_{mover.order if mover.order in ('standard', 'run') else 'other'}", order=mover.order)
