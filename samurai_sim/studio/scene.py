"""What a view draws of the editor's table: the printed figure's drawing, with the layers that are switched on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import shapely

from samurai_sim.drawing import labels
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Bounds, Label
from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.drawing.palette import palette_of
from samurai_sim.drawing.svg_items import PIXELS
from samurai_sim.drawing.svg_map import keys, picture
from samurai_sim.drawing.table import draw_problems, draw_table
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import Shot
from samurai_sim.studio.controls import fold, menu
from samurai_sim.studio.layers import Sheet
from samurai_sim.studio.viewport import Viewport
from samurai_sim.views.shot import draw_shot
from samurai_sim.words.reasons import say

_EVERYWHERE: Bounds = (-1e5, -1e5, 1e5, 1e5)
_FEW = 8
"""With more formations than this, an enemy outside the corridor shows only its name. The panel says the rest."""
_ROOM_FOR = {"piece_label": 4500, "label": 2800}
"""The square points of table that each label needs, for those of a role to be shown. Zooming in brings them back."""


class Scene:
    """Everything is drawn, so that a pan finds it there already. Only what is in view is labelled."""

    def __init__(
        self,
        scenario: Scenario,
        shot: Shot | None,
        chosen: str | None,
        view: Viewport,
        sheets: Sequence[Sheet],
        kept_clear: Sequence[Any] = (),
        more: Callable[[Drawing], None] | None = None,
    ) -> None:
        self._scenario, self._view, self._sheets = scenario, view, sheets
        self._statuses = {target.name: target.status for target in shot or ()}
        whole = blank(scenario, view)
        draw_editor(whole, scenario, shot, chosen)
        if more:
            more(whole)
        for shape in kept_clear:
            whole.shape("kept_clear", shape)
        self._own_keys = whole.legend
        self._layers = [sheet.drawn(blank(scenario, view)) for sheet in sheets]
        self._drawing = blank(scenario, view, view.frame)
        for part in (whole, *self._layers):
            self._drawing.add(part.items)
            self._label(part.labels)
        self._drawing.labels = _thinned(self._drawing, scenario, chosen)

    def _label(self, wanted: Sequence[Label]) -> None:
        drawing = self._drawing
        for label, within in zip(wanted, shapely.contains(drawing.view, [each.about for each in wanted]), strict=True):
            if within:
                drawing.labels.append(label)
            else:
                drawing.label(label.role, label.text, label.about, label.thing, short=label.short, topic=label.topic)

    def picture(self, dragging: bool) -> Tag:
        """Labels are placed afresh for another table, ruling or zoom. In a drag they only move if they clash."""
        view, drawing = self._view, self._drawing
        subject = self._scenario, self._statuses, view.frame, view.pixel
        if view.lettering and (dragging or subject == view.lettered):
            view.lettering = labels.mend(drawing, view.lettering)
        else:
            view.lettering, view.lettered = labels.place(drawing), subject
        # The reach has no title. It is always faint, so that the ruling stands out from it.
        layers = zip(self._layers, self._sheets, strict=True)
        faded = {item for layer, sheet in layers if sheet.stale or not sheet.title for item in layer.items}
        return picture(drawing, view.lettering, self._scenario, self._statuses, view.prefix, faded)

    def legend(self) -> Tag:
        untitled = (layer for sheet, layer in zip(self._sheets, self._layers, strict=True) if not sheet.title)
        listed = [*self._own_keys, *(key for layer in untitled for key in layer.legend)]
        return menu(say("studio.legend"), *keys(self._drawing, listed, self._view.prefix))

    def map_keys(self) -> Tag:
        """They stand under the table, and are on show until they are folded away."""
        maps = [
            tag("div", "keys", tag("strong", "", sheet.title), *keys(self._drawing, layer.legend, self._view.prefix))
            for sheet, layer in zip(self._sheets, self._layers, strict=True)
            if sheet.title
        ]
        return (
            fold(say("studio.map_keys"), tag("div", "", *maps, data_count=len(maps)), opened=True)
            if maps
            else tag("div")
        )


def _thinned(drawing: Drawing, scenario: Scenario, chosen: str | None) -> list[Label]:
    """On a small screen, a crowded table keeps its ruling readable, and loses the names that matter least."""
    kept, room = drawing.labels, drawing.view.intersection(scenario.ground.surface).area / drawing.point**2
    for role, needed in _ROOM_FOR.items():
        if len(kept) > _FEW and room < needed * len(kept):
            kept = [each for each in kept if each.role != role or each.thing == chosen or each.short]
            kept = [replace(each, text=each.short) if each.short else each for each in kept]
    return kept


def blank(scenario: Scenario, view: Viewport, frame: Bounds = _EVERYWHERE) -> Drawing:
    return Drawing(palette_of(scenario), frame, PIXELS * view.pixel, text_size=view.text_size, shared=view.general_keys)


def draw_editor(drawing: Drawing, scenario: Scenario, shot: Shot | None, chosen: str | None) -> None:
    """The table with its ruling or its problems. The bases are marked that fire at the `chosen` enemy."""
    if shot:
        draw_shot(drawing, shot, chosen if chosen in shot else None, brief=len(scenario.formations) > _FEW)
    else:
        draw_table(drawing, scenario)
    draw_problems(drawing, scenario, scenario.problems)
