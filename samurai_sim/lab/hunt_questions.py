"""Ready-made questions for `hunt`, which also show how to write one: a scenario in, True or False out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from samurai_sim.lab.comparing import Comparison, compare
from samurai_sim.lab.tables import SHOOTER
from samurai_sim.lab.variants import Variant, label_of, varied
from samurai_sim.model.formation import troops_in
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.values import Named
from samurai_sim.rulings.shooting import Shot, shoot, shooters
from samurai_sim.words.errors import ScenarioError

Question = Callable[[Scenario], object]


def larger_target(scenario: Scenario) -> bool:
    """A larger target may take the shot from a nearer one."""
    return any(target.status == "larger" for shot in _shots(scenario) for target in shot)


def priority_not_nearest(scenario: Scenario) -> bool:
    """The priority target is not the nearest enemy."""
    return any(shot.priority and shot.targets[0].name not in shot.priority for shot in _shots(scenario))


def readings_disagree(scenario: Scenario) -> bool:
    """Another reading of the rulebook changes whom the shooter may shoot."""
    comparisons = (compare(scenario, name) for name in shooters_in(scenario))
    return any(set(shot.allowed) != set(c.now.allowed) for c in comparisons for shot in c.shots.values())


def one_more_base(scenario: Scenario) -> bool:
    """One more base at the back of an enemy changes whom the shooter may choose, by the doubling rule."""
    for shot in _shots(scenario):
        for target in (target for target in shot if target.dice):
            for grown in _with_one_more_base(scenario, target.name):
                after = shoot(grown, shot.shooter)
                if (
                    after.priority == shot.priority
                    and _larger(after) != _larger(shot)
                    and after.allowed != shot.allowed
                ):
                    return True
    return False


QUESTIONS: Named[Question] = Named(
    {
        question.__name__: question
        for question in (larger_target, priority_not_nearest, readings_disagree, one_more_base)
    },
    "question",
)


DIFFERS = "differs"
NAMES = (*QUESTIONS, DIFFERS)


@dataclass(frozen=True)
class Differs:
    """The question "differs": the variant changes a status, the dice or the odds."""

    variant: Variant

    def __call__(self, scenario: Scenario) -> bool:
        return self.comparison(scenario) is not None

    def comparison(self, scenario: Scenario) -> Comparison | None:
        """The first shot that the variant changes. A table that it makes illegal has no shot to compare."""
        try:
            other = varied(scenario, self.variant)
        except ScenarioError:  # with other bases, a rank may be wider than its front
            return None
        for name in () if other.errors else dict.fromkeys((*shooters_in(scenario), *shooters_in(other))):
            shots = Named({label_of(self.variant): shoot(other, name)}, "variant")
            comparison = Comparison(shoot(scenario, name), shots)
            if comparison.changed:
                return comparison
        return None


def shooters_in(scenario: Scenario) -> tuple[str, ...]:
    """A random table's shooter or, on a designer's own table, everyone who can fire."""
    return (SHOOTER,) if SHOOTER in scenario.ground.row else shooters(scenario)


def _shots(scenario: Scenario) -> Iterator[Shot]:
    return (shoot(scenario, name) for name in shooters_in(scenario))


def _larger(shot: Shot) -> set[str]:
    return {target.name for target in shot if target.status == "larger"}


def _with_one_more_base(scenario: Scenario, name: str) -> Iterator[Scenario]:
    """The table with a base added to the last rank or, if that is full, behind it; unless that is illegal."""
    *ahead, last = scenario.formation(name).ranks
    troop = troops_in(last)[-1]
    for ranks in ([*ahead, f"{last}, {troop}"] if ahead else None, [*ahead, last, troop]):
        try:
            grown = ranks and scenario.change(name, ranks=ranks)
        except ScenarioError:  # the rank would be wider than the front
            continue
        if isinstance(grown, Scenario) and not grown.errors:
            yield grown
            return
