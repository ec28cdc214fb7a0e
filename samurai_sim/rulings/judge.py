"""The stages of a shot, in their order. `shoot`, the maps and the sweeps all rule through here."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.model.special import SHOOTING
from samurai_sim.rulings.aim import Aim, shooting_order
from samurai_sim.rulings.conditions import Circumstances
from samurai_sim.rulings.dice import mean_hits
from samurai_sim.rulings.effects import effects_of
from samurai_sim.rulings.pairs import Pairs, Tables
from samurai_sim.rulings.stages.corridor import corridor_stage
from samurai_sim.rulings.stages.cover import Cover
from samurai_sim.rulings.stages.dice_count import DiceCount
from samurai_sim.rulings.stages.distance import Distance
from samurai_sim.rulings.stages.priority import FORBIDDEN, HIDDEN, OUTSIDE, Priority
from samurai_sim.rulings.stages.seeing import Seeing
from samurai_sim.rulings.stages.stage import Answers


@dataclass(frozen=True)
class Verdicts:
    """What each stage said of each pair, and the `status` that follows, as an index into STATUSES."""

    pairs: Pairs
    corridor: Answers
    sight: Answers
    dice: Answers
    distance: Answers
    allowed: Answers
    status: Array


class Judge:
    """Rules on one formation's shot under one order, on any tables that differ from the scenario by one thing."""

    def __init__(self, scenario: Scenario, shooter: str, order: str) -> None:
        ground = legal_ground(scenario)
        self.scenario, self.aim, rules = scenario, Aim(ground, scenario.row(shooter)), ground.rules
        self.order, _ = shooting_order(rules, order)
        (self.enemies,) = (ground.sides != ground.sides[self.aim.row]).nonzero()
        self.corridor, self.distance = corridor_stage(rules), Distance(rules)
        self.sight = Seeing(rules, self.corridor, self.distance)
        self.special = effects_of(rules, SHOOTING)
        self.dice, self.allowed, self.cover = DiceCount(self.aim), Priority(rules, self.order), Cover(rules)

    def pairs(self, tables: Tables, numbers: Array, targets: Array) -> Pairs:
        """The shooter with each of those formations, on each of the tables of those numbers."""
        return Pairs(self.aim, self.order, tables, numbers[:0], targets[:0]).crossed(numbers, targets)

    def here(self, targets: Array) -> Pairs:
        """The shooter with each of those formations, on the table as it stands."""
        return Pairs(self.aim, self.order, Tables(self.scenario), np.zeros(len(targets), dtype=int), targets)

    def rule(self, pairs: Pairs, *, all_covers: bool = False) -> Verdicts:
        """Corridor, sight and dice for each pair, then priority. Leave out no enemy that may be eligible.

        Outside the corridor, a special rule can change only cover, so it is judged there only if `all_covers` matter.
        """
        corridor = self.corridor.ask(pairs, np.arange(len(pairs)))
        (inside,) = corridor.given.nonzero()
        if self.special:
            rows, judged = (corridor.asked, pairs) if all_covers else (inside, pairs[inside])
            holding = np.zeros((len(pairs), len(self.special.rules)), dtype=bool)
            holding[rows] = self.circumstances(judged, corridor.given[rows]).holding(self.special.rules)
            pairs = pairs.under(holding)
        sight = self.sight.ask(pairs, inside)
        dice = self.dice.ask(pairs, sight.given.nonzero()[0])
        distance = self.distance.ask(pairs, dice.given.nonzero()[0])
        allowed = self.allowed.ask(pairs, distance.asked, distance.given)
        status = self.allowed.statuses(allowed)
        if self.dice.amends:
            status[self.dice.forbidden(dice)] = FORBIDDEN
        status[~sight.given] = HIDDEN
        status[~corridor.given] = OUTSIDE
        return Verdicts(pairs, corridor, sight, dice, distance, allowed, status)

    def circumstances(self, pairs: Pairs, inside: Array) -> Circumstances:
        """What special rules ask of those pairs, of which some are `inside` the corridor."""
        return Circumstances(pairs, partial(self.distance.shown, pairs, inside))

    def hopeful(self, pairs: Pairs, *, roughly: bool = False) -> Pairs:
        """The pairs that may be in the corridor and in range, by the stages' own bounds. `roughly` makes no shape."""
        dice, corridor = self.dice.bounds(), self.corridor.bounds()
        for bound in (*dice[:1], *corridor[:1], *(() if roughly else (*corridor[1:], *dice[1:]))):
            pairs = pairs[bound(pairs)] if len(pairs) else pairs
        return pairs

    def mean_hits(self, verdicts: Verdicts, rows: Array) -> Array:
        """The mean hits after cover on the targets of the pairs of those indices."""
        dice, covers = verdicts.dice, self.cover.ask(verdicts.pairs, rows).given
        pairs, known, means = verdicts.pairs, dict[tuple[bytes, int, str], float](), np.empty(len(rows))
        facts = dice.evidence if pairs.holding is None else np.hstack([dice.evidence, pairs.holding])
        for place, row in enumerate(rows.tolist()):
            if (key := (facts[row].tobytes(), dice.given.item(row), covers[row])) not in known:
                known[key] = mean_hits(tuple(sorted(self.dice.bonuses(pairs, dice, row))), covers[row], self.aim.rules)
            means[place] = known[key]
        return means
