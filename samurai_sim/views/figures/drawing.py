"""Which picture each value has."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from samurai_sim.model import readers
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.registry import view_of
from samurai_sim.words.errors import SamuraiError, known_language
from samurai_sim.words.reasons import overriding, phrased, phrasing_of


def _picture_of(value: Any) -> Callable[..., Axes]:
    name = "odds:side_by_side" if isinstance(value, list) else view_of(type(value)).picture
    return resolve_name(f"{__package__}.{name}")


def plot(value: Any, ax: Axes | None, lang: str | None, managed: bool = True, **options: Any) -> Axes:
    if ax is not None and not isinstance(ax, Axes):
        raise readers.wrong("axes", ax)
    with overriding(known_language(lang)), phrased(phrasing_of(value)):
        page = Page(ax, managed=managed)
        try:
            return _picture_of(value)(value, page, **options)
        except SamuraiError:
            if managed and ax is None:  # leave no empty window behind
                from matplotlib import pyplot

                pyplot.close(page.figure)
            raise


def figure_of(value: Any, *, lang: str | None = None, managed: bool = False, **options: Any) -> Figure:
    figure = plot(value, None, lang, managed, **options).figure
    assert isinstance(figure, Figure)
    return figure
