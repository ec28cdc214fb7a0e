"""The shared page: one file, for a reader with no Python. Every shot is ruled on here, and the page only shows them."""

import base64
import json
from collections.abc import Mapping, Sequence

from samurai_sim.drawing.annotations import draw_scale
from samurai_sim.drawing.framing import frame_round, widened
from samurai_sim.drawing.markup import Tag, changes, tag
from samurai_sim.files import saving
from samurai_sim.files.examples import shown
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.shooting import Shot, shoot, shooters
from samurai_sim.studio import controls
from samurai_sim.studio.controls import static
from samurai_sim.studio.ruling_tab import no_ruling, ruling
from samurai_sim.studio.scene import Scene
from samurai_sim.studio.standalone import document
from samurai_sim.studio.viewport import Viewport
from samurai_sim.views.shot import shot_extent
from samurai_sim.words.errors import SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, phrased, printable, say, term

_STAGE = (930, 600)
"""The table's room in pixels on a laptop, for which its labels are sized."""
_ROOM_FOR = 40
"""With more things than this, labels are made smaller, to be read by zooming in."""
_MOST_RULINGS = 50_000
"""Of one shooter, under one order, on one other formation."""

_STYLE = """
.ss-studio.ss-shared { grid-template: "bar bar" auto "stage side" minmax(0, 1fr) "hint side" auto / 1fr auto }
.ss-shared .ss-bar { flex-wrap: wrap; gap: 4px 14px; padding: 6px 10px }
.ss-shared h1 { flex: 1 1 12em; margin: 0; font-size: 16px; overflow-wrap: anywhere }
.ss-shared .ss-bar select { max-width: 240px }
.ss-shared a { color: inherit }
.ss-shared .ss-side { display: block; overflow-y: auto }
.ss-shared .ss-notes { border-top: 1px solid var(--ss-line) }
.ss-shared .ss-table [data-sort="formation"] { pointer-events: visiblePainted; cursor: pointer }
.ss-studio.ss-shared svg.ss-table { cursor: grab }
.ss-shared .ss-target[aria-current] { outline: 2px solid var(--ss-accent) }
@media (max-width: 760px), print {
  .ss-studio.ss-shared { grid-template: "bar" auto "stage" 80vw "hint" auto "side" auto / 100%; height: auto }
  .ss-shared .ss-foot { height: auto }
  .ss-page .ss-shared .ss-side { width: auto; border: 0; contain: none }
}
"""

_Choice = tuple[str, str]
"""A shooter and its order. The table alone is `_NOBODY`."""
_NOBODY: _Choice = ("", "")


class _Map(Scene):
    """The page has no rulers along its edges, so it takes a figure's scale bar."""

    def __init__(self, scenario: Scenario, shot: Shot | None, view: Viewport) -> None:
        super().__init__(scenario, shot, None, view, [])
        draw_scale(self._drawing, scenario.table)


def page(scenario: Scenario, shooter: str | None = None, order: str = "standard") -> str:
    """The page's HTML, in the language in force. It opens on that shot or, with no shooter, on the table alone."""
    with phrased(read_scenario(scenario).phrasing):
        first = _NOBODY
        if shooter is not None and not scenario.errors:
            first = scenario.formation(shooter).name, shooting_order(scenario.rules, order)[0]
        shots = _shots(scenario, first)
        view = _view(scenario, [shot for shot in shots.values() if isinstance(shot, Shot)])
        parts = {choice: _parts(scenario, shot, view) for choice, shot in shots.items()}
        body = _body(scenario, list(parts), first, parts[first], view)
        return document(_title(scenario), body, _STYLE, static("page.js"), _data(parts, view))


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
    view = Viewport("ss", scenario.table)
    view.frame = widened(
        frame_round(scenario, [*things, *(shape for shot in shots for shape in shot_extent(shot))]), *_STAGE
    )
    view.pixel = (view.frame[2] - view.frame[0]) / _STAGE[0] / max(1.0, len(things) / _ROOM_FOR) ** 0.5
    return view


def _parts(scenario: Scenario, shot: Shot | SamuraiError | None, view: Viewport) -> dict[str, Tag]:
    if isinstance(shot, Shot):
        words = ruling(shot, scenario.problems, every=True)
    elif shot:
        words = no_ruling(say("studio.no_ruling"), str(shot))
    elif scenario.errors:
        words = no_ruling(say("studio.illegal"), say("page.illegal"), scenario.problems)
    else:
        words = no_ruling(
            say("page.table"), say("page.pick" if shooters(scenario) else "page.unarmed"), scenario.problems
        )
    scene = _Map(scenario, shot if isinstance(shot, Shot) else None, view)
    return {"picture": scene.picture(False), "legend": scene.legend(), "ruling": words}


def _data(parts: Mapping[_Choice, dict[str, Tag]], view: Viewport) -> str:
    """The table alone in full, and of each shot only what differs from that. No name can end the script element."""
    plain = parts[_NOBODY]
    views = [
        {"shooter": shooter, "order": order, "parts": {name: changes(each[name], plain[name]) for name in each}}
        for (shooter, order), each in parts.items()
    ]
    left, bottom, right, top = view.frame
    data = {"size": (right - left, top - bottom), "plain": plain, "views": views}
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _body(
    scenario: Scenario, choices: Sequence[_Choice], first: _Choice, parts: Mapping[str, Tag], view: Viewport
) -> Tag:
    """The first view is written out, so that it shows even where scripts do not run."""
    left, bottom, right, top = view.frame
    picture = tag("g", "", parts["picture"], data_part="picture", transform=f"translate({-left} {bottom})")
    box = f"0 {bottom - top} {right - left} {top - bottom}"
    stage = tag("div", "stage", tag("svg", "table", picture, viewBox=box, role="img", aria_label=_title(scenario)))
    side = tag("aside", "side", tag("div", "", parts["ruling"], data_part="ruling"), _notes(scenario))
    return tag("div", "studio shared", _bar(scenario, choices, first), stage, side, _foot(parts["legend"]))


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
    source = scenario.source
    file = source.path.name if source and source.path else "scenario.toml"
    address = "data:application/toml;base64," + base64.b64encode(saving.standalone(scenario).encode()).decode()
    return tag(
        "header",
        "bar",
        tag("h1", "", _title(scenario)),
        _chooser("shooter", names, first[0]),
        _chooser("order", orders, first[1]),
        tag("a", "", say("studio.download_scenario"), href=address, download=file),
    )


def _chooser(name: str, labels: Mapping[str, str], chosen: str) -> Tag:
    options = (tag("option", "", label, value=value, selected=value == chosen) for value, label in labels.items())
    return controls.field(say(f"studio.{name}"), tag("select", "", *options, name=name, disabled=len(labels) < 2))


def _title(scenario: Scenario) -> str:
    return printable(shown(scenario, scenario.title)) or say("page.table")
