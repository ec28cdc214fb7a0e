"""Whom a formation may shoot, with how many dice, and why."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from shapely import Polygon

from samurai_sim import _late
from samurai_sim.geometry.tolerance import at_most
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.script import OF_TARGETS, Expect
from samurai_sim.model.terrain import Terrain
from samurai_sim.model.values import Named
from samurai_sim.rulings.aim import Aim, armed_bases
from samurai_sim.rulings.findings import findings
from samurai_sim.rulings.judge import Judge
from samurai_sim.rulings.target import Target as Target
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True, repr=False)
class Shot(_late.DrawnAtTarget):
    """The ruling on one formation's shot. It holds a `Target` for every enemy, nearest first."""

    shooter: str
    order: str
    targets: tuple[Target, ...]
    scenario: Scenario = field(compare=False)

    _internal = ("aim", "judge", "objections", "outcome", "expectation")

    @property
    def priority(self) -> tuple[str, ...]:
        return tuple(target.name for target in self if target.status == "priority")

    @property
    def allowed(self) -> tuple[str, ...]:
        return tuple(target.name for target in self if target.allowed)

    @property
    def corridor(self) -> Polygon:
        """The corridor, cut at the table's edge."""
        return self.aim.stance.corridors_on_table[0]

    @property
    def virtual_bases(self) -> tuple[Polygon, ...]:
        return tuple(map(Polygon, self.aim.virtual_bases))

    @property
    def notes(self) -> tuple[str, ...]:
        """Where the ruling stands but a player might object."""
        return tuple(str(why.phrased(self.scenario.phrasing)) for why in self.objections)

    def __getitem__(self, name: str) -> Target:
        return self._by_name[name]

    def __contains__(self, name: object) -> bool:
        return name in self.targets if isinstance(name, Target) else name in self._by_name

    def __iter__(self) -> Iterator[Target]:
        return iter(self.targets)

    def __len__(self) -> int:
        return len(self.targets)

    def __bool__(self) -> bool:
        return True  # a shot at nobody is still a ruling, unlike the None of an illegal table

    def __getstate__(self) -> dict[str, object]:
        return {key: vars(self)[key] for key in self.__dataclass_fields__}

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.scenario, self.shooter, self.order)

    @property
    def aim(self) -> Aim:
        return self.judge.aim

    @cached_property
    def objections(self) -> tuple[Reason, ...]:
        return tuple(_objections(self))

    @property
    def outcome(self) -> dict[str, tuple[str, int]]:
        """Each enemy's status and dice: what two rulings must share to count as the same."""
        return {target.name: (target.status, target.dice) for target in self}

    def expectation(self) -> Expect:
        allowed = [target for target in self if target.allowed]
        stated = {key: {target.name: target.stated(key) for target in allowed} or None for key in OF_TARGETS}
        asked: dict[str, Any] = {"shooter": self.shooter, "order": self.order}
        return Expect.read(asked | {"priority": self.priority, "allowed": self.allowed} | stated)

    @cached_property
    def _by_name(self) -> Named[Target]:
        return Named(((target.name, target) for target in self), "enemy")


def shoot(scenario: Scenario, shooter: str, *, order: str = "standard") -> Shot:
    """Rule on a formation's shot under an order.

    Parameters
    ----------
    scenario : Scenario
        The table, which must be legal. Its rules give the wordings, and any own functions.
    shooter : str
        The name of the formation that shoots.
    order : str
        The face of the order die. Under "shoot", any eligible target may be chosen.

    Examples
    --------
    >>> shot = ss.shoot(ss.example("rulebook_example"), "Shot")
    >>> [(target.name, target.status, target.dice) for target in shot]
    [('Horse', 'priority', 6), ('Spears', 'larger', 4)]
    """
    judge = Judge(scenario, shooter, order)
    shot = Shot(judge.aim.body.formation.name, judge.order, findings(judge), scenario)
    vars(shot)["judge"] = judge  # what the cached property would make again
    return shot


def shooters(scenario: Scenario) -> tuple[str, ...]:
    """Every formation with a weapon that can fire."""
    return tuple(body.formation.name for body in scenario.ground.bodies if armed_bases(body, scenario.rules))


def _objections(shot: Shot) -> Iterator[Reason]:
    aim, scenario = shot.aim, shot.scenario
    ground, allowed = aim.ground, [target for target in shot if target.allowed]
    if enemies := ground.enemies_touching(aim.row):
        yield Reason("note.in_contact", name=shot.shooter, enemies=ground.names_of(enemies))
    friendly = ground.sides == ground.sides[aim.row]
    for target in allowed:
        if friends := [row for row in ground.enemies_touching(ground.row[target.name]) if friendly[row]]:
            yield Reason("note.into_melee", name=target.name, friends=ground.names_of(friends))
    for name, distance in shot.judge.sight.friends_ahead(shot.judge.here(shot.judge.enemies)).items():
        if beyond := [target for target in allowed if not at_most(target.distance, distance)]:
            names, beside = tuple(target.name for target in beyond), tuple(target.distance for target in beyond)
            yield Reason("note.friend_in_corridor", name=name, distance=distance, targets=names, beside=beside)
    for target in shot:
        pieces = [scenario[name] for name in target.blocked_by]
        if pieces and all(isinstance(piece, Terrain) and ground.cover_of(piece) == "none" for piece in pieces):
            yield Reason("note.hidden_without_cover", name=target.name, pieces=target.blocked_by)
