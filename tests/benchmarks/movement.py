"""Paths and reach. Run it as a script, after `pip install networkx` and `pip install --no-deps extremitypathfinder`."""

import warnings

import numpy as np
import shapely
from bench import battle, compare, fresh, seconds, side_by_side, tiled
from extremitypathfinder import PolygonEnvironment

import samurai_sim as ss
from samurai_sim.rulings.mover import Mover

RUNNER, GOAL = "Red horse", (46, 3)


def run(scenario):
    return ss.move(scenario, RUNNER, to=GOAL, order="run")


def free_ground(scenario):
    """Our own grown obstacles, as the boundary and holes that extremitypathfinder takes."""
    mover = Mover(scenario, RUNNER, "run")
    walls = mover.slider.walls(np.flatnonzero(mover.slider.solid).tolist())
    parts = shapely.get_parts(shapely.box(*mover.slider.low, *mover.slider.high).difference(shapely.union_all(walls)))
    (ground,) = shapely.orient_polygons(parts[shapely.contains_xy(parts, *mover.start)])
    return ground.exterior.coords[:-1], [ring.coords[:-1] for ring in ground.interiors]


def prepared(ground):
    environment = PolygonEnvironment()
    environment.store(*ground, validate=False)  # this prepares the graph
    return environment


def main():
    warnings.simplefilter("ignore")  # its NumPy deprecations
    table = battle()
    ground, start = free_ground(table), table[RUNNER].at
    theirs, ours = side_by_side(lambda _: prepared(ground).find_shortest_path(start, GOAL), run, lambda: fresh(table))
    compare("A run across the table", ("extremitypathfinder", theirs), ("ours", ours), at_least=50)
    environment = prepared(ground)
    print(f"  lengths: theirs {environment.find_shortest_path(start, GOAL)[1]:.5f}, ours {run(table).length:.5f}")
    again = seconds(lambda _: environment.find_shortest_path(start, GOAL))
    compare("The same run again", ("their prepared query", again), ("ours", seconds(lambda _: run(table))))

    reaches = {
        f.name: seconds(lambda s, f=f: ss.reach(s, f.name, order="run"), lambda: fresh(table), 3)
        for f in table.formations
    }
    slowest = max(reaches, key=reaches.get)
    compare("The runner's reach", ("reach", reaches[RUNNER]), ("one run", ours), at_most=20)
    compare(f"The slowest reach ({slowest})", ("reach", reaches[slowest]), ("one run", ours), at_most=20)

    def checked(scenario):
        scenario = fresh(scenario)
        assert not scenario.errors and scenario.problems is not None
        return scenario

    def short(scenario):
        assert ss.move(scenario, "Red marksmen", to=(18, 12.9), order="run").legal

    times = [seconds(short, lambda t=t: checked(t), 15) for t in (tiled(table), table)]
    compare("A move of a few UD", ("ten battles", times[0]), ("one", times[1]), at_most=3)


if __name__ == "__main__":
    main()
