"""Undo and redo."""

from collections.abc import Callable

from samurai_sim.files.keeping import alike
from samurai_sim.model.scenario import Scenario


class History:
    """A scenario, with those before and after it. `on_edit` holds what to call after each step, taken or undone.

    A drag sets `scenario` freely, and commits once when it ends.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.on_edit: list[Callable[[], None]] = []
        self._committed = scenario
        self._past: list[Scenario] = []
        self._future: list[Scenario] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def apply(self, scenario: Scenario) -> None:
        """Become that scenario, in one step."""
        self.scenario = scenario
        self.commit()

    def commit(self) -> None:
        """Make all that has changed since the last step into one."""
        before, self._committed = self._committed, self.scenario
        if not alike(before, self.scenario):
            self._past.append(before)
            self._future.clear()
            self._announce()

    def revert(self) -> None:
        """Drop all that has changed since the last step."""
        self.scenario = self._committed

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, toward: list[Scenario], away: list[Scenario]) -> None:
        self.commit()
        if toward:
            away.append(self.scenario)
            self.scenario = self._committed = toward.pop()
            self._announce()

    def _announce(self) -> None:
        for listener in self.on_edit:
            listener()
