"""Sliding or turning one thing, to find where a ruling flips."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import Any

import numpy as np
import shapely

from samurai_sim._late import Drawn, Shown
from samurai_sim.geometry.tolerance import Array, Point
from samurai_sim.lab.grids import Watcher, batches, counting
from samurai_sim.lab.probing import Moved, MovedFormation, MovedPiece
from samurai_sim.model import limits, readers
from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.rulings.judge import Judge
from samurai_sim.rulings.shooting import Shot, shoot
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

# In UD for a slide; a turn takes ten times these, in degrees.
_STEP = 0.008  # so that any state that lasts 0.01 holds a sample
_BRACKET = 0.00001  # a flip is narrowed down to this
_ONE_FLIP = 0.00005  # flips this close together count as one, such as those either side of a tie
_PARTS = 8  # each gap that holds a flip is cut into this many, again and again
_CORNERS = 500_000  # of a piece, in all the poses of one batch

States = Callable[[Array], Array]


@dataclass(frozen=True, repr=False)
class Flip(Shown):
    """A point where a status or the dice change. `before` and `after` are None where the table is illegal."""

    fraction: float
    amount: float
    before: Shot | None
    after: Shot | None
    course: "Course"

    _internal = ("course", "scenario")

    @property
    def scenario(self) -> Scenario:
        """The table before anything has moved."""
        return self.course.scenario


@dataclass(frozen=True)
class Course:
    """One thing's way from where it stands: a slide `to` a place, or a `turn` about its centre."""

    scenario: Scenario
    moving: str
    to: Point | None
    turn: float | None

    @property
    def amount(self) -> float:
        """The whole way, in UD or in degrees."""
        return abs(self.turn or 0.0) if self.to is None else dist(self.to, self.scenario[self.moving].at)

    def poses(self, fractions: Array) -> tuple[Array, Array]:
        """`at`, and the facing of a formation or the turn of a piece, at those fractions of the way."""
        thing = self.scenario[self.moving]
        angles = (thing.facing if isinstance(thing, Formation) else thing.turn) + fractions * (self.turn or 0.0)
        if self.to is None and not isinstance(thing, Terrain):
            body = self.scenario.body(self.moving)
            return body.at_for(body.centre, angles), angles
        return thing.at + fractions[:, None] * np.subtract(self.to or thing.at, thing.at), angles

    @property
    def samples(self) -> int:
        """How many places the first scan asks about."""
        return max(1, int(np.ceil(self.units / _STEP))) + 1

    @property
    def units(self) -> float:
        """The whole way, in UD or in tens of degrees."""
        return self.amount / (10 if self.to is None else 1)

    def tables(self, fractions: Array) -> Moved:
        if isinstance(self.scenario[self.moving], Terrain):
            return MovedPiece(self.scenario, self.moving, *self.poses(fractions))
        return MovedFormation(self.scenario, self.scenario.row(self.moving), *self.poses(fractions))

    def table_at(self, fraction: float) -> Scenario:
        (at,), (angle,) = self.poses(np.array([fraction]))
        fields: dict[str, Any] = {"at": at, "facing": angle}
        if isinstance(self.scenario[self.moving], Terrain):
            fields = {"turn": angle} if self.to is None else {"at": at}
        return self.scenario.change(self.moving, **fields)


@dataclass(frozen=True, repr=False)
class Sweep(Drawn):
    """The ruling at the `start`, and its `flips` in order along the way."""

    start: Shot
    flips: tuple[Flip, ...]
    course: Course

    _internal = ("course",)

    @property
    def scenario(self) -> Scenario:
        """The table before anything has moved."""
        return self.course.scenario


