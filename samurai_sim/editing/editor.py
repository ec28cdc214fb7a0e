"""What is being edited, and each thing that a control can do to it. Every edit is one step of undo."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from samurai_sim.editing import fields, placing, rulebook
from samurai_sim.editing.pen_strokes import tidy
from samurai_sim.editing.placing import Thing
from samurai_sim.editing.revisions import Revisions
from samurai_sim.editing.rulebook import RulePath
from samurai_sim.files.merging import free_name
from samurai_sim.files.versions import WORDS
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.lab.checking import Rulings, accepted
from samurai_sim.model import lengths, readers
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.model.script import Expect
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.model.values import Named
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.shooting import Shot, shooters
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, phrased, say, term


class Editor(Revisions):
    """A scenario that is being revised, the shooter and its order, and the selected formation, piece or zone.

    `selection` is that thing's identity, so it stays selected when it is renamed. So does the shooter.
    """

    def __init__(self, scenario: Scenario, shooter: str | None = None, order: str = "standard") -> None:
        super().__init__(read_scenario(scenario))
        self.choose_order(order)
        self._shooter = self.selection = None if shooter is None else self._id(scenario.formation(shooter).name)
        self._rulings = Rulings(self.scenario)

    @property
    def shooter(self) -> str | None:
        """The one chosen or, while it is not on the table, the first that can fire."""
        chosen = self.version.names.get(self._shooter or "")
        return chosen if chosen in self.scenario.ground.row else next(iter(shooters(self.scenario)), None)

    @property
    def order(self) -> str:
        """The one chosen or, while the rules do not let it shoot, the first that they do."""
        orders = [name for name, order in self.scenario.rules.orders.items() if order.shoots]
        return self._order if self._order in orders or not orders else orders[0]

    @property
    def selected(self) -> str | None:
        return self.version.names.get(self.selection or "")

    @property
    def rulings(self) -> Rulings:
        if self._rulings.scenario is not self.scenario:
            self._rulings = Rulings(self.scenario)
        return self._rulings

    @property
    def cases(self) -> dict[str, Expect]:
        """Each by its identity, which another view's edits do not disturb."""
        return dict(zip(self.version.ids[WORDS.index("expect")], self.scenario.expects, strict=True))

    def thing(self) -> Thing:
        """The selection, for a control that needs one."""
        if self.selected is None:
            raise ScenarioError(Reason("editor.select_first"))
        return self.scenario[self.selected]

    def formation(self) -> Formation:
        return self.scenario.formation(self.thing().name)

    def shot(self) -> Shot | None:
        """The ruling. None while the table is illegal, or nobody can shoot."""
        shooter, order = self.shooter, self.order
        if shooter is None or self.scenario.errors or not self.scenario.rules.orders[order].shoots:
            return None
        return self.rulings.shot(shooter, order)

    def select(self, name: str | None) -> None:
        self.selection = None if name is None else self._id(self.scenario[name].name)

    def choose_shooter(self, name: str | None = None) -> None:
        """That formation, or else the selected one."""
        self._shooter = self._id((self.formation() if name is None else self.scenario.formation(name)).name)

    def choose_order(self, order: str) -> None:
        self._order, _ = shooting_order(self.scenario.rules, order)

    def add_formation(self, at: Point | None = None) -> None:
        """An enemy of the shooter, facing it, or a shooter if there is none. With no place given, it finds room."""
        if self.shooter is None:
            side, facing, ranks = say("editor.first_side"), 0.0, "4 samurai_yumi"
        else:
            shooter = self.scenario.formation(self.shooter)
            side, facing, ranks = self.side_after(shooter), (shooter.facing + 180) % 360, "4 ashigaru_yari"
        name = free_name(say("editor.new_formation"), self.scenario)
        place = self._middle if at is None else tidy(readers.point(at))
        self._add(Formation(name=name, side=side, at=place, facing=facing, ranks=ranks), finds_room=at is None)

    def add_piece(self) -> None:
        circle = {"at": self._middle, "diameter": self.scenario.rules.min_terrain_diameter + 1}
        name = free_name(say("editor.new_piece"), self.scenario)
        self._add(Terrain(name=name, kind="forest", circle=circle), finds_room=True)

    def add_outline(self, kind: str | None, **outline: Any) -> None:
        """A piece of that kind, named after it, or with no kind a zone."""
        if kind is None:
            self._add(Zone(name=free_name(say("editor.new_zone"), self.scenario), **outline))
        else:
            with phrased(self.scenario.phrasing):
                label = term("kind", kind)
            name = free_name(label[0].upper() + label[1:], self.scenario)
            self._add(Terrain(name=name, kind=kind, **outline))

    def duplicate(self) -> None:
        thing = self.thing()
        self._add(thing.changed({"name": free_name(thing.name, self.scenario)}), finds_room=True)

    def mentions(self) -> Reason | None:
        """Which expectations, steps and figures name the selection, if any do."""
        return mentions_of(self.scenario, self.thing().name)

    def delete(self, mentions: bool = False) -> None:
        """Remove the selection and, if asked, whatever names it."""
        name = self.thing().name
        self.apply((without_mentions(self.scenario, name) if mentions else self.scenario).remove(name))

    def nudge(self, x: float, y: float) -> None:
        self.change(at=np.add(self.thing().at, readers.point((x, y))).round(10))

    def turn(self, degrees: float) -> None:
        """Turn the selection clockwise about its centre."""
        thing = self.thing()
        self.apply(placing.turned(self.scenario, thing.name, placing.bearing_of(thing) + readers.angle(degrees)))

    def change(self, **changes: Any) -> None:
        """Give the selection new values, as `Scenario.change` takes them."""
        self.apply(self.scenario.change(self.thing().name, **changes))

    def set_field(self, key: str, typed: Any) -> None:
        """Take what was typed in one of the boxes that `fields.fields_of` lists."""
        self.apply(fields.with_field(self.scenario, self.thing().name, key, typed))

    def set_ranks(self, ranks: Sequence[Sequence[str]]) -> None:
        """Give the selected formation the troop of each base, rank by rank."""
        self.formation()
        self.change(ranks=fields.typed_ranks(ranks))

    def set_title(self, text: str) -> None:
        self.apply(self.scenario.replace(title=text))

    def set_notes(self, text: str) -> None:
        self.apply(self.scenario.replace(notes=text))

    def set_table(self, width: Any, depth: Any) -> None:
        self.apply(self.scenario.replace(table=(width, depth)))

    def set_rule(self, path: RulePath, typed: Any) -> None:
        self.apply(rulebook.with_rule(self.scenario, path, typed))

    def add_entry(self, table: str, name: str, like: str | None = None) -> None:
        """Add a troop, a weapon, a kind of terrain or an order: a plain one, or a copy of `like`."""
        self.apply(rulebook.with_entry(self.scenario, table, name, like))

    def remove_entry(self, table: str, name: str) -> None:
        self.apply(rulebook.without_entry(self.scenario, table, name))

    def keep_figure(self, name: str = "", **keys: Any) -> str:
        """Keep the present view as a [[figure]] block, in place of any of that name. Returns its name."""
        figures = {figure.name: figure for figure in self.scenario.figures}
        if keys.setdefault("shooter", self.shooter if self.shot() else None):
            keys.setdefault("order", self.order)
        name = readers.text(name).strip() or next(n for i in count(1) if (n := f"figure-{i}") not in figures)
        with lengths.scaled(self.scenario.rules.ud_mm):
            figures[name] = Diagram(name=name, **{key: value for key, value in keys.items() if value is not None})
        self.apply(self.scenario.replace(figures=list(figures.values())))
        return name

    def remove_figure(self, name: str) -> None:
        gone = Named({figure.name: figure for figure in self.scenario.figures})[name]
        self.apply(self.scenario.replace(figures=[each for each in self.scenario.figures if each is not gone]))

    def keep_ruling(self, note: str) -> int:
        """Keep the shot on show as a case. Returns its number."""
        if (shot := self.shot()) is None:
            raise ScenarioError(Reason("editor.no_ruling"))
        self.apply(self.scenario.expecting(shot, note=readers.text(note).strip()))
        return 1 + [(each.shooter, each.order) for each in self.scenario.expects].index((shot.shooter, shot.order))

    def case(self, identity: str) -> Expect:
        if not isinstance(identity, str) or identity not in self.cases:
            raise ScenarioError(Reason("editor.case_gone"))
        return self.cases[identity]

    def accept_case(self, identity: str) -> None:
        self._put_case(identity, accepted(self.rulings, self.case(identity)))

    def note_case(self, identity: str, note: str) -> None:
        self._put_case(identity, self.case(identity).changed({"note": note}))

    def remove_case(self, identity: str) -> None:
        self.case(identity)
        self._put_case(identity, None)

    def side_after(self, formation: Formation) -> str:
        """The next side on the table or, if there is only one, a second."""
        sides = {other.side_key: other.side for other in self.scenario.formations}
        if len(sides) > 1:
            keys = sorted(sides)
            return sides[keys[(keys.index(formation.side_key) + 1) % len(keys)]]
        return next(side for side in (say("editor.second_side"), say("editor.first_side")) if side not in sides)

    @property
    def _middle(self) -> Point:
        return as_point((np.array(self.scenario.table) / 2).round())

    def _add(self, thing: Thing, finds_room: bool = False) -> None:
        added = placing.with_room_for(self.scenario, thing) if finds_room else self.scenario.add(thing)
        self.apply(added)
        self.select(thing.name)

    def _put_case(self, identity: str, case: Expect | None) -> None:
        self.apply(self.scenario.replace(expects=list(filter(None, (self.cases | {identity: case}).values()))))

    def _id(self, name: str) -> str:
        return next(each for each, known in self.version.names.items() if known == name)


def mentions_of(scenario: Scenario, name: str) -> Reason | None:
    """What names that thing, as a sentence. None if nothing does."""
    expects, steps = (sum(_names(each, name) for each in entries) for entries in (scenario.expects, scenario.steps))
    parts = [Reason("editor.expects", count=expects)] if expects else []
    parts += [Reason("editor.steps", count=steps)] if steps else []
    parts += [Reason("editor.figure", name=figure.name) for figure in scenario.figures if _names(figure, name)]
    return Reason("editor.named_by", name=name, parts=tuple(parts)) if parts else None


def without_mentions(scenario: Scenario, name: str) -> Scenario:
    kept = {key: getattr(scenario, key) for key in ("expects", "steps", "figures")}
    return scenario.replace(**{key: [each for each in kept[key] if not _names(each, name)] for key in kept})


def _names(entry: Any, name: str) -> bool:
    """An entry names whatever renaming would change in it, so the two can never disagree."""
    return bool(entry.renamed(name, "x" if name != "x" else "y") != entry)
