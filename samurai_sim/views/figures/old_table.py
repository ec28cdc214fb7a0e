"""Drawing what stands on the table: terrain, formations, and what is wrong with them."""

from collections.abc import Collection, Iterable

import numpy as np
import shapely
from matplotlib.lines import Line2D
from matplotlib.path import Path

from samurai_sim.model.ground import Body
from samurai_sim.model.problems import Problem
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.views.figures import style
from samurai_sim.views.figures.sheet import Sheet
from samurai_sim.views.figures.style import ALARM, INK
from samurai_sim.words.reasons import printable, say, term

_MOST_LABELS = 80  # beyond this, names would hide the table
_MOST_PROBLEMS = 12


def draw_table(
    sheet: Sheet, scenario: Scenario, *, unnamed: Collection[str] = (), without: Collection[str] = ()
) -> None:
    """The table and everything on it but `without`. The caller labels the `unnamed` itself."""
    table = scenario.ground.surface
    sheet.shape(table, style.TABLE)
    if sheet.view.intersection(table).area > sheet.view.area / 100:
        sheet.on_table = sheet.view.intersection(table)
    draw_things(sheet, scenario, [thing.name for thing in scenario if thing.name not in without], unnamed)


def draw_things(
    sheet: Sheet, scenario: Scenario, names: Iterable[str], unnamed: Collection[str] = (), *, see_through: bool = False
) -> None:
    shown = [name for name in names if sheet.shows(scenario.footprint(name))]
    # A mere corner of a piece at the frame's edge is drawn, but would be a puzzle to name.
    slivers = {name for name in shown if isinstance(scenario[name], Terrain) and _is_sliver(sheet, scenario[name])}
    pieces = [scenario[name] for name in shown if isinstance(scenario[name], Terrain)]
    _draw_formations(
        sheet, scenario, [scenario.body(name) for name in shown if not isinstance(scenario[name], Terrain)]
    )
    for piece in sorted(pieces, key=lambda piece: -piece.shape.area):
        cover = scenario.ground.cover_of(piece)
        key = say(
            "legend.piece" if scenario.ground.blocks_sight(piece) else "legend.clear_piece",
            kind=piece.kind,
            cover=cover,
        )
        sheet.shape(
            piece.shape,
            style.piece_style(piece.kind, cover) | ({"alpha": 0.6} if see_through else {}),
            None if piece.name in slivers else key,
        )
    for name in shown if len(shown) <= _MOST_LABELS else ():
        if name not in unnamed and name not in slivers:
            sheet.label(
                name_of(scenario, name), scenario.footprint(name), "piece" if scenario[name] in pieces else "plain"
            )


def name_of(scenario: Scenario, name: str) -> str:
    """A label's first line. With more than two sides, light and dark no longer tell them apart, so it says which."""
    thing = scenario[name]
    if isinstance(thing, Terrain) or len(set(scenario.ground.sides)) <= 2:
        return printable(name)
    return printable(f"{name} ({thing.side})")


def draw_problems(sheet: Sheet, scenario: Scenario, problems: Iterable[Problem]) -> None:
    for problem in list(problems)[:_MOST_LABELS]:
        shapes = [scenario.footprint(name) for name in problem.names[: 1 if problem.slide else 2]]
        if problem.severity == "warning":
            sheet.shape(shapes, style.WARNING, say("legend.narrow"))
            continue
        sheet.shape(shapes, style.ERROR, say("legend.illegal"))
        sheet.label(term("problem_name", problem.code), shapes[0], "alarm")
        if problem.slide:
            centre = scenario.body(problem.names[0]).centre
            sheet.arrow([centre, centre + problem.slide], INK, say("legend.slide"))


def draw_ghost(sheet: Sheet, body: Body, key: str, alarm: bool = False) -> None:
    """A formation's outline and front, where it was or would be."""
    sheet.shape(body.shape, {**style.GHOST, "edgecolor": ALARM if alarm else INK}, key)
    sheet.shape(_front_mark(body), {"facecolor": ALARM if alarm else style.GREY, "edgecolor": "none", "zorder": 2.6})
    sheet.keep_clear([body.shape])


def _is_sliver(sheet: Sheet, piece: Terrain) -> bool:
    if sheet.view.contains(piece.shape):
        return False
    return piece.shape.intersection(sheet.view).area < min(piece.shape.area / 8, sheet.view.area / 150)


def _draw_formations(sheet: Sheet, scenario: Scenario, bodies: list[Body]) -> None:
    arms = {}
    for side, livery in style.liveries(scenario.formations).items():
        squares: list[shapely.Polygon] = []
        glyphs = []
        for body in (body for body in bodies if body.formation.side_key == side):
            corners = body.on_table([base.corners for base in body.layout.bases])
            squares += map(shapely.Polygon, corners)
            for base in body.layout.bases:
                arm, name = style.arm_of(base.name, scenario.rules)
                glyph = arms[arm] = style.glyph(name)
                glyphs.append(
                    Path(
                        body.on_table(np.asarray(glyph.vertices) * min(base.troop.base) + base.corners.mean(axis=0)),
                        glyph.codes,
                    )
                )
        if squares:
            look = {"facecolor": livery.fill, "edgecolor": INK, "linewidth": 0.6, "zorder": 3}
            sheet.shape(squares, look, say("legend.side", name=livery.name))
            sheet.path(Path.make_compound_path(*glyphs), {"facecolor": livery.ink, "edgecolor": "none", "zorder": 3.1})
    if not bodies:
        return
    for arm, glyph in arms.items():
        sheet.legend.setdefault(term("arm", arm), _marker(glyph, 8 if arm == "teppo" else 12))
    sheet.shape([_front_mark(body) for body in bodies], {"facecolor": INK, "edgecolor": "none", "zorder": 3.2})
    sheet.legend.setdefault(say("legend.front"), _marker(style.path_of(_front(1.0, 1.0)), 15))
    sheet.keep_clear([body.shape for body in bodies], 0.12)


def _front_mark(body: Body) -> shapely.Polygon:
    width = body.layout.front_rank[0].troop.base[0]
    return shapely.Polygon(body.on_table(_front(body.layout.ranks[0].half_width, width / 2).exterior.coords))


def _front(half_width: float, size: float) -> shapely.Polygon:
    """A bar along the front edge, with a point in the middle."""
    right = [(0.36 * size, 0.04 * size), (half_width, 0.04 * size), (half_width, -0.14 * size)]
    return shapely.Polygon([(0, 0.5 * size), *right, *((-x, y) for x, y in right[::-1])])


def _marker(path: Path, size: float) -> Line2D:
    return Line2D([], [], linestyle="none", marker=path, markersize=size, color=INK, markeredgewidth=0)
