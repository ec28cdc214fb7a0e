"""The shared page: one file, for a reader with no Python. Every shot is ruled on here, and the page only shows them."""

import base64
import json
from collections.abc import Mapping, Sequence
from typing import Any

from samurai_sim.drawing.annotations import draw_scale
from samurai_sim.drawing.framing import frame_round, widened
from samurai_sim.drawing.markup import Tag, changes, tag
from samurai_sim.drawing.svg_items import painted
from samurai_sim.files import saving
from samurai_sim.files.examples import shown
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.shooting import Shot, shoot, shooters
from samurai_sim.studio import controls
from samurai_sim.studio.controls import static
from samurai_sim.studio.ruling_tab import no_ruling, ruling
from samurai_sim.studio.scene import Scene, blank
from samurai_sim.studio.standalone import document, stem_of
from samurai_sim.studio.viewport import Viewport
from samurai_sim.views.plate import frame_of
from samurai_sim.views.shot import draw_firing, shot_extent
from samurai_sim.words.errors import SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, in_forms, phrased, printable, say, term

_STAGE = (930, 600)
"""The table's room in pixels on a laptop, for which its labels are sized."""
_PHONE = (390, 400)
"""The same on a phone, where each shot has a frame of its own."""
_ROOM_FOR = 40
"""With more things than this, labels are made smaller, to be read by zooming in."""
_MOST_RULINGS = 50_000
"""Of one shooter, under one order, on one other formation."""

_Choice = tuple[str, str]
"""A shooter and its order. The table alone is `_NOBODY`."""
_NOBODY: _Choice = ("", "")


class _Laptop(Viewport):
    general_keys = True


class _Phone(_Laptop):
    @property
    def text_size(self) -> float:
        """So that the smallest label has 11 pixels on a screen of 360."""
        return 10.2


class _Map(Scene):
    """The page has no rulers along its edges, so it takes a figure's scale bar. Its stars are kept apart."""

    def __init__(self, scenario: Scenario, shot: Shot | None, view: Viewport) -> None:
        super().__init__(scenario, shot, None, view, [])
        self._drawing.unsorted = [item for item in self._drawing.unsorted if item.role not in ("firing", "supporting")]
        draw_scale(self._drawing, scenario.table)


def page(scenario: Scenario, shooter: str | None = None, order: str = "standard") -> str:
    """The page's HTML, in the language in force. It opens on that shot, or the only one, or else on the table alone."""
    with phrased(read_scenario(scenario).phrasing), in_forms():
        first, armed = _NOBODY, () if scenario.errors else shooters(scenario)
        if shooter is not None and not scenario.errors:
            first = scenario.formation(shooter).name, shooting_order(scenario.rules, order)[0]
        shots = _shots(scenario, first)
        if shooter is None and len(armed) == 1:
            first = (armed[0], order) if (armed[0], order) in shots else list(shots)[-1]
        view = _view(scenario, [shot for shot in shots.values() if isinstance(shot, Shot)])
        views = {choice: _shown(scenario, shot, view) for choice, shot in shots.items()}
        body = _body(scenario, list(views), first, views[first], view)
        return document(_title(scenario), body, static("page.js"), _data(views, view))


def _shots(scenario: Scenario, first: _Choice) -> dict[_Choice, Shot | SamuraiError | None]:
    """Each shot, or what an own function raised in it."""
    names = () if scenario.errors else dict.fromkeys(filter(None, [*shooters(scenario), first[0]]))
    orders = [name for name, order in scenario.rules.orders.items() if order.shoots]
    if len(names) * len(orders) * len(scenario.formations) > _MOST_RULINGS:
        raise ScenarioError(Reason("page.too_large", shooters=len(names), orders=len(orders)))
    shots: dict[_Choice, Shot | SamuraiError | None] = {_NOBODY: None}
    for name in names:
        for order in orders:
            try:
                shots[name, order] = shoot(scenario, name, order=order)
            except SamuraiError as error:
                shots[name, order] = error
    return shots


def _view(scenario: Scenario, shots: Sequence[Shot]) -> Viewport:
    """One frame for every shot, so that nothing jumps from one to the next."""
    things = [scenario.footprint(thing.name) for thing in scenario] + [zone.shape for zone in scenario.zones]
    view = _Laptop("ss", scenario.table)
    view.frame = widened(
        frame_round(scenario, [*things, *(shape for shot in shots for shape in shot_extent(shot))]), *_STAGE
    )
    view.pixel = (view.frame[2] - view.frame[0]) / _STAGE[0] / max(1.0, len(things) / _ROOM_FOR) ** 0.5
    return view


def _phone_view(scenario: Scenario, shot: Shot | None) -> Viewport:
    view = _Phone("ss", scenario.table)
    view.frame = widened(frame_of([scenario if shot is None else shot]), *_PHONE)
    view.pixel = (view.frame[2] - view.frame[0]) / _PHONE[0]
    return view


