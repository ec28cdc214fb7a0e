"""Stage five: which of the eligible targets may be shot? The evidence is each one's usual status."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from samurai_sim.geometry.tolerance import Array, at_most
from samurai_sim.model.rules import Rules
from samurai_sim.model.script import STATUSES
from samurai_sim.rulings.effects import naming
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages.stage import Answers, Stage
from samurai_sim.words.reasons import Reason

OUTSIDE, HIDDEN, OUT_OF_RANGE, FORBIDDEN, PRIORITY, LARGER, FREE_CHOICE, SCREENED = range(len(STATUSES))
ALLOWED = (PRIORITY, LARGER, FREE_CHOICE)


class Ranked(NamedTuple):
    """What the explanation needs of an eligible target."""

    name: str
    bases: int
    distance: float
    allowed: bool
    compulsory: bool


class Priority(Stage):
    name = "allowed"

    def __init__(self, rules: Rules, order: str) -> None:
        super().__init__(rules)
        self.order = order

    def ask(self, pairs: Pairs, eligible: Array, distances: Array) -> Answers:
        """Rank the pairs of those indices, each among the others of its table."""
        evidence = np.full(len(pairs), OUT_OF_RANGE)
        if len(eligible):
            evidence[eligible] = self._rank(pairs[eligible], distances[eligible])
        return self.settle(pairs, eligible, evidence)

    def answer(self, evidence: Array) -> Array:
        return (evidence >= PRIORITY) & (evidence <= FREE_CHOICE)

    def statuses(self, answers: Answers) -> Array:
        """A target that an own function refuses is screened, and one that it lets in is a free choice."""
        if self.own is None:
            return answers.evidence.copy()
        return np.where(answers.overruled, np.where(answers.given, FREE_CHOICE, SCREENED), answers.evidence)

    def compulsory(self, pairs: Pairs) -> Array:
        return self.special.any("compulsory", pairs.holds) if self.special else np.zeros(len(pairs), dtype=bool)

    def why(self, status: int, target: Ranked, nearest: Sequence[Ranked], beside: tuple[float, ...]) -> Reason:
        """Why an eligible target has its usual status, given the targets whose usual status is priority."""
        ours = {"distance": target.distance, "beside": beside}
        if status == PRIORITY:
            code = "priority" if len(nearest) == 1 else "tied"
            return Reason(f"target.{code}{'_compulsory' * target.compulsory}", **ours)
        rival = min(nearest, key=lambda each: (each.bases, each.name))
        code = "screened_by_refused" if status == SCREENED and not rival.allowed else STATUSES[status]
        if rival.compulsory and not target.compulsory:
            code = "not_compulsory"
        elif status == FREE_CHOICE and not self.rules.orders[self.order].free_target:
            code = "beyond"
        theirs = {"rival": rival.name, "near": rival.distance, "its": rival.bases}
        size = self._size(status == LARGER)
        return Reason(f"target.{code}", order=self.order, bases=target.bases, size=size, **ours, **theirs)

    def ranked_by(self, eligible: Pairs, distances: Array, place: int) -> Reason | None:
        """Which special rules changed the status of one of a table's eligible targets, if any did."""
        holding = eligible.holds

        def status(holding: Array) -> int:
            return int(self._rank(eligible.under(holding), distances)[place])

        if not (names := self.special.decisive(holding, ("compulsory", "free_choice"), status)):
            return None
        given, plain = status(holding), status(np.zeros_like(holding))
        code = "special.same_status" if given == plain else "special.status"
        return naming(names, Reason(code, given=STATUSES[given], usual=STATUSES[plain]))

    def _rank(self, pairs: Pairs, distances: Array) -> Array:
        free: Any = self.rules.orders[self.order].free_target
        if self.special.include("free_choice"):
            free |= self.special.any("free_choice", pairs.holds)
        if not self.special.include("compulsory"):
            return self._by_distance(pairs, distances, free)
        optional = ~self.compulsory(pairs)
        passed_over = optional & (_least_on_table(pairs, optional) == 0)
        return np.where(passed_over, SCREENED, self._by_distance(pairs, np.where(passed_over, np.inf, distances), free))

    def _by_distance(self, pairs: Pairs, distances: Array, free: Array | bool) -> Array:
        bases = pairs.aim.ground.bases[pairs.target]
        priority = at_most(distances, _least_on_table(pairs, distances))
        needed = self.rules.larger_target_ratio * _least_on_table(
            pairs, np.where(priority, bases, self.rules.max_bases)
        )
        larger = at_most(needed, bases) if self.rules.larger_target_test == "at_least" else ~at_most(bases, needed)
        return np.where(priority, PRIORITY, np.where(larger, LARGER, np.where(free, FREE_CHOICE, SCREENED)))

    def _size(self, enough: bool) -> Reason:
        ratio = self.rules.larger_target_ratio
        code = f"size.{'' if enough else 'not_'}{self.rules.larger_target_test}{'_double' * (ratio == 2)}"
        return Reason(code, ratio=ratio)


def _least_on_table(pairs: Pairs, values: Array) -> Array:
    if pairs.tables.count == 1:
        return values.min()
    least = np.full(pairs.tables.count, np.inf)
    np.minimum.at(least, pairs.table, values.astype(float))
    return least[pairs.table]
