"""The one place where a type is matched with the ways in which it is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeVar

from samurai_sim.views import reports
from samurai_sim.views.reports.layout import Report
from samurai_sim.words.reasons import phrased, phrasing_of

T = TypeVar("T")
Record = dict[str, Any]


@dataclass(frozen=True)
class View:
    report: Callable[[Any], Report]
    record: Callable[[Any], Record]
    picture: str | None


_VIEWS: dict[type, View] = {}


def present(
    kind: type[T], *, report: Callable[[T], Report], record: Callable[[T], Record], picture: str | None
) -> None:
    """Say how a type is shown: as text and HTML, as JSON and, unless `picture` is None, as a figure.

    The picture is named as "module:function" in `views.figures`, so that text never loads Matplotlib.
    """
    _VIEWS[kind] = View(report, record, picture)


def view_of(kind: type) -> View:
    _load_topics()
    for base in kind.__mro__:
        if base in _VIEWS:
            return _VIEWS[base]
    raise TypeError(f"{kind.__name__} cannot be shown. Call present() for it in a module of views/reports.")


def report(value: Any) -> Report:
    """A value's explanation, in the units and with the labels of its scenario."""
    with phrased(phrasing_of(value)):
        return view_of(type(value)).report(value)


def record(value: Any) -> Any:
    """A value as data for JSON: codes and numbers in UD, the same in every language. None stays None."""
    return None if value is None else view_of(type(value)).record(value)


@cache
def _load_topics() -> None:
    for module in iter_modules(reports.__path__):
        import_module(f"{reports.__name__}.{module.name}")
