"""Figures of more than one ruling, and the maps that they and the studio lay over a table."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, log2, sqrt

from samurai_sim.lab.dead_ground import DeadGround, dead_ground
from samurai_sim.lab.firing_map import FiringMap, firing_map
from samurai_sim.lab.grids import Watcher
from samurai_sim.lab.threat_map import ThreatMap, threat_map
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.movement import Move, Reach, reach
from samurai_sim.rulings.playing import Game
from samurai_sim.rulings.shooting import Shot, shooters
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

Map = tuple[Reach, ...] | DeadGround | ThreatMap | FiringMap

_CELLS = {"threat": 30_000, "firing": 7_000}


@dataclass(frozen=True)
class MapLayer:
    """The map of that `kind`, for one formation. `order` is that of the shots."""

    kind: str
    scenario: Scenario
    name: str
    order: str

    def check(self) -> None:
        """Raise if it cannot be made."""
        legal_ground(self.scenario)
        self.scenario.formation(self.name)
        if self.kind in _CELLS:
            shooting_order(self.scenario.rules, self.order)
        if self.kind == "threat" and not self._enemies():
            raise ScenarioError(Reason("map_layer.no_threat", name=self.name))
        if self.kind == "firing" and self.name not in shooters(self.scenario):
            raise ScenarioError(Reason("map_layer.unarmed", name=self.name))

    def made(self, progress: Watcher = False) -> Map:
        self.check()
        scenario, name, order = self.scenario, self.name, self.order
        if self.kind == "reach":
            return tuple(reach(scenario, name, order=each) for each in ("standard", "run"))
        if self.kind == "dead_ground":
            return dead_ground(scenario, [name], progress=progress)
        # The finest of 0.125, 0.25, 0.5 UD and so on that needs no more cells than that, so that any table is quick.
        spacing = max(0.125, 2.0 ** ceil(log2(sqrt(scenario.table[0] * scenario.table[1] / _CELLS[self.kind]))))
        if self.kind == "threat":
            return threat_map(scenario, self._enemies(), name, spacing=spacing, order=order, progress=progress)
        return firing_map(scenario, name, spacing=spacing, order=order, progress=progress)

    def _enemies(self) -> list[str]:
        side = self.scenario.formation(self.name).side_key
        return [name for name in shooters(self.scenario) if self.scenario.formation(name).side_key != side]


@dataclass(frozen=True)
class Plate:
    """What a figure shows when that is more than one ruling: several moves, maps with or without a shot, or steps."""

    scenario: Scenario
    shot: Shot | None = None
    moves: tuple[Move, ...] = ()
    layers: tuple[MapLayer, ...] = ()
    game: Game | None = None
    seeded: bool = False
    """Whether that game hangs on dice that its script does not give."""

    @cached_property
    def maps(self) -> list[Map]:
        return list(map(_remembered, self.layers))


@lru_cache(8)  # a figure is drawn again at each change of its words
def _remembered(layer: MapLayer) -> Map:
    return layer.made()
