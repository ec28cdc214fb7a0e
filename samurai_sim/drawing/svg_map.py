"""A drawing as the contents of an SVG, whose y is the negative of the table's."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from samurai_sim.drawing import svg_items
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Item, Key
from samurai_sim.drawing.labels import Lettering, Placed
from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.drawing.roles import DEPTH
from samurai_sim.model.scenario import Scenario

_SORTS = {"piece": "piece", "zone": "zone", "objective": "zone"} | dict.fromkeys(
    ("bases", "empty_place", "emblem", "front"), "formation"
)
"""The roles that make up a thing's own shape."""
_CARRIED = ("firing", "error", "priority", "allowed", "eye", "counted")
"""The roles that lie on a formation, and so must keep up with it in a drag."""


def picture(
    drawing: Drawing,
    lettering: Lettering,
    scenario: Scenario,
    statuses: Mapping[str, str],
    prefix: str = "ss",
    faded: Collection[Item] = (),
) -> Tag:
    """Each thing is one group with its `data-name`, and each enemy has its status. Ids start with `prefix`."""

    def painted(item: Item) -> Tag:
        look = drawing.look(item)
        return svg_items.painted(item, svg_items.faded(look) if item in faded else look, drawing.point, prefix)

    def loose(items: Iterable[Item]) -> Tag:
        return tag("g", "", *(_carried(i.thing, painted(i)) if i.role in _CARRIED else painted(i) for i in items))

    def things(*sorts: str) -> Tag:
        groups = (
            ["g", _marks(name, sort, statuses), *map(painted, items)]
            for (name, sort), items in own.items()
            if sort in sorts
        )
        return tag("g", "", *groups)

    own: dict[tuple[str, str], list[Item]] = {}
    table, under, over = list[Item](), list[Item](), list[Item]()
    for item in drawing.items:
        if item.role in _SORTS:
            own.setdefault((item.thing, _SORTS[item.role]), []).append(item)
        elif item.role == "table":
            table.append(item)
        else:
            (under if DEPTH[item.role] < DEPTH["bases"] else over).append(item)
    # In an order that no step of a drag disturbs, so that only those that have moved are sent again.
    placed = sorted(lettering.placed, key=lambda each: (each.label.thing, each.label.topic))
    labels = tag("g", "", *(_label(drawing, each, prefix) for each in placed))
    layers = loose(table), things("piece", "zone"), loose(under), things("formation"), loose(over), labels
    return tag("g", "", *layers, transform="scale(1 -1)", font_family=_fonts(scenario))


def standalone(drawing: Drawing, lettering: Lettering, scenario: Scenario) -> Tag:
    """A whole SVG, for an image. It needs no style sheet."""
    left, bottom, right, top = drawing.frame
    style = tag("style", "", "path:not(.ss-hatch){vector-effect:non-scaling-stroke}text{white-space:pre}")
    box = f"{left:.4f} {-top:.4f} {right - left:.4f} {top - bottom:.4f}"
    contents = picture(drawing, lettering, scenario, {})
    return tag("svg", "", style, contents, xmlns="http://www.w3.org/2000/svg", viewBox=box)


def keys(drawing: Drawing, legend: Iterable[Key], prefix: str = "ss") -> list[Tag]:
    """The lines of a legend."""
    return [tag("div", "key", svg_items.sample(key, drawing.look(key), prefix), key.text) for key in legend]


def _marks(name: str, sort: str, statuses: Mapping[str, str]) -> dict[str, str]:
    return {"data-name": name, "data-sort": sort} | ({"data-status": statuses[name]} if name in statuses else {})


def _carried(name: str | None, *children: Tag) -> Tag:
    return ["g", {"data-follows": name} if name else {}, *children]


def _label(drawing: Drawing, placed: Placed, prefix: str) -> Tag:
    leader = (svg_items.painted(line, drawing.look(line), drawing.point, prefix) for line in placed.leader)
    words = svg_items.label(placed, drawing.look(placed.label), drawing.point)
    return _carried(None if placed.label.topic else placed.label.thing, *chain(leader, [words]))


def _fonts(scenario: Scenario) -> str:
    """Labels are measured for DejaVu Sans, whose widths Verdana shares."""
    own = "".join(letter for letter in scenario.style.font or "" if letter.isalnum() or letter in " -")
    return f"'{own}', " * bool(own) + "'DejaVu Sans', Verdana, sans-serif"
