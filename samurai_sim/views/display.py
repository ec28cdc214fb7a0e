"""How any value is shown: as text, as a figure under the designer's options, or as both in a notebook."""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from html import escape
from os import PathLike
from typing import TYPE_CHECKING, Any, cast

from samurai_sim._late import Drawn
from samurai_sim.files import loading
from samurai_sim.lab.changes import Change, Changes
from samurai_sim.lab.checking import Rulings
from samurai_sim.lab.hunting import Hunt
from samurai_sim.lab.plates import Plate
from samurai_sim.model import lengths, limits, readers
from samurai_sim.model.diagram import Diagram, FigureOptions
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.style import DEFAULT_STYLE, Style, per_ud
from samurai_sim.rulings.playing import Game
from samurai_sim.views.changes import changes_drawn
from samurai_sim.views.hunt import finds_drawn
from samurai_sim.views.odds import side_by_side
from samurai_sim.views.plate import plate_picture
from samurai_sim.views.registry import presentation_of, report
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import PLAIN, Phrasing, overriding, phrased, phrasing_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


_MOST_FINDS = 6


def text(value: Any, lang: str | None) -> str:
    with overriding(known_language(lang)):
        return report(value).text()


def bundle(value: Any) -> dict[str, str]:
    """HTML with the figures in it and, for viewers that show no HTML, the first figure alone."""
    told, pictures = report(value), [_png(each) for each in _pictured(value)]
    look = f'alt="{escape(told.title)}" style="max-width:100%"'
    images = "".join(f'<img src="data:image/png;base64,{picture}" {look}>' for picture in pictures)
    # The classes tell MathJax that a $ in a name is not mathematics.
    html = f'<div class="tex2jax_ignore mathjax_ignore">{told.html()}{images}</div>'
    return {"text/html": html, "image/png": pictures[0]} if pictures else {"text/html": html}


def _pictured(value: Any) -> list[Any]:
    if isinstance(value, Hunt):
        return finds_drawn(value)[:_MOST_FINDS]
    if isinstance(value, Changes):
        return changes_drawn(value)[:_MOST_FINDS]
    if isinstance(value, Game):
        return [value] if 0 < len(value.events) <= limits.MOST["panels"] else []
    return [value] if isinstance(value, Drawn) else []


def _png(value: Any) -> str:
    from samurai_sim.figures import export

    return base64.b64encode(export.small_png(figure_of(value))).decode()


def plot(value: Any, ax: Axes | None, lang: str | None, managed: bool = True, **given: Any) -> Axes:
    """What is `given` is the keys of a figure block, a `style`, another `picture`, and whatever the picture takes."""
    from matplotlib.axes import Axes

    from samurai_sim.figures import paper
    from samurai_sim.figures.page import Page

    if ax is not None and not isinstance(ax, Axes):
        raise readers.wrong("axes", ax)
    with overriding(known_language(lang)):
        scenario, picture = _scenario_of(value), given.pop("picture", None) or _picture_of(value)
        style = _style(scenario, given.pop("style", None))
        options = _options(scenario, {key: given.pop(key) for key in FigureOptions.readers() if key in given})
        with phrased(_phrasing(value, scenario, style)), paper.own_settings(style.font):
            page = Page(ax, managed=managed, options=options, style=style)
            try:
                return page.take(partial(picture, value, **given))
            except BaseException:
                if managed and ax is None:  # leave no empty window behind
                    from matplotlib import pyplot

                    pyplot.close(page.figure)
                raise


def figure_of(value: Any, *, lang: str | None = None, managed: bool = False, **given: Any) -> Figure:
    return cast("Figure", plot(value, None, lang, managed, **given).figure)


def block_figure(
    scenario: Scenario, block: Diagram, *, lang: str | None = None, managed: bool = False, **given: Any
) -> Figure:
    """The figure of a `[[figure]]` block. What is `given` goes on top: a width displaces a scale, and the reverse."""
    options = {key: getattr(block, key) for key in FigureOptions.readers()}
    given = {key: value for key, value in given.items() if value is not None}
    if given.keys() & {"width", "scale"}:
        options |= {"width": None, "scale": None}
    if block.shooter:
        options["target"] = block.target
    with overriding(known_language(lang)):
        subject = Rulings(scenario).subject(block)
        picture = plate_picture if isinstance(subject, Plate) else None
        return figure_of(subject, lang=lang, managed=managed, picture=picture, **options | given)


def _picture_of(value: Any) -> Callable[..., Axes]:
    picture = side_by_side if isinstance(value, list) else presentation_of(type(value)).picture
    assert picture, "only what is Drawn is plotted"
    return picture


def _scenario_of(value: Any) -> Scenario | None:
    """The table that a result is about, which it holds itself or through its first ruling."""
    value = next(iter(changes_drawn(value)), None) if isinstance(value, Changes) else value
    if isinstance(value, Change):
        value = value.old.subject if value.new.subject is None else value.new.subject
    while value is not None and not isinstance(value, Scenario):
        held = (getattr(value, name, None) for name in ("before", "scenario", "start", "now"))
        value = next((each for each in held if each is not None), None)
    return value


def _style(scenario: Scenario | None, given: Any) -> Style:
    own = scenario.style if scenario is not None else DEFAULT_STYLE
    if isinstance(given, str | PathLike):
        given = loading.load_style(readers.path(given))
    return own if given is None else readers.argument("style", own.changed, given)


def _options(scenario: Scenario | None, given: Mapping[str, Any]) -> FigureOptions:
    with lengths.scaled(None if scenario is None else scenario.rules.ud_mm):
        return FigureOptions.read({key: value for key, value in given.items() if value is not None})


def _phrasing(value: Any, scenario: Scenario | None, style: Style) -> Phrasing | None:
    own = phrasing_of(value) or phrasing_of(scenario)
    if scenario is None or style.units == scenario.style.units:
        return own
    return replace(own or PLAIN, unit=style.units, per_ud=per_ud(style.units, scenario.rules.ud_mm))
