"""A scenario, its parts and what is wrong with it: their words, their JSON, and the table's figure."""

from __future__ import annotations

import json
from collections import defaultdict
from itertools import groupby
from typing import TYPE_CHECKING

from samurai_sim.drawing.table import draw_problems, draw_table
from samurai_sim.files.examples import shown
from samurai_sim.lab.checking import Failure
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.layout import Base, cost_of
from samurai_sim.model.problems import Problem
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.model.values import Value
from samurai_sim.views.registry import present, record, report
from samurai_sim.views.report import Record, Report, english, fields, named, table
from samurai_sim.words.reasons import number, printable, say, sentence, term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

_MOST_PROBLEMS = 12


def _failure_report(failure: Failure) -> Report:
    return Report(sentence(failure.message))


def _failure_record(failure: Failure) -> Record:
    severity, code = ("error", "expectation") if failure.kind == "expect" else ("warning", failure.kind)
    return {"severity": severity, "code": code, "number": failure.number, "message": english(failure.why)}


def ranks_text(formation: Formation) -> str:
    """Its ranks from front to back, with each troop under its label."""

    def worded(rank: str) -> str:
        return ", ".join(f"{len(list(run))} {term('troop', troop)}" for troop, run in groupby(troops_in(rank)))

    return " / ".join(map(worded, formation.ranks))


def bases_text(scenario: Scenario, name: str) -> str:
    left, bases = scenario.standing(name), scenario.formation(name).bases
    return str(bases) if left == bases else say("study.out_of", count=left, total=bases)


def side_points(scenario: Scenario) -> dict[str, str]:
    """What each side has standing, by its key. Nothing, until a troop on the table has a cost."""
    sides: dict[str, list[Base]] = defaultdict(list)
    for body in scenario.ground.bodies:
        sides[body.formation.side_key] += body.standing
    priced = {key: [base for base in bases if base.troop.cost is not None] for key, bases in sides.items()}
    names, told = {each.side_key: each.side for each in reversed(scenario.formations)}, {}
    for key, bases in priced.items() if any(priced.values()) else ():
        free = len(sides[key]) - len(bases)
        told[key] = say(
            "points.some" if free else "points.all", side=names[key], points=float(cost_of(bases) or 0), free=free
        )
    return told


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
        (
            printable(f.name),
            term("side", f.side),
            _point(f.at),
            number(f.facing),
            bases_text(scenario, f.name),
            ranks_text(f),
        )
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
        list(side_points(scenario).values()),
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
    return fields(formation, "name side at facing ranks" + " hits" * bool(formation.hits))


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


def _problem_report(problem: Problem) -> Report:
    return Report(named(term("severity", problem.severity), problem.why))


def _problem_record(problem: Problem) -> Record:
    return fields(problem, "severity code names") | {"message": english(problem.why)}


def scenario_picture(scenario: Scenario, page: Page) -> Axes:
    """A table with zones is a scenario's map, and is shown whole."""
    shapes = [scenario.footprint(thing.name) for thing in scenario]
    shapes += [scenario.ground.surface] if scenario.zones else []
    drawing = page.map(scenario, page.frame_round(scenario, shapes))
    problems = () if "warnings" in drawing.hide else scenario.problems
    draw_table(drawing, scenario)
    draw_problems(drawing, scenario, problems)
    lines = [report(problem).title for problem in problems[:_MOST_PROBLEMS]]
    if len(problems) > _MOST_PROBLEMS:
        lines.append(say("error.more", count=len(problems) - _MOST_PROBLEMS))
    return page.finish(printable(shown(scenario, scenario.title)), reasons=lines)


present(Failure, report=_failure_report, record=_failure_record)
present(Scenario, report=_scenario_report, record=_scenario_record, picture=scenario_picture)
present(Formation, report=_formation_report, record=_formation_record)
present(Terrain, report=_terrain_report, record=_terrain_record)
present(Zone, report=_zone_report, record=_zone_record)
present(Value, report=_block_report, record=_block_record)  # the parts that have no words of their own
present(Problem, report=_problem_report, record=_problem_record)
