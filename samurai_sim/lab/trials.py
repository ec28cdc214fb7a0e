"""One table of a study under one combination: its rulings, or its measure."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from samurai_sim.lab.batches import described
from samurai_sim.lab.comparing import alike
from samurai_sim.lab.tables import Recipe
from samurai_sim.lab.variants import typed
from samurai_sim.lab.varying import Combination, Key, changed
from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.duelling import Duel, duel
from samurai_sim.rulings.shooting import Shot, shoot, shooters
from samurai_sim.words.errors import Fault, HuntError, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Phrasing, Reason


class Ruling(NamedTuple):
    """One shooter and one enemy. These are the columns of a study's rows."""

    shooter: str
    target: str
    status: str
    distance: float
    cover: str
    dice: int
    mean_hits: float
    changed: bool


class Trial(NamedTuple):
    """A random table goes by its number, so that it is made by the process that rules on it."""

    label: str
    table: Scenario | int
    combination: Combination


class Outcome(NamedTuple):
    label: str
    combination: Combination
    legal: bool
    legal_as_given: bool
    lacking: tuple[str, ...]
    """The names that the study asks for, and that this table does not have."""
    phrasing: Phrasing
    rulings: tuple[Ruling, ...] = ()
    best: tuple[float, ...] = ()
    """For each shooter, the mean hits on the best target that it may choose."""
    value: Any = None


@dataclass(frozen=True)
class ChanceToWin:
    """The measure of a study of duels. A table that lacks one of the two has no value."""

    attacker: str
    defender: str
    order: str
    tactic: str

    def __call__(self, table: Scenario) -> float | None:
        if self.attacker not in table or self.defender not in table or table.errors:
            return None
        return self.duel_on(table).wins[self.attacker]

    def duel_on(self, table: Scenario) -> Duel:
        return duel(table, self.attacker, self.defender, order=self.order, tactic=self.tactic)


@dataclass
class Bench:
    """Runs trials. A table's come together, so it keeps the last table and its shots as given."""

    keys: Sequence[Key]
    shooters: Sequence[str] | None
    order: str
    measure: Callable[[Scenario], Any] | None
    recipe: Recipe | None
    _label: str | None = None
    _given: Scenario = field(default_factory=Scenario)
    _shots: dict[str, Shot] = field(default_factory=dict)

    def run(self, trial: Trial) -> Outcome:
        given = self.as_given(trial)
        try:
            table = changed(given, self.keys, trial.combination)
        except ScenarioError:  # each value is sound, but they do not go together, or not on this table
            table = None
        wanted = dict.fromkeys([*(key.owner for key in self.keys), *(self.shooters or ()), *self.duellists])
        lacking = tuple(name for name in wanted if name is not None and name not in given)
        legal = table is not None and not table.errors
        phrasing = (given if table is None else table).phrasing
        outcome = Outcome(trial.label, trial.combination, legal, not given.errors, lacking, phrasing)
        if table is not None and self.measure:
            return outcome._replace(value=self._measured(trial, table))
        if table is None or not legal:
            return outcome
        try:
            shots = [shoot(table, name, order=self.order) for name in self._shooters(table)]
            rulings = tuple(each for shot in shots for each in self._rulings(shot))
        except SamuraiError as error:  # an own function's, or a varied order that may not shoot
            error.faults += (Fault(Reason("study.at", where=where(self.keys, trial))),)
            raise
        best = tuple(max((target.mean_hits for target in shot if target.allowed), default=0.0) for shot in shots)
        return outcome._replace(rulings=rulings, best=best)

    @property
    def duellists(self) -> tuple[str, ...]:
        return (self.measure.attacker, self.measure.defender) if isinstance(self.measure, ChanceToWin) else ()

    def as_given(self, trial: Trial) -> Scenario:
        if trial.label != self._label:
            if isinstance(trial.table, int):
                assert self.recipe
                self._given = self.recipe.table(trial.table)
            else:
                self._given = trial.table
            self._label, self._shots = trial.label, {}
        return self._given

    def _shooters(self, table: Scenario) -> list[str]:
        """Those named or else whoever can fire, as given or now: to lose one's weapons is a change too."""
        if self.shooters is not None:
            return [name for name in self.shooters if name in table and isinstance(table[name], Formation)]
        armed = {*shooters(table), *shooters(self._given)}
        return [formation.name for formation in table.formations if formation.name in armed]

    def _rulings(self, shot: Shot) -> Iterator[Ruling]:
        name = shot.shooter
        if name not in self._shots and not self._given.errors:
            self._shots[name] = shoot(self._given, name, order=self.order)
        before = self._shots.get(name)
        for t in shot:
            same = before is not None and t.name in before and alike(t, before[t.name])
            yield Ruling(name, t.name, t.status, t.distance, t.cover, t.dice, t.mean_hits, not same)

    def _measured(self, trial: Trial, table: Scenario) -> Any:
        assert self.measure
        try:
            value = self.measure(table)
        except Exception as cause:
            if table.errors and isinstance(cause, ScenarioError):
                return None  # it asked for a ruling, and an illegal table has none
            if self.duellists and isinstance(cause, SamuraiError):  # it is ours, and says what to do
                raise
            why = described(cause).rstrip(".")
            error = HuntError(Reason("study.raised", cause=why, where=where(self.keys, trial)))
            error.scenario = table
            raise error from cause
        return value.item() if isinstance(value, np.generic) else value


def where(keys: Sequence[Key], trial: Trial) -> str:
    """A trial in words that are the same in every language, such as `ford, hit_on=5`."""
    values = (f"{key.text}={typed(key.values[place])}" for key, place in zip(keys, trial.combination, strict=True))
    return ", ".join([trial.label, *values])
