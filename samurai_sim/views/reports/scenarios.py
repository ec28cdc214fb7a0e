"""What a scenario, its parts and its rules say of themselves."""

from samurai_sim.files.writing import value_text
from samurai_sim.model.formation import Formation
from samurai_sim.model.problems import Problem
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import english, fields, named, table
from samurai_sim.views.reports.registry import Record, present, record, report
from samurai_sim.words.reasons import number, printable, say, term


def _point(at: tuple[float, float]) -> str:
    return say("form.point", x=at[0], y=at[1])


def _ranks(formation: Formation) -> str:
    return printable(" / ".join(formation.ranks))


def _scenario_report(scenario: Scenario) -> Report:
    width, depth = scenario.table
    size = say(
        "scenario.size", width=width, depth=depth, formations=len(scenario.formations), pieces=len(scenario.terrain)
    )
    formations = [
        (printable(f.name), printable(f.side), _point(f.at), number(f.facing), str(f.bases), _ranks(f))
        for f in scenario.formations
    ]
    pieces = [
        (printable(p.name), term("kind", p.kind), _point(p.at), term("cover", scenario.ground.cover_of(p)))
        for p in scenario.terrain
    ]
    return Report(
        f"{printable(scenario.title)} ({size})" if scenario.title else size,
        [printable(line) for line in scenario.notes.strip().splitlines()],
        table("formation side at facing bases ranks", "lllrrl", formations),
        table("piece kind at cover", "llll", pieces),
        [report(problem).title for problem in scenario.problems],
    )


def _scenario_record(scenario: Scenario) -> Record:
    return {
        **fields(scenario, "title table"),
        "formations": list(map(record, scenario.formations)),
        "terrain": list(map(record, scenario.terrain)),
        "problems": list(map(record, scenario.problems)),
    }


def _formation_report(f: Formation) -> Report:
    return Report(
        say("scenario.formation", name=f.name, side=f.side, at=f.at, facing=f.facing, bases=f.bases, ranks=_ranks(f))
    )


def _formation_record(formation: Formation) -> Record:
    return fields(formation, "name side at facing ranks")


def _terrain_report(piece: Terrain) -> Report:
    return Report(say("scenario.piece", name=piece.name, kind=piece.kind, at=piece.at, span=piece.span))


def _terrain_record(piece: Terrain) -> Record:
    return fields(piece, "name kind") | {"shape": piece.shape.__geo_interface__}


def _rules_report(rules: Rules) -> Report:
    rows = [
        (printable(".".join(s.path)), value_text("none" if s.value is None else s.value), f"[{term('mark', s.mark)}]")
        for s in rules.settings()
    ]
    marks = [say(f"rules.{mark}") for mark in ("book", "reading", "house", "custom")]
    return Report(say("rules.title"), table("option value mark", "lll", rows), marks)


def _rules_record(rules: Rules) -> Record:
    return {"rules": {".".join(setting.path): fields(setting, "value mark") for setting in rules.settings()}}


def _problem_report(problem: Problem) -> Report:
    return Report(named(term("severity", problem.severity), problem.why))


def _problem_record(problem: Problem) -> Record:
    return fields(problem, "severity code names") | {"message": english(problem.why)}


present(Scenario, report=_scenario_report, record=_scenario_record, picture="table:picture")
present(Formation, report=_formation_report, record=_formation_record, picture=None)
present(Terrain, report=_terrain_report, record=_terrain_record, picture=None)
present(Rules, report=_rules_report, record=_rules_record, picture=None)
present(Problem, report=_problem_report, record=_problem_record, picture=None)
