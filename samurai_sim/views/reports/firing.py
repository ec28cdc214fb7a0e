"""What a firing map says of itself."""

from samurai_sim.lab.firing import FiringMap
from samurai_sim.rulings.shooting import shoot
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import fields, table
from samurai_sim.views.reports.registry import Record, present
from samurai_sim.views.reports.shots import shot_values
from samurai_sim.views.reports.threats import grid_record, widening
from samurai_sim.words.reasons import number, printable, say


def firing_title(found: FiringMap) -> str:
    return say("firing.title_within" if found.within else "firing.title", name=found.shooter, zone=found.within)


def firing_method(found: FiringMap) -> list[str]:
    grid = say("firing.grid", spacing=found.spacing, facings=len(found.facings), order=found.order)
    return [say("firing.method"), grid, *widening(found)]


def firing_verdict(found: FiringMap) -> str:
    if found.best:
        return say("firing.ties")
    return say("firing.nowhere" if (found.hits >= 0).any() else "firing.no_room")


def _report(found: FiringMap) -> Report:
    rows = [
        (
            str(rank),
            say("firing.at", at=place.at),
            say("form.degrees", value=place.facing),
            printable(place.target),
            f"{place.dice}d6",
            number(place.hits),
        )
        for rank, place in enumerate(found.best, 1)
    ]
    now = shoot(found.scenario, found.shooter, order=found.order)
    counts = {"cells": found.hits.size, "stands": int((found.hits >= 0).sum()), "scores": int((found.hits > 0).sum())}
    hits = max((target.mean_hits for target in now if target.allowed), default=0.0)
    return Report(
        firing_title(found),
        table("firing_rank firing_at facing target dice mean", "rlrlrr", rows),
        [firing_verdict(found), say("firing.now", hits=hits), say("firing.counts", **counts)],
        firing_method(found),
        shot_values(now),
    )


def _record(found: FiringMap) -> Record:
    best = [fields(place, "at facing hits target dice") for place in found.best]
    return fields(found, "shooter facings within order") | grid_record(found, "hits facing") | {"best": best}


present(FiringMap, report=_report, record=_record, picture="firing:picture")
