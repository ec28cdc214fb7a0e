"""The flags that lay a figure out. Each is a key of a `[[figure]]` block."""

import re
from collections.abc import Mapping
from typing import Any

import click

from samurai_sim.model import lengths, readers
from samurai_sim.model.diagram import FigureOptions

FLAGS = {
    "width": click.option("--width", metavar="LENGTH"),
    "scale": click.option("--scale", metavar="1:N"),
    "title": click.option("--title", metavar="TEXT"),
    "caption": click.option("--caption", metavar="TEXT"),
    "hide": click.option("--hide", multiple=True, metavar="LAYER,..."),
    "frame": click.option("--frame", nargs=4, metavar="X1 Y1 X2 Y2"),
    "measure": click.option("--measure", nargs=2, multiple=True, metavar="PLACE PLACE"),
    "setup": click.option("--setup", is_flag=True),
    "callouts": click.option("--callout", "callouts", nargs=2, multiple=True, metavar="TEXT PLACE"),
}

_LENGTH = r"\s*(-?[\d.][\d.,]*\s*[^\W\d]*\"?)\s*"
_POINTS = (re.compile(f"{_LENGTH};{_LENGTH}"), re.compile(f"{_LENGTH},{_LENGTH}".replace(r"[\d.,]", r"[\d.]")))


def options_of(given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that were given, as `.plot()` takes them."""
    options = {
        **given,
        "setup": given.get("setup") or None,
        "hide": [layer for typed in given.get("hide", ()) for layer in typed.split(",") if layer.strip()] or None,
        "measure": [tuple(map(_place, ends)) for ends in given.get("measure", ())] or None,
        "callouts": [{"text": text, "at": _place(at)} for text, at in given.get("callouts", ())] or None,
    }
    return {key: value for key, value in options.items() if value is not None}


def check(options: Mapping[str, Any]) -> None:
    """Refuse what is wrong whatever the scenario. A frame needs its `ud`, and so waits."""
    with lengths.scaled(lengths.UNSETTLED):
        FigureOptions.read({key: value for key, value in options.items() if key != "frame"})


def read_dpi(given: str | None) -> float | None:
    return readers.argument("dpi", readers.optional(readers.whole(20, 10_000)), given)


def _place(typed: str) -> str | tuple[str, ...]:
    """`12,4.5` and `12;4,5` are points, and anything else is a name."""
    return next((found.groups() for pattern in _POINTS if (found := pattern.fullmatch(typed))), typed)
