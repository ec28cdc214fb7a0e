"""The panel of the table itself: its title, size and notes, all that is on it, and its units and colours."""

from collections import Counter
from collections.abc import Iterable

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.drawing.palette import palette_of
from samurai_sim.editing.fields import typed_length
from samurai_sim.editing.groups import sides_of
from samurai_sim.editing.sharing import TABLE, Sharing, address_of
from samurai_sim.studio.controls import (
    button,
    choice,
    field,
    fold,
    icon_button,
    note,
    request,
    row,
    stack,
    text,
    with_unit,
)
from samurai_sim.studio.origins import origin, scope, stray_rule
from samurai_sim.views.scenario import side_points
from samurai_sim.words.reasons import say, term

UNITS = ("UD", "mm", "cm", "m", "in", "ft")


def table_tab(sharing: Sharing) -> Tag:
    editor, scenario = sharing.editor, sharing.editor.scenario
    typed = {side: typed_length(scenario, size) for side, size in zip(("width", "depth"), scenario.table, strict=True)}
    sizes = (
        field(with_unit(say(f"studio.table_{side}"), shown), text(shown, request("set_table", side=side)))
        for side, shown in typed.items()
    )
    table = stack(
        field(say("studio.title"), text(scenario.title, request("set_title"))),
        row(*sizes),
        stray_rule(sharing, "ud", say("studio.ud"), say("studio.ud_example")),
        field(say("studio.notes"), tag("textarea", value=scenario.notes, data_send=request("set_notes"), rows=2)),
        *_listed("armies", _armies(sharing)),
        *map(note, side_points(scenario).values()),
        *_things("formations", (formation.name for formation in scenario.formations), editor.all_selected),
        *_things("pieces", (piece.name for piece in scenario.terrain), editor.all_selected),
        *_things("zones", (zone.name for zone in scenario.zones), editor.all_selected),
        *_listed("figures", [_figure(figure.name) for figure in scenario.figures]),
    )
    return tag("div", "", table, fold(say("studio.look"), scope(sharing, "style"), _look(sharing), opened=True))


def _armies(sharing: Sharing) -> list[Tag]:
    scenario = sharing.editor.scenario
    counts = Counter(each.side_key for each in scenario.formations).items()
    picks = [
        button(say("studio.pick_side", side=sides_of(scenario)[key], count=count), request("select_side", side=key))
        for key, count in counts
    ]
    return picks + [button(say("studio.add_from"), request("ask", question="army"))] * bool(sharing.game)


def _look(sharing: Sharing) -> Tag:
    """The units, and the colours of the sides and the kinds of terrain that are on the table."""
    scenario, origins, palette = sharing.editor.scenario, sharing.origins, palette_of(sharing.editor.scenario)

    def styled(label: str, control: Tag, *keys: str) -> Tag:
        address = address_of("style", *keys)
        resettable = origins.of(address) == TABLE or (origins.of(address) and "style" in origins.editable)
        reset = icon_button("undo", say("studio.reset", what=label), request("reset_style", keys=keys))
        return tag(
            "div", "rule", field(label, control), reset if resettable else tag("span"), origin(origins, address, label)
        )

    def colour(label: str, value: str | None, *keys: str) -> Tag:
        control = tag("input", type="color", value=value, data_send=request("set_style", keys=keys))
        return styled(say("studio.colour_of", name=label), control, *keys)

    units = {each: term("unit", each) for each in UNITS}
    kinds = {piece.kind: palette.look("piece", (piece.kind, "none", True)).fill for piece in scenario.terrain}
    return stack(
        styled(
            say("studio.units"), choice(scenario.phrasing.unit, units, request("set_style", keys=["units"])), "units"
        ),
        *(colour(term("side", side.name), side.fill, "sides", side.name) for side in palette.liveries.values()),
        *(colour(term("kind", kind), fill, "terrain", kind) for kind, fill in kinds.items()),
    )


def _things(heading: str, names: Iterable[str], selected: list[str]) -> list[Tag]:
    def pick(name: str) -> Tag:
        pressed = str(name in selected).lower()
        return tag("button", "", name, type="button", data_send=request("select", value=name), aria_pressed=pressed)

    return _listed(heading, [pick(name) for name in names])


def _figure(name: str) -> Tag:
    send = request("remove_figure", name=name)
    return tag(
        "span",
        "key",
        button(name, request("open_figure", name=name)),
        icon_button("delete", say("studio.remove", name=name), send, data_once=True),
    )


def _listed(heading: str, entries: list[Tag]) -> list[Tag]:
    return [tag("h3", "", say(f"studio.{heading}")), tag("div", "things", *entries)] if entries else []
