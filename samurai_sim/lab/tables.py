"""Random legal tables: made up around a shooter, or jostled from the designer's own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import shapely
from numpy.random import Generator

from samurai_sim.geometry.frames import place
from samurai_sim.geometry.tolerance import TOLERANCE, Array
from samurai_sim.model import readers
from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import Body, Ground
from samurai_sim.model.problems import errors_of
from samurai_sim.model.rules import Rules, read_rules
from samurai_sim.model.scenario import Scenario, legal_ground, read_scenario
from samurai_sim.model.style import DEFAULT_STYLE, Style
from samurai_sim.model.terrain import Terrain
from samurai_sim.rulings.aim import Aim
from samurai_sim.words.reasons import say

SHOOTER = "Shooter"

read_count = readers.whole(0, 10**9)

ATTEMPTS = 8
"""The tries at placing one thing, before it is left out or left where it was."""

_SPREAD_UD, _SPREAD_DEGREES = 1.0, 15.0  # standard deviations


@dataclass(frozen=True)
class Recipe:
    """How to make a series of tables. Table n depends on the seed and n alone, so it is the same in any process."""

    seed: int
    rules: Rules
    around: Scenario | None
    style: Style = DEFAULT_STYLE
    """That of made-up tables. Jostled ones keep their own."""
    melees: bool = False
    """Whether some made-up tables have one, even if no special rule of these `rules` asks about melees."""

    @classmethod
    def read(cls, seed: Any, around: Any, rules: Any) -> Self:
        seed = np.random.default_rng().integers(10**6) if seed is None else seed
        seed, chosen = readers.argument("seed", readers.seed, seed), readers.argument("rules", read_rules, rules)
        if around is not None:
            theirs = readers.argument("around", read_scenario, around).rules
            chosen = theirs if rules is None else chosen.as_variant_of(theirs) if theirs.ud else chosen
            # Its title, notes, script, expectations and figures describe the table as it was.
            kept = {key: getattr(around, key) for key in ("table", "formations", "terrain", "zones", "style")}
            legal_ground(around)
            around = Scenario(rules=chosen, **kept)
        recipe = cls(seed, chosen, around)
        legal_ground(recipe.table(0) if around is None else around)
        return recipe

    def table(self, number: int) -> Scenario:
        rng = np.random.default_rng([self.seed, number])
        if self.around is not None:
            return jostled(rng, self.around)
        table = random_table(rng, self.rules, self.style)
        return _with_a_melee(rng, table) if self.melees or asks_about_melees(self.rules) else table


class RandomTables(Iterator[Scenario]):
    """An iterator that makes each table when it is asked for. A study takes the numbers, for its workers to make."""

    def __init__(self, recipe: Recipe, count: int) -> None:
        self.recipe, self._left = recipe, range(count)

    @property
    def seed(self) -> int:
        return self.recipe.seed

    def take_numbers(self) -> range:
        """The numbers of the tables that are left. After this, none is."""
        numbers, self._left = self._left, range(0)
        return numbers

    def __next__(self) -> Scenario:
        if not self._left:
            raise StopIteration
        number, self._left = self._left[0], self._left[1:]
        return self.recipe.table(number)

    def __repr__(self) -> str:
        return say("tables.random", count=len(self._left), seed=self.seed)


def random_tables(
    count: int, *, seed: int | None = None, around: Scenario | None = None, rules: Rules | None = None
) -> RandomTables:
    """An iterator of the legal tables that `hunt` tries, in the same order.

    Parameters
    ----------
    count
        How many tables to make.
    seed
        The same seed gives the same tables. If it is left out, one is drawn, and kept as the iterator's `.seed`.
    around
        A table to jostle, by about 1 UD and 15 degrees. Without it, tables are made up round a "Shooter".
    rules
        The rules of the tables: by default those of `around`, or else the built-in ones.

    >>> [len(ss.shoot(table, "Shooter").allowed) for table in ss.random_tables(3, seed=1)]
    [1, 1, 0]
    """
    count = readers.argument("count", read_count, count)
    return RandomTables(Recipe.read(seed, around, rules), count)


def random_table(rng: Generator, rules: Rules, style: Style) -> Scenario:
    """A shooter with enemies about its corridor and its range, and terrain near the lines between them."""
    armed = [name for name, troop in rules.troops.items() if troop.weapon] or list(rules.troops)
    ranks = _ranks(rng, rules, [_pick(rng, armed), _pick(rng, armed)], 2)
    longest = max(4.0, *(weapon.range for weapon in rules.weapons.values()))
    side = float(np.ceil(min(4000, 2 * longest + 12 * max(max(troop.base) for troop in rules.troops.values()))))
    shooter = Formation(name=SHOOTER, side="red", at=(side // 2, side // 4), ranks=ranks)
    table = Scenario(table=(side, side), rules=rules, style=style, formations=[shooter])
    aim = Aim(table.ground, 0)
    reach = min(float(aim.farthest.max(initial=1.0)), side * 0.6)
    half_width = aim.edges[1] + reach * min(aim.lean, 1.0)

    def ahead(spread: float, near: float, far: float) -> Any:
        return np.add(shooter.at, (rng.uniform(-spread, spread), rng.uniform(near, far))).round(2)

    def formations(name: str, side: str) -> Iterator[Formation]:
        for _ in range(ATTEMPTS):
            facing = round(rng.normal(180 if side == "blue" else 0, 35)) % 360
            ranks = _ranks(rng, rules, [_pick(rng, list(rules.troops))], 3)
            yield Formation(
                name=name, side=side, at=ahead(half_width + 1.5, 0.5, 1.2 * reach), facing=facing, ranks=ranks
            )

    def pieces(name: str) -> Iterator[Terrain]:
        for attempt in range(ATTEMPTS):
            # Half start on top of a formation, to hold it. The others start beside the line of fire.
            held = table.formations[rng.integers(len(table.formations))]
            on_top = attempt < 2 and rng.random() < 0.3
            yield _piece(
                rng, rules, name, table.body(held.name).centre.round(2) if on_top else ahead(half_width + 2, 1.5, reach)
            )

    def first_legal(candidates: Iterator[Formation | Terrain]) -> Scenario:
        return next((grown for grown in map(table.add, candidates) if not grown.errors), table)

    # Terrain goes down between the first enemy and the rest, so that neither crowds the other out.
    table = first_legal(formations("Enemy 1", "blue"))
    for number in range(1, rng.choice([1, 2, 2, 3]) + 1):
        table = first_legal(pieces(f"Piece {number}"))
    for number in range(2, rng.integers(2, 6) + 1):
        table = first_legal(formations(f"Enemy {number}", "blue"))
    return first_legal(formations("Friend", "red")) if rng.random() < 0.2 else table


def asks_about_melees(rules: Rules) -> bool:
    conditions = (key for rule in rules.special.values() for key in (*rule.when, *rule.unless))
    return any(key.endswith("_in_melee") for key in conditions)


def _with_a_melee(rng: Generator, table: Scenario) -> Scenario:
    """Half the time, one formation gets an enemy on its front, if there is room."""
    engaged = table.formations[rng.integers(len(table.formations))]
    side, ranks = "red" if engaged.side == "blue" else "blue", [f"1 {_pick(rng, list(table.rules.troops))}"]
    grown = table.add(
        Formation(name="Attacker", side=side, at=engaged.at, facing=(engaged.facing + 180) % 360, ranks=ranks)
    )
    return table if grown.errors or rng.random() < 0.5 else grown


def _pick(rng: Generator, options: list[str]) -> str:
    return options[rng.integers(len(options))]


def _ranks(rng: Generator, rules: Rules, troops: list[str], deepest: int) -> list[str]:
    """A front of one or two troops, then narrower ranks of the narrowest of them."""
    front = int(rng.integers(1, min(6, rules.max_bases) + 1))
    split = int(rng.integers(front + 1))
    ranks = [", ".join([troops[0]] * split + [troops[-1]] * (front - split))]
    behind, left = min(troops, key=lambda troop: rules.troops[troop].base[0]), rules.max_bases - front
    for _ in range(rng.integers(deepest)):
        if count := min(left, front if rng.random() < 0.7 else int(rng.integers(1, front + 1))):
            ranks.append(f"{count} {behind}")
            left -= count
    return ranks


def _piece(rng: Generator, rules: Rules, name: str, at: Any) -> Terrain:
    kind, least = _pick(rng, list(rules.terrain)), max(1.0, rules.min_terrain_diameter)
    across = (least * rng.uniform(1.01, 1.4, 2)).round(2)
    match rng.integers(3):
        case 0:
            return Terrain(name=name, kind=kind, circle={"at": at, "diameter": across[0]})
        case 1:
            return Terrain(name=name, kind=kind, rectangle={"at": at, "size": across}, turn=rng.integers(180))
    bearings = (np.arange(7) + rng.uniform(-0.3, 0.3, 7)) * 360 / 7
    spokes = np.column_stack([np.zeros(7), least * rng.uniform(0.5, 0.85, 7)])
    return Terrain(name=name, kind=kind, polygon=place(spokes, at, bearings).round(2))


def jostled(rng: Generator, scenario: Scenario) -> Scenario:
    """The same legal table with everything nudged and turned a little, wherever that leaves it legal."""
    table, things = _Table(scenario), list(scenario)
    for index in rng.permutation(len(things)).tolist():
        thing = things[index]
        key = "turn" if isinstance(thing, Terrain) else "facing"
        for _ in range(ATTEMPTS):
            at = rng.normal(thing.at, _SPREAD_UD).round(2)
            angle = round(rng.normal(getattr(thing, key), _SPREAD_DEGREES)) % 360
            if table.put(index, moved := thing.changed({"at": at, key: angle})):
                things[index] = moved
                break
    count = len(scenario.formations)
    return scenario.replace(formations=things[:count], terrain=things[count:])


class _Table:
    """A legal table on which things move one at a time. Each move is judged among its neighbours alone."""

    def __init__(self, scenario: Scenario) -> None:
        self.size, self.rules = scenario.table, scenario.rules
        self.things: list[Body | Terrain] = [*scenario.ground.bodies, *scenario.terrain]
        self.boxes = shapely.bounds([thing.shape for thing in self.things]).reshape(-1, 4)

    def put(self, index: int, moved: Formation | Terrain) -> bool:
        """Let `moved` take the place of one thing, if the table stays legal."""
        old, old_box = self.things[index], self.boxes[index].copy()
        new = self.things[index] = moved if isinstance(moved, Terrain) else Body.of(moved, self.rules)
        self.boxes[index] = new.shape.bounds
        # Leaving can break a neighbour too: an attacker may stand astride a piece only while it touches a defender.
        if not (legal := self._legal(self._near(np.array([old_box, self.boxes[index]])))):
            self.things[index], self.boxes[index] = old, old_box
        return legal

    def _near(self, boxes: Array) -> Array:
        """The things whose bounding boxes touch any of these."""
        lows, highs = boxes[:, None, :2] - 2 * TOLERANCE, boxes[:, None, 2:] + 2 * TOLERANCE
        meet = (self.boxes[:, :2] <= highs) & (self.boxes[:, 2:] >= lows)
        return np.flatnonzero(meet.all(axis=2).any(axis=0))

    def _legal(self, judged: Array) -> bool:
        """Whether those things are legally placed. Their own neighbours are there only as witnesses."""
        near = [self.things[index] for index in self._near(self.boxes[judged]).tolist()]
        bodies = [thing for thing in near if isinstance(thing, Body)]
        ground = Ground(self.size, self.rules, bodies, [thing for thing in near if isinstance(thing, Terrain)])
        names = {_name(self.things[index]) for index in judged.tolist()}
        return not any(error.names[0] in names for error in errors_of(ground))


def _name(thing: Body | Terrain) -> str:
    return thing.name if isinstance(thing, Terrain) else thing.formation.name
