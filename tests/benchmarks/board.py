"""One step of a drag, against drawing the shot afresh. Run it as a script."""

import warnings
from itertools import cycle

import matplotlib
import numpy as np
from bench import battle, compare, seconds
from matplotlib import pyplot
from matplotlib.backend_bases import MouseEvent

import samurai_sim as ss

SHOOTER = "Red bows"


def send(board, name, point):
    MouseEvent(name, board.figure.canvas, *board.ax.transData.transform(point), button=1)._process()


def main():
    matplotlib.use("agg")
    warnings.simplefilter("ignore")
    table = battle()
    for name, way in ((SHOOTER, (-1.0, 0.0)), ("Blue skirmishers", (1.5, -0.6)), ("Bamboo grove", (-0.8, -0.2))):
        board = ss.Board(table, SHOOTER)
        board.figure.canvas.draw()
        start = np.array(table.footprint(name).centroid.coords[0])
        send(board, "button_press_event", start)
        points = cycle(start + np.outer(np.linspace(0.4, 1, 10), way))
        step = seconds(lambda point, b=board: send(b, "motion_notify_event", point), points.__next__, 41)
        assert board.shot and board.scenario != table

        def afresh(_, b=board):
            figure = ss.shoot(b.scenario, SHOOTER).plot().figure
            figure.set_size_inches(b.figure.get_size_inches())
            figure.canvas.draw()
            pyplot.close(figure)

        compare(f"Dragging {name}", ("plot and draw", seconds(afresh)), ("one step", step), at_least=5)


if __name__ == "__main__":
    main()
