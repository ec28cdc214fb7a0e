"""What stands on the table: terrain, zones, formations, and what is wrong with them."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Item, Key, Mark, Shape
from samurai_sim.drawing.palette import Palette
from samurai_sim.drawing.pictograms import Pictogram, emblems
from samurai_sim.geometry.shapes import polygons_of
from samurai_sim.model.ground import Body
from samurai_sim.model.layout import Base
from samurai_sim.model.problems import Problem
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.words.reasons import language, phrasing, printable, say, term

_MOST_PROBLEMS = 80


def draw_table(
    drawing: Drawing, scenario: Scenario, *, unnamed: Collection[str] = (), without: Collection[str] = ()
) -> None:
    """The table and everything on it but `without`. The caller labels the `unnamed` itself."""
    drawing.add([_surface(scenario.table)])
    names = [thing.name for thing in (*scenario, *scenario.zones)]
    draw_things(drawing, scenario, set(names).difference(without), unnamed)


def draw_things(drawing: Drawing, scenario: Scenario, names: Collection[str], unnamed: Collection[str] = ()) -> None:
    """Those formations, pieces and zones, each with its name."""
    ground, wording = scenario.ground, (language(), phrasing())

    def name(role: str, thing: Any, shape: Polygon) -> None:
        if thing.name not in unnamed:
            drawing.label(role, name_of(drawing, thing), shape, thing.name)

    for body in _in_view(drawing, ground.bodies, ground.solids.shapes):
        if body.formation.name in names:
            drawing.add(_formation(body, drawing.palette, wording))
            if drawing.wants("bases"):
                name("label", body.formation, body.shape)
    for piece in sorted(_in_view(drawing, ground.terrain, ground.pieces), key=lambda piece: -piece.shape.area):
        if piece.name in names and drawing.wants("piece"):
            # A mere corner of a piece at the frame's edge is drawn, but would be a puzzle to name.
            named = not _is_sliver(drawing, piece.shape)
            drawing.add([_piece(piece, ground.cover_of(piece), ground.blocks_sight(piece), named, wording)])
            if named:
                name("piece_label", piece, piece.shape)
    for zone in scenario.zones:
        if zone.name in names and drawing.shows(zone.shape):
            drawing.add([_zone(zone, drawing.palette, wording)])
            if not _is_sliver(drawing, zone.shape):
                name("zone_label", zone, zone.shape)


def name_of(drawing: Drawing, thing: Any) -> str:
    """A label's first line. With more than two sides, light and dark no longer tell them apart, so it says which."""
    if "names" in drawing.hide:
        return ""
    side = len(drawing.palette.liveries) > 2 and getattr(thing, "side", None)
    return printable(thing.name) + (f" ({term('side', side)})" if side else "")


def draw_problems(drawing: Drawing, scenario: Scenario, problems: Iterable[Problem]) -> None:
    for problem in () if "warnings" in drawing.hide else list(problems)[:_MOST_PROBLEMS]:
        first = problem.names[0]
        shapes = [scenario.footprint(name) for name in problem.names[: 1 if problem.slide else 2]]
        if problem.severity == "warning":
            drawing.shape("warning", shapes, first)
            continue
        drawing.shape("error", shapes, first)
        topic = " ".join([problem.code, *problem.names[1:]])
        drawing.label("alarm_label", term("problem_name", problem.code), shapes[0], first, topic=topic)
        if problem.slide:
            centre = scenario.body(first).centre
            drawing.arrow("slide", [centre, centre + problem.slide], first)


def draw_ghost(drawing: Drawing, body: Body, key: str | None = None, *, refused: bool = False) -> None:
    """A formation's outline and front, where it was or would be."""
    role = "refused" if refused else "ghost"
    drawing.shape(role, body.shape, body.formation.name, key=key)
    drawing.shape(f"{role}_front", _front_mark(body), body.formation.name)


def _in_view(drawing: Drawing, things: Any, shapes: Any) -> list[Any]:
    return [things[index] for index in np.flatnonzero(shapely.intersects(drawing.view, shapes)).tolist()]


def _is_sliver(drawing: Drawing, shape: Polygon) -> bool:
    if drawing.view.contains(shape):
        return False
    return shape.intersection(drawing.view).area < min(shape.area / 8, drawing.view.area / 60)


