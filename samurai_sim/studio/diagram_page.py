"""The diagram editor: the printed figure at its printed size, and the form of its block."""

from collections.abc import Iterator

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing import diagrams
from samurai_sim.editing.fields import typed_length
from samurai_sim.editing.sharing import Sharing
from samurai_sim.model.diagram import MAPS, Diagram, Place, ShownMove
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import shooters
from samurai_sim.studio.bar import undo_and_redo
from samurai_sim.studio.controls import (
    button,
    choice,
    field,
    fold,
    help_button,
    icon_button,
    note,
    request,
    row,
    stack,
    switch,
    text,
    with_unit,
)
from samurai_sim.studio.diagram_actions import Desk
from samurai_sim.studio.pictures import picture_buttons
from samurai_sim.studio.prompts import cards
from samurai_sim.studio.proof import PER_INCH, Proof, proof_of
from samurai_sim.words.reasons import printable, say, term

_PARTS = {
    "around": ("title", "caption", "legend", "axes", "scale"),
    "label": ("names", "verdicts", "distances", "dice", "statuses", "labels"),
    "drawn": ("corridor", "ranges", "sight", "firing", "ruling", "terrain", "zones", "formations", "warnings", "setup"),
}


def diagram_page(sharing: Sharing, desk: Desk) -> Tag:
    editor = sharing.editor
    scenario, block = editor.scenario, editor.figures[desk.identity]
    desk.proof = proof = proof_of(scenario, block, desk.proof)
    taking = picture_buttons("download_figure")
    save = button(say("studio.save"), request("save"), main=sharing.unsaved)
    title = tag("span", "file", say("diagrams.title", name=block.name))
    top = tag(
        "header",
        "row",
        button(say("folder.back_to_table"), request("close_figure")),
        *undo_and_redo(editor),
        title,
        *taking,
        help_button(),
        save,
    )
    form = tag(
        "aside",
        "",
        stack(*_words(block)),
        fold(
            say("change_of.steps" if block.steps else "diagrams.shows"), stack(*_subject(scenario, block)), opened=True
        ),
        tag("div") if block.steps else fold(say("diagrams.marks"), stack(*_marks(scenario, block, desk)), opened=True),
        tag("div") if block.steps else fold(say("diagrams.frame"), stack(*_frame(scenario, proof, desk))),
        fold(say("diagrams.parts"), stack(*_parts(block))),
    )
    return tag("main", "desk", top, tag("div", "proof", cards(sharing.documents), *_proof(proof, desk)), form)


def _proof(proof: Proof, desk: Desk) -> Iterator[Tag]:
    """What comes and goes stands below the figure, so that the figure does not move between two clicks."""
    hint = f"diagrams.click_{desk.placing}{'_again' if desk.first else ''}" if desk.placing else None
    printed = proof.printed
    size = (
        {key: round(each / PER_INCH * 2.54, 1) for key, each in zip(("width", "depth"), printed.size, strict=True)}
        if printed
        else None
    )
    words = say(hint) if hint else say("playing.size" if proof.block.steps else "diagrams.size", **size) if size else ""
    yield tag("p", "asking" if hint else "note", words, role="status")
    if printed:
        width, height = (round(each, 2) for each in printed.size)
        x, y = printed.on_paper(desk.first[1]) if desk.first else (0, 0)
        image = tag("image", href=printed.address, width=width, height=height, opacity=0.3 if proof.fault else None)
        first = tag("circle", "guide", cx=round(x, 1), cy=round(y, 1), r=4) if desk.first else None
        about = {
            "role": "img",
            "aria_label": say("diagrams.title", name=proof.block.name),
            "data_placing": desk.placing,
        }
        yield tag(
            "svg", "printed", image, first, width=width, height=height, data_clicks=request("click_figure"), **about
        )
    if proof.fault:
        yield tag("p", "problem error", proof.fault, role="alert")
    yield from (tag("p", "problem error", remark) for remark in proof.remarks)


def _typed(block: Diagram, key: str, hint: str | None = None) -> Tag:
    send, value = request("set_figure", key=key), getattr(block, key) or ""
    if key == "caption":
        return field(say("diagram_key.caption"), tag("textarea", value=value, data_send=send, rows=2, placeholder=hint))
    return field(say(f"diagram_key.{key}"), text(value, send, placeholder=hint))


def _words(block: Diagram) -> Iterator[Tag]:
    yield _typed(block, "name")
    yield row(
        _typed(block, "width", say("diagrams.width_example")), _typed(block, "scale", say("diagrams.scale_example"))
    )
    for key in ("title", "caption"):
        yield _typed(block, key, say("diagrams.hidden" if getattr(block, key) == "" else "diagrams.ours"))


def _chosen(block: Diagram, key: str, options: dict[str, str]) -> Tag:
    """A name that is no longer on the table stays in its list, so that it can be seen and changed."""
    value = getattr(block, key) or ""
    return field(
        say(f"diagram_key.{key}"),
        choice(value, options | {value: options.get(value, value)}, request("set_figure", key=key)),
    )


