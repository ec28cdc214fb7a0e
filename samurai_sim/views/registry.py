"""How each type of value is shown. A result's own module says so, by calling `present`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, TypeVar

from samurai_sim import views
from samurai_sim.views.report import Record, Report
from samurai_sim.words.reasons import phrased, phrasing_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

T = TypeVar("T")


def report_lines(value: object) -> list[str]:
    return [line for block in report(value).blocks if isinstance(block, list) for line in block]


@dataclass(frozen=True)
class Presentation:
    report: Callable[[Any], Report]
    record: Callable[[Any], Record]
    picture: Callable[..., Axes] | None


_PRESENTED: dict[type, Presentation] = {}


def present(
    kind: type[T],
    *,
    report: Callable[[T], Report],
    record: Callable[[T], Record],
    picture: Callable[[T, Page], Axes] | None = None,
) -> None:
    """Say how a type is shown: as text and HTML, as JSON and, if it has a `picture`, as a figure."""
    _PRESENTED[kind] = Presentation(report, record, picture)


def presentation_of(kind: type) -> Presentation:
    _load_views()
    for base in kind.__mro__:
        if base in _PRESENTED:
            return _PRESENTED[base]
    raise TypeError(f"{kind.__name__} cannot be shown. Call present() for it in a module of views/.")


def report(value: Any) -> Report:
    """A value's explanation, in the units and with the labels of its scenario."""
    with phrased(phrasing_of(value)):
        return presentation_of(type(value)).report(value)


def record(value: Any) -> Any:
    """A value as data for JSON: codes and numbers in UD, the same in every language. None stays None."""
    return None if value is None else presentation_of(type(value)).record(value)


@cache
def _load_views() -> None:
    for module in iter_modules(views.__path__):
        import_module(f"{views.__name__}.{module.name}")
