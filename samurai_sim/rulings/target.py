"""One enemy, as a shooter finds it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from shapely import LineString

from samurai_sim._late import Shown
from samurai_sim.model.rules import Rules
from samurai_sim.model.script import STATUSES
from samurai_sim.rulings.dice import Odds, mean_hits, mixed_odds
from samurai_sim.rulings.stages.priority import ALLOWED
from samurai_sim.words.reasons import Phrasing, Reason


class Explanation(NamedTuple):
    why: Reason
    beside: tuple[float, ...]
    """The lengths from which the target's distance must be told apart, wherever it is shown."""


@dataclass(frozen=True, repr=False)
class Target(Shown):
    """One enemy, as a shooter finds it. `dice` is what it would receive if it is eligible, and else 0."""

    name: str
    bases: int
    status: str
    distance: float
    visible: bool | None
    """None outside the corridor, where sight is not tested."""
    cover: str
    line: LineString | None
    blocked_by: tuple[str, ...]
    """The pieces and formations that hide it. There are none if only a special rule or an own function does."""
    firing: tuple[bool, ...]
    """Whether each of the shooter's armed bases would fire at it, by the usual rule."""
    bonuses: tuple[int, ...]
    """The bonus of each die that it would receive."""
    overruled: tuple[str, ...]
    """The stages at which an own function changed the answer."""
    holding: tuple[bool, ...]
    """Whether each of the special rules that are on holds for it."""
    rules: Rules
    phrasing: Phrasing = field(compare=False)
    # Explained only when asked: most rulings are met by a search that never reads a reason.
    _explain: Callable[[], Explanation] | None = field(compare=False)

    _internal = ("beside", "firing", "holding", "line", "mean_hits", "phrasing", "rules", "state", "stated", "why")

    @property
    def dice(self) -> int:
        return len(self.bonuses)

    @property
    def allowed(self) -> bool:
        return STATUSES.index(self.status) in ALLOWED

    @property
    def why(self) -> Reason:
        return self._explanation.why

    @property
    def beside(self) -> tuple[float, ...]:
        return self._explanation.beside

    @property
    def reason(self) -> str:
        return str(self.why.phrased(self.phrasing))

    @property
    def state(self) -> Reason:
        """The status, with the dice if there are any."""
        return Reason("change.state_dice" if self.dice else "change.state", status=self.status, dice=self.dice)

    @property
    def odds(self) -> Odds:
        return mixed_odds(self.bonuses, self.cover, self.rules)

    @property
    def mean_hits(self) -> float:
        """The mean of `odds`."""
        return mean_hits(tuple(sorted(self.bonuses)), self.cover, self.rules)

    def stated(self, key: str) -> str | float:
        """Its status, dice, cover or mean hits, as an expectation states it."""
        return round(self.mean_hits, 2) if key == "mean_hits" else getattr(self, key)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_explanation": self._explanation, "_explain": None}

    @cached_property
    def _explanation(self) -> Explanation:
        assert self._explain  # a copy that has none was given the explanation itself
        return self._explain()
