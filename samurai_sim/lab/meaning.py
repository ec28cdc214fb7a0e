"""What a shot, a case, a figure or a step means, as facts that two versions of a scenario can be compared by."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from samurai_sim.lab.checking import Rulings, Subject, drawn_by, unmet_by
from samurai_sim.lab.dead_ground import DeadGround
from samurai_sim.lab.plates import Plate
from samurai_sim.lab.threat_map import ThreatMap
from samurai_sim.model.diagram import Diagram, Place
from samurai_sim.model.problems import Problem
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.script import OF_TARGETS, Expect, Step
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.rulings.dice import Odds
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move, Reach
from samurai_sim.rulings.playing import Game, hangs_on_the_seed
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.rulings.stepping import Event, Position, Skip, rule_on
from samurai_sim.rulings.traces import spans_of
from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import Reason


class Fact(NamedTuple):
    """Its `value` is compared, and its `words` are shown."""

    value: object
    words: Reason


Facts = dict[Hashable, Fact]


@dataclass(frozen=True)
class Meaning:
    """Some facts, and the ruling or the table that shows them."""

    subject: Subject
    facts: Facts
    seeded: bool = False
    """Whether they hang on dice that the script does not give."""

    def differing(self, other: "Meaning") -> list[Hashable]:
        mine, theirs = ({key: fact.value for key, fact in each.facts.items()} for each in (self, other))
        return [key for key in mine | theirs if key not in mine or key not in theirs or mine[key] != theirs[key]]


def of_placement(scenario: Scenario) -> Meaning:
    return Meaning(scenario, _problems(scenario.errors))


def of_shot(rulings: Rulings, shooter: str, order: str) -> Meaning:
    """The targets that it may take, with their statuses, dice and odds. Why the others are not taken is no part."""
    scenario = rulings.scenario
    if shooter not in scenario.ground.row or not scenario.rules.orders[order].shoots:
        return Meaning(scenario, {})
    shot = rulings.shot(shooter, order)
    return Meaning(shot, {target.name: _taken(target) for target in shot if target.allowed})


def of_case(rulings: Rulings, expect: Expect, twin: Expect) -> Meaning:
    """Whether it holds, and the ruling on all that it states, or that its `twin` in the other version does."""
    subject: Subject = rulings.scenario
    try:
        subject = rulings.subject(expect)
        holds = not any(unmet_by(subject, expect))
    except SamuraiError as error:
        return Meaning(subject, {"holds": Fact(False, Reason("changes.unruled", why=error.faults[0].why))})
    facts: Facts = {"holds": Fact(holds, Reason("changes.holds" if holds else "changes.fails"))}
    if isinstance(subject, Shot):
        facts |= dict(_stated(subject, expect)) | dict(_stated(subject, twin))
    elif isinstance(subject, Move):
        facts["legal"] = _legality(subject)
    return Meaning(subject, facts)


def of_figure(rulings: Rulings, block: Diagram, look: Diagram) -> Meaning:
    """The rulings and numbers that a figure shows, when it is framed, measured and pared down as `look` is."""
    scenario = rulings.scenario
    try:
        subject = drawn_by(rulings, block)
    except SamuraiError as error:
        return Meaning(scenario, {"drawn": Fact(False, Reason("changes.undrawn", why=error.faults[0].why))})
    if isinstance(subject, Shot):
        facts = _shown_of_shot(subject, block, look)
    elif isinstance(subject, Move):
        facts = _shown_of_move(subject, look)
    elif isinstance(subject, Plate):
        facts = _shown_of_plate(subject, block, look)
    elif isinstance(subject, Reach):
        orders = () if {"ranges", "ruling"} & {*look.hide} else dict.fromkeys(["standard", "run", subject.order])
        facts = {order: _reached(rulings.reach(subject.formation, order)) for order in orders}
    else:
        facts = {} if "warnings" in look.hide else _problems(scenario.problems)
    for ends in (ends for ends in look.measure if all(end in scenario for end in ends if isinstance(end, str))):
        facts[ends] = _measured(scenario, subject, ends)
    facts |= _empty_places(scenario, look) | (_set_up(scenario) if look.setup else {})
    return Meaning(subject, facts, isinstance(subject, Plate) and subject.seeded)


def of_steps(rulings: Rulings) -> Iterator[Meaning]:
    """Each step's legality, dice and odds."""
    before, seeded = Position(rulings.scenario), False
    for step, (event, after) in zip(rulings.scenario.steps, rulings.steps, strict=True):
        ruling = event.ruling if isinstance(event, Event) else _refused(before, step)
        yield Meaning(ruling if isinstance(ruling, Shot | Move) else before.table, _played(event), seeded)
        before, seeded = after, seeded or (isinstance(event, Event) and hangs_on_the_seed([event]))


