"""What a view draws of the editor's table: the printed figure's drawing, with the layers that are switched on."""

from collections.abc import Sequence

import shapely

from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.drawing import labels
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.items import Bounds
from samurai_sim.views.drawing.palette import palette_of
from samurai_sim.views.drawing.shots import draw_shot
from samurai_sim.views.drawing.table import draw_problems, draw_table
from samurai_sim.views.studio.controls import note, stack
from samurai_sim.views.studio.layers import Sheet
from samurai_sim.views.studio.markup import Tag, tag
from samurai_sim.views.studio.paint import PIXELS
from samurai_sim.views.studio.picture import keys, picture
from samurai_sim.views.studio.view import View
from samurai_sim.words.reasons import say

_EVERYWHERE: Bounds = (-1e5, -1e5, 1e5, 1e5)
_FEW = 8
"""With more formations than this, an enemy outside the corridor shows only its name. The panel says the rest."""


class Scene:
    """Everything is drawn, so that a pan finds it there already. Only what is in view is labelled."""

    def __init__(self, scenario: Scenario, shot: Shot | None, chosen: str | None, view: View, sheets: Sequence[Sheet]):
        self._scenario, self._view, self._sheets = scenario, view, sheets
        self._statuses = {target.name: target.status for target in shot or ()}
        whole = blank(scenario, view)
        draw_editor(whole, scenario, shot, chosen)
        self._own_keys = whole.legend
        self._layers = [sheet.drawn(blank(scenario, view)) for sheet in sheets]
        self._drawing = blank(scenario, view, view.frame)
        for part in (whole, *self._layers):
            self._drawing.add(part.items)
            within = shapely.contains(self._drawing.view, [label.about for label in part.labels])
            for label, whole_in_view in zip(part.labels, within, strict=True):
                if whole_in_view:
                    self._drawing.labels.append(label)
                else:
                    about = label.role, label.text, label.about, label.thing
                    self._drawing.label(*about, short=label.short, topic=label.topic)

    def picture(self, dragging: bool) -> Tag:
        """In a drag, labels keep their places unless they clash."""
        view, drawing = self._view, self._drawing
        view.lettering = labels.mend(drawing, view.lettering) if dragging and view.lettering else labels.place(drawing)
        stale = (layer for layer, sheet in zip(self._layers, self._sheets, strict=True) if sheet.stale)
        faded = {item for layer in stale for item in layer.items}
        return picture(drawing, view.lettering, self._scenario, self._statuses, view.prefix, faded)

    def legend(self) -> Tag:
        """The layers' keys are always on show, as a shade means nothing without them."""
        drawing, prefix = self._drawing, self._view.prefix
        layers = (
            stack(note(sheet.title), tag("div", "keys", *keys(drawing, layer.legend, prefix)))
            for sheet, layer in zip(self._sheets, self._layers, strict=True)
            if sheet.title
        )
        unlisted = (layer for sheet, layer in zip(self._sheets, self._layers, strict=True) if not sheet.title)
        listed = [*self._own_keys, *(key for layer in unlisted for key in layer.legend)]
        usual = tag("details", "", tag("summary", "", say("studio.legend")), stack(*keys(drawing, listed, prefix)))
        return tag("div", "card legend", tag("div", "", *layers), usual)


def blank(scenario: Scenario, view: View, frame: Bounds = _EVERYWHERE) -> Drawing:
    size = 9.0 if view.width > 750 else 8.0
    return Drawing(palette_of(scenario), frame, PIXELS * view.pixel, text_size=size)


def draw_editor(drawing: Drawing, scenario: Scenario, shot: Shot | None, chosen: str | None) -> None:
    """The table with its ruling or its problems. The bases are marked that fire at the `chosen` enemy."""
    if shot:
        draw_shot(drawing, shot, chosen if chosen in shot else None, brief=len(scenario.formations) > _FEW)
    else:
        draw_table(drawing, scenario)
    draw_problems(drawing, scenario, scenario.problems)
