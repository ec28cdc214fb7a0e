"""Whatever a `[[figure]]` block shows: its frame and its drawing, and the figure of several moves or of maps."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING, Any

import shapely

from samurai_sim.drawing.annotations import Gauge, annotate, shape_of
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.items import Bounds
from samurai_sim.drawing.table import draw_problems, draw_table
from samurai_sim.lab.checking import Subject
from samurai_sim.lab.dead_ground import DeadGround
from samurai_sim.lab.plates import Map, Plate
from samurai_sim.lab.threat_map import ThreatMap
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.movement import Move, Reach
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.dead_ground import dead_title, draw_dead_ground
from samurai_sim.views.example_of_play import event_extent
from samurai_sim.views.firing_map import draw_fire
from samurai_sim.views.game import storyboard
from samurai_sim.views.move import draw_move, draw_moves, move_extent, move_title, pace_note
from samurai_sim.views.reach import draw_reaches, walk_and_run
from samurai_sim.views.report import named
from samurai_sim.views.shot import FEW, draw_shot, gauge_of, shot_extent, shot_title
from samurai_sim.views.threat_map import draw_danger
from samurai_sim.words.errors import Fault
from samurai_sim.words.reasons import say, sentence

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def table_of(subject: Subject) -> Scenario:
    if isinstance(subject, Scenario):
        return subject
    return subject.before if isinstance(subject, Move) else subject.scenario


def gauge_for(subject: Subject) -> Gauge | None:
    shot = subject.shot if isinstance(subject, Plate) else subject
    return gauge_of(shot) if isinstance(shot, Shot) else None


def frame_of(subjects: Sequence[Subject], block: Diagram | None = None) -> Bounds:
    """One frame for them all: a figure's own, if it has one."""
    if block and block.frame:
        return block.frame
    shapes = [shape for subject in subjects for shape in _extent(subject, block.target if block else None)]
    marked = [shape_of(table_of(each), place) for each in subjects for place in _places(table_of(each), block)]
    return frame_round(table_of(subjects[-1]), [*shapes, *marked], margin=2)


def draw_subject(drawing: Drawing, subject: Subject, block: Diagram | None = None) -> None:
    """A ruling or a table, with the measures and the callouts of its figure."""
    _draw(drawing, subject, block.target if block else None)
    if block and _places(table_of(subject), block):
        annotate(drawing, table_of(subject), block, gauge_for(subject))


def ruling_lines(subject: Subject, named_too: Container[str] = ()) -> list[str]:
    """A shot, a move or a table's faults in sentences. Of many enemies, those outside the corridor are left out."""
    if isinstance(subject, Shot):
        told = (each for each in subject if each.visible is not None or len(subject) < FEW or each.name in named_too)
        verdict = say("shot.allowed", names=subject.allowed) if subject.allowed else say("shot.nobody")
        return [verdict, *(sentence(say("shot.target", name=t.name, state=t.state, why=t.why)) for t in told)]
    if isinstance(subject, Move):
        return [str(Fault(subject.why))]
    return [str(Fault(each.why)) for each in table_of(subject).problems] or [say("book.all_legal")]


def map_title(found: Map) -> str:
    if isinstance(found, tuple):
        return say("figure.reach_title", name=found[0].formation)
    if isinstance(found, DeadGround):
        return dead_title(found)
    if isinstance(found, ThreatMap):
        return say("map_layer.threat", name=found.probe)
    return say("map_layer.firing", name=found.shooter)


def draw_map(drawing: Drawing, found: Map) -> None:
    """The caller draws the table. Shades are on the fixed scale, so each means the same on any table."""
    if isinstance(found, tuple):
        draw_reaches(drawing, found)
        walk, run = (each.area for each in found)
        for each, area in zip(found, (walk, run.difference(walk)), strict=True):
            if area.area > (20 * drawing.point) ** 2 and drawing.wants("walk"):
                words = say(f"map_layer.{each.order}", allowance=each.allowance)
                drawing.label("piece_label", words, max(shapely.get_parts(area), key=shapely.area), topic=each.order)
    elif isinstance(found, DeadGround):
        draw_dead_ground(drawing, found)
    elif isinstance(found, ThreatMap):
        draw_danger(drawing, found, fixed_scale=True)
    else:
        draw_fire(drawing, found, fixed_scale=True)


def plate_picture(plate: Plate, page: Page, target: str | None = None) -> Axes:
    if plate.game:
        return storyboard(plate.game, page, plate.seeded)
    chosen = plate.shot[target].name if plate.shot and target else None
    frame = page.frame_round(plate.scenario, _extent(plate, chosen))
    _draw(page.map(plate.scenario, frame, gauge_for(plate)), plate, chosen)
    if plate.moves:
        names = tuple(dict.fromkeys(move.formation for move in plate.moves))
        paces = dict.fromkeys(line for name in names for line in pace_note(plate.scenario, name))
        reasons = [*(named(move_title(move), move.why) for move in plate.moves), *paces]
        return page.finish(say("map_layer.moves", names=names), reasons=reasons)
    titles = [*([shot_title(plate.shot)] if plate.shot else []), *map(map_title, plate.maps)]
    return page.finish(titles[0], titles[1:])


def _draw(drawing: Drawing, subject: Subject, target: str | None) -> None:
    if isinstance(subject, Shot):
        draw_shot(drawing, subject, target if target in subject else None, brief=len(subject.scenario.formations) > FEW)
    elif isinstance(subject, Move):
        draw_move(drawing, subject)
    elif isinstance(subject, Reach):
        draw_table(drawing, subject.scenario)
        draw_reaches(drawing, walk_and_run(subject))
    elif isinstance(subject, Scenario):
        draw_table(drawing, subject)
        draw_problems(drawing, subject, subject.errors)
    elif subject.game:  # one picture can only show how it ends
        draw_table(drawing, subject.game.scenario)
    elif subject.moves:
        draw_moves(drawing, subject.moves)
    else:
        _draw(drawing, subject.shot or subject.scenario, target)
        for found in subject.maps:
            draw_map(drawing, found)


def _extent(subject: Subject, target: str | None) -> list[Any]:
    scenario = table_of(subject)
    if isinstance(subject, Shot):
        return shot_extent(subject, target)
    if isinstance(subject, Move):
        return move_extent(subject)
    if isinstance(subject, Reach):
        return [scenario.footprint(subject.formation), *(each.area for each in walk_and_run(subject))]
    if isinstance(subject, Scenario):
        return [
            *(scenario.footprint(thing.name) for thing in scenario),
            *[scenario.ground.surface] * bool(scenario.zones),
        ]
    if subject.game:
        return [shape for event in subject.game.events for shape in event_extent(event)]
    shapes = [shape for each in (*subject.moves, subject.shot) if each for shape in _extent(each, target)]
    for layer, found in zip(subject.layers, subject.maps, strict=True):
        reached = [each.area for each in found] if isinstance(found, tuple) else [scenario.ground.surface]
        shapes += [scenario.footprint(layer.name), *reached]
    return shapes


def _places(scenario: Scenario, block: Diagram | None) -> list[Any]:
    """Those that a figure measures or points to, or none if one of them is not on this table."""
    places = block.places if block else []
    return places if all(place in scenario for place in places if isinstance(place, str)) else []
