"""The panel of the table itself: its title, size and notes, and a list of all that is on it."""

from collections.abc import Iterable

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.fields import typed_length
from samurai_sim.studio.controls import choice, field, icon_button, request, row, stack, text, with_unit
from samurai_sim.words.reasons import say, term

UNITS = ("UD", "mm", "cm", "m", "in", "ft")


def table_tab(editor: Editor) -> Tag:
    scenario = editor.scenario
    unit = scenario.phrasing.unit
    typed = {side: typed_length(scenario, size) for side, size in zip(("width", "depth"), scenario.table, strict=True)}
    sizes = (
        field(with_unit(say(f"studio.table_{side}"), shown), text(shown, request("set_table", side=side)))
        for side, shown in typed.items()
    )
    units = choice(unit, {each: term("unit", each) for each in UNITS}, request("set_units"))
    ud = text(scenario.rules.ud or "", request("set_rule", path=["ud"]), placeholder=say("studio.ud_example"))
    return stack(
        field(say("studio.title"), text(scenario.title, request("set_title"))),
        row(*sizes),
        row(field(say("studio.ud"), ud), field(say("studio.units"), units)),
        field(say("studio.notes"), tag("textarea", value=scenario.notes, data_send=request("set_notes"), rows=2)),
        *_things("formations", (formation.name for formation in scenario.formations), editor.selected),
        *_things("pieces", (piece.name for piece in scenario.terrain), editor.selected),
        *_things("zones", (zone.name for zone in scenario.zones), editor.selected),
        *_listed("figures", [_figure(figure.name) for figure in scenario.figures]),
    )


def _things(heading: str, names: Iterable[str], selected: str | None) -> list[Tag]:
    def pick(name: str) -> Tag:
        pressed = str(name == selected).lower()
        return tag("button", "", name, type="button", data_send=request("select", value=name), aria_pressed=pressed)

    return _listed(heading, [pick(name) for name in names])


def _figure(name: str) -> Tag:
    send = request("remove_figure", name=name)
    return tag("span", "key", name, icon_button("delete", say("studio.remove", name=name), send, data_once=True))


def _listed(heading: str, entries: list[Tag]) -> list[Tag]:
    return [tag("h3", "", say(f"studio.{heading}")), tag("div", "things", *entries)] if entries else []