def _played(event: Event | SamuraiError) -> Facts:
    if isinstance(event, SamuraiError):
        return {"legal": Fact(False, Reason("changes.refused", why=event.faults[0].why))}
    if isinstance(event.ruling, Skip):
        return {"legal": Fact(None, Reason("changes.skipped", why=event.ruling.why))}
    played = _legality(event.ruling) if isinstance(event.ruling, Move) else Fact(True, Reason("changes.played"))
    return {"legal": played} | {("odds", name): _received(name, odds) for name, odds in event.odds.items()}


def _refused(position: Position, step: Step) -> Shot | Move | Melee | Skip | None:
    """The ruling that shows why a step is refused, if there is one."""
    with suppress(SamuraiError):
        return rule_on(position.in_turn(step.turn), step)
    return None


def _shown_of_steps(game: Game) -> Facts:
    """What an example of play tells of each: a move's length, the dice and their hits, and the bases that are left."""
    facts = Facts()
    for event in game.events:
        told = Facts() if event.rolls else _played(event)
        if isinstance(event.ruling, Move):
            told["legal"] = Fact(round(event.ruling.length or 0, 2), told["legal"].words)
        for name, roll in event.rolls.items():
            left = event.scenario.standing(name) if name in event.scenario else 0
            words = Reason("changes.rolled", name=name, dice=len(roll.faces), hits=roll.hits, left=left)
            told["odds", name] = Fact((roll, left), words)
        for key, fact in told.items():
            fact = Fact(fact.value, Reason("changes.at_step", number=event.number, why=fact.words))
            facts[event.number - game.events[0].number, key] = fact
    return facts


def _empty_places(scenario: Scenario, look: Diagram) -> Facts:
    bodies = () if "formations" in look.hide else scenario.ground.bodies
    seen = (body for body in bodies if not look.frame or shapely.box(*look.frame).intersects(body.shape))
    left = {body.formation.name: len(body.standing) for body in seen if body.formation.hits}
    return {("left", name): Fact(count, Reason("changes.left", name=name, left=count)) for name, count in left.items()}


def _problems(problems: tuple[Problem, ...]) -> Facts:
    return {("problem", each.code, frozenset(each.names)): Fact(True, each.why) for each in problems}


def _taken(target: Target) -> Fact:
    words = Reason("changes.taken", name=target.name, state=target.state, mean=target.mean_hits)
    return Fact((target.status, target.dice, target.odds.chances), words)


def _received(name: str, odds: Odds) -> Fact:
    return Fact((odds.dice, odds.chances), Reason("changes.received", name=name, dice=odds.dice, mean=float(odds.mean)))


def _legality(move: Move) -> Fact:
    return Fact(move.legal, Reason("changes.allowed_move" if move.legal else "changes.refused", why=move.why))


def _stated(shot: Shot, expect: Expect) -> Iterator[tuple[Hashable, Fact]]:
    for key in ("priority", "allowed"):
        if getattr(expect, key) is not None:
            yield ("case", key), Fact({*getattr(shot, key)}, Reason(f"changes.{key}", names=getattr(shot, key)))
    for key in OF_TARGETS:
        for name in (name for name in getattr(expect, key) or () if name in shot):
            value = shot[name].stated(key)
            yield (key, name), Fact(value, Reason(f"changes.{key}", name=name, value=value))


def _has_our_caption(look: Diagram) -> bool:
    return not (look.width or look.scale) and look.caption is None


