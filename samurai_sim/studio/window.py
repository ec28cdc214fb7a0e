"""A view that edits: one browser tab, or one output of a notebook."""

from collections.abc import Iterable, Mapping
from typing import Any

from samurai_sim.drawing.markup import Tag
from samurai_sim.editing.playthrough import Playthrough
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.diagram_actions import Desk
from samurai_sim.studio.fairness_tab import FairnessTab
from samurai_sim.studio.history_tab import PAGE, Past
from samurai_sim.studio.layers import Layers
from samurai_sim.studio.viewport import Viewport


class Window(Viewport):
    """Each has its own `selection`, so that what is typed or pressed in one never lands on another's."""

    def __init__(
        self,
        prefix: str,
        table: Point,
        selection: tuple[str, ...],
        layers: Layers,
        fairness: FairnessTab,
        play: Playthrough,
    ) -> None:
        super().__init__(prefix, table)
        self.selection, self.layers, self.fairness, self.play = selection, layers, fairness, play
        self.tab = ""
        self.desk: Desk | None = None
        self.over: str | list[Tag] | None = None
        """What else covers the table: an open question, by its key, or a page that was made once."""
        self._made_from: Scenario | None = None
        self.listed = PAGE
        """How many versions its History tab lists."""
        self.past: Past | None = None
        self.refused: str | None = None
        """Why the last thing that was typed in a field was refused, if it was."""

    @property
    def sheet(self) -> str:
        """A name for what covers the table, if anything does. The page scrolls to its top when that changes."""
        if isinstance(self.over, str):
            return f"desk {self.over}"
        return "desk" if self.desk or self.over else ""

    @property
    def playing(self) -> bool:
        """Whether the table shows a position of the script, and not the set-up."""
        return self.tab == "play" and not self.sheet

    def cover(self, page: Iterable[Tag]) -> None:
        self.over, self._made_from = list(page), self.play.editor.scenario

    def drop_stale_page(self) -> None:
        """A page that was made once goes when an edit, an undo or a merge changes the table under it."""
        if isinstance(self.over, list) and self._made_from != self.play.editor.scenario:
            self.over = None

    def hear(self, request: Mapping[str, Any]) -> None:
        self.tab = str(request.get("tab"))
        self.past = self.past if self.tab == "history" else None
        super().hear(request)
