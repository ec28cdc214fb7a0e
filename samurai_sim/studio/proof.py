"""A diagram as it will be printed, for the diagram editor to show and to take clicks on."""

import warnings
from base64 import b64encode
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from samurai_sim.drawing.items import Bounds
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.lab.checking import Rulings, broken_figures
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import Fault, SamuraiError

if TYPE_CHECKING:
    from matplotlib.transforms import Transform

PER_INCH = 96
"""A browser's pixels."""
_MOST_PIXELS = 3000


@dataclass(frozen=True)
class Print:
    """A picture of that `size` in pixels, whose map shows that `frame`. `to_pixels` goes from the table to it."""

    address: str
    size: Point
    frame: Bounds
    to_pixels: "Transform"

    @property
    def pixel(self) -> float:
        """Its length on the table."""
        return 1 / (self.on_paper((1, 0))[0] - self.on_paper((0, 0))[0])

    def on_paper(self, point: Point) -> Point:
        return as_point(self.to_pixels.transform(point))

    def on_table(self, pixel: Point) -> Point:
        return as_point(self.to_pixels.inverted().transform(pixel))


@dataclass(frozen=True)
class Proof:
    """Of one `block` on one `scenario`. If it cannot be drawn, `fault` says why, and the last `printed` stays."""

    scenario: Scenario
    block: Diagram
    printed: Print | None = None
    fault: str = ""
    remarks: tuple[str, ...] = ()


def proof_of(scenario: Scenario, block: Diagram, last: Proof | None) -> Proof:
    if last and last.scenario is scenario and last.block is block:
        return last
    proof = Proof(scenario, block, last.printed if last else None)
    try:
        with warnings.catch_warnings(record=True) as raised:
            warnings.simplefilter("always", UserWarning)
            printed = _print(scenario, block)
    except SamuraiError as error:
        return replace(proof, fault=str(Fault(error.faults[0].why)))
    misleading = broken_figures(Rulings(scenario.replace(figures=[block])))
    remarks = [*(str(Fault(each.why)) for each in misleading), *(str(each.message) for each in raised)]
    return replace(proof, printed=printed, remarks=tuple(dict.fromkeys(remarks)))


def _print(scenario: Scenario, block: Diagram) -> Print:
    from matplotlib.transforms import Affine2D  # Matplotlib is slow to import

    from samurai_sim.figures import export
    from samurai_sim.views import display

    figure = display.block_figure(scenario, block)
    inches, ax = figure.get_size_inches(), figure.axes[0]
    png = export.bytes_of(figure, "png", max(20, min(2 * PER_INCH, _MOST_PIXELS / inches.max())))
    width, height = as_point(inches * PER_INCH)
    to_pixels = ax.transData + figure.transFigure.inverted() + Affine2D().scale(width, -height).translate(0, height)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    frame = float(left), float(bottom), float(right), float(top)
    return Print(
        f"data:image/png;base64,{b64encode(png).decode()}",
        (width, height),
        frame,
        Affine2D(to_pixels.get_matrix().copy()),
    )
