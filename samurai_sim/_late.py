"""The conveniences that point down the layers: showing, drawing, saving.

Each imports only when it is called, so that `import samurai_sim` loads neither Matplotlib nor a cycle.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from samurai_sim.model.style import Style

FilePath = str | PathLike[str]
Length = float | str
Place = str | Sequence[Length]

_TARGET = "The enemy at which the marked bases fire; by default, the priority target."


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

    def plot(
        self,
        ax: Axes | None = None,
        lang: str | None = None,
        *,
        width: str | None = None,
        scale: str | None = None,
        title: str | None = None,
        caption: str | None = None,
        hide: Iterable[str] = (),
        frame: Sequence[Length] | None = None,
        measure: Iterable[Sequence[Place]] = (),
        callouts: Iterable[Mapping[str, Any]] = (),
        setup: bool = False,
        style: Mapping[str, Any] | Style | FilePath | None = None,
    ) -> Axes:
        """Draw it, and return the axes. The options are the keys of a `[[figure]]` block.

        Parameters
        ----------
        ax
            Matplotlib axes to draw on; by default, those of a new figure.
        lang
            "en" or "fr"; by default, the language in force.
        width
            Of the whole figure on paper, such as "8 cm" or "A4". The figure then leaves out the reasons.
        scale
            In place of a width, such as "1:10". It needs `ud`, and shows the whole table unless a frame is given.
        title
            In place of ours; "" for none.
        caption
            Words under the figure, in place of ours; "" for none.
        hide
            Any of axes, legend, scale, names, statuses, ranges, sight, corridor, firing, zones and warnings,
            or a whole layer: terrain, ruling, formations or labels.
        frame
            The part of the table to show: left, bottom, right and top.
        measure
            Pairs of names or points, each drawn as a dimension line. From the shooter to an enemy it shows the
            ruling's distance, and otherwise the shortest gap.
        callouts
            Words with an arrow, each as `{"text": ..., "at": a name or a point}`.
        setup
            Whether to show how far each piece and each objective lies from the table's edges.
        style
            A `[style]` table, or the path of a style file, that goes on top of the scenario's own.

        Examples
        --------
        >>> ax = ss.example("rulebook_example").plot(width="8 cm", hide=["axes"], measure=[("Shot", "Horse")])
        >>> round(float(ax.figure.get_figwidth()) * 2.54, 2)
        8.0
        """
        return plot(self, ax, lang, **_options(locals()))


class DrawnAtTarget(Drawn):
    """Fits one picture, which can dwell on one target."""

    def plot(
        self,
        ax: Axes | None = None,
        lang: str | None = None,
        *,
        target: str | None = None,
        width: str | None = None,
        scale: str | None = None,
        title: str | None = None,
        caption: str | None = None,
        hide: Iterable[str] = (),
        frame: Sequence[Length] | None = None,
        measure: Iterable[Sequence[Place]] = (),
        callouts: Iterable[Mapping[str, Any]] = (),
        setup: bool = False,
        style: Mapping[str, Any] | Style | FilePath | None = None,
    ) -> Axes:
        return plot(self, ax, lang, **_options(locals()))

    plot.__doc__ = re.sub("( *)width\n", rf"\1target\n\1    {_TARGET}\n\g<0>", Drawn.plot.__doc__ or "", count=1)


def _options(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if name not in ("self", "ax", "lang")}


def plot(value: Drawn, ax: Axes | None, lang: str | None, **options: Any) -> Axes:
    from samurai_sim.views import display

    return display.plot(value, ax, lang, **options)


def storyboard(game: Shown, lang: str | None, **options: Any) -> Figure:
    from samurai_sim.views import display

    return display.figure_of(game, lang=lang, managed=True, **options)


def animate(game: Any, path: FilePath, lang: str | None) -> None:
    from samurai_sim.views import animation

    animation.animate(game, path, lang)


def save(scenario: Any, path: FilePath) -> None:
    from samurai_sim.files import saving

    saving.save(scenario, path)


def diagram(scenario: Any, block: Any, lang: str | None) -> Figure:
    from samurai_sim.views import display

    return display.block_figure(scenario, block, lang=lang, managed=True)


def save_study(study: Any, path: FilePath, lang: str | None) -> None:
    from samurai_sim.views import spreadsheets

    spreadsheets.save(study, path, lang)


def save_changes(changes: Any, path: FilePath, lang: str | None) -> None:
    from samurai_sim.studio import changes_page

    changes_page.save(changes, path, lang)


def load_all(path: FilePath) -> Any:
    from samurai_sim.files import finding

    return finding.load_all(path)


def include(key: str, path: Path) -> Any:
    from samurai_sim.files import loading

    return loading.include(key, path)
