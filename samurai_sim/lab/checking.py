"""Holding a scenario to what it promises: its `[[expect]]` blocks, its script and its figures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from samurai_sim._late import Shown
from samurai_sim.lab.plates import MapLayer, Plate
from samurai_sim.model import readers
from samurai_sim.model.diagram import Diagram, ShownMove
from samurai_sim.model.problems import Problem
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.model.script import OF_TARGETS, Expect
from samurai_sim.rulings.movement import Move, Reach, reach
from samurai_sim.rulings.playing import Attempt, Event, Game, attempts, game_of, hangs_on_the_seed
from samurai_sim.rulings.shooting import Shot, Target, shoot
from samurai_sim.rulings.stepping import ruled_move
from samurai_sim.words.errors import RuleError, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason

Subject = Scenario | Shot | Move | Reach | Plate
"""What a case or a figure is about."""

_HALF_A_HUNDREDTH = 0.005 + 1e-9


@dataclass(frozen=True, repr=False)
class Failure(Shown):
    """A promise that is not kept. `kind` is "expect", "step" or "figure", and `number` counts those blocks from 1."""

    _internal = ("why",)

    number: int
    why: Reason
    kind: str = "expect"

    @property
    def message(self) -> str:
        return str(Reason("check.failure", number=self.number, why=self.why) if self.kind == "expect" else self.why)


class Rulings:
    """Those on one scenario. Each is worked out once, however many cases, figures and comparisons ask for it."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.shot: Callable[[str, str], Shot] = cache(lambda shooter, order: shoot(scenario, shooter, order=order))
        self.reach: Callable[[str, str], Reach] = cache(lambda name, order: reach(scenario, name, order=order))
        self._move: Callable[[Expect | Diagram | ShownMove], Move] = cache(lambda block: ruled_move(scenario, block))

    @cached_property
    def steps(self) -> list[Attempt]:
        """Any dice that the script does not give are rolled with seed 0."""
        return list(attempts(self.scenario, 0)) if self.scenario.steps else []

    @property
    def spoilt(self) -> list[int]:
        """The numbers of the steps that cannot be played."""
        return [number for number, each in enumerate(self.steps, start=1) if isinstance(each.outcome, SamuraiError)]

    def seeded(self, steps: int | None = None) -> bool:
        """Whether the table after that many steps hangs on that seed."""
        return hangs_on_the_seed(each for each, _ in self.steps[:steps] if isinstance(each, Event))

    def subject(self, block: Expect | Diagram) -> Subject:
        if isinstance(block, Diagram) and block.steps:
            return self._example(*block.steps)
        if isinstance(block, Diagram) and (block.moves or block.map):
            return self._plate(block)
        if block.shooter:
            return self.shot(block.shooter, block.order)
        if block.move or block.contact:
            return self._move(block)
        return self.reach(block.formation, block.order) if block.formation else self.scenario

    def _example(self, first: int, last: int) -> Plate:
        if last > (count := len(self.scenario.steps)):
            raise ScenarioError(Reason("error.no_such_step", number=last, count=count))
        events = game_of(self.scenario, self.steps[:last]).events[first - 1 :]
        return Plate(self.scenario, game=Game(events[0].before, events), seeded=self.seeded(last))

    def _plate(self, block: Diagram) -> Plate:
        # What no map depends on is left out, so that one is known again when only its figure has changed.
        table = self.scenario.replace(title="", notes="", expects=(), steps=(), figures=())
        layers = tuple(MapLayer(kind, table, block.formation or block.shooter or "", block.order) for kind in block.map)
        for layer in layers:
            layer.check()
        shot = self.shot(block.shooter, block.order) if block.shooter else None
        return Plate(self.scenario, shot, tuple(map(self._move, block.all_moves)), layers)

    def unmet(self, expect: Expect) -> list[Reason]:
        """Why a case does not hold. An own function's fault is not the case's, and is raised."""
        try:
            found = list(unmet_by(self.subject(expect), expect))
        except (ScenarioError, RuleError) as error:
            found = [error.faults[0].why]
        return [why.phrased(self.scenario.phrasing) for why in found]


def check(scenario: Scenario, *, strict: bool = False) -> tuple[Problem | Failure, ...]:
    """The scenario's errors and unmet expectations, each with a `message`. It is empty if all is well.

    Parameters
    ----------
    scenario
        The table to check, with its `[[expect]]` blocks.
    strict
        Whether to add a script that cannot be played, and each figure that is broken or whose move is refused.

    >>> s = ss.example("rulebook_example")
    >>> ss.check(s)
    ()
    >>> ss.check(s.change("Horse", ranks="3 samurai_cavalry").with_rules(larger_target_ratio=5))[0].message
    'expectation 1: Shot: expected allowed Horse and Spears, found Horse'
    """
    return findings(Rulings(read_scenario(scenario)), readers.argument("strict", readers.flag, strict))


