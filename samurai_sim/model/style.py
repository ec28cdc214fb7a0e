"""A `[style]` table: the look that a designer gives their figures."""

import re
from collections.abc import Mapping
from typing import Any, Self

import attrs
from attrs import field

from samurai_sim.model import lengths, readers
from samurai_sim.model.formation import side_key
from samurai_sim.model.values import Named, Value, by_key, read_once
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

UNITS = ("UD", *lengths.MILLIMETRES)


def hex_of(colour: str) -> str:
    """A colour as `#rrggbb`. Only a spelling that is Matplotlib's alone, such as "tab:blue", loads Matplotlib."""
    from PIL import ImageColor

    if re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return colour.lower()
    if colour.lower() in ImageColor.colormap:
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(colour)[:3])
    from matplotlib import colors

    if cycled := re.fullmatch("C([0-9]+)", colour):  # in the default cycle, whatever the user's settings are
        return str(list(colors.TABLEAU_COLORS.values())[int(cycled[1]) % 10]).lower()
    if not colors.is_color_like(colour):
        guess = spelling.closest(colour, ImageColor.colormap, cutoff=0.75)
        raise ScenarioError(spelling.unknown("colour", colour, [guess])) if guess else readers.wrong("colour", colour)
    return colors.to_hex(colour)


def _read_colour(given: Any) -> str:
    if isinstance(given, list | tuple) and len(given) in (3, 4):
        parts = map(readers.number(0.0, 1.0, units=("",)), given[:3])
        return "#" + "".join(f"{round(255 * part):02x}" for part in parts)
    if not isinstance(given, str):
        raise readers.wrong("colour", given)
    hex_of(colour := readers.name(given))
    return colour


def _read_units(given: Any) -> str:
    return (isinstance(given, str) and lengths.unit_of(given)) or readers.choice(UNITS, "unit")(given)


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Style(Value):
    """The colours of sides and of kinds of terrain, the font, and the units in which lengths are given."""

    _internal = ("colour_of_side",)

    sides: Named[str] = field(converter=by_key(readers.name, _read_colour), default=Named())
    terrain: Named[str] = field(converter=by_key(readers.word("kind"), _read_colour, "kind"), default=Named((), "kind"))
    font: str | None = field(converter=readers.optional(readers.name), default=None)
    units: str = field(converter=_read_units, default="UD")

    def colour_of_side(self, side: str) -> str | None:
        return next((colour for name, colour in self.sides.items() if side_key(name) == side_key(side)), None)

    def changed(self, changes: "Mapping[str, Any] | Style") -> Self:
        """This style with another on top. Colours merge one by one."""
        top = super().changed(changes.stated() if isinstance(changes, Style) else changes)
        sides = {name: colour for name, colour in self.sides.items() if top.colour_of_side(name) is None}
        merged = {"sides": Named({**sides, **top.sides}), "terrain": Named({**self.terrain, **top.terrain}, "kind")}
        return self._of(top.fields() | merged)


DEFAULT_STYLE = Style()


def per_ud(units: str, ud_mm: float | None) -> float:
    """How many of those units make one UD."""
    if units == "UD":
        return 1.0
    if ud_mm is None:
        raise ScenarioError(Reason("error.units_without_ud", units=units))
    return ud_mm / float(lengths.MILLIMETRES[units])
