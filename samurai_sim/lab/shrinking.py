"""Making a find as plain as it can be, while it still answers the question."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.words.errors import ScenarioError

_LENGTH_STEPS = (1.0, 0.5, 0.25, 0.1)
_ANGLE_STEPS = (90.0, 45.0, 15.0, 5.0, 1.0)


def simpler(scenario: Scenario, holds: Callable[[Scenario], bool], keep: tuple[str, ...]) -> Iterator[Scenario]:
    """Ever simpler tables for which `holds`. From the last, nothing more can be removed or rounded."""
    settled = False
    while not settled:
        settled = True
        for name in [thing.name for thing in scenario if thing.name not in keep][::-1]:
            if not (fewer := scenario.remove(name)).errors and holds(fewer):
                scenario, settled = fewer, False
                yield scenario
        if not settled:
            continue  # rounding what will be removed is wasted work
        for name in [thing.name for thing in scenario]:
            for key in _roundable(scenario[name]):
                rounder = next((s for s in _rounded(scenario, name, key) if not s.errors and holds(s)), None)
                if rounder is not None:
                    scenario, settled = rounder, False
                    yield scenario


def _roundable(thing: Formation | Terrain) -> list[tuple[str, ...]]:
    """The numbers of a formation or a piece, each as the keys that lead to it."""
    if isinstance(thing, Formation):
        return [("facing",), ("at",)]
    if thing.polygon:
        return [("turn",), ("polygon",)]
    shape = next(key for key in ("circle", "rectangle", "strip") if getattr(thing, key))
    return [("turn",), *((shape, key) for key in getattr(thing, shape))]


def _rounded(scenario: Scenario, name: str, key: tuple[str, ...]) -> Iterator[Scenario]:
    """The table with one value on each grid that is coarser than its own, coarsest first."""
    field = getattr(scenario[name], key[0])
    value = np.array(field[key[1]] if len(key) > 1 else field)
    for step in _ANGLE_STEPS if key[0] in ("facing", "turn") else _LENGTH_STEPS:
        rounded: Any = (np.round(value / step) * step).round(6)
        if np.array_equal(rounded, value):
            return
        rounded = rounded.tolist()
        try:
            yield scenario.change(name, **{key[0]: {**field, key[1]: rounded} if len(key) > 1 else rounded})
        except ScenarioError:  # rounding has flattened the shape, or made it cross itself
            continue
