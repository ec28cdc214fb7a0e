"""What a scenario, its parts and its rules say of themselves."""

import json
from itertools import groupby
from math import ceil
from typing import Any

from samurai_sim.files.examples import shown
from samurai_sim.files.writing import value_text
from samurai_sim.geometry.tolerance import at_most
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.marks import Setting
from samurai_sim.model.problems import Problem
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.model.values import Value
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import english, fields, named, table
from samurai_sim.views.reports.registry import Record, present, record, report
from samurai_sim.words.reasons import number, printable, say, term


def ranks_text(formation: Formation) -> str:
    """Its ranks from front to back, with each troop under its label."""

    def worded(rank: str) -> str:
        return ", ".join(f"{len(list(run))} {term('troop', troop)}" for troop, run in groupby(troops_in(rank)))

    return " / ".join(map(worded, formation.ranks))


def _point(at: tuple[float, float]) -> str:
    return say("form.place", at=at)


def _role(zone: Zone) -> str:
    return say("scenario.objective") if zone.side is None else say("scenario.deployment", side=zone.side)


def _scenario_report(scenario: Scenario) -> Report:
    width, depth = scenario.table
    size = say(
        "scenario.size", width=width, depth=depth, formations=len(scenario.formations), pieces=len(scenario.terrain)
    )
    formations = [
        (printable(f.name), term("side", f.side), _point(f.at), number(f.facing), str(f.bases), ranks_text(f))
        for f in scenario.formations
    ]
    pieces = [
        (printable(p.name), term("kind", p.kind), _point(p.at), term("cover", scenario.ground.cover_of(p)))
        for p in scenario.terrain
    ]
    return Report(
        f"{printable(shown(scenario, scenario.title))} ({size})" if scenario.title else size,
        [printable(line) for line in shown(scenario, scenario.notes).strip().splitlines()],
        table("formation side at facing bases ranks", "lllrrl", formations),
        table("piece kind at cover", "llll", pieces),
        table("zone role at", "lll", [(printable(z.name), _role(z), _point(z.at)) for z in scenario.zones]),
        [report(problem).title for problem in scenario.problems],
    )


def _scenario_record(scenario: Scenario) -> Record:
    return {
        **fields(scenario, "title table"),
        "formations": list(map(record, scenario.formations)),
        "terrain": list(map(record, scenario.terrain)),
        "zones": list(map(record, scenario.zones)),
        "problems": list(map(record, scenario.problems)),
    }


def _formation_report(f: Formation) -> Report:
    return Report(
        say(
            "scenario.formation", name=f.name, side=f.side, at=f.at, facing=f.facing, bases=f.bases, ranks=ranks_text(f)
        )
    )


def _formation_record(formation: Formation) -> Record:
    return fields(formation, "name side at facing ranks")


def _terrain_report(piece: Terrain) -> Report:
    return Report(say("scenario.piece", name=piece.name, kind=piece.kind, at=piece.at, span=piece.span))


def _terrain_record(piece: Terrain) -> Record:
    return fields(piece, "name kind") | {"shape": piece.shape.__geo_interface__}


def _zone_report(zone: Zone) -> Report:
    return Report(say("scenario.zone", name=zone.name, role=_role(zone), at=zone.at, area=zone.shape.area))


def _zone_record(zone: Zone) -> Record:
    return fields(zone, "name side") | {"shape": zone.shape.__geo_interface__}


def _block_report(block: Value) -> Report:
    return Report(printable(repr(block)))


def _block_record(block: Value) -> Record:
    return json.loads(json.dumps(block.stated(), default=dict))


def _value_text(setting: Setting) -> str:
    """A value as a file takes it. A real length is given as it was typed, and then in UD."""
    if setting.value is None:
        return say("rules.unset") if setting.path == ("ud",) else value_text("none")
    if setting.typed is None or setting.typed == setting.value:
        return printable(value_text(_in_ud(setting.value)))
    return printable(f"{value_text(setting.typed)} = {value_text(_in_ud(setting.value))} UD")


def _in_ud(value: Any) -> Any:
    return (
        tuple(map(_in_ud, value))
        if isinstance(value, tuple)
        else round(value, 6)
        if isinstance(value, float)
        else value
    )


def _crowded(rules: Rules) -> bool:
    return bool(rules.min_terrain_diameter) and not at_most(rules.smallest_piece, rules.min_terrain_diameter)


def _rules_report(rules: Rules) -> Report:
    rows = [
        (printable(".".join(rules.typed_path(s.path))), _value_text(s), f"[{term('mark', s.mark)}]")
        for s in rules.settings()
        if s.path[-1] not in ("label", "symbol") or s.typed is not None
    ]
    notes = [
        say("rules.own", step=step, name=getattr(f, "__name__", type(f).__name__)) for step, f in rules.own.items()
    ]
    if _crowded(rules):
        sizes = {"least": rules.min_terrain_diameter, "needed": ceil(round(100 * rules.smallest_piece, 6)) / 100}
        notes.append(say("rules.crowded", bases=rules.max_bases, **sizes))
    marks = [say(f"rules.{mark}") for mark in ("book", "reading", "house", "custom")]
    return Report(say("rules.title"), table("option value mark", "lll", rows), marks, notes)


def _rules_record(rules: Rules) -> Record:
    values = {".".join(setting.path): fields(setting, "value mark") for setting in rules.settings()}
    return {"rules": values, "own": list(rules.own), "smallest_piece": round(rules.smallest_piece, 9)}


def _problem_report(problem: Problem) -> Report:
    return Report(named(term("severity", problem.severity), problem.why))


def _problem_record(problem: Problem) -> Record:
    return fields(problem, "severity code names") | {"message": english(problem.why)}


present(Scenario, report=_scenario_report, record=_scenario_record, picture="table:picture")
present(Formation, report=_formation_report, record=_formation_record, picture=None)
present(Terrain, report=_terrain_report, record=_terrain_record, picture=None)
present(Zone, report=_zone_report, record=_zone_record, picture=None)
present(Value, report=_block_report, record=_block_record, picture=None)  # the parts that have no words of their own
present(Rules, report=_rules_report, record=_rules_record, picture=None)
present(Problem, report=_problem_report, record=_problem_record, picture=None)
