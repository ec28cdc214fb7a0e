"""How a value shows itself: as text, or in a notebook as its explanation and its figures."""

import base64
from html import escape
from typing import Any

from samurai_sim._late import Drawn
from samurai_sim.lab.hunting import Hunt
from samurai_sim.lab.tables import SHOOTER
from samurai_sim.model import limits
from samurai_sim.rulings.playing import Game
from samurai_sim.rulings.shooting import shoot, shooters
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


def finds_as_shots(hunt: Hunt) -> list[Any]:
    """Each find as its first shooter's shot at somebody, or else as the table alone."""
    pictures = []
    for table in hunt.found:
        names = sorted(shooters(table), key=lambda name: name != SHOOTER)
        shots = (shoot(table, name) for name in names)
        pictures.append(next((shot for shot in shots if shot.allowed or shot.shooter == SHOOTER), table))
    return pictures


def _pictured(value: Any) -> list[Any]:
    if isinstance(value, Hunt):
        return finds_as_shots(value)[:_MOST_FINDS]
    if isinstance(value, Game):
        return [value] if 0 < len(value.events) <= limits.MOST["panels"] else []
    return [value] if isinstance(value, Drawn) else []


def _png(value: Any) -> str:
    from samurai_sim.views.figures import drawing, export

    return base64.b64encode(export.small_png(drawing.figure_of(value))).decode()
