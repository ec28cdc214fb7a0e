"""The roles that an item of a drawing can have. Its look, its layer, its legend and what hides it follow from them.

Whatever a colour says, lightness, a pattern or a word says too.
"""

from dataclasses import dataclass

from samurai_sim.drawing.colours import ALARM, GOLD, GREY, INK, PAPER, PATH, WHITE

LAYERS = TERRAIN, ZONES, RULING, FORMATIONS, LABELS = ("terrain", "zones", "ruling", "formations", "labels")
"""In the order in which they are painted."""


@dataclass(frozen=True)
class Look:
    """How something is painted. Colours are #rrggbb, and sizes are in points beside text of 9 points."""

    fill: str | None = None
    opacity: float = 1.0
    """Of the fill alone."""
    stroke: str | None = None
    width: float = 0.0
    dashes: tuple[float, ...] = ()
    hatch: str = ""
    """A pattern in the stroke's colour, made of . o x + / \\ | and -. A sign that is repeated is denser."""
    symbol: str = ""
    """Of a mark: dot, diamond, star, burst or cross."""
    size: float = 9.0
    """Of a mark or a text."""
    ink: str = INK
    """Of a text, whose box has the fill and the stroke."""
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True)
class Role:
    layer: str
    look: Look
    hidden_by: str = ""
    """The word that hides it, besides the name of its layer."""
    key: str = ""
    """Its words in the legend, if they are always the same."""
    solid: bool = False
    """Labels never cover it."""
    avoided: float = 0.0
    """How much labels would rather not cover its lines."""
    within: bool = False
    """As a label, it sits on its shape if it can."""


def _label(
    fill: str = PAPER, opacity: float = 0.9, *, within: bool = False, hidden_by: str = "", **look: object
) -> Role:
    return Role(LABELS, Look(fill, opacity, **look), hidden_by, within=within)  # type: ignore[arg-type]


_RANGE, _CORRIDOR = "#6b4e00", "#8a6500"

