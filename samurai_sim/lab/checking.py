"""Holding a scenario to its `[[expect]]` blocks."""

from collections.abc import Iterator
from dataclasses import dataclass

from samurai_sim._late import Shown
from samurai_sim.model.problems import Problem
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.model.script import Expect
from samurai_sim.rulings.playing import ruled_move
from samurai_sim.rulings.shooting import shoot
from samurai_sim.words.errors import RuleError, ScenarioError
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True, repr=False)
class Failure(Shown):
    """An expectation that is not met. `number` counts the `[[expect]]` blocks from 1."""

    _internal = ("why",)

    number: int
    why: Reason

    @property
    def message(self) -> str:
        return str(Reason("check.failure", number=self.number, why=self.why))


def check(scenario: Scenario) -> tuple[Problem | Failure, ...]:
    """The scenario's errors and unmet expectations, each with a `message`. It is empty if all is well.

    Parameters
    ----------
    scenario
        The table to check, with its `[[expect]]` blocks.

    >>> s = ss.example("rulebook_example")
    >>> ss.check(s)
    ()
    >>> ss.check(s.change("Horse", ranks="3 samurai_cavalry").with_rules(larger_target_ratio=5))[0].message
    'expectation 1: Shot: expected allowed Horse and Spears, found Horse'
    """
    errors = read_scenario(scenario).errors
    intended = {code for expect in scenario.expects for code in expect.problems or ()}
    found: list[Problem | Failure] = [error for error in errors if error.code not in intended]
    surprised = bool(found)
    for number, expect in enumerate(scenario.expects, start=1):
        if surprised and expect.problems is None:
            continue  # the errors already say why there is no ruling
        try:
            unmet = list(_unmet(scenario, expect))
        except (ScenarioError, RuleError) as error:  # but an own function's fault is not the expectation's
            unmet = [error.faults[0].why]
        found += [Failure(number, why.phrased(scenario.phrasing)) for why in unmet]
    return tuple(found)


def _unmet(scenario: Scenario, expect: Expect) -> Iterator[Reason]:
    if expect.problems is not None:
        codes = {error.code for error in scenario.errors}
        if missing := tuple(code for code in expect.problems if code not in codes):
            yield Reason("check.no_problem", codes=missing)
    elif expect.shooter is not None:
        yield from _unmet_by_shot(scenario, expect, expect.shooter)
    elif (move := ruled_move(scenario, expect)).legal != (expect.legal is not False):
        yield Reason("check.legal" if move.legal else "check.illegal", name=move.formation, why=move.why)


def _unmet_by_shot(scenario: Scenario, expect: Expect, shooter: str) -> Iterator[Reason]:
    shot = shoot(scenario, shooter, order=expect.order)
    for key in ("priority", "allowed"):
        wanted, found = getattr(expect, key), getattr(shot, key)
        if wanted is not None and {shot[name].name for name in wanted} != set(found):
            yield Reason("check.names", shooter=shooter, key=key, wanted=wanted, found=found)
    for key in ("status", "dice", "cover"):
        for name, wanted in (getattr(expect, key) or {}).items():
            if (found := getattr(shot[name], key)) != wanted:
                facts = {"shooter": shooter, "name": name, "key": key, "wanted": wanted, "found": found}
                yield Reason("check.target", why=shot[name].why, **facts)
