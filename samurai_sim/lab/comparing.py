"""One table under several wordings of the rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from samurai_sim._late import Drawn
from samurai_sim.lab.variants import ALL, Variant, one_at_a_time, varied
from samurai_sim.model import readers
from samurai_sim.model.faults import Faults
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.values import Named
from samurai_sim.rulings.shooting import Shot, Target, shoot
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True, repr=False)
class Comparison(Drawn):
    """The shot as it is ruled `now`, and `shots` under each variant, by label."""

    _internal = ("left_in_force",)

    now: Shot
    shots: Named[Shot]
    left_in_force: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, compare=False)
    """For each variant that is a rules file, the stated values of which it says nothing."""

    @property
    def differing(self) -> tuple[str, ...]:
        """The labels whose statuses or dice differ from now."""
        return tuple(label for label, shot in self.shots.items() if shot.outcome != self.now.outcome)

    @property
    def changed(self) -> tuple[str, ...]:
        """The labels whose statuses, dice or odds differ from now."""
        return tuple(label for label, shot in self.shots.items() if not all(alike(t, self.now[t.name]) for t in shot))

    @property
    def scenario(self) -> Scenario:
        return self.now.scenario


def compare(
    scenario: Scenario,
    shooter: str,
    *,
    variants: Mapping[str, Variant] | Literal["all"] | None = None,
    order: str = "standard",
) -> Comparison:
    """Rule on one shot under each other reading of the rulebook, one option at a time, or under your `variants`.

    Parameters
    ----------
    scenario
        The table, with the rules to compare against.
    shooter
        The name of the formation that shoots.
    variants
        A label for each variant, with the options that it changes, as `with_rules` takes them, `own` included.
        A whole `Rules` resets every built-in value, and keeps the scenario's added entries and its `ud`.
        By default, the other readings of `Rules.readings()`; "all" tries every one of `Rules.wordings()`.
    order
        The shooter's order: "standard", "shoot", or one of your own.

    >>> ss.compare(ss.example("wood_between"), "Shot").differing
    ('sight=any',)
    >>> ss.compare(ss.example("rulebook_example"), "Shot", variants={"harder": {"hit_on": 5}}).changed
    ('harder',)
    """
    now = shoot(scenario, shooter, order=order)
    faults, shots = Faults(), {}
    for label, variant in readers.keyed(_chosen(variants, scenario.rules), readers.name, faults).items():
        with faults.at(label):
            shots[label] = shoot(varied(scenario, variant), shooter, order=order)
    faults.raise_any()
    return Comparison(now, Named(shots, "variant"))


def alike(first: Target, second: Target) -> bool:
    """Whether two rulings on an enemy have the same status, dice and odds."""
    return (first.status, first.dice) == (second.status, second.dice) and (not first.dice or first.odds == second.odds)


def changes(before: Shot, after: Shot) -> tuple[Reason, ...]:
    """How each enemy's status, dice or odds differ between two rulings."""
    return tuple(change for old in before for change in _changes(old, after[old.name]))


def _changes(old: Target, new: Target) -> Iterator[Reason]:
    if (old.status, old.dice) != (new.status, new.dice):
        yield Reason("change.target", name=old.name, old=old.state, new=new.state)
    if not old.dice or not new.dice or old.odds == new.odds:
        return
    means = {"old": float(old.odds.mean), "new": float(new.odds.mean)}
    if old.dice == new.dice and old.odds.mean == new.odds.mean:
        yield Reason("change.spread", name=old.name, mean=means["old"])
    elif old.odds.mean * new.dice != new.odds.mean * old.dice:  # more than the number of dice tells already
        yield Reason("change.odds", name=old.name, **means)


def _chosen(variants: Any, rules: Rules) -> Any:
    if variants is None:
        return one_at_a_time(rules, Rules.readings())
    if isinstance(variants, str) and variants.strip().lower() in ALL:
        return one_at_a_time(rules, Rules.wordings())
    if not isinstance(variants, Mapping):
        raise readers.wrong("variants", variants)
    return variants
