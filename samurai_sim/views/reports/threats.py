"""What a threat map says of itself."""

import numpy as np

from samurai_sim.geometry.tolerance import Array
from samurai_sim.lab.grids import GridMap
from samurai_sim.lab.threats import ThreatMap
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import fields, table
from samurai_sim.views.reports.registry import Record, present
from samurai_sim.views.reports.shots import own_lines
from samurai_sim.words.reasons import number, say


def grid_lines(threat: ThreatMap) -> list[str]:
    """How the map was made."""
    grid = say("threat.grid", probe=threat.probe, facing=threat.facing, spacing=threat.spacing, order=threat.order)
    return [grid, *widening(threat)]


def widening(grid: GridMap) -> list[str]:
    return [say("grid.widened", spacing=grid.spacing)] if grid.widened else []


def grid_record(grid: GridMap, layers: str) -> Record:
    """The grid, and those of its arrays. JSON has no NaN, so that becomes null."""
    arrays = {name: getattr(grid, name).round(9) for name in ("x", "y", *layers.split())}
    lists = {name: np.where(np.isnan(array), np.array(None), array).tolist() for name, array in arrays.items()}
    return fields(grid, "spacing widened") | lists


def _threat_report(threat: ThreatMap) -> Report:
    kinds = {
        say("threat.illegal"): threat.dice < 0,
        say("threat.beyond"): (threat.dice == 0) & ~threat.hidden & ~threat.screened,
        say("threat.hidden"): threat.hidden,
        say("threat.screened"): threat.screened,
        **{f"{dice}d6": threat.dice == dice for dice in np.unique(threat.dice[threat.dice > 0])},
    }
    rows = [(kind, str(cells.sum()), _span(threat.hits[cells])) for kind, cells in kinds.items() if cells.any()]
    return Report(
        say("threat.title", shooters=threat.shooters, probe=threat.probe),
        grid_lines(threat),
        table("dice cells mean", "lrr", rows),
        own_lines(threat.scenario.rules),
    )


def _span(hits: Array) -> str:
    least, most = number(hits.min()), number(hits.max())
    return "–" if hits.max() <= 0 else least if least == most else say("threat.hits", least=least, most=most)


def _threat_record(threat: ThreatMap) -> Record:
    return fields(threat, "shooters probe facing order") | grid_record(threat, "dice hits")


present(ThreatMap, report=_threat_report, record=_threat_record, picture="threats:picture")