def sweep(
    scenario: Scenario,
    shooter: str,
    moving: str,
    *,
    to: tuple[float | str, float | str] | None = None,
    turn: float | None = None,
    order: str = "standard",
    progress: Watcher = True,
) -> Sweep:
    """Slide a formation or a piece `to` a place, or `turn` it clockwise, and find where the shooter's ruling flips.

    Flips are located to 0.0001 UD or 0.001 degree. A state that lasts 0.01 UD or 0.1 degree is always found.

    Parameters
    ----------
    scenario : Scenario
        The table at the start, which must be legal. It may be illegal along the way.
    shooter : str
        The formation whose shot is watched.
    moving : str
        What moves: an enemy, a friend, the shooter itself, or a piece.
    to : pair of float or str, optional
        Where its `at` slides to, in a straight line, in UD or as real lengths. Give this or `turn`.
    turn : float, optional
        How many degrees it turns clockwise about its centre. A negative turn goes the other way.
    order : str
        The order under which the shooter shoots.
    progress : bool or callable
        Whether long work shows a bar. A function is called with the work done and its total instead.

    Examples
    --------
    >>> sw = ss.sweep(ss.example("rulebook_example"), "Shot", moving="Horse", to=(14, 6))
    >>> [(round(flip.amount, 4), flip.after["Horse"].dice) for flip in sw.flips]
    [(2.2708, 5), (3.0208, 4), (3.375, 0)]
    """
    start = shoot(scenario, shooter, order=order)
    if (to is None) == (turn is None):
        raise ScenarioError(Reason("error.to_or_turn"))
    end = scenario.argument("to", readers.optional(readers.point), to)
    course = Course(
        scenario, _mover(scenario, moving), end, readers.argument("turn", readers.optional(readers.angle), turn)
    )
    limits.hold("sweep_samples", course.samples)

    def shot_at(fraction: float) -> Shot | None:
        table = course.table_at(fraction)
        return None if table.errors else shoot(table, start.shooter, order=start.order)

    flips = []
    with counting(Reason("sweep.doing"), course.samples, progress) as advance:
        for low, high in _brackets(_Scan(start.judge, course, progress, advance).states, course):
            before, after = shot_at(low), shot_at(high)
            if (before and before.outcome) != (after and after.outcome):
                flips.append(Flip((low + high) / 2, course.amount * (low + high) / 2, before, after, course))
    return Sweep(start, tuple(flips), course)


def _mover(scenario: Scenario, name: str) -> str:
    thing = scenario[name]
    if not isinstance(thing, Terrain) and thing.name not in scenario.ground.row:
        raise ScenarioError(Reason("error.sweep_zone", name=thing.name))
    return thing.name


class _Scan:
    """Rules on many places along a course at once. Only the first scan counts as progress: the others are short."""

    def __init__(self, judge: Judge, course: Course, watcher: Watcher, advance: Callable[[int], None]) -> None:
        self.judge, self.course, self.watcher, self.advance, self.left = judge, course, watcher, advance, course.samples
        self.most = _CORNERS // int(shapely.get_num_coordinates(course.scenario.footprint(course.moving)))

    def states(self, fractions: Array) -> Array:
        """For each place, every enemy's status and dice, then a 0. An illegal table has -1 throughout."""
        judge = self.judge
        found = np.full((len(fractions), 2 * len(judge.enemies) + 1), -1, dtype=np.int32)
        for batch in batches(judge.scenario, len(fractions), self.watcher, self.most):
            tables = self.course.tables(fractions[batch])
            (legal,) = tables.legal.nonzero()
            verdicts = judge.rule(judge.pairs(tables, legal, judge.enemies))
            facts = (each.reshape(len(legal), len(judge.enemies)) for each in (verdicts.status, verdicts.dice.given))
            found[batch[legal]] = np.column_stack([*facts, np.zeros(len(legal))])
            self.advance(done := min(self.left, len(batch)))
            self.left -= done
        return found


def _brackets(states: States, course: Course) -> list[tuple[float, float]]:
    """Narrow pairs of fractions whose states differ: scan, then keep cutting each such gap into parts."""
    fractions, units, parts = np.linspace(0, 1, course.samples)[None], course.units, _PARTS
    found, width = states(fractions[0])[None], units / (course.samples - 1)
    while True:
        row, step = np.nonzero((found[:, 1:] != found[:, :-1]).any(axis=2))
        low, high = fractions[row, step], fractions[row, step + 1]
        if width <= _BRACKET or not len(row):
            break
        fractions, width = np.linspace(low, high, parts + 1, axis=1), width / parts
        between = states(fractions[:, 1:-1].ravel()).reshape(len(row), parts - 1, -1)
        found = np.concatenate([found[row, step, None], between, found[row, step + 1, None]], axis=1)

    merged: list[tuple[float, float]] = []
    for start, end in zip(low.tolist(), high.tolist(), strict=True):
        together = merged and (end - merged[-1][0]) * units <= _ONE_FLIP
        merged.append((merged.pop()[0] if together else start, end))
    return merged
