"""Editing a `[[figure]]` block: what each field of its form, and each click on it, makes of it."""

from typing import Any

import shapely

from samurai_sim.editing import fields
from samurai_sim.editing.pen_strokes import tidy
from samurai_sim.editing.pointer import thing_at
from samurai_sim.editing.snapping import snapped_point
from samurai_sim.files import disk
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import lengths, readers
from samurai_sim.model.diagram import HIDEABLE, MAPS, Diagram, Place
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

Frame = tuple[float, float, float, float]
EDGES = ("left", "bottom", "right", "top")
LISTS = ("measure", "callouts", "moves")

_TYPED = ("name", "width", "scale", "title", "caption", "shooter", "order", "target", "formation", "first", "last")
_NO_MOVES: dict[str, Any] = {"moves": (), "move": None, "facing": None, "contact": None, "legal": None}


def maps_of(block: Diagram) -> tuple[str, ...]:
    """A block that names only a formation shows its reach."""
    return block.map or (("reach",) if block.formation and not block.all_moves else ())


def with_field(scenario: Scenario, block: Diagram, key: str, typed: str) -> Diagram:
    """An empty field states nothing. A width takes the place of a scale, and a shot that of moves."""
    key, value = readers.choice(_TYPED, "key")(key), readers.text(typed).strip() or None
    changes: dict[str, Any] = {key: value}
    if key == "name" and (why := disk.unfit_name(readers.name(typed))):
        raise ScenarioError(why)
    if key == "width" and value:
        changes = {
            "width": fields.meant(value, block.width if block.width and not block.width[-1].isdigit() else "cm"),
            "scale": None,
        }
    elif key == "scale" and value:
        changes = {"scale": f"1:{value}" if fields.is_bare(value) else value, "width": None}
    elif key in ("first", "last"):
        number, (first, last) = readers.whole(1, max(1, len(scenario.steps)))(typed), block.steps or (1, 1)
        changes = {"steps": (number, max(number, last)) if key == "first" else (min(first, number), number)}
    elif key == "shooter":
        return _showing(scenario, block, value, maps_of(block))
    return _changed(scenario, block, changes)


def with_map(scenario: Scenario, block: Diagram, kind: str, on: bool) -> Diagram:
    wanted = {*maps_of(block), kind} if readers.flag(on) else {*maps_of(block)} - {kind}
    readers.choice(MAPS, "map")(kind)
    return _showing(scenario, block, block.shooter, tuple(each for each in MAPS if each in wanted))


def with_part(block: Diagram, part: str, shown: bool) -> Diagram:
    """Show or hide the title, the caption, the set-up distances, or one of what `hide` takes."""
    part, shown = readers.choice(("title", "caption", "setup", *HIDEABLE))(part), readers.flag(shown)
    if part in HIDEABLE:
        return block.changed({"hide": [each for each in block.hide if each != part] + [part] * (not shown)})
    return block.changed({part: shown if part == "setup" else None if shown else ""})


def with_frame(block: Diagram, frame: Frame | None) -> Diagram:
    return block.changed({"frame": frame and _with_room([round(edge, 2) for edge in frame])})


def with_edge(scenario: Scenario, block: Diagram, frame: Frame, edge: str, typed: str) -> Diagram:
    """The other edges stay where they are in that `frame`."""
    edges: dict[str, Any] = dict(zip(EDGES, block.frame or (round(each, 2) for each in frame), strict=True))
    edges[edge] = fields.length_meant(scenario, typed, edges[readers.choice(EDGES)(edge)])
    in_ud = [scenario.argument("frame", readers.coordinate, each) for each in edges.values()]
    return _changed(scenario, block, {"frame": _with_room(in_ud)})


def place_at(scenario: Scenario, point: Point, reach: float) -> Place:
    """A formation or the edge of a piece by its name, so that the figure follows it. Anything else is a point."""
    name = thing_at(scenario, point, reach / 2, zones=False)
    if name and (name in scenario.ground.row or scenario.footprint(name).boundary.dwithin(shapely.Point(point), reach)):
        return name
    snapped, snap = snapped_point(scenario, point, reach, {"flush"}, None)
    return snapped if snap else as_point(tidy(point, 0.05))


def with_added(block: Diagram, key: str, item: Any) -> Diagram:
    if key == "moves":
        unshot = {"shooter": None, "target": None, "formation": None, "order": "standard", "map": ()}
        return block.changed(unshot | _NO_MOVES | {"moves": [*block.all_moves, item]})
    return block.changed({key: [*getattr(block, key), item]})


def with_item(block: Diagram, key: str, number: int, changes: dict[str, Any] | None) -> Diagram:
    """Change some keys of one callout or move or, with no `changes`, remove it or a measure."""
    key = readers.choice(LISTS)(key)
    items: list[Any] = [each.stated() for each in block.all_moves] if key == "moves" else list(getattr(block, key))
    number = readers.whole(0, len(items) - 1)(number)
    items[number : number + 1] = [] if changes is None else [{**items[number], **changes}]
    unmoved = {"formation": None, "order": "standard"} | _NO_MOVES if key == "moves" else {}
    return block.changed(unmoved | {key: items})


def _with_room(edges: list[float]) -> list[float]:
    if edges[2] <= edges[0] or edges[3] <= edges[1]:
        raise ScenarioError(Reason("diagrams.empty_frame"))
    return edges


def _showing(scenario: Scenario, block: Diagram, shooter: str | None, maps: tuple[str, ...]) -> Diagram:
    """The maps stay those of their formation. New ones are of the shooter, or else of the first formation."""
    if block.all_moves and not (shooter or maps):
        return block
    first = None if shooter or not scenario.formations else scenario.formations[0].name
    formation = (block.formation or (None if shooter else block.shooter) or first) if maps else None
    keeps_order = (
        (shooter or maps) and block.order in scenario.rules.orders and scenario.rules.orders[block.order].shoots
    )
    changes = {
        "shooter": shooter,
        "map": maps,
        "formation": formation,
        "order": block.order if keeps_order else "standard",
    }
    if maps and not (shooter or formation):
        raise ScenarioError(Reason("studio.needs_formation"))
    return block.changed(_NO_MOVES | changes | {"target": block.target if shooter == block.shooter else None})


def _changed(scenario: Scenario, block: Diagram, changes: dict[str, Any]) -> Diagram:
    with lengths.scaled(scenario.rules.ud_mm):
        return block.changed(changes)