def _subject(scenario: Scenario, block: Diagram) -> Iterator[Tag]:
    if block.steps:
        ends = zip(("first", "last"), block.steps, strict=True)
        yield row(
            *(field(say(f"playing.{key}_step"), text(str(end), request("set_figure", key=key))) for key, end in ends)
        )
        return
    if block.all_moves:  # a shot or a map would take their place
        yield note(say("diagrams.has_moves"))
        return
    names, maps = {each.name: each.name for each in scenario.formations}, diagrams.maps_of(block)
    orders = {name: term("order", name) for name, order in scenario.rules.orders.items() if order.shoots}
    shooter = _chosen(block, "shooter", {"": say("studio.nobody")} | {name: name for name in shooters(scenario)})
    yield row(shooter, _chosen(block, "order", orders) if block.shooter or {"threat", "firing"} & {*maps} else None)
    if block.shooter in names:
        side = scenario.formation(str(block.shooter)).side_key
        enemies = {each.name: each.name for each in scenario.formations if each.side_key != side}
        yield _chosen(block, "target", {"": term("status", "priority")} | enemies)
    yield tag(
        "div",
        "ticks",
        *(switch(say(f"diagram_map.{kind}"), kind in maps, request("show_map", kind=kind)) for kind in MAPS),
    )
    if maps:
        yield _chosen(block, "formation", ({"": say("diagrams.the_shooter")} if block.shooter else {}) | names)


def _placing(what: str, desk: Desk) -> Tag:
    return button(
        say(f"diagrams.add_{what}"), request("begin_placing", what=what), aria_pressed=str(desk.placing == what).lower()
    )


def _place(scenario: Scenario, place: Place) -> str:
    if not isinstance(place, str):
        return say("form.place", at=place)
    return printable(place) if place in scenario else say("diagrams.missing", name=place)


def _item(key: str, number: int, *shown: Tag) -> Tag:
    send = request("remove_item", key=key, number=number)
    return row(*shown, icon_button("delete", say(f"diagrams.remove_{key}", number=number + 1), send, data_once=True))


def _marks(scenario: Scenario, block: Diagram, desk: Desk) -> Iterator[Tag]:
    if desk.proof and desk.proof.printed:
        yield tag("div", "things", *(_placing(what, desk) for what in diagrams.LISTS))
    else:
        yield note(say("diagrams.mend_first"))
    measures = (
        note(say("diagrams.between", ends=tuple(_place(scenario, end) for end in ends))) for ends in block.measure
    )
    yield tag("div", "items", *(_item("measure", *each) for each in enumerate(measures)))
    callouts = (
        field(
            say("diagrams.callout", at=_place(scenario, each["at"])),
            text(each["text"], request("set_item", key="callouts", number=number, field="text")),
        )
        for number, each in enumerate(block.callouts)
    )
    yield tag("div", "items callouts", *(_item("callouts", *each) for each in enumerate(callouts)))
    yield tag("div", "items", *(_move(scenario, *each) for each in enumerate(block.all_moves)))


def _move(scenario: Scenario, number: int, move: ShownMove) -> Tag:
    orders = {
        name: term("order", name) for name, order in scenario.rules.orders.items() if order.moves or name == move.order
    }
    words = say(
        "diagrams.move", name=_place(scenario, move.formation), to=_place(scenario, move.contact or move.move or "")
    )
    order = choice(move.order, orders, request("set_item", key="moves", number=number, field="order"))
    refused = switch(
        say("diagrams.refused"), move.legal is False, request("set_item", key="moves", number=number, field="refused")
    )
    return tag("div", "", _item("moves", number, field(words, order)), refused)


def _frame(scenario: Scenario, proof: Proof, desk: Desk) -> Iterator[Tag]:
    zooms = {"closer": 1, "wider": -1, "automatic": 0}
    yield tag(
        "div",
        "things",
        _placing("frame", desk),
        *(button(say(f"diagrams.{word}"), request("zoom_frame", way=way)) for word, way in zooms.items()),
    )
    if frame := proof.block.frame or (proof.printed and proof.printed.frame):
        shown = {
            edge: typed_length(scenario, round(value, 2)) for edge, value in zip(diagrams.EDGES, frame, strict=True)
        }
        for pair in (("left", "right"), ("bottom", "top")):
            yield row(
                *(
                    field(
                        with_unit(say(f"diagrams.{edge}"), shown[edge]),
                        text(shown[edge], request("set_edge", edge=edge)),
                    )
                    for edge in pair
                )
            )


def _parts(block: Diagram) -> Iterator[Tag]:
    def shown(part: str) -> bool:
        if part in ("title", "caption"):
            return bool(getattr(block, part) != "")
        return block.setup if part == "setup" else part not in block.hide

    for heading, parts in _PARTS.items():
        yield note(say(f"diagram_part.{heading}"))
        ticks = (switch(say(f"diagram_part.{part}"), shown(part), request("show_part", part=part)) for part in parts)
        yield tag("div", "ticks", *ticks)
