"""What every stage has in common, and the one door through which a wording or an own function answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.rules import Rules
from samurai_sim.model.special import SHOOTING
from samurai_sim.rulings.effects import effects_of
from samurai_sim.rulings.pairs import Pairs
from samurai_sim.rulings.stages import own
from samurai_sim.words.reasons import Reason

MANY = 64
"""With this many pairs, it pays to sift them by a bound."""

Bound = Callable[[Pairs], Array]
"""A test that reads only where the two formations stand, and that no pair fails if it passes the stage."""

Remarks = Iterator[tuple[int, Reason]]
"""Clauses to add to the reasons, each with the index of its pair."""


@dataclass(frozen=True)
class Answers:
    """One stage's answer for each pair: the `usual` one with its `evidence`, and the one that is `given`.

    The usual answer includes the special rules.
    """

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
    amended_by: ClassVar[tuple[str, ...]] = ()
    """The effects of special rules that take the stage's answer and change it."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.own, self.special = rules, rules.own.get(self.name), effects_of(rules, SHOOTING)
        self.amends = self.special.include(*self.amended_by)

    def settle(self, pairs: Pairs, asked: Array, evidence: Array) -> Answers:
        """Give the usual answers, or put each to the own function."""
        usual = given = self.answer(evidence)
        if self.amends and len(asked):
            usual = given = usual.copy()
            usual[asked] = self.amended(pairs[asked], usual[asked])
        if self.own is not None and len(asked):
            given = usual.copy()
            given[asked] = own.answers(self.name, self.own, pairs[asked], usual[asked])
        return Answers(asked, evidence, usual, given)

    def answer(self, evidence: Array) -> Array:
        return evidence

    def amended(self, pairs: Pairs, answers: Array) -> Array:
        raise NotImplementedError

    def ruled_by(self, pairs: Pairs, answers: Answers, index: int) -> Reason | None:
        """Which special rules changed the usual answer for one pair that was asked about, if any did, and to what."""
        return None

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

    def bounds(self) -> tuple[Bound, ...]:
        """A rough bound that makes no shape, then a close one. Nothing is known of an own function, so it has none."""
        return () if self.own is not None else self.usual_bounds()

    def usual_bounds(self) -> tuple[Bound, ...]:
        return ()
