"""Results as plain data for `--json`. It holds codes and numbers, so it is the same in every language."""

from functools import singledispatch
from typing import Any

import shapely

from samurai_sim.lab.checking import Failure
from samurai_sim.lab.comparing import Comparison
from samurai_sim.lab.sweeps import Sweep
from samurai_sim.lab.threats import ThreatMap
from samurai_sim.model.problems import Problem
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.dice import Odds, Roll
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move, Reach
from samurai_sim.rulings.playing import Event, Game
from samurai_sim.rulings.shooting import Shot
from samurai_sim.words import reasons

Record = dict[str, Any]


@singledispatch
def record(value: Any) -> Any:
    """A result as data. None stays None."""
    return value


def fields(value: Any, names: str) -> Record:
    """Those attributes, with floats rounded below the tolerance so that 4 does not print as 4.000000000000001."""
    found = {name: getattr(value, name) for name in names.split()}
    return {name: round(item, 9) if isinstance(item, float) else item for name, item in found.items()}


def _english(why: object) -> str:
    with reasons.overriding("en"):
        return str(why)


@record.register
def _scenario(scenario: Scenario) -> Record:
    return {
        **fields(scenario, "title table"),
        "formations": [fields(formation, "name side at facing ranks") for formation in scenario.formations],
        "terrain": [
            fields(piece, "name kind") | {"shape": piece.shape.__geo_interface__} for piece in scenario.terrain
        ],
        "problems": list(map(record, scenario.problems)),
    }


@record.register
def _problem(problem: Problem) -> Record:
    return fields(problem, "severity code names") | {"message": _english(problem.why)}


@record.register
def _failure(failure: Failure) -> Record:
    return {"severity": "error", "code": "expectation", "number": failure.number, "message": _english(failure.why)}


@record.register
def _rules(rules: Rules) -> Record:
    return {"rules": {".".join(setting.path): fields(setting, "value mark") for setting in rules.settings()}}


@record.register
def _shot(shot: Shot) -> Record:
    columns = "name bases status distance visible cover dice"
    targets = [fields(target, columns) | {"mean_hits": float(target.odds.mean)} for target in shot]
    return fields(shot, "shooter order priority allowed") | {"targets": targets}


@record.register
def _odds(odds: Odds) -> Record:
    return fields(odds, "dice cover") | {"chances": list(map(str, odds.chances)), "mean": str(odds.mean)}


@record.register
def _roll(roll: Roll) -> Record:
    return fields(roll, "faces cover hits_rolled fumbles_spent fumbles_left hits")


@record.register
def _move(move: Move) -> Record:
    path = move.path and shapely.get_coordinates(move.path).round(9).tolist()
    return fields(move, "formation order legal length allowance to facing enemy") | {
        "path": path,
        "reason": _english(move.why),
    }


@record.register
def _reach(reach: Reach) -> Record:
    return fields(reach, "formation order allowance") | {
        "area": reach.area.__geo_interface__,
        "reason": _english(reach.why),
    }


@record.register
def _melee(fight: Melee) -> Record:
    return fields(fight, "names round") | {"dice": dict(fight.dice), "cover": dict(fight.cover)}


@record.register
def _event(event: Event) -> Record:
    rolls = {name: record(roll) for name, roll in event.rolls.items()}
    return fields(event, "number formation action") | {"ruling": record(event.ruling), "rolls": rolls}


@record.register
def _game(game: Game) -> Record:
    odds = {name: record(odds) for name, odds in game.odds.items()}
    return {"events": list(map(record, game.events)), "hits": dict(game.hits), "odds": odds}


@record.register
def _threat(threat: ThreatMap) -> Record:
    arrays = {name: getattr(threat, name).round(9).tolist() for name in ("x", "y", "dice")}
    return fields(threat, "shooters probe facing order spacing") | arrays


@record.register
def _sweep(sweep: Sweep) -> Record:
    flips = [fields(f, "fraction amount") | {"before": record(f.before), "after": record(f.after)} for f in sweep.flips]
    return fields(sweep.course, "moving to turn") | {"start": record(sweep.start), "flips": flips}


@record.register
def _comparison(comparison: Comparison) -> Record:
    shots = {label: record(shot) for label, shot in comparison.shots.items()}
    return {"now": record(comparison.now), "shots": shots, "differing": comparison.differing}
