"""One step of a drag on the Matplotlib board, today and at the release. Run it as a script."""

from bench import compare
from release import now_and_then

DRAG = """
import itertools, warnings
import numpy as np
from matplotlib.backend_bases import MouseEvent
warnings.simplefilter("ignore")
table = battle()
board = ss.Board(table, "Red bows")
def send(name, point):
    MouseEvent(name, board.figure.canvas, *board.ax.transData.transform(point), button=1)._process()
start = np.array(table.footprint({name!r}).centroid.coords[0])
send("button_press_event", start)
points = start + np.outer(np.linspace(0.4, 1, 10), {way})
def action(_):
    for point in points:
        send("motion_notify_event", point)
    assert board.shot and board.scenario != table
"""


def main():
    for name, way in (("Red bows", (-1.0, 0.0)), ("Blue skirmishers", (1.5, -0.6)), ("Bamboo grove", (-0.8, -0.2))):
        now, then = (total / 10 for total in now_and_then(DRAG.format(name=name, way=way), rounds=8))
        compare(f"One step, dragging {name}", ("the release", then), ("today", now), at_least=1)


if __name__ == "__main__":
    main()
