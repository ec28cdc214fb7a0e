"""What an own function is told."""

from typing import Any

from shapely import LineString, Polygon

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.pairs import Pairs


class Case:
    """One question put to an own function: this shooter and this target, at one stage of a shot.

    Everything but `usual` is worked out when it is read. `scenario` is by far the slowest.

    Attributes
    ----------
    usual : bool, int, float or str
        The built-in answer, under the wordings in force.
    shooter, target : Formation
        The two formations, where they stand for this question.
    order : str
        The order under which the shooter shoots.
    shooter_footprint, target_footprint : shapely.Polygon
        The ground that each covers.
    front : shapely.LineString
        The shooter's front edge.
    corridor : shapely.Polygon
        The shooter's corridor, cut at the table's edge.
    scenario : Scenario
        The table as it stands for this question, without the own functions, so that it can be asked freely.

    Examples
    --------
    >>> def point_blank(case):
    ...     "Two more dice within 3 UD."
    ...     return case.usual + 2 * (case.front.distance(case.target_footprint) <= 3)
    >>> shot = ss.shoot(ss.example("rulebook_example").with_rules(own={"dice": point_blank}), "Shot")
    >>> shot["Horse"].dice, shot["Spears"].dice
    (8, 4)
    """

    __slots__ = ("_index", "_pairs", "_usual")

    def __init__(self, pairs: Pairs, index: int, usual: Any) -> None:
        self._pairs, self._index, self._usual = pairs, index, usual

    @property
    def usual(self) -> Any:
        return self._usual

    @property
    def shooter(self) -> Formation:
        return self._pairs.tables.formation(self._table, self._pairs.aim.row)

    @property
    def target(self) -> Formation:
        return self._pairs.tables.formation(self._table, self._pairs.target.item(self._index))

    @property
    def order(self) -> str:
        return self._pairs.order

    @property
    def shooter_footprint(self) -> Polygon:
        return self._mine(self._pairs.shooters.shapes)

    @property
    def target_footprint(self) -> Polygon:
        return self._mine(self._pairs.targets.shapes)

    @property
    def front(self) -> LineString:
        return self._mine(self._pairs.stance.fronts)

    @property
    def corridor(self) -> Polygon:
        return self._mine(self._pairs.stance.corridors_on_table)

    @property
    def scenario(self) -> Scenario:
        return self._pairs.tables.plain_scenario(self._table)

    def __repr__(self) -> str:
        return f"Case(shooter={self.shooter.name!r}, target={self.target.name!r}, usual={self.usual!r})"

    @property
    def _table(self) -> int:
        return self._pairs.table.item(self._index)

    def _mine(self, shapes: Array) -> Any:
        return shapes[self._index if len(shapes) > 1 else 0]
