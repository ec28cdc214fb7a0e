"""What every stage has in common, and the one door through which a wording or an own function answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.rules import Rules
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages import own
from samurai_sim.words.reasons import Reason

_MANY = 64

Bound = Callable[[Pairs], Array]
"""A test that reads only where the two formations stand, and that no pair fails if it passes the stage."""

Remarks = Iterator[tuple[int, Reason]]
"""Clauses to add to the reasons, each with the index of its pair."""


@dataclass(frozen=True)
class Answers:
    """One stage's answer for each pair: the `usual` one with its `evidence`, and the one that is `given`."""

    asked: Array
    evidence: Array
    usual: Array
    given: Array

    @property
    def overruled(self) -> Array:
        """Where an own function has changed the answer."""
        return self.usual != self.given


class Stage:
    name: ClassVar[str]

    def __init__(self, rules: Rules) -> None:
        self.rules, self.own = rules, rules.own.get(self.name)

    def settle(self, pairs: Pairs, asked: Array, evidence: Array) -> Answers:
        """Give the usual answers, or put each to the own function."""
        usual = given = self.answer(evidence)
        if self.own is not None and len(asked):
            given = usual.copy()
            given[asked] = own.answers(self.name, self.own, pairs[asked], usual[asked])
        return Answers(asked, evidence, usual, given)

    def answer(self, evidence: Array) -> Array:
        return evidence

    def remarks(self, pairs: Pairs, answers: Answers) -> Remarks:
        """Where the wording in force, or an own function, made a difference that the status alone does not tell."""
        if self.own is not None:
            for index in answers.overruled.nonzero()[0].tolist():
                usual, given = answers.usual.item(index), answers.given.item(index)
                yield index, self.overruling(own.quoted(self.own), usual, given)

    def overruling(self, rule: str, usual: Any, given: Any) -> Reason:
        code = f"own.{self.name}_{'yes' if given else 'no'}" if isinstance(given, bool) else f"own.{self.name}"
        return Reason(code, rule=rule, usual=usual, given=given)


class PairStage(Stage):
    """A stage that judges each pair by itself."""

    def ask(self, pairs: Pairs, asked: Array) -> Answers:
        """Answer for the pairs of those indices. The others get the blank answer."""
        evidence = self.blank(pairs)
        if len(asked):
            evidence[asked] = self.test(pairs if len(asked) == len(pairs) else pairs[asked])
        return self.settle(pairs, asked, evidence)

    def blank(self, pairs: Pairs) -> Array:
        raise NotImplementedError

    def test(self, pairs: Pairs) -> Array:
        """The evidence for each pair, under the wording in force."""
        raise NotImplementedError

    def sifted(self, pairs: Pairs, bound: Bound, test: Callable[[Pairs], Array]) -> Array:
        """`test(pairs)`. Where there are many, those that fail the bound get the blank answer untested."""
        if len(pairs) < _MANY:
            return test(pairs)
        evidence, likely = self.blank(pairs), bound(pairs)
        evidence[likely] = test(pairs[likely])
        return evidence

    def bounds(self) -> tuple[Bound, ...]:
        """A rough bound that makes no shape, then a close one. Nothing is known of an own function, so it has none."""
        return () if self.own is not None else self.usual_bounds()

    def usual_bounds(self) -> tuple[Bound, ...]:
        return ()