def _shown_of_shot(shot: Shot, block: Diagram, look: Diagram) -> Facts:
    hidden, facts = set(look.hide), Facts()
    frame = shapely.box(*look.frame) if look.frame and not _has_our_caption(look) else None  # which names the others
    seen = [each for each in shot if frame is None or frame.intersects(shot.scenario.footprint(each.name))]
    labelled = not hidden & {"statuses", "ruling", "labels"}
    if labelled:
        facts |= {("label", each.name): _label(each, hidden) for each in seen}
    if not hidden & {"statuses", "ruling"} and hidden & {"labels", "verdicts"}:
        facts |= {("ring", each.name): _ring(each) for each in seen if each.allowed or each.status == "forbidden"}
    chosen = block.target or next(iter(shot.priority), None)
    if chosen and shot[chosen].dice and not hidden & {"firing", "formations"} and (not labelled or "dice" in hidden):
        firing = shot[chosen].firing
        facts["firing"] = Fact(firing, Reason("changes.firing", count=sum(firing), name=chosen))
    for span in () if hidden & {"ranges", "ruling"} else spans_of(shot):
        words = Reason("changes.range", weapon=span.weapon, value=float(span.reach))
        facts["range", span.weapon, span.rules] = Fact(round(span.reach, 2), words)
    return facts


def _label(target: Target, hidden: set[str]) -> Fact:
    blockers, cover = () if "names" in hidden else target.blocked_by, target.cover if target.dice else "none"
    state = Reason("figure.hidden_by", by=blockers) if blockers else target.state
    bonuses = sorted(target.bonuses) if target.allowed else target.dice
    code = "changes.label" if cover == "none" else "changes.label_in_cover"
    words = Reason(code, name=target.name, state=state, distance=target.distance, cover=cover)
    parts = {"verdicts": (target.status, {*blockers}), "distances": round(target.distance, 2), "dice": (bonuses, cover)}
    return Fact([value for part, value in parts.items() if part not in hidden], words)


def _ring(target: Target) -> Fact:
    return Fact(
        (target.allowed, target.status == "priority"), Reason("changes.status", name=target.name, value=target.status)
    )


def _shown_of_move(move: Move, look: Diagram) -> Facts:
    told, labelled = _has_our_caption(look), not {"statuses", "ruling", "labels"} & {*look.hide}
    marked = (move.length or 0) > move.allowance and not {"ranges", "ruling"} & {*look.hide}
    length = round(move.length or 0, 2) if told or labelled else None
    allowance = round(move.allowance, 2) if told or marked else None
    return {"move": Fact((move.legal, length, allowance), _legality(move).words)}


def _shown_of_plate(plate: Plate, block: Diagram, look: Diagram) -> Facts:
    if plate.game:
        return _shown_of_steps(plate.game)
    facts = _shown_of_shot(plate.shot, block, look) if plate.shot else {}
    facts |= {("move", number): _shown_of_move(move, look)["move"] for number, move in enumerate(plate.moves)}
    for found in () if "ruling" in look.hide else plate.maps:
        if isinstance(found, tuple):
            facts |= {each.order: _reached(each) for each in found if "ranges" not in look.hide}
        elif isinstance(found, DeadGround):
            facts["dead"] = Fact(round(found.area.area, 2), Reason("changes.dead_ground", area=found.area.area))
        else:
            kind, scored = "threat" if isinstance(found, ThreatMap) else "firing", found.hits > 0
            told = {"area": float(scored.sum() * found.spacing**2), "most": float(found.hits.max(initial=0))}
            facts[kind, "map"] = Fact(found.hits.round(2).tolist(), Reason(f"changes.{kind}_map", **told))
    return facts


def _reached(reach: Reach) -> Fact:
    words = Reason("changes.reach", order=reach.order, allowance=reach.allowance, area=reach.area.area)
    return Fact((round(reach.allowance, 2), round(reach.area.area, 2)), words)


def _measured(scenario: Scenario, subject: Subject, ends: tuple[Place, Place]) -> Fact:
    first, second = (scenario.footprint(end) if isinstance(end, str) else shapely.Point(end) for end in ends)
    gap = first.distance(second)
    shot = subject.shot if isinstance(subject, Plate) else subject
    if isinstance(shot, Shot) and shot.shooter in ends and (enemy := ends[ends[0] == shot.shooter]) in shot:
        gap = shot[str(enemy)].distance
    places = (end if isinstance(end, str) else Reason("form.place", at=end) for end in ends)
    return Fact(round(gap, 2), Reason("changes.measure", ends=tuple(places), value=gap))


def _set_up(scenario: Scenario) -> Facts:
    placed: list[Terrain | Zone] = [*scenario.terrain, *scenario.zones]
    return {
        ("set-up", each.name): Fact(
            [round(edge, 2) for edge in (*each.shape.bounds, each.shape.length, *scenario.table)],
            Reason("changes.set_up", name=each.name, at=each.at),
        )
        for each in placed
    }