def findings(rulings: Rulings, strict: bool) -> tuple[Problem | Failure, ...]:
    scenario = rulings.scenario
    surprises = unintended_errors(scenario)
    found: list[Problem | Failure] = list(surprises)
    for number, expect in enumerate(scenario.expects, start=1):
        if expect.problems is not None or not surprises:  # or the errors already say why there is no ruling
            found += [Failure(number, why) for why in rulings.unmet(expect)]
    if strict and not surprises:
        found += [*unplayable(rulings), *broken_figures(rulings)]
    return tuple(found)


def unintended_errors(scenario: Scenario) -> list[Problem]:
    intended = {code for expect in scenario.expects for code in expect.problems or ()}
    return [error for error in scenario.errors if error.code not in intended]


def broken_figures(rulings: Rulings) -> Iterator[Failure]:
    for number, block in enumerate(rulings.scenario.figures, start=1):
        try:
            why = _misleading(drawn_by(rulings, block), block)
        except SamuraiError as error:
            why = Reason("check.figure_broken", name=block.name, why=error.faults[0].why)
        if why:
            yield Failure(number, why.phrased(rulings.scenario.phrasing), "figure")


def drawn_by(rulings: Rulings, block: Diagram) -> Subject:
    """What a figure shows. It raises if the figure names what is not there."""
    subject, scenario = rulings.subject(block), rulings.scenario
    for place in block.places:
        if isinstance(place, str):
            scenario.footprint(place)
    if block.shooter and block.target:
        rulings.shot(block.shooter, block.order)[block.target]
    if block.scale and not scenario.rules.ud:
        raise ScenarioError(Reason("figure.scale_without_ud"))
    return subject


def unmet_by(subject: Subject, expect: Expect) -> Iterator[Reason]:
    if isinstance(subject, Shot):
        yield from _unmet_by_shot(subject, expect)
    elif isinstance(subject, Move) and subject.legal != (expect.legal is not False):
        yield Reason("check.legal" if subject.legal else "check.illegal", name=subject.formation, why=subject.why)
    elif isinstance(subject, Scenario):
        codes = {error.code for error in subject.errors}
        if missing := tuple(code for code in expect.problems or () if code not in codes):
            yield Reason("check.no_problem", codes=missing)


def accepted(rulings: Rulings, expect: Expect) -> Expect:
    """The case with today's ruling, in the keys that it states. What it said of a target that has gone is dropped."""
    subject = rulings.subject(expect)
    if isinstance(subject, Move):
        return expect.changed({"legal": subject.legal})
    if not isinstance(subject, Shot):
        return expect.changed({"problems": sorted({error.code for error in rulings.scenario.errors})})
    now: dict[str, object] = {key: getattr(subject, key) for key in ("priority", "allowed") if key in expect.stated()}
    for key in expect.stated().keys() & OF_TARGETS:
        names = dict.fromkeys([*getattr(expect, key), *(subject.allowed if expect.allowed is not None else ())])
        now[key] = {name: subject[name].stated(key) for name in names if name in subject} or None
    return expect.changed(now)


def _unmet_by_shot(shot: Shot, expect: Expect) -> Iterator[Reason]:
    for key in ("priority", "allowed"):
        wanted, found = getattr(expect, key), getattr(shot, key)
        if wanted is not None and {shot[name].name for name in wanted} != set(found):
            yield Reason(f"check.{key}", shooter=shot.shooter, wanted=wanted, found=found)
    for key in OF_TARGETS:
        for name, wanted in (getattr(expect, key) or {}).items():
            if not _has(target := shot[name], key, wanted):
                facts = {"shooter": shot.shooter, "name": name, "wanted": wanted, "found": target.stated(key)}
                yield Reason(f"check.{key}", why=target.why, **facts)


def _has(target: Target, key: str, wanted: str | float) -> bool:
    if key == "mean_hits":
        return abs(target.mean_hits - float(wanted)) <= _HALF_A_HUNDREDTH
    return target.stated(key) == wanted


def unplayable(rulings: Rulings) -> Iterator[Failure]:
    try:
        game_of(rulings.scenario, rulings.steps)
    except SamuraiError as error:
        fault = error.faults[0]
        number = int(fault.entry[1]) + 1 if fault.entry else 1
        why = fault.why
        why = (
            Reason("form.both", first=Reason("turn.seeded"), second=why)
            if fault.entry and rulings.seeded(number)
            else why
        )
        yield Failure(number, why.phrased(rulings.scenario.phrasing), "step")


def _misleading(subject: Subject, block: Diagram) -> Reason | None:
    moves = subject.moves if isinstance(subject, Plate) else [subject] if isinstance(subject, Move) else []
    for move, stated in zip(moves, block.all_moves, strict=True):
        if move.legal != (stated.legal is not False):
            return Reason("check.figure_legal" if move.legal else "check.figure_refused", name=block.name, why=move.why)
    return None
