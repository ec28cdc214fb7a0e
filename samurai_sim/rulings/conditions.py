"""Whether each special rule holds for each pair of an attacker and a target."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from samurai_sim.geometry.shapes import lines_of
from samurai_sim.geometry.tolerance import Array, at_most
from samurai_sim.model.special import OPEN, SpecialRule, within
from samurai_sim.rulings.pairs import Pairs

_FRONT, _REAR = 45, 135  # degrees off the target's facing


class Circumstances:
    """What the conditions ask about. Each fact is worked out for all the pairs, and only if a rule needs it."""

    def __init__(self, pairs: Pairs, distances: Callable[[], Array] | None = None, round: int = 1) -> None:
        self.pairs, self.tables, self.ground = pairs, pairs.tables, pairs.aim.ground
        self._measure, self._round = distances, round

    def holding(self, rules: tuple[SpecialRule, ...]) -> Array:
        """`(pairs, rules)`."""
        holding = np.zeros((len(self.pairs), len(rules)), dtype=bool)
        for column, rule in enumerate(rules if len(self.pairs) else ()):
            if (met := self._all(rule.when)) is not False:
                holding[:, column] = met & ~np.asarray(self._all(rule.unless)) if rule.unless else met
        return holding

    def met(self, condition: str, value: Any) -> Any:
        """An array, or one answer for all the pairs."""
        who, _, what = condition.partition("_")
        rows = self._attackers if who == "attacker" else self.pairs.target
        match what or condition:
            case "has":
                return np.array([not body.words.isdisjoint(value) for body in self.ground.bodies])[rows]
            case "in":
                held = self._attackers_held if who == "attacker" else self._targets_held
                inside = held[:, self._pieces(value)].any(axis=1)
                return inside | ~held.any(axis=1) if OPEN in value else inside
            case "bases":
                return within(self.ground.bases[rows], value)
            case "in_melee":
                return self.tables.in_melee(self.pairs.table, rows) == value
            case "across":
                return self._across(self._pieces(value))
            case "from":
                front, rear = at_most(self._angles, _FRONT), at_most(_REAR, self._angles)
                return front & ("front" in value) | rear & ("rear" in value) | ~(front | rear) & ("flank" in value)
            case "order":
                return self.pairs.order in value
            case "distance":
                return within(self._distances, value)
        return within(self._round, value)

    def _all(self, conditions: Mapping[str, Any]) -> Any:
        """It is False as soon as no pair is left."""
        met = True
        for condition, value in conditions.items():
            if not np.count_nonzero(met := met & self.met(condition, value)):
                return False
        return met

    def _pieces(self, kinds: tuple[str, ...]) -> Array:
        return np.array([index for index, kind in enumerate(self.ground.kinds) if kind in kinds], dtype=int)

    def _across(self, pieces: Array) -> Any:
        if not len(pieces):
            return False

        def met(some: Pairs) -> Array:
            lines = lines_of(np.stack([some.shooter_centres, some.target_centres], axis=1))
            return self.tables.met_by(some.table, lines, pieces)

        holds_either = self._attackers_held[:, pieces] | self._targets_held[:, pieces]
        return (self.pairs.once(met, self.tables.moves_a_piece) & ~holds_either).any(axis=1)

    @cached_property
    def _attackers(self) -> Array:
        return self.pairs.shooter_rows

    @cached_property
    def _attackers_held(self) -> Array:
        return self.tables.held(self.pairs.table, self._attackers)

    @cached_property
    def _targets_held(self) -> Array:
        return self.tables.held(self.pairs.table, self.pairs.target)

    @cached_property
    def _angles(self) -> Array:
        """How far the attacker's centre is off each target's facing, from 0 to 180 degrees."""
        east, north = (self.pairs.shooter_centres - self.pairs.target_centres).T
        turned = np.degrees(np.arctan2(east, north)) - self.tables.facings(self.pairs.table, self.pairs.target)
        return abs((turned + 180) % 360 - 180)

    @cached_property
    def _distances(self) -> Array:
        assert self._measure  # a rule of the melee cannot ask
        return self._measure()
