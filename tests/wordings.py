"""The shooting rules a second time, in plain Shapely and one pair at a time, and some own functions."""

import numpy as np
import shapely
from hypothesis import strategies as st
from shapely import LineString, Point

EPS = 1e-6
ARMY = {
    "weapons": {"teppo": {"dice": 2, "bonus": 1}},
    "troops": {"samurai_yumi": {"bonus": 1}, "ashigaru_yumi": {"bonus": -1}},
}


def line_in_frame(formation, *points):
    """A line through points that are so far to a formation's right, and so far ahead."""
    sin, cos = np.sin(np.radians(formation.facing)), np.cos(np.radians(formation.facing))
    return LineString(np.array(points) @ [[cos, -sin], [sin, cos]] + formation.at)


class ByHand:
    """One shot, from the words of docs/rules.md. It cannot do `sight = "any"`, which test_sight holds to sampling."""

    def __init__(self, scenario, name, order="standard"):
        self.scenario, self.rules, self.me, self.order = scenario, scenario.rules, scenario[name], order
        self.bases = scenario.body(name).layout.bases
        first, *_, last = [base for base in self.bases if base.rank == 0] * 2
        self.front = line_in_frame(self.me, (first.left, 0), (last.right, 0))
        left = first.left - self.rules.corridor_margin * first.troop.base[0]
        right = last.right + self.rules.corridor_margin * last.troop.base[0]
        self.corridor = line_in_frame(self.me, (left, 0), (right, 0), (right, 99), (left, 99)).convex_hull

    def in_corridor(self, name):
        shape = self.scenario.footprint(name)
        core = shape.buffer(-EPS, join_style="mitre")
        return {
            "any": self.corridor.intersects(core),
            "centre": self.corridor.distance(shape.centroid) <= EPS,
            "whole": self.corridor.covers(core),
        }[self.rules.corridor_test]

    def measured(self, name):
        shape = self.scenario.footprint(name)
        cut = self.rules.range_to == "corridor" and self.in_corridor(name)
        return shape.intersection(self.corridor.buffer(1e-10, join_style="mitre")) if cut else shape

    def distance(self, name):
        return self.front.distance(self.measured(name))

    def obstacles(self, name):
        ends = [self.scenario.footprint(each).buffer(-1e-5) for each in (name, self.me.name)]
        pieces = [piece.shape for piece in self.scenario.terrain if not shapely.intersects(piece.shape, ends).any()]
        others = [
            self.scenario.footprint(f.name) for f in self.scenario.formations if f.name not in (name, self.me.name)
        ]
        return pieces + others * self.rules.formations_block_sight

    def sees(self, name):
        friends = [f.name for f in self.scenario.formations if f.side == self.me.side and f.name != self.me.name]
        if self.rules.friends_block and any(
            self.in_corridor(friend) and self.distance(name) > self.distance(friend) + EPS for friend in friends
        ):
            return False
        ours, theirs = self.scenario.footprint(self.me.name), self.scenario.footprint(name)
        eye, centre = (self.front, Point(self.me.at)) if self.rules.sight_from == "front" else (ours, ours.centroid)
        if ours.distance(theirs) <= EPS:
            return True
        if self.rules.sight == "centre":
            return all(LineString([centre, theirs.centroid]).distance(shape) > EPS for shape in self.obstacles(name))
        hull = eye.union(theirs).convex_hull.buffer(-EPS, join_style="mitre")
        return not any(hull.intersects(shape) for shape in self.obstacles(name))

    def bonuses(self, name):
        weapons = self.rules.weapons
        armed = [b for b in self.bases if b.troop.weapon and b.rank <= weapons[b.troop.weapon].support]
        in_range = [
            b for b in armed if self.muzzle(b).distance(self.measured(name)) <= weapons[b.troop.weapon].range + EPS
        ]
        firing = [b for b in armed if b in in_range or (in_range and b.rank and not self.rules.support_in_range)]
        return [
            b.troop.bonus + weapons[b.troop.weapon].bonus for b in firing for _ in range(weapons[b.troop.weapon].dice)
        ]

    def muzzle(self, base):
        y = base.front if self.rules.support_from == "base" else 0
        own = line_in_frame(self.me, (base.left, y), (base.right, y))
        return self.front if self.rules.range_from == "formation" else own

    def ruling(self):
        """Each enemy's status, and the bonus of each of its dice."""
        found, eligible = {}, {}
        for enemy in (f for f in self.scenario.formations if f.side != self.me.side):
            if not self.in_corridor(enemy.name):
                found[enemy.name] = "outside_corridor", []
            elif not self.sees(enemy.name):
                found[enemy.name] = "hidden", []
            elif not self.bonuses(enemy.name):
                found[enemy.name] = "out_of_range", []
            else:
                eligible[enemy] = self.distance(enemy.name)
        nearest = [enemy for enemy, distance in eligible.items() if distance <= min(eligible.values()) + EPS]
        for enemy in eligible:
            needed = self.rules.larger_target_ratio * min(each.bases for each in nearest)
            larger = enemy.bases > needed or (enemy.bases == needed and self.rules.larger_target_test == "at_least")
            otherwise = "free_choice" if self.order == "shoot" else "screened"
            found[enemy.name] = (
                "priority" if enemy in nearest else "larger" if larger else otherwise,
                self.bonuses(enemy.name),
            )
        return found


def _odd(case):
    """True here and there, by where both formations stand."""
    return int(case.front.distance(case.target_footprint) * 0.7 + 0.31) % 3 == 0


def _crowded(case):
    """True here and there, by where every thing stands, so that no answer holds for two tables."""
    return int(sum(thing.at[0] for thing in case.scenario) * 0.5 + 0.137) % 2 == 0


OWN = {
    "corridor": lambda case: case.usual != _odd(case),
    "sight": lambda case: case.usual != _odd(case),
    "dice": lambda case: (0 if case.usual else 2) if _odd(case) else case.usual,
    "distance": lambda case: 20 - case.usual if case.usual < 20 else 0,
    "allowed": lambda case: case.usual != _odd(case),
    "cover": lambda case: "heavy" if _odd(case) else case.usual,
}
READING_THE_TABLE = {"corridor": lambda case: case.usual != _crowded(case), "sight": _crowded}
own_functions = st.one_of(
    st.just({}), st.sets(st.sampled_from(list(OWN))).map(lambda steps: {s: OWN[s] for s in steps})
)
