"""The former names of three pictures."""

from samurai_sim.views.figures.comparisons import picture as comparison_picture
from samurai_sim.views.figures.sweeps import picture as sweep_picture
from samurai_sim.views.figures.threats import picture as threat_picture

__all__ = ["comparison_picture", "sweep_picture", "threat_picture"]
