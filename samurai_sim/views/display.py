"""How a value shows itself: as text, or in a notebook as its explanation and its figures."""

import base64
from html import escape
from typing import Any

from samurai_sim._late import Drawn
from samurai_sim.lab.hunting import Hunt
from samurai_sim.model import limits
from samurai_sim.rulings.playing import Game
from samurai_sim.views.reports.hunts import finds_drawn
from samurai_sim.views.reports.registry import report
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import overriding

_MOST_FINDS = 6


def text(value: Any, lang: str | None) -> str:
    with overriding(known_language(lang)):
        return report(value).text()


def bundle(value: Any) -> dict[str, str]:
    """HTML with the figures in it and, for viewers that show no HTML, the first figure alone."""
    told, pictures = report(value), [_png(each) for each in _pictured(value)]
    look = f'alt="{escape(told.title)}" style="max-width:100%"'
    images = "".join(f'<img src="data:image/png;base64,{picture}" {look}>' for picture in pictures)
    # The classes tell MathJax that a $ in a name is not mathematics.
    html = f'<div class="tex2jax_ignore mathjax_ignore">{told.html()}{images}</div>'
    return {"text/html": html, "image/png": pictures[0]} if pictures else {"text/html": html}


def _pictured(value: Any) -> list[Any]:
    if isinstance(value, Hunt):
        return finds_drawn(value)[:_MOST_FINDS]
    if isinstance(value, Game):
        return [value] if 0 < len(value.events) <= limits.MOST["panels"] else []
    return [value] if isinstance(value, Drawn) else []


def _png(value: Any) -> str:
    from samurai_sim.views.figures import drawing, export

    return base64.b64encode(export.small_png(drawing.figure_of(value))).decode()
