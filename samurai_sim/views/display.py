"""How a value shows itself: as text, or in a notebook as its explanation and its figures."""

import base64
from html import escape
from io import BytesIO
from typing import Any

from samurai_sim._late import Drawn
from samurai_sim.lab.hunting import Hunt
from samurai_sim.model import limits
from samurai_sim.rulings.playing import Game
from samurai_sim.rulings.shooting import Shot, shoot, shooters
from samurai_sim.views.reports import report
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import overriding

_DPI = 100
_MOST_FINDS = 6


def text(value: Any, lang: str | None) -> str:
    with overriding(known_language(lang)):
        return report(value).text()


def html(value: Any) -> str:
    # The classes tell MathJax that a $ in a name is not mathematics.
    images = "".join(map(_image, _pictured(value)))
    return f'<div class="tex2jax_ignore mathjax_ignore">{report(value).html()}{images}</div>'


def finds_as_shots(hunt: Hunt) -> list[Any]:
    """Each find as its first shooter's shot at somebody, or else as the table alone."""
    pictures = []
    for table in hunt.found:
        names = sorted(shooters(table), key=lambda name: name != "Shooter")
        shots: list[Shot] = [shoot(table, name) for name in names]
        pictures.append(next((shot for shot in shots if shot.allowed or shot.shooter == "Shooter"), table))
    return pictures


def _pictured(value: Any) -> list[Any]:
    if isinstance(value, Hunt):
        return finds_as_shots(value)[:_MOST_FINDS]
    if isinstance(value, Game):
        return [value] if 0 < len(value.events) <= limits.MOST["panels"] else []
    return [value] if isinstance(value, Drawn) else []


def _image(value: Any) -> str:
    from samurai_sim.views.figures.drawing import figure_of

    png = BytesIO()
    figure_of(value).savefig(png, format="png", dpi=_DPI, metadata={"Software": None})
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    return f'<img src="{source}" alt="{escape(report(value).title)}" style="max-width:100%">'
