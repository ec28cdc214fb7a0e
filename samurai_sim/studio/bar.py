"""The bar along the top, and the choice of what a pen draws."""

from collections.abc import Collection

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.pointer import Pointer
from samurai_sim.editing.sharing import Sharing
from samurai_sim.editing.sketches import SKETCHES
from samurai_sim.editing.snapping import SNAPS
from samurai_sim.files.examples import shown
from samurai_sim.model.diagram import MAPS
from samurai_sim.rulings.shooting import shooters
from samurai_sim.studio.controls import (
    button,
    choice,
    field,
    help_button,
    icon_button,
    menu,
    note,
    request,
    row,
    switch,
)
from samurai_sim.studio.pictures import PICTURES, picture_buttons
from samurai_sim.words.reasons import say, term


def bar(sharing: Sharing, pointer: Pointer, layers: Collection[str]) -> Tag:
    editor, snaps, own = sharing.editor, pointer.snaps, tuple(sharing.editor.scenario.rules.own)
    tip = say("studio.save_tip_own", stages=own) if own else say("studio.save_tip")
    snapping = (switch(term("studio_snap", each), each in snaps, request("set_snap", name=each)) for each in SNAPS)
    showing = (switch(term("studio_layer", each), each in layers, request("set_layer", name=each)) for each in MAPS)
    return tag(
        "div",
        "",
        button(say("folder.back"), request("go")) if sharing.game else None,
        *undo_and_redo(editor, sketching=pointer.sketch is not None),
        *map(_of_set_up, _shot(editor)),
        tag("span", "file", heading(sharing), title=sharing.document.path),
        _of_set_up(menu(say("studio.snap"), *snapping, note(say("studio.snap_help")))),
        _of_set_up(menu(say("studio.layers"), *showing, note(say("studio.layers_help")))),
        _diagrams(sharing),
        _export(),
        help_button(),
        button(say("studio.save"), request("save"), main=sharing.unsaved, title=tip),
    )


def over_the_table(sharing: Sharing) -> Tag:
    """The bar of a page that covers the table."""
    return tag(
        "nav",
        "row",
        button(say("folder.back"), request("go")) if sharing.game else None,
        button(say("folder.back_to_table"), request("dismiss")),
        *undo_and_redo(sharing.editor),
        button(say("studio.save"), request("save"), main=sharing.unsaved),
        help_button(),
    )


def book_button() -> Tag:
    return button(say("book.download"), request("download_book"), data_meanwhile=say("studio.preparing"))


def undo_and_redo(editor: Editor, sketching: bool = False) -> list[Tag]:
    possible = {"undo": editor.can_undo, "redo": editor.can_redo}
    return [
        icon_button(do, say(f"studio.{do}"), request(do), disabled=not (can or sketching))
        for do, can in possible.items()
    ]


def all_figures(label: str) -> Tag:
    """The button that downloads every diagram, after the choice of their format."""
    form = choice(
        PICTURES[0], {each: each.upper() for each in PICTURES}, None, name="form", aria_label=say("diagrams.format")
    )
    send = request("download_all_figures")
    return tag("form", "", row(button(label, None), form), data_send=send, data_meanwhile=say("studio.preparing"))


def heading(sharing: Sharing) -> str:
    """Whether there is work to save, which matters most, then the file and the title."""
    scenario, path = sharing.editor.scenario, sharing.document.path
    unsaved = say("studio.unsaved") if sharing.unsaved else None
    file = path.name if path and not (sharing.game and scenario.title) else None
    return " · ".join(filter(None, [unsaved, file, shown(scenario, scenario.title)]))


def pen(pointer: Pointer) -> Tag:
    if pointer.tool not in SKETCHES:
        return tag("div")
    kinds = {name: term("kind", name) for name in pointer.editor.scenario.rules.terrain}
    drawn = choice(pointer.kind or "", {**kinds, "": say("studio.a_zone")}, request("set_kind"))
    return tag("div", "card", field(say("studio.draws"), drawn))


def _of_set_up(control: Tag) -> Tag:
    """The Play tab hides it."""
    control[1]["class"] += " ss-of-set-up"
    return control


def _shot(editor: Editor) -> list[Tag]:
    scenario = editor.scenario
    names = dict.fromkeys([*shooters(scenario), *filter(None, [editor.shooter])])
    armed = {name: name for name in names} or {"": say("studio.nobody")}
    orders = {name: term("order", name) for name, order in scenario.rules.orders.items() if order.shoots}
    return [
        field(
            say("studio.shooter"), choice(editor.shooter or "", armed, request("choose_shooter"), disabled=not names)
        ),
        field(say("studio.order"), choice(editor.order, orders, request("choose_order"))),
    ]


def _diagrams(sharing: Sharing) -> Tag:
    figures = sharing.editor.scenario.figures
    opening = (button(say("diagrams.open", name=each.name), request("open_figure", name=each.name)) for each in figures)
    every = all_figures(say("diagrams.download_all" if sharing.game else "diagrams.download_these"))
    return menu(
        say("diagrams.menu"),
        button(say("diagrams.new"), request("new_figure")),
        *opening,
        every if figures or sharing.game else None,
    )


def _export() -> Tag:
    def download(label: str, form: str) -> Tag:
        return button(label, request("download", form=form), data_meanwhile=say("studio.preparing"))

    return menu(
        say("studio.export"),
        *picture_buttons("download", "studio.download"),
        button(say("studio.keep_figure"), request("ask", question="figure")),
        download(say("studio.download_page"), "html"),
        download(say("studio.download_scenario"), "toml"),
        book_button(),
    )
