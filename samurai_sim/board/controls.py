"""The board's buttons, each with its key."""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from samurai_sim.board.commands import BoardEditor
from samurai_sim.drawing.colours import GREY, INK
from samurai_sim.figures import fonts
from samurai_sim.words.reasons import say, term


@dataclass(frozen=True)
class Control:
    """`action` names both a method of the editor (or "save") and its label. The first key is the one shown."""

    action: str
    keys: tuple[str, ...]


ROWS = (
    (Control("next_order", ("o",)),),
    (Control("next_sight", ("v",)),),
    (Control("choose_shooter", ("t",)), Control("toggle_snap", ("g",))),
    (Control("add_formation", ("f",)), Control("add_piece", ("p",))),
    (Control("duplicate", ("d",)), Control("delete", ("x", "delete", "backspace"))),
    (Control("next_side", ("c",)), Control("next_type", ("k",))),
    (Control("add_base", ("+", "=")), Control("remove_base", ("-",))),
    (Control("undo", ("z", "ctrl+z", "cmd+z")), Control("redo", ("y", "ctrl+y", "ctrl+Z", "ctrl+shift+z", "cmd+Z"))),
    (Control("save", ("s", "ctrl+s", "cmd+s")),),
)
BY_KEY = {key: control.action for row in ROWS for control in row for key in control.keys}


class Buttons:
    """Plain shapes on one axes. Matplotlib's own buttons take an axes each, and redraw the figure on hover."""

    def __init__(self, ax: Axes) -> None:
        self.ax, self.labels = ax, {}
        ax.set(xlim=(0, 1), ylim=(len(ROWS), 0), navigate=False)
        ax.set_axis_off()
        for y, row in enumerate(ROWS):
            for index, control in enumerate(row):
                left, width = index / len(row) + 0.02, 1 / len(row) - 0.04
                look: dict[str, Any] = {"facecolor": "#f1f1f3", "edgecolor": "#b5b5b8", "linewidth": 0.7}
                ax.add_artist(
                    FancyBboxPatch((left, y + 0.16), width, 0.68, boxstyle="round,pad=0.008", mutation_aspect=9, **look)
                )
                ax.text(
                    left + width - 0.015,
                    y + 0.5,
                    control.keys[0].upper(),
                    fontsize=7,
                    color=GREY,
                    ha="right",
                    va="center",
                )
                self.labels[control.action] = ax.text(left + 0.02, y + 0.5, "", fontsize=8.5, color=INK, va="center")

    def show(self, editor: BoardEditor, unsaved: bool) -> None:
        facts = {
            "order": editor.order,
            "sight": editor.scenario.rules.sight,
            "snap": term("switch", str(editor.snap).lower()),
        }
        for action, label in self.labels.items():
            text = say(f"button.{'save_changes' if action == 'save' and unsaved else action}", **facts)
            label.set(text=text, **fonts.literal(text))

    def action_at(self, x: float, y: float) -> str:
        row = ROWS[min(int(y), len(ROWS) - 1)]
        return row[min(int(x * len(row)), len(row) - 1)].action
