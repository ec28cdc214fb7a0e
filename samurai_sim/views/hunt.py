"""A hunt: its words, its JSON, and what is drawn of its finds."""

from collections.abc import Iterator

from samurai_sim.lab.comparing import Comparison
from samurai_sim.lab.hunting import Hunt
from samurai_sim.lab.tables import SHOOTER
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import Shot, shoot, shooters
from samurai_sim.views.comparison import differences
from samurai_sim.views.registry import present, record
from samurai_sim.views.report import Record, Report, fields, under
from samurai_sim.words.reasons import phrased, say


def finds_drawn(hunt: Hunt) -> list[Comparison | Shot | Scenario]:
    """What to draw for each find: both rulings if there was a variant, or else a shot."""
    return [*hunt.comparisons] or [*map(_telling_shot, hunt.found)]


def _telling_shot(table: Scenario) -> Shot | Scenario:
    """Its first shooter's shot at somebody, or else the table alone."""
    shots = (shoot(table, name) for name in sorted(shooters(table), key=lambda name: name != SHOOTER))
    return next((shot for shot in shots if shot.allowed or shot.shooter == SHOOTER), table)


def _find_lines(hunt: Hunt) -> Iterator[str]:
    for index, table in enumerate(hunt.found):
        counts = {"formations": len(table.formations), "pieces": len(table.terrain)}
        heading = say("hunt.find", number=index + 1, names=tuple(thing.name for thing in table), **counts)
        with phrased(table.phrasing):
            lines = _variant_lines(hunt.comparisons[index]) if len(hunt.comparisons) == len(hunt.found) else []
        yield from under(heading, lines)


def _variant_lines(comparison: Comparison) -> list[str]:
    ((label, shot),) = comparison.shots.items()
    return under(say("hunt.under", name=shot.shooter, label=label), differences(comparison.now, shot))


def _hunt_report(hunt: Hunt) -> Report:
    title = say("hunt.title", found=len(hunt.found), tried=hunt.tried, seed=hunt.seed)
    return Report(title, list(_find_lines(hunt)) or [say("hunt.nothing")], [say("hunt.interrupted")] * hunt.interrupted)


def _hunt_record(hunt: Hunt) -> Record:
    compared = {"comparisons": list(map(record, hunt.comparisons))} if hunt.comparisons else {}
    return fields(hunt, "tried seed interrupted") | {"found": list(map(record, hunt.found)), **compared}


present(Hunt, report=_hunt_report, record=_hunt_record)
