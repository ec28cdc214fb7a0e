"""A page as plain data: `[tag, attributes, *children]`, where a string is always text and never HTML."""

from collections.abc import Iterable
from html import escape
from typing import Any

Tag = list[Any]
Child = Tag | str | None


def tag(name: str, style: str = "", /, *children: Child, **attributes: object) -> Tag:
    """An element of class `ss-STYLE`. `aria_label` is `aria-label`; what is None or False is left out."""
    given = {
        key.replace("_", "-"): "" if value is True else str(value)
        for key, value in attributes.items()
        if value is not None and value is not False
    }
    if style:
        given["class"] = " ".join(f"ss-{each}" for each in style.split())
    return [name, given, *(child for child in children if child is not None)]


def changes(new: Tag | str, old: Child) -> Child:
    """`new`, with None wherever it is as it was in `old`. What has another key is another thing, and comes whole."""
    if new is old or new == old:
        return None
    if (
        isinstance(new, str)
        or not isinstance(old, list)
        or (new[0], new[1].get("data-key")) != (old[0], old[1].get("data-key"))
    ):
        return new
    return [new[0], new[1], *map(changes, new[2:], old[2:]), *new[len(old) :]]


def html(markup: Iterable[Tag | str]) -> str:
    """The markup as the text of a page."""
    return "".join(escape(each, quote=False) if isinstance(each, str) else _element(*each) for each in markup)


def _element(name: str, attributes: dict[str, str], *children: Tag | str) -> str:
    opening = name + "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{opening}>" if name in ("input", "hr", "img") else f"<{opening}>{html(children)}</{name}>"
