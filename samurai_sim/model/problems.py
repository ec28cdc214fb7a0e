"""Illegal placements. They stop rulings, but never stop a scenario from loading or being drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from samurai_sim._late import Shown
from samurai_sim.geometry.frames import as_point, norm
from samurai_sim.geometry.growing import outline_escape
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point, at_most
from samurai_sim.model import limits
from samurai_sim.model.ground import Body, Ground, Placement, pair_list
from samurai_sim.model.terrain import Terrain
from samurai_sim.words.reasons import PLAIN, Phrasing, Reason

# A circle is a 64-gon, and so a little narrower than its diameter.
_ALLOWANCE = 0.99
_HUGE_BASE = 10.0


@dataclass(frozen=True, repr=False)
class Problem(Shown):
    """One illegal placement ("error") or doubtful one ("warning"). A straddle has the `slide` that clears it."""

    severity: str
    code: str
    names: tuple[str, ...]
    _why: Reason | None = None
    _straddle: tuple[Body, Terrain] | None = field(default=None, compare=False)
    phrasing: Phrasing = field(default=PLAIN, compare=False)

    _internal = ("why", "phrasing")

    @property
    def message(self) -> str:
        return str(self.why)

    @property
    def why(self) -> Reason:
        if self._why:
            return self._why.phrased(self.phrasing)
        slide, (name, piece) = self.slide, self.names
        length = float(norm(np.array(slide)))
        return Reason("problem.straddle", self.phrasing, name=name, piece=piece, slide=slide, length=length)

    @cached_property
    def slide(self) -> Point | None:
        # Worked out only when asked for: most straddles are met by a search that just wants to know "illegal".
        if self._straddle is None:
            return None
        body, piece = self._straddle
        parts = body.layout.parts(body.formation.facing, TOLERANCE / 100)
        return as_point(outline_escape(piece.shape, parts, np.array(body.formation.at)).round(7) + 0.0)


def errors_of(ground: Ground) -> Iterator[Problem]:
    rules, rows = ground.rules, np.arange(len(ground.bodies))
    yield from misplacements(ground, ground.placement, rows, ground.bodies)
    for body in ground.bodies:
        if (formation := body.formation).hits and not body.standing:
            why = Reason("problem.destroyed", name=formation.name, hits=formation.hits, most=body.layout.losses[-1] - 1)
            yield Problem("error", "destroyed", (formation.name,), why)
        if formation.bases > rules.max_bases:
            why = Reason("problem.too_many_bases", name=formation.name, bases=formation.bases, most=rules.max_bases)
            yield Problem("error", "too_many_bases", (formation.name,), why)
    for piece in ground.terrain:
        if _too_small(piece, rules.min_terrain_diameter):
            why = Reason(
                "problem.terrain_too_small", name=piece.name, span=piece.span, least=rules.min_terrain_diameter
            )
            yield Problem("error", "terrain_too_small", (piece.name,), why)


def warnings_of(ground: Ground) -> Iterator[Problem]:
    least = ground.rules.min_terrain_diameter
    for piece in ground.terrain:
        if least and not _too_small(piece, least) and not piece.holds_circle(_ALLOWANCE * least):
            why = Reason("problem.terrain_narrow", name=piece.name, least=least)
            yield Problem("warning", "terrain_narrow", (piece.name,), why)


def misplacements(ground: Ground, placement: Placement, who: Array, bodies: Sequence[Body]) -> Iterator[Problem]:
    """What is wrong with how `bodies` stand, each in place of the formation whose row is in `who`."""
    for row in np.flatnonzero(placement.off_table).tolist():
        yield Problem("error", "off_table", (ground.names[who[row]],), _why_off_table(ground, bodies[row]))
    pairs = pair_list(placement.overlapping[:, : 2 * limits.OVERLAPS])
    for names in sorted({ground.names_of([who[row], other]) for row, other in pairs})[: limits.OVERLAPS]:
        yield Problem("error", "overlap", names, Reason("problem.overlap", names=names))
    straddles = pair_list(ground.straddles(placement, who)[:, : limits.OVERLAPS])
    for body, piece in sorted(((bodies[row], ground.terrain[p]) for row, p in straddles), key=_names):
        yield Problem("error", "straddle", _names((body, piece)), None, (body, piece))


def _why_off_table(ground: Ground, body: Body) -> Reason:
    """A base that is huge, and a good part of the table, was most likely typed in millimetres without the unit."""
    name, over = body.formation.name, ground.overhang(body)
    base = max(body.layout.bases, key=lambda base: max(base.troop.base))
    if max(base.troop.base) < max(_HUGE_BASE, min(ground.size) / 4):
        return Reason("problem.off_table", name=name, over=over)
    width, depth = base.troop.base
    return Reason("problem.huge_base", name=name, over=over, troop=base.name, width=width, depth=depth)


def _names(straddle: tuple[Body, Terrain]) -> tuple[str, str]:
    return straddle[0].formation.name, straddle[1].name


def _too_small(piece: Terrain, least: float) -> bool:
    return not at_most(least, piece.breadth) and not at_most(least, piece.span)
