import json
from itertools import combinations
from math import hypot

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from tables import blue, box, red, scatter, seeds, table

import samurai_sim as ss
from samurai_sim.geometry.ways import shortest_way


def zone(name, side, *bounds):
    return ss.Zone(name=name, side=side, shape=shapely.box(*bounds))


CAMPS = zone("South", "red", 0, 0, 24, 2), zone("North", "blue", 0, 14, 24, 16)
SHRINE = zone("Shrine", None, 11, 7, 13, 9)


def measures(*things, **rules):
    return {row.pop("measure"): tuple(row.values()) for row in ss.fairness(table(*things, **rules)).rows}


def test_a_mirrored_map_is_even():
    woods = box(9, 1, 15, 5), box(9, 11, 15, 15, "Other wood")
    fair = ss.fairness(table(*CAMPS, SHRINE, *woods, red((3, 1.5)), blue((3, 14.5), "4 samurai_yumi")))
    assert len(fair.rows) == 9 and all(row["red"] == row["blue"] for row in fair.rows) and fair.uneven == ()
    assert all(list(row) == ["measure", "red", "blue"] for row in fair.rows) and "uneven" not in str(fair)


def test_one_side_alone_is_measured_and_is_spelt_as_its_army_is():
    fair = ss.fairness(table(zone("South", "RED", 0, 0, 24, 2), red((3, 1.5))))
    assert fair.rows[0] == {"measure": "zone area", "red": 48} and "nothing to compare" in str(fair)


def test_a_sides_zones_count_together_once_and_only_on_the_table():
    more = zone("Flank", "Red", -5, 0, 2, 6)
    assert measures(*CAMPS, more)["zone area"] == (48 + 8, 48)


def test_cover_is_measured_in_the_zone_and_within_one_run_and_the_best_counts():
    found = measures(*CAMPS, box(0, 1, 4, 12), box(2, 0, 6, 4, "Fort", "fort"), box(10, 0, 14, 4, "Rice", "field"))
    assert (found["light cover in zone"], found["heavy cover in zone"]) == ((2, 0), (8, 0))
    assert (found["light cover within one run"], found["heavy cover within one run"]) == ((36 - 6, 24), (16, 0))


def test_one_run_is_at_the_commonest_pace_under_the_rules():
    horse = [red((x, 2), "1 samurai_cavalry", f"Horse {x}") for x in (3, 6)]
    runs = [ss.fairness(table(*CAMPS, *things)).run for things in ([], horse, [*horse[:1], blue((3, 15))])]
    assert runs == [8, 12, 8] and ss.fairness(table(*CAMPS, orders={"run": {"moves": 3}})).run == 12


def test_a_walk_crosses_terrain_and_a_run_goes_round():
    found = measures(*CAMPS, SHRINE, box(8, 2, 17, 6))
    assert found["walk to Shrine"] == (5, 5)
    assert found["run to Shrine"] == pytest.approx((4 + hypot(3, 1), 5), abs=1e-5)
    assert (
        measures(*CAMPS, SHRINE, box(8, 2, 17, 6), orders={"run": {"avoids_terrain": False}})["run to Shrine"][0] == 5
    )


@pytest.mark.parametrize("barrier", [[box(0, 3, 24, 7)], [box(0, 3, 12, 7), box(12, 3, 24, 7, "Other wood")]])
def test_no_run_slips_along_the_tables_edge_or_down_a_seam(barrier):
    fair = ss.fairness(table(*CAMPS, SHRINE, *barrier))
    assert fair.rows[-1] == {"measure": "run to Shrine", "red": None, "blue": 5}
    assert "run to Shrine" in fair.uneven and "no way" in str(fair)


def test_an_objective_in_terrain_or_off_the_table_has_no_way_and_one_in_the_zone_is_reached():
    found = measures(
        *CAMPS, SHRINE, box(10, 6, 14, 10), zone("Well", None, 1, 0, 2, 1), zone("Far", None, 30, 0, 32, 2)
    )
    assert found["run to Shrine"] == found["walk to Far"] == (None, None)
    assert found["run to Well"] == found["walk to Well"] == (0, 13)


