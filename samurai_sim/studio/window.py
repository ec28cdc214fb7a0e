"""A view that edits: one browser tab, or one output of a notebook."""

from collections.abc import Mapping
from typing import Any

from samurai_sim.geometry.tolerance import Point
from samurai_sim.studio.history_tab import PAGE, Past
from samurai_sim.studio.layers import Layers
from samurai_sim.studio.viewport import Viewport


class Window(Viewport):
    """Each has its own `selection`, so that what is typed or pressed in one never lands on another's."""

    def __init__(self, prefix: str, table: Point, selection: str | None, layers: Layers) -> None:
        super().__init__(prefix, table)
        self.selection, self.layers = selection, layers
        self.in_history = False
        """Whether its History tab is on show."""
        self.listed = PAGE
        """How many versions that tab lists."""
        self.past: Past | None = None
        self.refused: str | None = None
        """Why the last thing that was typed in a field was refused, if it was."""

    def hear(self, request: Mapping[str, Any]) -> None:
        self.in_history = request.get("tab") == "history"
        self.past = self.past if self.in_history else None
        super().hear(request)
