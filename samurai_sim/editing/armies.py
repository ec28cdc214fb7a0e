"""Bringing things from elsewhere: through the clipboard, or as a side that deploys in a zone."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from samurai_sim.editing import groups
from samurai_sim.editing.placing import Thing
from samurai_sim.files import loading, saving
from samurai_sim.geometry.frames import as_point, dot, place
from samurai_sim.geometry.tolerance import TOLERANCE, Point
from samurai_sim.model.assembling import Included
from samurai_sim.model.faults import Faults
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario, Source
from samurai_sim.model.statements import Stated
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

_GAP = 0.25
_MOST_PLACES = 4000


def copied(scenario: Scenario, names: Sequence[str]) -> str:
    """A scenario of those things alone, which needs no other file."""
    alone = Scenario(table=scenario.table, rules=scenario.with_rules(own=None).rules)
    return saving.standalone(alone.add(*(scenario[name] for name in names)))


def read(text: str, table: Scenario) -> Scenario:
    """What was pasted. It may use the table's own troops, and any file that it names is passed over."""

    def under_ours(stated: Stated) -> Stated:
        return Rules.layered(table.rules.stated(), stated, Faults())

    def nothing(key: str, path: Path) -> Included:
        return loading.include(key, path, "")

    try:
        found = loading.from_source(Source(text, None, Path()), under_ours, shared=nothing)
    except ScenarioError as error:
        meant_for_us = "[[" in text  # any other text needs no lesson in TOML
        why = Reason("editor.unfit_paste", why=error.faults[0].why) if meant_for_us else Reason("editor.empty_paste")
        raise ScenarioError(why) from None
    if not (found.formations or found.terrain or found.zones):
        raise ScenarioError(Reason("editor.empty_paste"))
    return found


def pasted(table: Scenario, source: Scenario) -> tuple[Scenario, list[str]]:
    """The table with all that is on the source, and their names there. They keep their places if those are free."""
    originals: list[Thing] = [*source, *source.zones]
    things, table = groups.with_free_names(table, originals), with_entries(table, source, originals)
    names, in_place = [thing.name for thing in things], table.add(*things)
    twins = any(thing.name in table and table[thing.name].at == thing.at for thing in originals)
    if twins or any(set(error.names) & set(names) for error in in_place.errors):
        return groups.with_room_for(table, things), names
    return in_place, names


def with_entries(table: Scenario, source: Scenario, things: Iterable[Thing]) -> Scenario:
    """The table with the troops, weapons and kinds of those things that it lacks. Its own stay as they are."""
    things, rules = list(things), source.rules
    troops = {
        troop for each in things if isinstance(each, Formation) for rank in each.ranks for troop in troops_in(rank)
    }
    troops = {troop for troop in troops if troop not in table.rules.troops}
    needed = {
        "weapons": {weapon for troop in troops if (weapon := rules.troops[troop].weapon)},
        "troops": troops,
        "terrain": {each.kind for each in things if isinstance(each, Terrain)},
    }
    lacking = {
        kind: dict(
            _entry(rules, kind, key, table.rules) for key in sorted(keys) if key not in getattr(table.rules, kind)
        )
        for kind, keys in needed.items()
    }
    return table.with_rules(**lacking) if any(lacking.values()) else table


def ruled_otherwise(table: Scenario, source: Scenario, names: Iterable[str]) -> list[tuple[str, str]]:
    """The troops and weapons of those formations whose values on this table are not those that they came with."""
    bases = [base for name in names if name in table.ground.row for base in table.body(name).layout.bases]
    used = [("troop", base.name) for base in bases] + [("weapon", b.troop.weapon) for b in bases if b.troop.weapon]
    ours, theirs = ({kind: getattr(each.rules, f"{kind}s") for kind, _ in used} for each in (table, source))
    return [
        (kind, key) for kind, key in dict.fromkeys(used) if theirs[kind].get(key, ours[kind][key]) != ours[kind][key]
    ]


def facing_in(zone: Zone, table: Point) -> float:
    """Square to the table, toward its middle."""
    across, up = (np.array(table) / 2 - zone.at) / table
    return (0.0 if up >= 0 else 180.0) if abs(up) >= abs(across) else 90.0 if across > 0 else 270.0


def deployed(table: Scenario, source: Scenario, side: str, zone: Zone | None) -> tuple[Scenario, list[str]]:
    """The table with that side's formations, and their names there. With no zone they stand where they stood.

    In a zone they take its side, and keep their order of battle if it fits. If not, they are drawn up from the front.
    """
    army: list[Thing] = [each for each in source.formations if each.side_key == side]
    if zone is None or zone.side is None:
        return pasted(table, source.replace(formations=army, terrain=(), zones=()))
    facing, table = facing_in(zone, table.table), with_entries(table, source, army)
    army = groups.with_free_names(table, (groups.on_side(each, zone.side) for each in army))
    names, bearings = [each.name for each in army], np.radians([getattr(each, "facing", 0) for each in army])
    heading = round(np.degrees(np.arctan2(np.sin(bearings).sum(), np.cos(bearings).sum())) / 90) * 90
    whole = groups.turned(table.add(*army), names, facing - heading)
    whole = groups.shifted(whole, names, np.round(zone.at - _middle(groups.outline(whole, names)), 2))
    fits = zone.shape.buffer(TOLERANCE).covers(groups.outline(whole, names))
    if fits and not any(set(error.names) & set(names) for error in whole.errors):
        return whole, names
    for formation in army:
        table = _drawn_up(table, formation.changed({"at": zone.at, "facing": facing}), zone, facing)
    return table, names


def _entry(rules: Rules, kind: str, key: str, into: Rules) -> tuple[str, dict[str, Any]]:
    """As it was typed or, under another UD, as it measures in UD."""
    name = rules.typed_path((kind, key))[1]
    stated, entry = rules.stated()[kind][name], getattr(rules, kind)[key]
    lengths = () if rules.ud_mm == into.ud_mm else stated.keys() & {"range", "base", "move"}
    return name, stated | {each: np.round(getattr(entry, each), 6).tolist() for each in lengths}


def _middle(shape: shapely.Geometry) -> np.ndarray:
    return np.reshape(shapely.bounds(shape), (2, 2)).mean(axis=0)


def _drawn_up(table: Scenario, formation: Thing, zone: Zone, facing: float) -> Scenario:
    """In the free place that is farthest forward, and then nearest the middle. With none, as near as there is room."""
    corners = shapely.get_coordinates(table.add(formation).footprint(formation.name).envelope) - formation.at
    left, bottom, right, top = zone.shape.bounds
    step = _GAP * max(1, round(((right - left) * (top - bottom) / _MOST_PLACES) ** 0.5 / _GAP))
    places = np.mgrid[left : right + step / 2 : step, bottom : top + step / 2 : step].reshape(2, -1).T.round(3)
    shapes = shapely.polygons(places[:, None] + corners)
    free = shapely.covers(zone.shape.intersection(table.ground.surface).buffer(TOLERANCE), shapes)
    for other in table.formations:
        free &= ~shapely.dwithin(table.footprint(other.name), shapes, _GAP - TOLERANCE)
    for piece in table.terrain:
        free &= ~shapely.intersects(piece.shape.boundary, shapes)
    if not free.any():
        return groups.with_room_for(table, [formation])
    ahead, aside = (dot(places[free] - zone.at, place(way, (0, 0), facing)).round(6) for way in ((0, 1), (1, 0)))
    return table.add(formation.changed({"at": as_point(places[free][np.lexsort((abs(aside), -ahead))[0]])}))
