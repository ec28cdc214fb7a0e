"""A duel's page: the chances, the chart of how it ends, and the values that it rests on."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.rulings.duelling import Duel
from samurai_sim.studio.controls import grid, note, row
from samurai_sim.studio.pictures import at_printed_size, picture_buttons
from samurai_sim.views.duel import chances, duel_notes, duel_title, findings
from samurai_sim.words.reasons import Reason, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def chart_of(duel: Duel, **options: Any) -> "Figure":
    from samurai_sim.views.display import figure_of  # Matplotlib is slow to import

    return figure_of(duel, width="17 cm", **options)


def duel_page(duel: Duel, warning: Reason | None) -> Iterator[Tag]:
    table = chances(duel)
    yield tag("h1", "", duel_title(duel))
    if warning:
        yield tag("p", "problem error", str(warning))
    yield grid(table.header, table.rows)
    yield from (tag("p", "", line) for line in findings(duel))
    yield from at_printed_size(chart_of(duel, title="", caption=""), say("duel.across"))
    yield row(*picture_buttons("download_duel"))
    yield from map(note, duel_notes(duel))
