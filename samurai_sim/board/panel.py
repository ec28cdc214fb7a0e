"""The words beside the table: the ruling in brief, the last message, and how to work the board."""

from matplotlib.figure import Figure
from matplotlib.text import Text

from samurai_sim.drawing.colours import ALARM, GREY, INK, PATH
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.pen_strokes import FINE
from samurai_sim.editing.snapping import GRID
from samurai_sim.figures import fonts
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.registry import report
from samurai_sim.views.shot import shot_reasons
from samurai_sim.words.reasons import say

SIZE = (11.0, 7.4)
"""Of the whole board, in inches."""
LEFT, WIDTH = 0.745, 0.245


class Panel:
    def __init__(self, figure: Figure) -> None:
        left = LEFT + 0.004
        self.summary = figure.text(left, 0.565, "", va="top", fontsize=8.5, color=INK, linespacing=1.3)
        self.message = figure.text(left, 0.15, "", va="bottom", fontsize=8.5, color=PATH)
        self.help = figure.text(left, 0.015, "", va="bottom", fontsize=7.5, color=GREY)
        _write(self.help, say("board.help", step=GRID, fine=FINE), 8)

    def tell(self, message: str) -> None:
        _write(self.message, message, 5)

    def sum_up(self, editor: Editor, shot: Shot | None, fault: str = "") -> None:
        """`fault` is what went wrong in one of the designer's own functions."""
        errors = editor.scenario.errors
        paragraphs = [fault] if fault else [report(error).title for error in errors[:2]] or _ruling(editor, shot)
        _write(self.summary, "\n\n".join(paragraphs), 13 if self.message.get_text() else 18)
        self.summary.set_color(ALARM if fault or errors else INK)


def _ruling(editor: Editor, shot: Shot | None) -> list[str]:
    if shot is None:
        return [say("board.no_shooter")]
    name = editor.selected
    lines = [say("board.ruling" if shot.allowed else "board.no_target", name=shot.shooter, names=shot.allowed[:6])]
    if name is not None:
        lines.append(report(shot[name] if name in shot else editor.scenario[name]).title)
    return lines + (shot_reasons(shot)[len(shot) :][:1] if shot.objections else [])


def _write(text: Text, words: str, most_lines: int) -> None:
    lines = fonts.wrapped(words, (WIDTH - 0.006) * SIZE[0] * 72, float(text.get_fontsize())).split("\n")
    shown = "\n".join(lines if len(lines) <= most_lines else [*lines[: most_lines - 1], "…"])
    if shown != text.get_text():
        text.set(text=shown, **fonts.literal(words))
