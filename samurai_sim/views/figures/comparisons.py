"""The figure of a comparison."""

from matplotlib.axes import Axes

from samurai_sim.lab.comparing import Comparison
from samurai_sim.model import limits
from samurai_sim.views.drawing.shots import draw_shot, frame_of_shots
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.comparisons import comparison_title, variant_lines
from samurai_sim.words.reasons import printable, say

_MOST_VALUES = 8  # named under a panel


def picture(comparison: Comparison, page: Page) -> Axes:
    """The present ruling, then each variant: those that differ first."""
    now, changed = comparison.now, comparison.changed
    limits.hold("panels", len(comparison.shots) + 1)
    panels = [(now, say("compare.now"), list[str]())]
    for label in sorted(comparison.shots, key=lambda label: label not in changed):
        title = say("compare.differs", label=label) if label in changed else printable(label)
        panels.append((comparison.shots[label], title, variant_lines(comparison, label, _MOST_VALUES)))
    rulings = [shot for shot, _, _ in panels]
    for drawing, shot in zip(page.panels(panels, frame_of_shots(rulings)), rulings, strict=True):
        draw_shot(drawing, shot)
    return page.finish(comparison_title(comparison))
