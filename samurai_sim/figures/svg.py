"""An SVG that a drawing program can take apart: named layers, a group for each thing, and fonts to fall back on."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar
from weakref import WeakKeyDictionary
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from samurai_sim.figures import fonts
from samurai_sim.words.reasons import printable

A = TypeVar("A", bound=Artist)

LAYERS = ("terrain", "zones", "ruling", "formations", "labels")
"""From the bottom up. A map must be painted in this order too, or its SVG would differ from its PNG."""

_SPACES = {
    "": "http://www.w3.org/2000/svg",
    "xlink": "http://www.w3.org/1999/xlink",
    "inkscape": "http://www.inkscape.org/namespaces/inkscape",
}
_SVG, _INKSCAPE = (f"{{{_SPACES[prefix]}}}" for prefix in ("", "inkscape"))
_FAMILIES = re.compile(r"(font(?:-family)?:[^;]*)")

_tags: WeakKeyDictionary[Artist, tuple[str, str]] = WeakKeyDictionary()


def tag(artist: A, layer: str, name: str | None = None) -> A:
    """Say which layer an artist goes in, and which thing it belongs to. What has no tag goes with the labels."""
    _tags[artist] = (layer, name or "")
    return artist


def layered(figure: Figure, render: Callable[[], bytes]) -> bytes:
    """What `render` gives, which is Matplotlib's SVG of the figure, regrouped by the tags."""
    tags = {}
    for index, artist in enumerate(figure.findobj(lambda artist: artist in _tags)):
        artist.set_gid(artist.get_gid() or f"part_{index}")
        tags[str(artist.get_gid())] = _tags[artist]
    root = ElementTree.fromstring(render())
    if tags:
        _regroup(root, tags)
    for text in root.iter(f"{_SVG}text"):
        text.set("style", _FAMILIES.sub(lambda found: fonts.with_fallbacks(found[0]), text.get("style", "")))
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return _written(root)


def _regroup(root: Element, tags: dict[str, tuple[str, str]]) -> None:
    page = root.find(f"{_SVG}g")
    assert page is not None
    root.remove(page)
    background = SubElement(root, f"{_SVG}g", {"id": "background"})
    groups = {(layer, ""): _group(root, layer, layer) for layer in LAYERS}
    for layer in groups.values():
        layer.set(f"{_INKSCAPE}groupmode", "layer")
    for element, key in _parts(page, tags):
        if key and key not in groups:
            # A name is only ever a label: an id may hold few characters, and a formation may be called "terrain".
            groups[key] = _group(groups[key[0], ""], f"{key[0]}_{len(groups)}", printable(key[1]))
        (groups[key] if key else background).append(element)


def _parts(group: Element, tags: dict[str, tuple[str, str]]) -> Iterator[tuple[Element, tuple[str, str] | None]]:
    """What the figure and its axes hold, each with its tag, or with None if it lies under every layer."""
    beneath = True
    for element in group:
        name = element.get("id", "")
        if name in tags:
            beneath = False
            yield element, tags[name]
        elif any(inner.get("id") in tags for inner in element.iter()):
            beneath = False
            yield from _parts(element, tags)
        else:
            yield element, None if beneath and name.startswith("patch_") else ("labels", "")


def _group(parent: Element, identity: str, label: str) -> Element:
    return SubElement(parent, f"{_SVG}g", {"id": identity, f"{_INKSCAPE}label": label})


def _written(root: Element) -> bytes:
    """With the usual prefixes. ElementTree would keep those in a registry that the whole process shares."""

    def prefixed(name: str) -> str:
        for prefix, space in _SPACES.items():
            name = name.replace(f"{{{space}}}", f"{prefix}:" if prefix else "")
        return name

    for element in root.iter():
        element.tag = prefixed(element.tag)
        element.attrib = {prefixed(key): value for key, value in element.attrib.items()}
    root.attrib |= {f"xmlns:{prefix}".rstrip(":"): space for prefix, space in _SPACES.items()}
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"
