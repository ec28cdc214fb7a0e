"""A figure beside the release's, and one step of a drag beside a ruling. All are on the full battle."""

from bench import compare
from release import ROOT, best_times, now_and_then, released_call

FIGURE = """
import io
from matplotlib import pyplot

def setup():
    table = fresh(battle())
    return {subject}

def action(given):
    figure = given.plot().figure
    figure.savefig(io.BytesIO(), format="{kind}", dpi=100)
    pyplot.close(figure)
"""

# The shooter is dragged across the enemy's front, so that rulings change and labels clash.
DRAG = """
from samurai_sim.drawing import labels
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.palette import palette_of
from samurai_sim.views.shot import draw_shot

table = battle()
x, y = table["Red bows"].at

def drawn(across):
    shot = ss.shoot(table.change("Red bows", at=(x + across, y)), "Red bows")
    drawing = Drawing(palette_of(shot.scenario), (0, 0, *table.table), table.table[0] / 700)
    draw_shot(drawing, shot)
    return drawing

def setup():
    return labels.place(drawn(0)), np.linspace(0, -1.5, {steps}) + np.random.default_rng().uniform(0, 0.01)

def action(given):
    lettering, strides = given
    for across in strides:
        lettering = labels.mend(drawn(float(across)), lettering)
"""
STEPS = 30

if __name__ == "__main__":
    for title, subject, kind in (
        ("The table, as a PNG", "table", "png"),
        ("A shot, as a PNG", 'ss.shoot(table, "Red bows")', "png"),
        ("A shot, as a PDF", 'ss.shoot(table, "Red bows")', "pdf"),
    ):
        now, then = now_and_then(FIGURE.format(subject=subject, kind=kind), rounds=7)
        compare(title, ("now", now), ("the release", then), at_most=1)
    (drag,) = best_times((ROOT, DRAG.format(steps=STEPS)), rounds=10)
    step, call = ("ruling, drawing and labels", drag / STEPS), ("change and shoot at the release", released_call())
    compare("One step of a drag", step, call, at_most=5)
