"""The controls that the panels are made of. Each has a label, and carries the request that it sends."""

import json
from collections.abc import Iterable, Mapping
from importlib.resources import files

from samurai_sim.drawing.markup import Child, Tag, tag
from samurai_sim.editing.fields import is_bare
from samurai_sim.words.reasons import say


def button(label: str, send: str | None, *, main: bool = False, **attributes: object) -> Tag:
    """With nothing to send, it submits its form."""
    kind = "button" if send else "submit"
    return tag("button", "main" if main else "", label, type=kind, data_send=send, data_once=True, **attributes)


def help_button() -> Tag:
    return tag("button", "help", say("shell.help"), type="button", data_act="help")


def icon_button(icon: str, label: str, send: str, **attributes: object) -> Tag:
    return tag("button", "", _icon(icon), type="button", data_send=send, aria_label=label, title=label, **attributes)


def text(value: str, send: str | None, **attributes: object) -> Tag:
    return tag("input", type="text", value=value, data_send=send, autocomplete="off", spellcheck="false", **attributes)


def choice(value: str, options: Mapping[str, str], send: str | None, **attributes: object) -> Tag:
    """`options` gives each value its label."""
    listed = (tag("option", "", label, value=option) for option, label in options.items())
    return tag("select", "", *listed, value=value, data_send=send, **attributes)


def field(label: str, control: Tag, *, beside: Child = None) -> Tag:
    control[1]["aria-label"] = label  # or a list's options would be read out as part of its name
    return tag("label", "field", tag("span", "", label, beside), control)


def switch(label: str, on: bool, send: str) -> Tag:
    return tag("label", "", tag("input", type="checkbox", checked=on, data_send=send), label)


def menu(label: str, *items: Child) -> Tag:
    return tag("details", "menu", tag("summary", "", label, _icon("down")), tag("div", "", *items))


def fold(label: str, *children: Child, opened: bool = False, **attributes: object) -> Tag:
    return tag("details", "fold", tag("summary", "", label), *children, open=opened, **attributes)


def row(*children: Child) -> Tag:
    return tag("div", "row", *children)


def stack(*children: Child) -> Tag:
    return tag("div", "stack", *children)


def grid(header: Iterable[str], rows: Iterable[Iterable[Child]]) -> Tag:
    head = tag("tr", "", *(tag("th", "", cell) for cell in header))
    return tag("table", "", tag("tbody", "", head, *(tag("tr", "", *(tag("td", "", c) for c in row)) for row in rows)))


def note(words: str) -> Tag:
    return tag("p", "note", words)


def with_unit(label: str, shown: str) -> str:
    """A bare length is in UD, and its label says so. A real one carries its own unit."""
    return say("studio.in_ud", label=label) if is_bare(shown) else label


def yes_or_no() -> dict[str, str]:
    return {"true": say("studio.yes"), "false": say("studio.no")}


def _icon(name: str) -> Tag:
    return tag("span", "icon", data_icon=name, aria_hidden="true")


def request(do: str, /, **arguments: object) -> str:
    """What a control sends when it is used. A field adds its `value`, and a form those of its fields."""
    return json.dumps({"do": do, **arguments})


def static(name: str) -> str:
    """One of the front end's bundled files."""
    return (files("samurai_sim.studio") / "static" / name).read_text(encoding="utf-8")
