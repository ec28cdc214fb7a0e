"""One table under several wordings of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from samurai_sim._late import Drawn
from samurai_sim.model import readers
from samurai_sim.model.readers import Faults
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.values import Named
from samurai_sim.rulings.shooting import Shot, shoot
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True, repr=False)
class Comparison(Drawn):
    """The shot as it is ruled `now`, and `shots` under each variant, by label."""

    now: Shot
    shots: Named[Shot]

    @property
    def differing(self) -> tuple[str, ...]:
        """The labels whose statuses or dice differ from now."""
        return tuple(label for label, shot in self.shots.items() if shot.outcome != self.now.outcome)


def compare(
    scenario: Scenario,
    shooter: str,
    *,
    variants: Mapping[str, Mapping[str, Any]] | None = None,
    order: str = "standard",
) -> Comparison:
    """Rule on one shot under each other reading of the rulebook, one option at a time, or under your `variants`.

    >>> ss.compare(ss.example("wood_between"), "Shot").differing
    ('sight=any',)
    """
    now = shoot(scenario, shooter, order=order)
    faults, shots = Faults(), {}
    for label, options in readers.keyed(
        other_readings(scenario.rules) if variants is None else variants, readers.name, faults
    ).items():
        with faults.at(label):
            changes = options.stated() if isinstance(options, Rules) else readers.keyed(options, readers.name, faults)
            shots[label] = shoot(scenario.with_rules(**changes), shooter, order=order)
    faults.raise_any()
    return Comparison(now, Named(shots, "variant"))


def other_readings(rules: Rules) -> dict[str, dict[str, Any]]:
    """A variant for each reading that these rules do not follow, labelled as `sight=any`."""
    return {
        f"{option}={str(value).removesuffix('.0')}": {option: value}
        for option, values in Rules.readings().items()
        for value in values
        if value != getattr(rules, option)
    }


def changes(before: Shot, after: Shot) -> tuple[Reason, ...]:
    """How each enemy's status or dice differ between two rulings."""
    return tuple(
        Reason("change.target", name=old.name, old=old.state, new=after[old.name].state)
        for old in before
        if old.state != after[old.name].state
    )
