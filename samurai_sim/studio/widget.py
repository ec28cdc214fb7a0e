"""The studio in a notebook."""

import sys
import warnings
from functools import cache
from typing import Any

from samurai_sim._late import FilePath
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.files import saving
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.rulings.shooting import Shot
from samurai_sim.studio.controls import static
from samurai_sim.studio.requests import offline_words
from samurai_sim.studio.session import Session
from samurai_sim.views import display
from samurai_sim.words.errors import SamuraiError, known_language
from samurai_sim.words.reasons import Reason, overriding

# A studio is two outputs, the widget and then a picture, and these rules show whichever is alive. In a notebook that
# has been reopened, the widget is only an error.
_EITHER = """<style>
.jp-OutputArea-child:has(.ss-studio) + .jp-OutputArea-child:has(.ss-still),
.jp-OutputArea-child:not(:has(.ss-studio)):has(+ .jp-OutputArea-child .ss-still),
body:not(:has(.jp-OutputArea)):has(.ss-studio) .ss-still { display: none !important; }
</style>"""

_CELLS: set[str] = set()
"""The cells that have made a studio in this kernel. Each is offered its own work, and not another's."""


class MissingExtraError(SamuraiError, ImportError):
    """Something that only an optional part of the install provides."""


class Studio:
    """A table to lay out in a notebook, with the ruling live. It needs the `notebook` extra.

    Parameters
    ----------
    scenario
        The table to begin with.
    shooter
        The formation whose shot is shown. By default, the first that can fire.
    order
        The order under which it shoots.
    path
        The file that saving writes. By default, the one that the scenario was loaded from, or else a new
        `scenario.toml` in the working folder.
    lang
        "en" or "fr". By default, the language in force.

    Examples
    --------
    >>> studio = ss.Studio(ss.example("rulebook_example"), shooter="Shot")
    >>> studio.scenario = studio.scenario.change("Horse", at=(16, 6))
    >>> studio.shot.priority
    ('Spears',)
    """

    def __init__(
        self,
        scenario: Scenario,
        shooter: str | None = None,
        *,
        order: str = "standard",
        path: FilePath | None = None,
        lang: str | None = None,
    ) -> None:
        self._lang = known_language(lang)
        with overriding(self._lang):
            self._document = Document(Editor(scenario, shooter, order), path, cell=_cell(), other_cells=_CELLS)
            self._session = Session(self._document, self._lang)
            self._widget = _widget_class()(words=offline_words(self._lang))
        self._widget.on_msg(self._answer)
        self._stills: list[Any] = []
        self._saves_shown = 0

    @property
    def scenario(self) -> Scenario:
        """What is on the table now. Setting it is an edit that can be undone."""
        return self._document.editor.scenario

    @scenario.setter
    def scenario(self, scenario: Scenario) -> None:
        with self._session.lock, overriding(self._lang):
            self._document.assign(read_scenario(scenario))
        self._widget.send({"changed": True})

    @property
    def shot(self) -> Shot | None:
        """The ruling that is shown: None while the table is illegal, or has nobody to shoot."""
        return self._document.editor.shot()

    def save(self, path: FilePath | None = None) -> None:
        """Do what the Save button does. What was changed in the file meanwhile is taken in first.

        If one key was changed both there and here, the file is left alone, with an error. Writing over another table
        gives a warning, and its text stays in the history.

        Parameters
        ----------
        path
            Another file to write, which becomes the studio's own.

        Examples
        --------
        >>> ss.Studio(ss.example("rulebook_example"), path="ford.toml").save()
        >>> ss.load("ford.toml") == ss.example("rulebook_example")
        True
        """
        with self._session.lock, overriding(self._lang):
            try:
                _, *told = self._document.save(path)
            finally:
                self._widget.send({"changed": True})
            for why in told:
                warnings.warn(str(why), stacklevel=2)
            assert self._document.path
            saving.warn_of_functions(self.scenario, self._document.path)
        self._update_stills()

    def __repr__(self) -> str:
        return display.text(self._shown(), self._lang)

    def _ipython_display_(self) -> None:
        from IPython.display import display as show

        show({**self._widget._repr_mimebundle_()[0], "text/plain": ""}, raw=True)
        self._stills.append(show(self._still(), raw=True, display_id=True))

    def _answer(self, widget: Any, request: Any, buffers: Any) -> None:
        if isinstance(request, dict):
            self._widget.send(self._session.handle(request))
            self._update_stills()

    def _update_stills(self) -> None:
        """After a save, so that a reopened notebook shows what the file holds. Drawing is too slow for each edit."""
        if self._saves_shown != self._document.saves and self._stills:
            self._saves_shown, still = self._document.saves, self._still()
            for handle in filter(None, self._stills):
                handle.update(still, raw=True)

    def _still(self) -> dict[str, str]:
        with overriding(self._lang):
            bundle = display.bundle(self._shown())
        html = f'{_EITHER}<div class="ss-still">{bundle["text/html"]}</div>'
        return {**bundle, "text/html": html, "text/plain": repr(self)}

    def _shown(self) -> Shot | Scenario:
        try:
            return self.shot or self.scenario
        except SamuraiError:  # a fault in an own function, which the live studio tells
            return self.scenario


def _cell() -> str:
    """What the notebook calls the cell that is running. That outlasts the kernel, and any change to the cell."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if cell := str(getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId", "")):
        _CELLS.add(cell)
    return cell


@cache
def _widget_class() -> Any:
    try:
        import anywidget
        import traitlets
    except ImportError as error:
        raise MissingExtraError(Reason("widget.missing")) from error

    class StudioWidget(anywidget.AnyWidget):
        _esm, _css = static("widget.js"), static("studio.css")
        words = traitlets.Dict().tag(sync=True)

    return StudioWidget
