"""The table under the Play tab: the position, where the picked formation may go, and whom it may shoot."""

from functools import lru_cache, partial

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.drawing.table import draw_ghost
from samurai_sim.editing.gestures import Ruler
from samurai_sim.editing.playthrough import Playthrough
from samurai_sim.rulings.aim import armed_bases
from samurai_sim.rulings.movement import Move, reach
from samurai_sim.rulings.shooting import Shot
from samurai_sim.rulings.stepping import Event
from samurai_sim.studio.layers import Sheet
from samurai_sim.studio.overlay import measured, outlined
from samurai_sim.studio.scene import Scene
from samurai_sim.studio.viewport import Viewport
from samurai_sim.views.move import draw_path, draw_wanted
from samurai_sim.views.reach import draw_reaches
from samurai_sim.words.errors import Fault
from samurai_sim.words.reasons import say

_reach = lru_cache(8)(reach)


def play_scene(play: Playthrough, view: Viewport, ruler: Ruler | None) -> dict[str, Tag]:
    """The parts of the page that lie on the table."""
    table, name, dragged = play.table, play.picked, play.dragged
    sheets, shot = [], None
    if name and ((pivot := play.pivot) or ("move", name) not in play.position.done):
        region = _reach(pivot.before if pivot else table, name, order=play.order)
        sheets.append(Sheet("", partial(draw_reaches, reaches=[region])))
    if name and not dragged and armed_bases(table.body(name), table.rules):
        shot = ruling if isinstance(ruling := play.option(shoot=True).ruling, Shot) else None
    scene = Scene(table, shot, play.target, view, sheets, more=partial(_draw_moves, play=play))
    why = dragged and (dragged.refusal or (dragged.ruling.why if isinstance(dragged.ruling, Move) else None))
    return {
        "picture": scene.picture(dragged is not None),
        "overlay": outlined(
            table, [each for each in (name, play.target) if each], view, gesture=list(measured(ruler, view))
        ),
        "readout": tag("div", "readout", str(Fault(why))) if why else tag("div"),
        "legend": scene.legend(),
        "keys": tag("div"),
    }


def _draw_moves(drawing: Drawing, play: Playthrough) -> None:
    """The one that is being dragged or offered, or else the one that has just been played."""
    wanted = [
        each.ruling for each in ([play.dragged] if play.dragged else play.options()) if isinstance(each.ruling, Move)
    ]
    last = play.editor.rulings.steps[play.played - 1].outcome if play.played else None
    if wanted and (play.dragged or wanted[0].legal):
        draw_wanted(drawing, wanted[0])
    elif isinstance(last, Event) and isinstance(last.ruling, Move) and play.picked in (None, last.formation):
        draw_ghost(drawing, last.before.body(last.formation), say("legend.start"))
        draw_path(drawing, last.ruling)
