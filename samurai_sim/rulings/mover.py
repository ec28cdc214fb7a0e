"""What the movement rules allow one formation under one order."""

import threading
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import norm, unit
from samurai_sim.geometry.growing import grown, grown_outline
from samurai_sim.geometry.paths import Slider, segments_outside
from samurai_sim.geometry.shapes import holds_circle
from samurai_sim.geometry.tolerance import TOLERANCE, Array, at_most, shape_array
from samurai_sim.model.ground import Body, Ground, Placement, partners
from samurai_sim.model.problems import misplacements
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.rulings.aim import read_order
from samurai_sim.words.reasons import Reason


class _Kept(threading.local):
    """A slider keeps the obstacles that it has grown, so each thread has its own, for as long as their table lasts."""

    def __init__(self) -> None:
        self.sliders: WeakKeyDictionary[Ground, dict[tuple[int, bool], Slider]] = WeakKeyDictionary()


_kept = _Kept()


class Mover:
    """A formation about to slide. Each `why_...` gives the rule that forbids something, or None."""

    def __init__(self, scenario: Scenario, name: str, order: str) -> None:
        self.scenario, self.ground = scenario, legal_ground(scenario)
        self.row = scenario.row(name)
        self.body = self.ground.bodies[self.row]
        self.name, self.facing = self.body.formation.name, self.body.formation.facing
        self.start = np.array(self.body.formation.at)
        self.order, face = read_order(scenario.rules, order)
        self.runs = face.avoids_terrain
        self.allowance = self.body.layout.move * face.moves

    @cached_property
    def slider(self) -> Slider:
        """The formation among what it must go round: the other formations and, for a runner, every piece."""
        ground, key = self.ground, (self.row, self.runs)
        if key not in (sliders := _kept.sliders.setdefault(ground, {})):
            solid = np.ones(len(ground.tree), dtype=bool)
            solid[: len(ground.pieces)] = self.runs
            solid[len(ground.pieces) + self.row] = False
            sliders[key] = Slider(self.body.layout.parts(self.facing), ground.tree, solid, ground.size)
        return sliders[key]

    def pieces_near(self, shape: shapely.Geometry, distance: float = 0.0) -> list[int]:
        found = self.ground.tree.query(shape, "dwithin", distance + self.slider.radius)
        return sorted(found[found < len(self.ground.pieces)].tolist())

    def posed(self, at: Array, facing: float) -> tuple[Body, Placement]:
        body = Body.of(self.body.formation.changed({"at": at, "facing": facing}), self.ground.rules)
        return body, self.ground.stand(body.solid, np.array([self.row]))

    def places_beside(self, enemy: int, inset: float) -> tuple[Array, Array]:
        """Where `at` leaves the mover touching an enemy, as segments: the legal places, then all that it can get to.

        The mover is drawn in by `inset` against everything else, so that a gap of its own width leaves a place.
        """
        ground, layout, first = self.ground, self.body.layout, len(self.ground.pieces)
        parts, beside = layout.parts(self.facing, inset), self._beside
        table = shapely.box(*-parts.min(axis=(0, 1)), *(ground.size - parts.max(axis=(0, 1))))
        ring = beside(enemy, 0.0).boundary.intersection(table)
        near = [index for index in self.slider.near(ring) if index != first + enemy]
        walls = [grown(ground.tree.geometries[index], parts) for index in near]
        foes = [
            index - first for index in near if index >= first and ground.sides[index - first] != ground.sides[self.row]
        ]
        if self.runs:
            illegal = [beside(row, 2 * TOLERANCE) for row in foes if ground.holders[row]]
        else:  # a straddle is legal only where the mover touches an enemy inside that piece
            illegal = [
                grown_outline(ground.pieces[piece], parts).difference(
                    shapely.union_all([beside(row, TOLERANCE / 2) for row in foes if piece in ground.holders[row]])
                )
                for piece in self.pieces_near(ring)
                if piece not in ground.holders[enemy]
            ]
        return segments_outside(ring, walls + illegal), segments_outside(ring, walls)

    def stops_along(self, way: shapely.LineString) -> Array:
        """The distances along a way at which ending there can become legal or illegal, in order, with its ends."""
        ground, layout = self.ground, self.body.layout
        edges = [
            grown_outline(ground.pieces[piece], layout.parts(self.facing, inset))
            for piece in (() if self.runs else self.pieces_near(way))
            for inset in (0.0, 0.99 * TOLERANCE)
        ]
        # An enemy in terrain excuses a walker's straddle, and is forbidden to a runner.
        for row in np.flatnonzero(ground.sides != ground.sides[self.row]).tolist():
            if ground.holders[row]:
                edges.append(self._beside(row, 2 * TOLERANCE if self.runs else TOLERANCE / 2))
        crossings = shapely.get_coordinates([way, *shapely.intersection(way, shapely.boundary(shape_array(edges)))])
        return np.unique(shapely.line_locate_point(way, shapely.points(crossings)))

    def why_held(self) -> Reason | None:
        """A formation in contact does not move, and a runner does not leave terrain."""
        if enemies := self.ground.enemies_touching(self.row):
            return Reason("move.in_contact", name=self.name, enemies=self.ground.names_of(enemies))
        if self.runs and (pieces := self.ground.holders[self.row]):
            return Reason("move.runs_out", name=self.name, pieces=self.ground.piece_names(pieces))
        return None

    def why_blocked(self, body: Body, placement: Placement) -> Reason | None:
        """No slide even reaches a place off the table, on another formation or, for a runner, in terrain."""
        if placement.off_table[0]:
            return Reason("move.off_table", name=self.name, over=self.ground.overhang(body))
        if others := partners(placement.overlapping, 0):
            return Reason("move.onto", name=self.name, others=self.ground.names_of(others))
        if self.runs and (pieces := placement.occupied[0]):
            return Reason("move.runs_in", name=self.name, pieces=self.ground.piece_names(pieces))
        return None

    def why_bad_end(self, body: Body, placement: Placement) -> Reason | None:
        """A move ends legally placed, and a runner does not surprise a formation inside terrain."""
        ground, who = self.ground, np.array([self.row])
        if blocked := self.why_blocked(body, placement):
            return blocked
        for problem in misplacements(ground, placement, who, [body]):
            assert problem.slide is not None  # only a straddle is left
            short = float(norm(np.array(problem.slide)))
            return Reason("move.straddle", name=self.name, piece=problem.names[1], slide=short)
        for enemy in partners(ground.contacts(placement, who), 0):
            if self.runs and ground.holders[enemy]:
                return self.surprise(enemy)
        return None

    def surprise(self, enemy: int) -> Reason:
        pieces = self.ground.piece_names(self.ground.holders[enemy])
        return Reason("move.surprise", name=self.ground.names[enemy], pieces=pieces)

    def why_trapped(self, points: Array) -> Reason | None:
        """The rulebook's dilemma: a piece on the way is too small to stand in and too wide to clear in one move."""
        if self.runs or not self.allowance or not (heading := unit(points[-1] - points[-2])).any():
            return None
        path, parts = shapely.LineString(points), self.slider.parts
        onward = shapely.LineString([*points, points[-1] + heading * sum(self.ground.size)])
        for index in self.pieces_near(path):
            piece = self.ground.terrain[index]
            covered = grown(piece.shape, parts)
            if not covered.intersects(path) or covered.difference(grown_outline(piece.shape, parts)).area > 1e-13:
                continue
            crossings = shapely.get_parts(shapely.line_merge(onward.intersection(covered)))
            across = float(shapely.length(crossings[shapely.dwithin(crossings, path, 1e-9)]).max(initial=0))
            nearby = covered.intersection(path.buffer(2 * self.allowance))
            # It is no dilemma if another heading would cross in one move.
            if not at_most(across, self.allowance) and holds_circle(nearby, 1.001 * self.allowance):
                return Reason("move.trapped", name=self.name, piece=piece.name, across=across, allowance=self.allowance)
        return None

    def _beside(self, row: int, margin: float) -> BaseGeometry:
        """Where `at` leaves the mover within a margin of another formation."""
        return grown(self.ground.solids.shapes[row], self.body.layout.parts(self.facing, -margin))
