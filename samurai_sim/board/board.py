"""The Matplotlib board, for work with no browser."""

import atexit
import sys
import warnings

from matplotlib import is_interactive
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from samurai_sim._late import FilePath
from samurai_sim.board import panel
from samurai_sim.board.commands import BoardEditor
from samurai_sim.board.controls import Buttons
from samurai_sim.board.devices import can_drag
from samurai_sim.board.events import Events, speaking
from samurai_sim.board.scene import Scene
from samurai_sim.editing.document import Document
from samurai_sim.figures import paper
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.registry import report
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import overriding, say


class Board:
    """A table to push formations around on, in a window or in JupyterLab (after `%matplotlib widget`).

    `scenario` is always what is shown, and `shot` its ruling. `Studio` does more, wherever there is a browser.

    Parameters
    ----------
    scenario
        The table to begin with.
    shooter
        The formation whose shot is shown. By default, the first that can fire.
    order
        The order under which it shoots.
    path
        The file that saving writes. By default, the one that the scenario was loaded from.
    lang
        "en" or "fr". By default, the language in force.

    >>> with warnings.catch_warnings(action="ignore"):  # here, it warns that it cannot be dragged
    ...     board = ss.Board(ss.example("rulebook_example"), shooter="Shot")
    >>> board.shot.priority
    ('Horse',)
    """

    figure: Figure

    def __init__(
        self,
        scenario: Scenario,
        shooter: str | None = None,
        *,
        order: str = "standard",
        path: FilePath | None = None,
        lang: str | None = None,
    ) -> None:
        self._editor = BoardEditor(scenario, shooter, order)
        self._lang = known_language(lang)
        document = Document(self._editor, path, new_name="board")
        self._made_in = _cell()
        with speaking(self._lang, scenario):
            self.figure = paper.new_figure(True, figsize=panel.SIZE)
            self._scene = Scene(self.figure, self._editor)
            self._buttons = Buttons(self.figure.add_axes((panel.LEFT, 0.585, panel.WIDTH, 0.37)))
            self._events = Events(self._scene, self._buttons, document, self._lang)
            if can_drag(self.figure.canvas):
                atexit.register(self._events.close, None)
            else:
                warnings.warn(say("board.static"), stacklevel=2)

    @property
    def scenario(self) -> Scenario:
        return self._editor.scenario

    @property
    def shot(self) -> Shot | None:
        """The ruling that is shown: None while the table is illegal, or has nobody to shoot."""
        return self._editor.shot()

    @property
    def ax(self) -> Axes:
        return self._scene.ax

    def save(self) -> None:
        """Do what the Save button does."""
        with speaking(self._lang, self.scenario):
            self._events.save()

    def __repr__(self) -> str:
        with overriding(self._lang):
            return report(self.shot or self.scenario).text()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        # A notebook shows each new figure at the end of its cell, so showing it here too would make two.
        if _cell() != self._made_in or not is_interactive():
            display(self.figure.canvas if can_drag(self.figure.canvas) else self.figure)


def _cell() -> object:
    """What tells one run of a notebook cell from the next, or None outside a notebook."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell and shell.execution_count
