"""The studio in a notebook."""

import sys
import warnings
import weakref
from functools import cache
from html import escape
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
from samurai_sim.words.reasons import Reason, overriding, say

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
            self._outputs = _Outputs(self._session)
        weakref.finalize(self, self._outputs.abandon).atexit = False

    @property
    def scenario(self) -> Scenario:
        """What is on the table now. Setting it is an edit that can be undone."""
        return self._document.editor.scenario

    @scenario.setter
    def scenario(self, scenario: Scenario) -> None:
        with self._session.lock, overriding(self._lang):
            self._document.assign(read_scenario(scenario))
        self._outputs.widget.send({"changed": True})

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
                self._outputs.widget.send({"changed": True})
            for why in told:
                warnings.warn(str(why), stacklevel=2)
            assert self._document.path
            saving.warn_of_functions(self.scenario, self._document.path)
        self._outputs.update_stills()

    def __repr__(self) -> str:
        return self._outputs.text()

    def _repr_mimebundle_(self, **wanted: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._outputs.live()

    def _ipython_display_(self) -> None:
        self._outputs.show()


class _Outputs:
    """What a notebook shows of a studio. It lasts for as long as Python has that studio, or a page has a view of it."""

    def __init__(self, session: Session) -> None:
        self._session, self.widget = session, _widget_class()(words=offline_words(session.lang))
        self.widget.on_msg(self._answer)
        self._stills: list[Any] = []
        self._saves_shown = 0
        self._views: set[str] = set()
        self._awaited = self._abandoned = False

    def live(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget's bundle, with the metadata by which Colab finds its manager."""
        self._awaited = True
        data, metadata = self.widget._repr_mimebundle_()
        return data | {"text/plain": ""}, metadata

    def show(self) -> None:
        from IPython.display import display as show

        still = self._still()  # first, so that nothing that an own function prints comes between the two
        data, metadata = self.live()
        show(data, metadata=metadata, raw=True)
        self._stills.append(show(still, raw=True, display_id=True))

    def text(self) -> str:
        return display.text(self._shown(), self._session.lang)

    def update_stills(self) -> None:
        """After a save, so that a reopened notebook shows what the file holds. Drawing is too slow for each edit."""
        if self._saves_shown != self._session.document.saves and self._stills:
            self._saves_shown, still = self._session.document.saves, self._still()
            for handle in filter(None, self._stills):
                handle.update(still, raw=True)

    def abandon(self) -> None:
        self._abandoned = True
        self._close_if_unused()

    def _answer(self, widget: Any, request: Any, buffers: Any) -> None:
        if not isinstance(request, dict):
            return
        if request.get("do") == "leave":
            self._views.discard(str(request.get("view")))
            self._close_if_unused()
            return
        self._views.add(str(request.get("view")))
        self._awaited = False
        self.widget.send(self._session.handle(request))
        self.update_stills()

    def _close_if_unused(self) -> None:
        """ipywidgets holds every open widget, and so all that answers it. Unsaved work is in the history."""
        if self._abandoned and not (self._views or self._awaited):
            self.widget.close()
            self.widget.layout.close()

    def _still(self) -> dict[str, str]:
        with overriding(self._session.lang):
            bundle, words = display.bundle(self._shown()), escape(say("widget.still"))
        html = f'{_EITHER}<div class="ss-still"><p><em>{words}</em></p>{bundle["text/html"]}</div>'
        return {**bundle, "text/html": html, "text/plain": self.text()}

    def _shown(self) -> Shot | Scenario:
        editor = self._session.editor
        try:
            return editor.shot() or editor.scenario
        except SamuraiError:  # a fault in an own function, which the live studio tells
            return editor.scenario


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