def _stars(shot: Shot, view: Viewport) -> dict[str, Tag]:
    """For each target that would get dice, the marks on the bases that fire at it."""
    found = {}
    for target in (target for target in shot if target.dice):
        draw_firing(drawing := blank(shot.scenario, view), shot, target)
        marks = (painted(item, drawing.look(item), drawing.point, view.prefix) for item in drawing.items)
        found[target.name] = tag("g", "", *marks, transform="scale(1 -1)", data_stars=target.name)
    return found


def _shown(scenario: Scenario, shot: Shot | SamuraiError | None, view: Viewport) -> dict[str, Any]:
    """One choice, as frontend/src/page.js takes it."""
    if isinstance(shot, Shot):
        words = ruling(shot, scenario.problems, every=True)
    elif shot:
        words = no_ruling(say("studio.no_ruling"), str(shot))
    elif scenario.errors:
        words = no_ruling(say("studio.illegal"), say("page.illegal"), scenario.problems)
    else:
        words = no_ruling(
            say("page.table"),
            tag("span", "pick", say("page.pick")) if shooters(scenario) else say("page.unarmed"),
            scenario.problems,
        )
    ruled = shot if isinstance(shot, Shot) else None
    scene, phone = _Map(scenario, ruled, view), _phone_view(scenario, ruled)
    pictures = {"picture": scene.picture(False), "phone": _Map(scenario, ruled, phone).picture(False)}
    return {
        "parts": {**pictures, "legend": scene.legend(), "ruling": words},
        "frame": phone.frame,
        "stars": _stars(ruled, view) if ruled else {},
        "priority": next(iter(ruled.priority), "") if ruled else "",
    }


def _data(views: Mapping[_Choice, dict[str, Any]], view: Viewport) -> str:
    """The table alone in full, and of each shot only what differs from that. No name can end the script element."""
    plain = {name: part for name, part in views[_NOBODY]["parts"].items() if name != "phone"}
    listed = []
    for (shooter, order), each in views.items():
        parts = {name: changes(part, plain.get(name, plain["picture"])) for name, part in each["parts"].items()}
        listed.append(each | {"shooter": shooter, "order": order, "parts": parts})
    data = {"frame": view.frame, "pixel": view.pixel, "plain": plain, "views": listed}
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _body(
    scenario: Scenario, choices: Sequence[_Choice], first: _Choice, opening: dict[str, Any], view: Viewport
) -> Tag:
    """The first view is written out, so that it shows even where scripts do not run. The controls wait for them."""
    parts, (left, bottom, right, top) = opening["parts"], view.frame
    picture = tag("g", "", parts["picture"], data_part="picture")
    stars = tag("g", "", opening["stars"].get(opening["priority"]), data_part="stars")
    box = f"{left} {-top} {right - left} {top - bottom}"
    table = tag("svg", "table", picture, stars, viewBox=box, role="img", aria_label=_title(scenario))
    side = tag("aside", "side", tag("div", "", parts["ruling"], data_part="ruling"), _notes(scenario))
    bar = _bar(scenario, choices, first)
    return tag("div", "studio shared still", bar, tag("div", "stage", table), side, _foot(parts["legend"]))


def _notes(scenario: Scenario) -> Tag | None:
    paragraphs = [*shown(scenario, scenario.notes).split("\n\n"), say("page.own") if scenario.rules.own else ""]
    notes = [controls.note(words) for words in paragraphs if words.strip()]
    return tag("div", "stack notes", *notes) if notes else None


def _foot(legend: Tag) -> Tag:
    zoom = (controls.icon_button(act, say(f"page.{act}"), act) for act in ("zoom_out", "zoom_in", "fit"))
    hint = tag("div", "hint", say("page.hint"))
    return tag("footer", "foot", tag("div", "", legend, data_part="legend"), hint, tag("div", "zoom", *zoom))


def _bar(scenario: Scenario, choices: Sequence[_Choice], first: _Choice) -> Tag:
    names = {name: printable(name) or say("studio.nobody") for name, _ in choices}
    orders = {order: term("order", order) for _, order in choices if order}
    address = "data:application/toml;base64," + base64.b64encode(saving.standalone(scenario).encode()).decode()
    return tag(
        "header",
        "bar",
        tag("h1", "", _title(scenario)),
        _chooser("shooter", names, first[0]),
        _chooser("order", orders, first[1]),
        tag("a", "", say("studio.download_scenario"), href=address, download=f"{stem_of(scenario)}.toml"),
    )


def _chooser(name: str, labels: Mapping[str, str], chosen: str) -> Tag:
    options = (tag("option", "", label, value=value, selected=value == chosen) for value, label in labels.items())
    return controls.field(say(f"studio.{name}"), tag("select", "", *options, name=name, disabled=len(labels) < 2))


def _title(scenario: Scenario) -> str:
    return printable(shown(scenario, scenario.title)) or say("page.table")