def test_no_run_leaves_a_clearing_and_a_zone_off_the_table_has_nothing():
    ring = ss.Terrain(name="Ring", kind="forest", shape=shapely.box(0, 0, 9, 9) - shapely.box(3, 3, 6, 6))
    found = measures(zone("Glade", "red", 2, 2, 7, 7), zone("Away", "blue", 30, 0, 32, 2), SHRINE, ring, red((20, 2)))
    assert (found["walk to Shrine"], found["run to Shrine"]) == ((4, None), (None, None))
    assert found["zone area"] == (25, 0) and found["share of zone hidden"] == (None, None)


def test_what_is_seen_and_hidden_is_dead_ground_and_needs_armies():
    things = *CAMPS, box(10, 6, 14, 10), red((12, 2.375))
    assert "share of table seen" not in measures(*things[:-1])
    found = measures(*things)
    assert found["share of table seen"] == (pytest.approx(1 - 74 / 384), None)
    assert found["share of zone hidden"] == (None, pytest.approx(26 / 48))
    assert not any("share" in name for name in ss.fairness(table(*things)).uneven)


@pytest.mark.parametrize(("width", "uneven"), [(21.7, ()), (21.5, ("zone area",))])
def test_a_measure_is_uneven_beyond_a_tenth(width, uneven):
    assert ss.fairness(table(CAMPS[0], zone("North", "blue", 0, 14, width, 16))).uneven == uneven


@pytest.mark.parametrize(
    ("things", "message"),
    [
        ([SHRINE], "No side has a zone"),
        ([zone("A", "measure", 0, 0, 2, 2)], "Rename"),
        ([*CAMPS, red((0, 0))], "table"),
    ],
)
def test_a_table_that_cannot_be_measured(things, message):
    with pytest.raises(ss.SamuraiError, match=message):
        ss.fairness(table(*things))


def way_by_sampling(start, goal, walls, size):
    """Every link between the corners of the walls and points along both outlines."""
    ends = [shapely.get_coordinates(area.exterior.segmentize(0.25)) for area in (start, goal)]
    points = np.concatenate([*ends, shapely.get_coordinates(shapely.buffer(walls, 1e-4, join_style="mitre"))])
    first, second = np.array(list(combinations(range(len(points)), 2))).T
    lines = shapely.linestrings(np.stack([points[first], points[second]], axis=1))
    blocked = shapely.union_all(walls)
    shapely.prepare(blocked)
    on_table = ((points >= 0) & (points <= size)).all(axis=1)
    clear = ~shapely.intersects(blocked, lines) & on_table[first] & on_table[second]
    links = np.full((len(points),) * 2, np.inf)
    links[first[clear], second[clear]] = links[second[clear], first[clear]] = shapely.length(lines[clear])
    distance = np.where(np.arange(len(points)) < len(ends[0]), 0, np.inf)
    for _ in range(60):
        distance = np.minimum(distance, (distance[:, None] + links).min(axis=0))
    return distance[len(ends[0]) : len(ends[0]) + len(ends[1])].min()


@settings(max_examples=20)
@given(seeds)
def test_the_shortest_way_agrees_with_a_search_of_every_link(seed):
    walls = scatter(seed, formations=0, pieces=6).ground.pieces
    start, goal = shapely.box(0.1, 0.1, 3, 2), shapely.Polygon([(15, 11), (17.9, 10), (17, 13.9)])
    way, sampled = shortest_way(start, goal, walls, (18, 14)), way_by_sampling(start, goal, walls, (18, 14))
    if way is None:
        assert sampled == np.inf
    else:
        assert sampled - 0.3 < way.length <= sampled + 1e-6 and not shapely.intersects(walls, way).any()


def test_the_report_states_each_method_in_the_scenarios_units():
    scenario = ss.example("river_crossing").with_rules(ud="4 cm").replace(style={"units": "cm"})
    fair = ss.fairness(scenario)
    assert all(text in str(fair) for text in ("2304 square cm", "up to 32 cm", "Run: ", "Hidden: "))
    assert "inégal" in fair.explain(lang="fr") and fair.rows[0]["Oda"] == 144


@pytest.mark.parametrize("command", [("fairness",), ("dead-ground", "Oda"), ("dead-ground", "Oda bows", "Oda horse")])
def test_the_commands_give_the_same_json_in_each_language(cli, command):
    arguments = command[0], "river_crossing", *command[1:], "--json"
    status, english, _ = cli(*arguments)
    assert status == 0 and english == cli(*arguments, "--lang", "fr")[1]
    assert json.loads(english).keys() >= ({"rows", "uneven"} if len(command) == 1 else {"area", "share"})