# What follows is kept, so that a step of a drag builds only what has moved. The `wording` is there to part the caches.


@lru_cache(8)
def _surface(size: tuple[float, float]) -> Shape:
    return Shape("table", shapely.box(0, 0, *size))


@lru_cache(512)
def _piece(piece: Terrain, cover: str, blocks_sight: bool, keyed: bool, wording: object) -> Shape:
    variant = piece.kind, cover, blocks_sight
    text = say("legend.piece" if blocks_sight else "legend.clear_piece", kind=piece.kind, cover=cover)
    return Shape("piece", piece.shape, piece.name, variant, (Key(text, "area", "piece", variant),) * keyed)


@lru_cache(128)
def _zone(zone: Any, palette: Palette, wording: object) -> Shape:
    if not zone.side:
        return Shape("objective", zone.shape, zone.name, None, (Key(say("legend.objective"), "area", "objective"),))
    key = Key(say("legend.zone", name=palette.liveries[zone.side_key].name), "area", "zone", zone.side_key)
    return Shape("zone", zone.shape, zone.name, zone.side_key, (key,))


@lru_cache(512)
def _formation(body: Body, palette: Palette, wording: object) -> tuple[Item, ...]:
    name, side = body.formation.name, body.formation.side_key
    squares, inked, letters, troops = _at_origin(body.standing, palette, wording)
    side_key = Key(say("legend.side", name=palette.liveries[side].name), "area", "bases", side)
    front_key = Key(say("legend.front"), "emblem", "front", None, _FRONT)
    lost = MultiPolygon([Polygon(body.on_table(base.corners)) for base in body.layout.bases[len(body.standing) :]])
    return (
        *(
            [Shape("empty_place", lost, name, None, (Key(say("legend.empty_place"), "area", "empty_place"),))]
            if lost
            else []
        ),
        Shape("bases", shapely.transform(squares, body.on_table), name, side, (side_key,)),
        Shape("emblem", shapely.transform(inked, body.on_table), name, side, troops),
        *(
            Mark("emblem", tuple(map(tuple, body.on_table(points).tolist())), size, name, side, (), text)
            for (text, size), points in letters.items()
        ),
        Shape("front", _front_mark(body), name, side, (front_key,)),
    )


@lru_cache(256)
def _at_origin(
    bases: tuple[Base, ...], palette: Palette, wording: object
) -> tuple[MultiPolygon, MultiPolygon, dict[tuple[str, float], list[Any]], tuple[Key, ...]]:
    """In a formation's own frame: its bases, their emblems, where their letters go, and a key for each troop."""
    emblem_of, inked, keys = emblems(palette.rules), [], {}
    letters: dict[tuple[str, float], list[Any]] = {}
    for base in bases:
        emblem, middle = emblem_of[base.name], base.corners.mean(axis=0)
        pictogram = emblem.on_base(*base.troop.base)
        inked += list(shapely.transform(polygons_of(pictogram.shape), middle.__add__))
        if pictogram.text:
            letters.setdefault((pictogram.text, pictogram.text_size), []).append(middle + pictogram.text_at)
        keys[base.name] = emblem
    labels = [term("troop", troop) for troop in keys]
    troops = (
        Key(label, "emblem", "emblem", None, each.on_base()) for label, each in zip(labels, keys.values(), strict=True)
    )
    return MultiPolygon([Polygon(base.corners) for base in bases]), MultiPolygon(inked), letters, tuple(troops)


def _front_mark(body: Body) -> Polygon:
    width = body.layout.front_rank[0].troop.base[0]
    return Polygon(body.on_table(_front(body.layout.ranks[0].half_width, width / 2)))


def _front(half_width: float, size: float) -> list[tuple[float, float]]:
    """A bar along the front edge, with a point in the middle."""
    right = [(0.36 * size, 0.04 * size), (half_width, 0.04 * size), (half_width, -0.14 * size)]
    return [(0, 0.5 * size), *right, *((-x, y) for x, y in right[::-1])]


_FRONT = Pictogram(Polygon(_front(0.62, 0.62)), "", (0.0, 0.0), 0.0)
