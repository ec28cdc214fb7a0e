"""Rulings and tables as small pictures that stand alone in a page."""

from base64 import b64encode
from collections.abc import Iterator
from typing import TYPE_CHECKING

from samurai_sim.drawing import labels, svg_map
from samurai_sim.drawing.annotations import draw_scale
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import widened
from samurai_sim.drawing.items import Bounds
from samurai_sim.drawing.markup import Tag, html, tag
from samurai_sim.drawing.palette import palette_of
from samurai_sim.drawing.svg_items import PIXELS
from samurai_sim.lab.checking import Subject
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.controls import button, request
from samurai_sim.views.plate import draw_subject, table_of
from samurai_sim.words.reasons import phrased, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURES = ("pdf", "png", "svg")

_SCREEN_DPI = 96


def picture(
    subject: Subject, frame: Bounds, size: tuple[int, int], words: str, block: Diagram | None = None, bare: bool = False
) -> Tag:
    """An image of that `size` in pixels, which those `words` describe. A `bare` one has no labels."""
    scenario, frame = table_of(subject), widened(frame, *size)
    hide = ("labels", "scale", "firing") if bare else block.hide if block else ()
    point = PIXELS * (frame[2] - frame[0]) / size[0]
    drawing = Drawing(palette_of(scenario), frame, point, text_size=5.0 if bare else 8.0, hide=hide)
    with phrased(scenario.phrasing):
        draw_subject(drawing, subject, block)
        draw_scale(drawing, scenario.table)
        svg = svg_map.standalone(drawing, labels.place(drawing), scenario)
    address = "data:image/svg+xml;base64," + b64encode(html([svg]).encode()).decode()
    return tag("img", "picture", src=address, alt=words, width=size[0], height=size[1])


def size_for(frame: Bounds, width: int, tallest: int = 440) -> tuple[int, int]:
    """In pixels: the frame's own shape, unless that is very flat or very tall."""
    left, bottom, right, top = frame
    return width, round(min(max(width * (top - bottom) / (right - left), width / 2), tallest))


def printed(scenario: Scenario, block: Diagram, form: str) -> bytes:
    """A figure as a file of that format."""
    from samurai_sim.figures import export  # Matplotlib is slow to import
    from samurai_sim.views import display

    return export.bytes_of(display.block_figure(scenario, block), form)


def picture_buttons(do: str, code: str = "diagrams.download") -> Iterator[Tag]:
    """One for each format, which asks for that action."""
    for form in PICTURES:
        yield button(say(code, format=form.upper()), request(do, form=form), data_meanwhile=say("studio.preparing"))


def at_printed_size(figure: "Figure", words: str) -> Iterator[Tag]:
    """An image of each of its pages, which those `words` describe. A PNG needs no font on the reader's machine."""
    from samurai_sim.figures import export, paper

    assert isinstance(figure, paper.Paper)
    for sheet in figure.sheets(trimmed=True):
        width, height = (
            round(side * _SCREEN_DPI) for side in (figure.get_size_inches() if sheet is None else sheet.size)
        )
        address = "data:image/png;base64," + b64encode(export.bytes_of(figure, "png", sheet=sheet)).decode()
        yield tag("img", "", src=address, alt=words, width=width, height=height)
