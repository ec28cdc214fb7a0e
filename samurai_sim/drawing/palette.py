"""From a role to its look, under a style: the colours of sides and terrain, and the dashes of weapons."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Any
from zlib import crc32

from samurai_sim.drawing import colours
from samurai_sim.drawing.colours import INK, WHITE
from samurai_sim.drawing.roles import ROLES, Look
from samurai_sim.model.formation import side_key
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.style import Style, hex_of
from samurai_sim.words.spelling import squash

HEAD = ("head",)
"""The variant of a line's role that its arrowheads have. Being no string, it is no name of the designer's."""

_COVER_HATCH = {"none": "", "light": "..", "heavy": "xx"}
# A fill, and a pattern that parts the kind from another of the same cover in greyscale.
_KINDS = {
    "field": ("#efe6b4", ""),
    "river": ("#cfe5f2", "-"),
    "forest": ("#cde0bb", ""),
    "hamlet": ("#ecd6bd", "|"),
    "fort": ("#d6d3d9", ""),
    "escarpment": ("#d9cbc0", "-"),
}
_OWN_PATTERNS = ("/", "||", "\\\\", "o", "//", "|", "\\", "++", "///", "oo")
_OWN_HUES = (0.72, 0.47, 0.95, 0.2, 0.82, 0.62, 0.03, 0.36)

# A dark and a light of each hue, and the names of sides that ask for it.
_HUES = {
    "blue bleu bleus": ("#17508f", "#a9d3f2"),
    "red rouge rouges": ("#a92f1b", "#f6b4a2"),
    "green vert verts": ("#146145", "#a5dfc3"),
    "purple violet violets": ("#5e3585", "#d9c2ee"),
    "yellow jaune jaunes orange": ("#7a5200", "#f7dd85"),
    "black noir noirs white blanc blancs grey gris": ("#333333", "#e8e8e8"),
}
_DASHES = {"teppo": (6.5, 2.6, 1.3, 2.6), "yumi": (10.4, 3.9)}
_OWN_DASHES = [
    *((dash, gap) for dash, gap in product((1.3, 4.0), (2.0, 5.0))),
    *((dash, 2.2, *(dot, 2.2) * dots) for dash, dot, dots in product((8.0, 16.0), (1.3, 4.0), (2, 3, 4))),
]


@dataclass(frozen=True)
class Livery:
    """A side's name as first typed, the colour of its bases, and of what is drawn on them."""

    name: str
    fill: str
    ink: str


class Palette:
    """The looks of one scenario. `palette_of` gives the same one for as long as they are unchanged."""

    def __init__(self, sides: Mapping[str, str], rules: Rules, style: Style) -> None:
        self.rules = rules
        self.liveries = liveries(sides, {side_key(name): hex_of(fill) for name, fill in style.sides.items()})
        self._fills = {kind: hex_of(fill) for kind, fill in style.terrain.items()}

    def look(self, role: str, variant: Hashable = None) -> Look:
        usual = ROLES[role].look
        return usual if variant is None else replace(usual, **self._varied(role, variant))

    def _varied(self, role: str, variant: Any) -> dict[str, Any]:
        if variant == HEAD:
            return {"fill": ROLES[role].look.stroke, "width": 0.0, "dashes": ()}
        match role:
            case "piece":
                return self._piece(*variant)
            case "range":
                return {"dashes": _dashes(self.rules.weapons)[variant]}
            case "shade":
                return {"fill": colours.warm(variant)}
            case "fire_shade":
                return {"fill": colours.cool(variant)}
        return _in_livery(role, self.liveries[variant])

    def _piece(self, kind: str, cover: str, blocks_sight: bool) -> dict[str, Any]:
        fill, pattern = _KINDS.get(kind) or _own_kind([k for k in self.rules.terrain if k not in _KINDS].index(kind))
        fill = self._fills.get(kind, fill)
        return {
            "fill": fill,
            "stroke": colours.edge_of(fill),
            "hatch": _COVER_HATCH[cover] + pattern,
            "dashes": () if blocks_sight else (4.0, 2.0),
        }


def palette_of(scenario: Scenario, style: Style | None = None) -> Palette:
    owners: tuple[Any, ...] = (*scenario.formations, *(zone for zone in scenario.zones if zone.side))
    sides = {owner.side_key: owner.side for owner in reversed(owners)}
    return _palette(tuple(sorted(sides.items())), scenario.rules, scenario.style if style is None else style)


@lru_cache(16)
def _palette(sides: tuple[tuple[str, str], ...], rules: Rules, style: Style) -> Palette:
    return Palette(dict(sides), rules, style)


def liveries(names: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, Livery]:
    """Sides with no `chosen` colour take light and dark in turn, so that two are told apart in greyscale."""
    asked = {key: next((hue for hue in _HUES if squash(key) in hue.split()), None) for key in names}
    spare = [hue for hue in _HUES if hue not in asked.values()] or list(_HUES)
    # Red is dark even when it is alone, so that adding or removing the other side does not repaint it.
    first_dark = bool(names) and asked[min(names)] == "red rouge rouges"
    for index, key in enumerate(sorted(names)):
        if key in chosen:
            first_dark = (colours.ink_on(chosen[key]) == WHITE) != bool(index % 2)
    found = {}
    for index, key in enumerate(sorted(names)):
        dark, light = _HUES[asked[key] or spare[index % len(spare)]]
        fill = chosen.get(key, dark if (index + first_dark) % 2 else light)
        found[key] = Livery(names[key], fill, colours.ink_on(fill))
    return found


def _in_livery(role: str, livery: Livery) -> dict[str, Any]:
    too_dark = colours.contrast(livery.fill, INK) < 1.6  # for the lines between its bases to show
    match role:
        case "bases":
            return {"fill": livery.fill, "stroke": "#b5b5b8" if too_dark else INK}
        case "emblem":
            return {"fill": livery.ink}
        case "front":
            return {"stroke": WHITE, "width": 0.5} if too_dark else {}
    light = livery.ink == INK
    return {
        "fill": livery.fill,
        "opacity": 0.35 if light else 0.16,
        "stroke": colours.mixed(livery.fill, INK, 0.45 * light),
    }


def _own_kind(index: int) -> tuple[str, str]:
    turns, hue = divmod(index, len(_OWN_HUES))
    fill = colours.pastel(_OWN_HUES[hue] + 0.037 * turns, 0.87 - 0.07 * (turns % 4))
    return fill, _OWN_PATTERNS[index % len(_OWN_PATTERNS)]


def _dashes(weapons: Iterable[str]) -> dict[str, tuple[float, ...]]:
    """A weapon's dashes follow from its name, so they are the same in every figure, unless another has them already."""
    found: dict[str, tuple[float, ...]] = dict(_DASHES)
    for weapon in weapons:
        first = crc32(weapon.encode(errors="replace")) % len(_OWN_DASHES)
        choices = _OWN_DASHES[first:] + _OWN_DASHES[:first]
        found.setdefault(weapon, next((each for each in choices if each not in found.values()), choices[0]))
    return found
