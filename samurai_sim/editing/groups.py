"""Several things at once: moving, turning and mirroring them together, and finding copies their names and some room."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import shapely

from samurai_sim.editing.placing import Thing, bearing_of, centre_of
from samurai_sim.editing.snapping import GRID
from samurai_sim.files.merging import free_name
from samurai_sim.geometry.frames import as_point, norm, place
from samurai_sim.geometry.tolerance import Array, Point
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Zone
from samurai_sim.words.reasons import capital

MIRRORS = {"left_right": (-1, 1), "top_bottom": (1, -1), "half_turn": (-1, -1)}
"""What each does to a place, measured from the table's centre."""

_SEARCH = np.mgrid[-12:13, -12:13].reshape(2, -1).T
_NEAREST_FIRST = _SEARCH[norm(_SEARCH).argsort(kind="stable")]


def outline(scenario: Scenario, names: Iterable[str]) -> shapely.GeometryCollection:
    return shapely.GeometryCollection([scenario.footprint(name) for name in names])


def centre(scenario: Scenario, names: Sequence[str]) -> Point:
    """What they turn about. Turning leaves it where it is."""
    return as_point(np.mean([centre_of(scenario, name) for name in names], axis=0))


def shifted(scenario: Scenario, names: Iterable[str], offset: Array | Point) -> Scenario:
    if np.allclose(offset, 0, rtol=0, atol=1e-9):
        return scenario
    return scenario.with_things(
        scenario[name].changed({"at": _tidy(np.add(scenario[name].at, offset))}) for name in names
    )


def turned(scenario: Scenario, names: Sequence[str], degrees: float) -> Scenario:
    """Clockwise, about their centre. Those that touch still do."""
    about = centre(scenario, names)

    def one(thing: Thing) -> Thing:
        key, bearing = (
            "facing" if isinstance(thing, Formation) else "turn",
            round((bearing_of(thing) + degrees) % 360, 9),
        )
        return thing.changed({"at": _tidy(place(np.subtract(thing.at, about), about, degrees)), key: bearing})

    return scenario.with_things(one(scenario[name]) for name in names) if degrees % 360 else scenario


def mirrored(thing: Thing, table: Point, how: str) -> Thing:
    """As in a glass, so each rank then reads the other way. A half turn is two mirrors, and leaves the ranks alone."""
    signs, middle = np.array(MIRRORS[how]), np.array(table) / 2
    flips = signs.prod() < 0

    def image(points: Any) -> Array:
        return _tidy((np.array(points) - middle) * signs + middle)

    if isinstance(thing, Formation):
        facing = (-thing.facing if flips else thing.facing) + (180 if signs[1] < 0 else 0)
        ranks = [", ".join(troops_in(rank)[::-1]) for rank in thing.ranks] if flips else thing.ranks
        return thing.changed({"at": image(thing.at), "facing": round(facing % 360, 9), "ranks": ranks})
    turn = {"turn": round(-thing.turn % 360, 9) if flips else thing.turn}
    if thing.strip:
        return thing.changed({"strip": {**thing.strip, "through": image(thing.strip["through"])}} | turn)
    if thing.polygon:
        return thing.changed({"polygon": image(thing.polygon), "holes": list(map(image, thing.holes))} | turn)
    return thing.changed({"at": image(thing.at)} | turn)


def on_side(thing: Thing, side: str) -> Thing:
    """If its name has its side's in it, that changes too: "Oda bows" becomes "Takeda bows"."""
    if not (old := getattr(thing, "side", None)):
        return thing

    def like(found: re.Match[str]) -> str:
        return capital(side) if found[0][0].isupper() else side

    return thing.changed({"side": side, "name": re.sub(rf"\b{re.escape(old)}(?=s?\b)", like, thing.name, flags=re.I)})


def with_free_names(scenario: Scenario, things: Iterable[Thing]) -> list[Thing]:
    taken, named = {each.name for each in (*scenario, *scenario.zones)}, []
    for thing in things:
        named.append(thing.changed({"name": free_name(thing.name, taken)}) if thing.name in taken else thing)
        taken.add(named[-1].name)
    return named


def with_room_for(scenario: Scenario, things: Sequence[Thing]) -> Scenario:
    """With them added together at the nearest place where they are on nothing else, if there is one close by."""
    added, names, ground = scenario.add(*things), [thing.name for thing in things], scenario.ground
    solid = {thing: added.footprint(thing.name) for thing in things if not isinstance(thing, Zone)}
    on_table = [shape if isinstance(thing, Formation) else shape.centroid for thing, shape in solid.items()]
    for offset in _NEAREST_FIRST if solid else ():
        inside, trial = (shapely.transform(each, offset.__add__) for each in (on_table, list(solid.values())))
        if shapely.covers(ground.surface, inside).all() and not ground.tree.query(trial, "dwithin", GRID).size:
            return shifted(added, names, offset)
    return shifted(added, names, (1, -1))  # a zone may lie over anything, but a copy should show beside its original


def brought_back(scenario: Scenario, name: str) -> Scenario:
    """With a thing that is off the table on it again, as near as there is room."""
    left, bottom, right, top = scenario.footprint(name).bounds
    way = np.maximum((-left, -bottom), 0) + np.minimum(np.subtract(scenario.table, (right, top)), 0)
    moved = shifted(scenario, [name], way)
    if not any(name in error.names for error in moved.errors):
        return moved
    return moved.with_things([with_room_for(moved.remove(name), [moved[name]])[name]])


def sides_of(scenario: Scenario) -> Mapping[str, str]:
    """Each side that has a formation or a zone, as it was first spelt, by its key."""
    owners: list[Formation | Zone] = [*scenario.formations, *scenario.zones]
    return {str(each.side_key): each.side for each in reversed(owners) if each.side}


def _tidy(points: Array) -> Array:
    return points.round(9) + 0.0
