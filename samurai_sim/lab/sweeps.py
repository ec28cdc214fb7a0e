"""Sliding or turning one thing, to find where a ruling flips."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import Any

import numpy as np

from samurai_sim._late import Drawn, Shown
from samurai_sim.geometry.frames import blocks
from samurai_sim.geometry.tolerance import Array, Point
from samurai_sim.lab.probing import BATCH, Probe, Watch, as_arrays
from samurai_sim.model import limits, readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.rulings.shooting import Shot, shoot
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

# In UD for a slide; a turn takes ten times these, in degrees.
_STEP = 0.008  # so that any state that lasts 0.01 holds a sample
_BRACKET = 0.00001  # a flip is narrowed down to this
_ONE_FLIP = 0.00005  # flips this close together count as one, such as those either side of a tie

States = Callable[[Array], Array]


@dataclass(frozen=True, repr=False)
class Flip(Shown):
    """A point where a status or the dice change. `before` and `after` are None where the table is illegal."""

    fraction: float
    amount: float
    before: Shot | None
    after: Shot | None
    course: "Course"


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
        angles = (thing.turn if isinstance(thing, Terrain) else thing.facing) + fractions * (self.turn or 0.0)
        if self.to is None and not isinstance(thing, Terrain):
            body = self.scenario.body(self.moving)
            return body.at_for(body.centre, angles), angles
        return thing.at + fractions[:, None] * np.subtract(self.to or thing.at, thing.at), angles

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


def sweep(
    scenario: Scenario,
    shooter: str,
    moving: str,
    *,
    to: Point | None = None,
    turn: float | None = None,
    order: str = "standard",
) -> Sweep:
    """Slide a formation or a piece `to` a place, or `turn` it clockwise, and find where the shooter's ruling flips.

    Flips are located to 0.0001 UD or 0.001 degree. A state that lasts 0.01 UD or 0.1 degree is always found.

    >>> sw = ss.sweep(ss.example("rulebook_example"), "Shot", moving="Horse", to=(14, 6))
    >>> [(round(flip.amount, 4), flip.after["Horse"].dice) for flip in sw.flips]
    [(2.2708, 5), (3.0208, 4), (3.375, 0)]
    """
    start = shoot(scenario, shooter, order=order)
    if (to is None) == (turn is None):
        raise ScenarioError(Reason("error.to_or_turn"))
    to = readers.argument("to", readers.optional(readers.point), to)
    turn = readers.argument("turn", readers.optional(readers.angle), turn)
    course = Course(scenario, scenario[moving].name, to, turn)

    def shot_at(fraction: float) -> Shot | None:
        table = course.table_at(fraction)
        return None if table.errors else shoot(table, start.shooter, order=start.order)

    # An enemy of the shooter goes by arrays. Anything else changes the shot's own geometry at every sample.
    by_arrays = course.moving in start
    states = _array_states(course, start) if by_arrays else _shot_states(shot_at, [target.name for target in start])
    units = course.amount / (1 if turn is None else 10)
    flips = []
    for low, high in _brackets(states, units, 8 if by_arrays else 2):
        before, after = shot_at(low), shot_at(high)
        if (before and before.outcome) != (after and after.outcome):
            flips.append(Flip((low + high) / 2, course.amount * (low + high) / 2, before, after, course))
    return Sweep(start, tuple(flips), course)


def _array_states(course: Course, start: Shot) -> States:
    watch = Watch(Probe(course.scenario, course.moving), start.shooter, start.order)

    def states(fractions: Array) -> Array:
        found = np.full((len(fractions), 2 * len(watch.names)), -1, dtype=np.int16)
        for batch in blocks(len(fractions), 1, BATCH):
            poses = watch.probe.put(*course.poses(fractions[batch]))
            legal = np.flatnonzero(poses.legal)
            found[batch.start + legal] = np.concatenate(watch.rule(poses, legal), axis=1)
        return found

    return states


def _shot_states(shot_at: Callable[[float], Shot | None], names: list[str]) -> States:
    def states(fractions: Array) -> Array:
        found = np.full((len(fractions), 2 * len(names) + 1), -1, dtype=np.int16)
        for row, shot in enumerate(map(shot_at, fractions)):
            if shot:
                found[row] = [*as_arrays(shot, names).ravel(), 0]  # the last column tells legal from illegal
        return found

    return states


def _brackets(states: States, units: float, parts: int) -> list[tuple[float, float]]:
    """Narrow pairs of fractions whose states differ: scan, then keep cutting each such gap into `parts`."""
    gaps = max(1, int(np.ceil(units / _STEP)))
    limits.hold("sweep_samples", gaps + 1)
    fractions = np.linspace(0, 1, gaps + 1)[None]
    found, width = states(fractions[0])[None], units / gaps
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
