"""Quick text for the steps of a drag, where setting the same words again is half of the cost."""

from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from samurai_sim.geometry.tolerance import Array

_MARGIN = 3  # pixels


class Stamper:
    """Stands in for an Agg renderer. It sets each line of text once, and from then on stamps its picture."""

    def __init__(self, renderer: RendererAgg) -> None:
        self.renderer = renderer

    def __getattr__(self, name: str) -> Any:
        return getattr(self.renderer, name)

    def draw_text(self, gc: Any, x: float, y: float, s: str, prop: FontProperties, *more: Any, **options: Any) -> None:
        if s.strip():
            picture, baseline = _set(s, prop.copy(), tuple(gc.get_rgb()), self.renderer.dpi)
            self.renderer.draw_image(gc, round(x) - _MARGIN, round(self.renderer.height - y) - baseline, picture)


@lru_cache(maxsize=512)
def _set(line: str, font: FontProperties, colour: Any, dpi: float) -> tuple[Array, int]:
    """A line's picture, bottom row first, and the height of its baseline in it."""
    size = font.get_size_in_points() * dpi / 72
    baseline = ceil(size / 2)
    scrap: Any = RendererAgg(ceil(1.2 * size * len(line)) + 2 * _MARGIN, baseline + ceil(1.3 * size), dpi)
    gc = scrap.new_gc()
    gc.set_foreground(colour, isRGBA=True)
    scrap.draw_text(gc, _MARGIN, scrap.height - baseline, line, font, 0)
    picture = np.asarray(scrap.buffer_rgba())[::-1]
    return picture[:, : np.flatnonzero(picture[..., 3].any(axis=0)).max(initial=0) + 1].copy(), baseline
