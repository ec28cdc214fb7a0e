"""What is being edited, and each thing that a control can do to it. Every edit is one step of undo."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np
import shapely

from samurai_sim.editing import armies, fields, groups, placing, rulebook
from samurai_sim.editing.pen_strokes import tidy
from samurai_sim.editing.placing import Thing
from samurai_sim.editing.revisions import Revisions
from samurai_sim.editing.rulebook import RulePath
from samurai_sim.files import disk
from samurai_sim.files.merging import free_name
from samurai_sim.files.versions import WORDS
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.lab.checking import Rulings, accepted
from samurai_sim.model import lengths, readers
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.model.script import Expect, Step
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.model.values import Named
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.shooting import Shot, shooters
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, capital, phrased, say, term


class Editor(Revisions):
    """A scenario that is being revised, the shooter and its order, and the selected formations, pieces and zones.

    `selection` has their identities, so a thing stays selected when it is renamed. So does the shooter.
    """

    def __init__(self, scenario: Scenario, shooter: str | None = None, order: str = "standard") -> None:
        super().__init__(read_scenario(scenario))
        self.choose_order(order)
        self._shooter = None if shooter is None else self._id(scenario.formation(shooter).name)
        self.selection = tuple(filter(None, [self._shooter]))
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
    def all_selected(self) -> list[str]:
        return [self.version.names[each] for each in self.selection if each in self.version.names]

    @property
    def selected(self) -> str | None:
        """The name of the selected thing, if there is just one."""
        return names[0] if len(names := self.all_selected) == 1 else None

    @property
    def rulings(self) -> Rulings:
        if self._rulings.scenario is not self.scenario:
            self._rulings = Rulings(self.scenario)
        return self._rulings

    @property
    def cases(self) -> dict[str, Expect]:
        """Each by its identity, which another view's edits do not disturb."""
        return dict(zip(self.version.ids[WORDS.index("expect")], self.scenario.expects, strict=True))

    @property
    def figures(self) -> dict[str, Diagram]:
        """Likewise."""
        return dict(zip(self.version.ids[WORDS.index("figure")], self.scenario.figures, strict=True))

    def thing(self) -> Thing:
        """The selection, for a control that needs one."""
        if self.selected is None:
            raise ScenarioError(Reason("editor.select_first"))
        return self.scenario[self.selected]

    def group(self) -> list[str]:
        """The names of the selection, for a control that takes one thing or several."""
        return self.all_selected or [self.thing().name]

    def formation(self) -> Formation:
        return self.scenario.formation(self.thing().name)

    def shot(self) -> Shot | None:
        """The ruling. None while the table is illegal, or nobody can shoot."""
        shooter, order = self.shooter, self.order
        if shooter is None or self.scenario.errors or not self.scenario.rules.orders[order].shoots:
            return None
        return self.rulings.shot(shooter, order)

    def select(self, name: str | None) -> None:
        self.select_all([] if name is None else [name])

    def select_all(self, names: Iterable[str]) -> None:
        identities = {name: each for each, name in self.version.names.items()}
        self.selection = tuple(dict.fromkeys(identities[self.scenario[name].name] for name in names))

    def toggle(self, name: str) -> None:
        """Add a thing to the selection, or take it out."""
        name, names = self.scenario[name].name, self.all_selected
        self.select_all([each for each in names if each != name] if name in names else [*names, name])

    def choose_shooter(self, name: str | None = None) -> None:
        """That formation, or else the selected one."""
        self._shooter = self._id((self.formation() if name is None else self.scenario.formation(name)).name)

    def choose_order(self, order: str) -> None:
        self._order, _ = shooting_order(self.scenario.rules, order)

    def add_formation(self, at: Point | None = None) -> None:
        """Like the last one, but with the side and facing of any camp that it is in. With no place, it finds room."""
        place = self._middle if at is None else as_point(tidy(readers.point(at)))
        like: dict[str, Any] = {"side": say("editor.first_side"), "facing": 0.0, "ranks": "4 samurai_yumi"}
        if self.scenario.formations:
            like = {key: getattr(self.scenario.formations[-1], key) for key in like}
        camps = [zone for zone in self.scenario.zones if zone.side and zone.shape.covers(shapely.Point(place))]
        if camp := min(camps, key=lambda zone: zone.shape.area, default=None):
            like |= {"side": camp.side, "facing": armies.facing_in(camp, self.scenario.table)}
        name = free_name(say("editor.new_formation"), self.scenario)
        self._add(Formation(name=name, at=place, **like), finds_room=at is None)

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
            name = free_name(capital(label), self.scenario)
            self._add(Terrain(name=name, kind=kind, **outline))

    def duplicate(self) -> None:
        copies = groups.with_free_names(self.scenario, (self.scenario[name] for name in self.group()))
        self._bring(groups.with_room_for(self.scenario, copies), [each.name for each in copies])

    def paste(self, text: str) -> None:
        self._bring(*armies.pasted(self.scenario, armies.read(readers.text(text, "file_bytes"), self.scenario)))

    def deploy(self, source: Scenario, side: str, zone: str | None) -> None:
        """Bring in a side of another scenario: into a zone, or where it stands there."""
        camps = Named({each.name: each for each in self.scenario.zones})
        self._bring(*armies.deployed(self.scenario, source, side, camps[zone] if zone else None))

    def mirror(self, how: str, for_the_other_side: bool = False) -> None:
        """The selection itself, or else a copy of it that changes sides."""
        how, scenario = readers.choice(groups.MIRRORS)(how), self.scenario
        images = [groups.mirrored(scenario[name], scenario.table, how) for name in self.group()]
        if not for_the_other_side:
            self.apply(scenario.with_things(images))
            return
        changed = (
            each if isinstance(each, Terrain) else groups.on_side(each, self.side_after(each)) for each in images
        )
        copies = groups.with_free_names(scenario, changed)
        self._bring(scenario.add(*copies), [each.name for each in copies])

    def mentions(self) -> Reason | None:
        """Which cases, steps and figures name the selection, if any do."""
        return mentions_of(self.scenario, self.group())

    def delete(self, mentions: bool = False) -> None:
        """Remove the selection and, if asked, whatever names it."""
        names = self.group()
        self.apply((without_mentions(self.scenario, names) if mentions else self.scenario).remove(*names))

    def nudge(self, x: float, y: float) -> None:
        self.apply(groups.shifted(self.scenario, self.group(), readers.point((x, y))))

    def turn(self, degrees: float) -> None:
        """Turn the selection clockwise about its centre."""
        names, degrees = self.group(), readers.angle(degrees)
        if names[1:]:
            self.apply(groups.turned(self.scenario, names, degrees))
        else:
            self.apply(placing.turned(self.scenario, names[0], placing.bearing_of(self.thing()) + degrees))

    def set_side(self, side: str) -> None:
        """Of all the selected formations."""
        chosen = (self.scenario[name] for name in self.group() if name in self.scenario.ground.row)
        self.apply(self.scenario.with_things(each.changed({"side": side}) for each in chosen))

    def change(self, **changes: Any) -> None:
        """Give the selection new values, as `Scenario.change` takes them."""
        self.apply(self.scenario.change(self.thing().name, **changes))

    def set_field(self, key: str, typed: Any) -> None:
        """Take what was typed in one of the boxes that `fields.fields_of` lists."""
        self.apply(fields.with_field(self.scenario, self.thing().name, key, typed))

    def set_distance(self, typed: str) -> None:
        """Slide the selected enemy to that distance from the shooter."""
        if (shot := self.shot()) is None:
            raise ScenarioError(Reason("editor.no_ruling"))
        self.apply(fields.at_distance(shot, self.formation().name, typed))

    def set_ranks(self, ranks: Sequence[Sequence[str]]) -> None:
        """Give the selected formation the troop of each base, rank by rank."""
        self.formation()
        self.change(ranks=fields.typed_ranks(ranks))

    def set_title(self, text: str) -> None:
        self.apply(self.scenario.replace(title=text))

    def set_notes(self, text: str) -> None:
        self.apply(self.scenario.replace(notes=text))

    def set_table(self, width: Any, depth: Any) -> None:
        sides = (
            fields.length_meant(self.scenario, *each) for each in zip((width, depth), self.scenario.table, strict=True)
        )
        self.apply(self.scenario.replace(table=tuple(sides)))

    def set_rule(self, path: RulePath, typed: Any) -> None:
        self.apply(rulebook.with_rule(self.scenario, path, typed))

    def add_entry(self, table: str, name: str, like: str | None = None) -> None:
        """Add a troop, a weapon, a kind of terrain or an order: a plain one, or a copy of `like`."""
        self.apply(rulebook.with_entry(self.scenario, table, name, like))

    def remove_entry(self, table: str, name: str) -> None:
        self.apply(rulebook.without_entry(self.scenario, table, name))

    def keep_figure(self, name: str = "", **keys: Any) -> str:
        """Keep a [[figure]] block with those keys, in place of any of that name. Returns its name."""
        figures = {figure.name: figure for figure in self.scenario.figures}
        if keys.setdefault("shooter", self.shooter if self.shot() else None):
            keys.setdefault("order", self.order)
        name = readers.text(name).strip() or next(n for i in count(1) if (n := f"figure-{i}") not in figures)
        if why := disk.unfit_name(name):
            raise ScenarioError(why)
        with lengths.scaled(self.scenario.rules.ud_mm):
            figures[name] = Diagram(name=name, **{key: value for key, value in keys.items() if value is not None})
        self.apply(self.scenario.replace(figures=list(figures.values())))
        return name

    def put_figure(self, identity: str, figure: Diagram | None) -> None:
        """Change a figure, or with None remove it."""
        self.apply(self.scenario.replace(figures=list(filter(None, (self.figures | {identity: figure}).values()))))

    def remove_figure(self, name: str) -> None:
        self.put_figure(Named({figure.name: each for each, figure in self.figures.items()})[name], None)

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

    def side_after(self, owner: Formation | Zone) -> str:
        """The next side that has a formation or a zone or, if there is only one, a second."""
        if len(keys := sorted(sides := groups.sides_of(self.scenario))) > 1 and owner.side_key:
            return sides[keys[(keys.index(owner.side_key) + 1) % len(keys)]]
        return next((side for side in (say("editor.second_side"), say("editor.first_side")) if side not in sides), "")

    @property
    def _middle(self) -> Point:
        return as_point((np.array(self.scenario.table) / 2).round())

    def _add(self, thing: Thing, finds_room: bool = False) -> None:
        self._bring(
            groups.with_room_for(self.scenario, [thing]) if finds_room else self.scenario.add(thing), [thing.name]
        )

    def _bring(self, scenario: Scenario, new: list[str]) -> None:
        self.apply(scenario)
        self.select_all(new)

    def _put_case(self, identity: str, case: Expect | None) -> None:
        self.apply(self.scenario.replace(expects=list(filter(None, (self.cases | {identity: case}).values()))))

    def _id(self, name: str) -> str:
        return next(each for each, known in self.version.names.items() if known == name)


