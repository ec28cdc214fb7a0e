import numpy as np
import pytest
import shapely
from hypothesis import given
from tables import blue, box, names, ragged_woods, red, scatter, seeds, table

import samurai_sim as ss


def dead_point_by_point(scenario, observer, points):
    footprint = scenario.footprint(observer)
    lines = shapely.linestrings([(footprint.centroid.coords[0], point) for point in points])
    dead = np.zeros(len(points), dtype=bool)
    for piece in scenario.terrain:
        if piece.blocks_sight is not False and not piece.shape.contains(footprint.centroid):
            dead |= shapely.intersects(piece.shape, lines) & ~shapely.contains_xy(piece.shape, *points.T)
    return dead


def agrees(scenario, observers):
    points = np.random.default_rng(0).uniform((0, 0), scenario.table, (500, 2))
    area = ss.dead_ground(scenario, observers).area
    wanted = np.all([dead_point_by_point(scenario, name, points) for name in observers], axis=0)
    return area.is_valid and (shapely.contains_xy(area, *points.T) == wanted).all()


@given(seeds)
def test_dead_ground_agrees_with_a_test_of_each_point(seed):
    scenario = scatter(seed, formations=2)
    assert agrees(scenario, ["F0"]) and agrees(scenario, names(scenario))


@pytest.mark.parametrize(
    ("observers", "area", "centre"),
    [
        ("red 14", 627.08782226, (30.47390921, 22.09107669)),
        ("red", 130.13277989, (22.60001273, 25.14562345)),
        ("blue", 111.72969857, (21.93892668, 6.87178679)),
    ],
)
def test_the_dead_ground_of_ragged_woods_is_as_version_1_1_found_it(observers, area, centre):
    dead = ss.dead_ground(scenario := ragged_woods(300), observers)
    assert (dead.area.area, *dead.area.centroid.coords[0]) == pytest.approx((area, *centre), abs=1e-7)
    assert agrees(scenario, dead.observers)


def test_one_observers_progress_is_counted_piece_by_piece(monkeypatch, capsys):
    monkeypatch.setattr("samurai_sim.lab.progress.PATIENCE", 0)
    scenario, told = ragged_woods(30).add(box(0, 10, 5, 15, "Scrub", blocks_sight=False)), []
    ss.dead_ground(scenario, "red 14", progress=lambda *counts: told.append(counts))
    ss.dead_ground(scenario, "red 14", progress=False)
    assert told == [(1, 4), (2, 4), (4, 4)] and not capsys.readouterr().err
    ss.dead_ground(scenario, "red 14")
    assert "Finding dead ground" in capsys.readouterr().err


def test_a_shadow_has_its_exact_area_and_leaves_out_the_piece():
    scenario = table(red((12, 2.375)), box(10, 6, 14, 10))  # the centre is at (12, 2)
    assert ss.dead_ground(scenario, "Shot").area.area == pytest.approx((4 + 14) / 2 * 10 - 16, abs=1e-9)


def test_an_observer_in_a_clearing_sees_only_the_clearing_and_its_wood():
    ring = shapely.Point(12, 8).buffer(7).difference(shapely.Point(12, 8).buffer(3))
    scenario = table(red((12, 8)), ss.Terrain(name="Ring", kind="forest", shape=ring))
    assert ss.dead_ground(scenario, "Shot").area.area == pytest.approx(24 * 16 - shapely.Polygon(ring.exterior).area)


def test_a_piece_that_winds_twice_round_the_observer():
    turn = np.linspace(0, 4.5 * np.pi, 80)
    course = (12, 8) + np.column_stack([np.cos(turn), np.sin(turn)]) * (2.5 + turn / 3)[:, None]
    wall = ss.Terrain(name="Wall", kind="fort", strip={"through": course.tolist(), "width": 0.8})
    assert agrees(table(red((12, 8), "1 samurai_yumi"), wall), ["Shot"])


def test_a_piece_hides_nothing_from_inside_it_or_if_it_blocks_no_sight():
    assert ss.dead_ground(table(red((12, 8)), box(9, 5, 15, 11)), "Shot").area.is_empty
    assert ss.dead_ground(table(red((12, 2)), box(9, 5, 15, 11, blocks_sight=False)), "Shot").share == 0


def test_neither_formations_nor_the_reading_of_sight_change_dead_ground():
    plain = table(red((12, 2)), blue((6, 5)), box(10, 6, 14, 10))
    other = plain.with_rules(sight="any", formations_block_sight=True)
    assert ss.dead_ground(other, "Shot").area.equals(ss.dead_ground(plain.remove("Spears"), "Shot").area)
    assert "centre reading" in str(ss.dead_ground(other, "Shot"))


def test_a_side_stands_for_all_of_its_formations():
    scenario = table(red((12, 2)), red((4, 2), name="Bows"), blue((20, 14), name="red"), box(10, 6, 14, 10))
    assert ss.dead_ground(scenario, "Red").observers == ss.dead_ground(scenario, "red").observers == ("Shot", "Bows")
    assert ss.dead_ground(scenario, ["red"]).observers == ss.dead_ground(scenario, ["blue"]).observers == ("red",)


@pytest.mark.parametrize(
    ("observers", "message"), [([], "at least one"), ("bleu", '"blue"'), (["Wood"], "Wood"), (3, "observers")]
)
def test_bad_observers(observers, message):
    with pytest.raises(ss.ScenarioError, match=message):
        ss.dead_ground(table(red((12, 2)), blue((6, 5)), box(10, 6, 14, 10)), observers)
