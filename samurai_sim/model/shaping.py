"""Giving formations their shapes, once for a scenario and the copies that are made from it."""

from collections.abc import Sequence

from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import Body
from samurai_sim.model.rules import Rules


class Shaper:
    """Keeps the last body of each name, so that a changed copy of a scenario reshapes only what has changed."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._last: dict[str, Body] = {}

    def bodies(self, formations: Sequence[Formation]) -> list[Body]:
        kept = (self._last.get(formation.name) for formation in formations)
        bodies = {f.name: body for f, body in zip(formations, kept, strict=True) if body and body.formation is f}
        if new := [formation for formation in formations if formation.name not in bodies]:
            for body in Body.all_of(new, self.rules) if len(new) > 1 else [Body.of(new[0], self.rules)]:
                bodies[body.formation.name] = self._last[body.formation.name] = body
        return [bodies[formation.name] for formation in formations]

    def __reduce__(self) -> tuple[type["Shaper"], tuple[Rules]]:
        return Shaper, (self.rules,)  # shapes are cheaper to remake than to send
