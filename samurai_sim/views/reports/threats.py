"""What a threat map says of itself."""

from collections import Counter

from samurai_sim.lab.threats import ThreatMap
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import fields, table
from samurai_sim.views.reports.registry import Record, present
from samurai_sim.words.reasons import say


def _threat_report(threat: ThreatMap) -> Report:
    counts = sorted(Counter(threat.dice.ravel().tolist()).items())
    rows = [
        (say("threat.illegal") if dice < 0 else f"{dice}d6" if dice else say("threat.safe"), str(n))
        for dice, n in counts
    ]
    return Report(
        say("threat.title", shooters=threat.shooters, probe=threat.probe),
        [say("threat.grid", probe=threat.probe, facing=threat.facing, spacing=threat.spacing, order=threat.order)],
        table("dice cells", "lr", rows),
    )


def _threat_record(threat: ThreatMap) -> Record:
    arrays = {name: getattr(threat, name).round(9).tolist() for name in ("x", "y", "dice")}
    return fields(threat, "shooters probe facing order spacing") | arrays


present(ThreatMap, report=_threat_report, record=_threat_record, picture="lab:threat_picture")
