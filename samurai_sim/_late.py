"""The conveniences that point down the layers: showing, drawing, saving.

Each imports only when it is called, so that `import samurai_sim` loads neither Matplotlib nor a cycle.
"""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FilePath = str | PathLike[str]


class Shown:
    """Prints as a short explanation, and shows itself in a notebook."""

    _internal: ClassVar[tuple[str, ...]] = ()
    """The attributes that a class adds for the other layers. Tab completion leaves them out."""

    def __dir__(self) -> list[str]:
        internal = {name for kind in type(self).__mro__ for name in getattr(kind, "_internal", ())}
        return [name for name in super().__dir__() if name not in internal]

    def explain(self, *, lang: str | None = None) -> str:
        """What `print` shows, in `lang` or else in the language in force."""
        from samurai_sim.views import display

        return display.text(self, lang)

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return self.explain()

    def _repr_html_(self) -> str:
        from samurai_sim.views import display

        return display.bundle(self)["text/html"]

    def _repr_mimebundle_(self, **wanted: Any) -> dict[str, str]:
        from samurai_sim.views import display

        return display.bundle(self)


class Drawn(Shown):
    """Fits one picture."""

    def plot(self, ax: Axes | None = None, lang: str | None = None) -> Axes:
        """Draw on `ax`, or on a new figure, and return the axes."""
        return plot(self, ax, lang)


def plot(value: Drawn, ax: Axes | None, lang: str | None, **options: Any) -> Axes:
    from samurai_sim.views.figures import drawing

    return drawing.plot(value, ax, lang, **options)


def storyboard(game: Shown, lang: str | None) -> Figure:
    from samurai_sim.views.figures import drawing

    return drawing.figure_of(game, lang=lang, managed=True)


def animate(game: Any, path: FilePath, lang: str | None) -> None:
    from samurai_sim.views.figures import animation

    animation.animate(game, path, lang)


def save(scenario: Any, path: FilePath) -> None:
    from samurai_sim.files import saving

    saving.save(scenario, path)


def diagram(scenario: Any, block: Any, lang: str | None) -> Figure:
    from samurai_sim.views.figures import drawing

    return drawing.figure_of(scenario, lang=lang, managed=True)


def save_study(study: Any, path: FilePath, lang: str | None) -> None:
    from samurai_sim.views.reports import spreadsheets

    spreadsheets.save(study, path, lang)


def load_all(path: FilePath) -> Any:
    from samurai_sim.files import folders

    return folders.load_all(path)


def include(key: str, path: Path) -> Any:
    from samurai_sim.files import loading

    return loading.include(key, path)