def mentions_of(scenario: Scenario, names: Sequence[str]) -> Reason | None:
    """What names those things, as a sentence. None if nothing does."""
    expects, steps = (sum(_names(each, names) for each in entries) for entries in (scenario.expects, scenario.steps))
    parts = [Reason("editor.expects", count=expects)] if expects else []
    parts += [Reason("editor.steps", count=steps)] if steps else []
    parts += [Reason("editor.figure", name=figure.name) for figure in scenario.figures if _names(figure, names)]
    code = "editor.some_named_by" if names[1:] else "editor.named_by"
    return Reason(code, name=names[0], parts=tuple(parts)) if parts else None


def without_mentions(scenario: Scenario, names: Sequence[str]) -> Scenario:
    scenario = with_steps(scenario, [pair for pair in enumerate(scenario.steps) if not _names(pair[1], names)])
    kept = {key: getattr(scenario, key) for key in ("expects", "figures")}
    return scenario.replace(**{key: [each for each in kept[key] if not _names(each, names)] for key in kept})


def with_steps(scenario: Scenario, steps: Sequence[tuple[int | None, Step]]) -> Scenario:
    """Each comes with the index that it had, if any. They keep their turns, and the figures their steps.

    A figure goes with the last of its steps.
    """
    turns: list[int | None] = [None]
    for step in scenario.steps:
        turns.append(turns[-1] if step.turn is None else step.turn)
    script, turn = [], None
    for index, step in steps:
        wanted = turns[index + 1] if step.turn is None and index is not None else step.turn
        script.append(step if wanted in (turn, step.turn) else step.changed({"turn": wanted}))
        turn = turn if wanted is None else wanted
    numbers, figures = {index: number for number, (index, _) in enumerate(steps, start=1)}, []
    for figure in scenario.figures:
        if not figure.steps or figure.steps[1] > len(scenario.steps):
            figures.append(figure)
        elif shown := [numbers[index] for index in range(figure.steps[0] - 1, figure.steps[1]) if index in numbers]:
            figures.append(figure.changed({"steps": (shown[0], shown[-1])}))
    return scenario.replace(steps=script, figures=figures)


def _names(entry: Any, names: Sequence[str]) -> bool:
    """An entry names whatever renaming would change in it, so the two can never disagree."""
    return any(entry.renamed(name, "\0") != entry for name in names)