# Within a layer, the later is painted over the earlier. Labels choose their places in this order too.
ROLES = {
    "table": Role(TERRAIN, Look(PAPER, stroke=GREY, width=1.0), avoided=0.6),
    "piece": Role(TERRAIN, Look(width=1.0), avoided=0.6),
    "zone": Role(ZONES, Look(opacity=0.16, width=1.3, dashes=(7, 3)), avoided=0.3),
    "objective": Role(ZONES, Look(GOLD, 0.3, INK, 1.2, (5, 2, 1.2, 2)), key="legend.objective", avoided=1.0),
    "safe": Role(RULING, Look(PAPER, 0.0), key="legend.safe"),
    "barred": Role(RULING, Look("#73737a", 0.12)),
    "unseen": Role(RULING, Look("#4a5f8a", 0.22, "#8794b3", 0.0, hatch="//")),
    "shadow_edge": Role(RULING, Look(stroke="#4a5f8a", width=0.6)),
    "no_stand": Role(RULING, Look("#68309a", 0.04, "#b9a8c9", 0.0, hatch="..")),
    "sheltered": Role(RULING, Look("#8a5a2b", 0.1, "#b08a5f", 0.0, hatch="||")),
    "far": Role(RULING, Look("#c24a04", 0.06, "#d99568", 0.0, hatch="\\\\\\")),
    "banned": Role(RULING, Look("#c24a04", 0.06, "#d99568", 0.0, hatch="xx"), key="legend.banned"),
    "shade": Role(RULING, Look(opacity=0.85)),
    "contour": Role(RULING, Look(stroke="#7a3c00", width=0.6), avoided=0.7),
    "fire_shade": Role(RULING, Look(opacity=0.75)),
    "fire_contour": Role(RULING, Look(stroke="#4a1f73", width=0.6), avoided=0.7),
    "corridor": Role(RULING, Look("#ffd133", 0.2), "corridor", "legend.corridor"),
    "corridor_line": Role(RULING, Look(stroke=_CORRIDOR, width=1.1), "corridor", avoided=0.8),
    "field_of_fire": Role(RULING, Look(stroke=INK, width=1.0, dashes=(6, 3)), "corridor", "legend.field_of_fire"),
    "virtual_base": Role(RULING, Look(WHITE, 0.8, INK, 0.9, (1.8, 1.4)), "corridor", "legend.virtual_base", solid=True),
    "warning": Role(RULING, Look(stroke="#a85c00", width=1.6, dashes=(3.2, 3.2)), "warnings", "legend.narrow"),
    "range": Role(RULING, Look(stroke=_RANGE, width=1.3), "ranges", avoided=1.0),
    "run": Role(RULING, Look("#4fc3ae", 0.22, "#0b6b5c", 1.5, (7.5, 3)), "ranges", avoided=1.0),
    "walk": Role(RULING, Look("#6b9ee6", 0.6, PATH, 1.2), "ranges", avoided=1.0),
    "other_reach": Role(RULING, Look(stroke=INK, width=1.5, dashes=(1.5, 2.2)), "ranges", avoided=1.0),
    "ghost": Role(RULING, Look(WHITE, 0.55, INK, 1.0, (3, 2)), solid=True),
    "ghost_front": Role(RULING, Look(GREY)),
    "blocker": Role(RULING, Look(stroke=ALARM, width=2.0), "sight", "legend.blocker", avoided=1.2),
    "sight": Role(RULING, Look(stroke=INK, width=0.8), "sight", "legend.sight", avoided=2.5),
    "no_sight": Role(RULING, Look(stroke=ALARM, width=1.5, dashes=(1.5, 2.4)), "sight", "legend.no_sight", avoided=2.0),
    "cross": Role(RULING, Look(ALARM, stroke=WHITE, width=0.8, symbol="cross"), "sight", solid=True),
    "allowed": Role(RULING, Look(stroke=INK, width=1.4, dashes=(4.2, 2.2)), "statuses", "legend.allowed", solid=True),
    "forbidden": Role(
        RULING, Look(stroke=ALARM, width=2.0, dashes=(1.2, 1.6)), "statuses", "legend.forbidden", solid=True
    ),
    "priority": Role(RULING, Look(stroke=INK, width=2.8), "statuses", "legend.priority", solid=True),
    "bases": Role(FORMATIONS, Look(stroke=INK, width=0.6), solid=True),
    "empty_place": Role(FORMATIONS, Look(WHITE, 0.75, GREY, 0.6), solid=True),
    "emblem": Role(FORMATIONS, Look(INK)),
    "front": Role(FORMATIONS, Look(INK), solid=True),
    "firing": Role(FORMATIONS, Look(GOLD, stroke=INK, width=0.5, symbol="star"), "firing"),
    "supporting": Role(FORMATIONS, Look(WHITE, stroke=INK, width=0.5, symbol="star"), "firing", "legend.supporting"),
    "falling": Role(FORMATIONS, Look(ALARM, stroke=WHITE, width=0.8, symbol="cross"), "firing", "legend.falling"),
    "counted": Role(FORMATIONS, Look(GOLD, 0.45, _RANGE, 1.6, hatch="///"), "ranges", "legend.counted"),
    "eye": Role(FORMATIONS, Look(WHITE, stroke=INK, width=1.0, symbol="dot", size=5), "sight", "legend.eye"),
    "refused": Role(FORMATIONS, Look(WHITE, 0.55, ALARM, 1.0, (3, 2)), key="legend.refused", solid=True),
    "refused_front": Role(FORMATIONS, Look(ALARM)),
    "error": Role(FORMATIONS, Look(WHITE, 0.55, ALARM, 2.2, hatch="///"), key="legend.illegal"),
    "slide": Role(FORMATIONS, Look(stroke=INK, width=1.9), key="legend.slide", avoided=2.0),
    "slid": Role(FORMATIONS, Look(stroke=PATH, width=1.9, dashes=(3, 2)), key="legend.end", solid=True),
    "path": Role(FORMATIONS, Look(stroke=PATH, width=1.9), key="legend.path", avoided=2.0),
    "refused_path": Role(
        FORMATIONS, Look(stroke=ALARM, width=1.9, dashes=(7.6, 3.8)), key="legend.refused_path", avoided=2.0
    ),
    "spent": Role(FORMATIONS, Look(GOLD, stroke=INK, width=0.9, symbol="diamond", size=7), solid=True),
    "spot": Role(FORMATIONS, Look(GOLD, stroke=INK, width=0.9, symbol="dot", size=6), solid=True),
    "contact": Role(FORMATIONS, Look(GOLD, stroke=INK, width=0.9, symbol="burst", size=15), key="legend.contact"),
    "selection": Role(LABELS, Look(stroke=PATH, width=1.6)),
    "handle": Role(LABELS, Look(WHITE, stroke=PATH, width=1.8, symbol="dot", size=8), key="legend.handle", solid=True),
    "kept_clear": Role(LABELS, Look(), solid=True),
    "extension": Role(LABELS, Look(stroke=PATH, width=0.6), avoided=1.0),
    "measure": Role(LABELS, Look(stroke=PATH, width=0.9), avoided=2.0),
    "leader": Role(LABELS, Look(stroke=GREY, width=0.8)),
    "pointer": Role(LABELS, Look(stroke=INK, width=0.9)),
    "scale_gap": Role(LABELS, Look(WHITE, stroke=INK, width=0.7), "scale", solid=True),
    "scale_bar": Role(LABELS, Look(INK, stroke=INK, width=0.7), "scale", solid=True),
    "scale_label": _label(hidden_by="scale", size=8),
    "measure_label": _label(opacity=0.92, within=True, ink=PATH, bold=True),
    "priority_label": _label(INK, 1.0, stroke=INK, width=0.9, ink=WHITE, bold=True),
    "allowed_label": _label(WHITE, opacity=1.0, stroke=INK, width=0.9, bold=True),
    "alarm_label": _label(WHITE, opacity=1.0, stroke=ALARM, width=0.9, ink=ALARM, bold=True),
    "main_label": _label(bold=True),
    "callout": _label(opacity=0.92, italic=True),
    "label": _label(),
    "faint_label": _label(opacity=0.75, ink=GREY, size=8.1),
    "range_label": _label(opacity=0.75, hidden_by="ranges", ink=_RANGE, size=8.1),
    "area_label": _label(opacity=1.0, within=True, bold=True),
    "piece_label": _label(opacity=0.8, within=True, ink="#3d3a32", size=8.1, italic=True),
    "zone_label": _label(opacity=0.8, within=True, hidden_by="zones", size=8.1, bold=True, italic=True),
}

DEPTH = {role: depth for depth, role in enumerate(ROLES)}
"""Each role's place in the order of painting."""
