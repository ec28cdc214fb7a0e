from itertools import combinations

import numpy as np
import pytest
import shapely
from hypothesis import given
from tables import blue, box, names, options, red, scatter, seeds, table

import samurai_sim as ss


def blocking(scenario, pair):
    """What blocks between two formations, worked out from the rule's own words."""
    shapes = [scenario.footprint(name).buffer(-1e-5) for name in pair]
    pieces = [piece.shape for piece in scenario.terrain if not any(piece.shape.intersects(shape) for shape in shapes)]
    others = [scenario.footprint(name) for name in names(scenario) if name not in pair]
    return shapely.GeometryCollection(pieces + others * scenario.rules.formations_block_sight)


@given(seeds, options)
def test_sight_is_symmetric_and_every_proof_is_clear(seed, rules):
    scenario = scatter(seed, **rules)
    for pair in combinations(names(scenario), 2):
        there, back = ss.sight(scenario, *pair), ss.sight(scenario, *pair[::-1])
        assert (there.visible, there.blocked_by) == (back.visible, back.blocked_by)
        assert there.visible != bool(there.blocked_by)
        first, second = map(scenario.footprint, pair)
        if there.visible and first.distance(second) > 1e-6:
            start, end = shapely.points(there.line.coords)
            assert max(first.distance(start), second.distance(end)) < 1e-9
            assert not shapely.dwithin(there.line, blocking(scenario, pair), 1e-6)


@given(seeds)
def test_any_finds_a_line_whenever_dense_sampling_does(seed):
    scenario = scatter(seed, pieces=8, sight="any", formations_block_sight=seed % 3 == 0)
    for pair in combinations(names(scenario), 2):
        if not ss.sight(scenario, *pair).visible:
            first, second = (shapely.get_coordinates(scenario.footprint(name).segmentize(0.12)) for name in pair)
            lines = shapely.linestrings(np.stack(np.broadcast_arrays(first[:, None], second), axis=2))
            obstacles = blocking(scenario, pair).buffer(1e-4)
            shapely.prepare(obstacles)
            assert shapely.intersects(obstacles, lines).all()


@pytest.mark.parametrize("turn", [0, 0.3, 7, 13.7, -21])
@pytest.mark.parametrize(("width", "visible"), [(0.001, True), (0.0002, True), (0, False)])
def test_a_slit_is_found_at_any_angle(turn, width, visible):
    walls = [shapely.box(2, 6, 10.31, 8), shapely.box(10.31 + width, 6, 18, 8)]
    walls = [shapely.affinity.rotate(wall, turn, origin=(10.31, 7)) for wall in walls]
    pieces = [ss.Terrain(name=name, kind="forest", shape=wall) for name, wall in zip("AB", walls, strict=True)]
    view = ss.sight(table(red((10, 4)), blue((10, 10), "4 ashigaru_yari"), *pieces, sight="any"), "Shot", "Spears")
    assert view.visible is visible
    assert view.blocked_by == (() if visible else ("A", "B"))


def test_a_piece_that_curls_round_a_formation_does_not_hide_it_through_its_mouth():
    bay = shapely.box(5, 1, 15, 6).difference(shapely.box(7, 2, 13, 5)).difference(shapely.box(10.6, 4, 10.7, 7))
    scenario = table(red((10, 3)), blue((10, 9), "4 ashigaru_yari"), ss.Terrain(name="Bay", kind="forest", shape=bay))
    assert not ss.sight(scenario, "Shot", "Spears").visible
    assert ss.sight(scenario.with_rules(sight="any"), "Shot", "Spears").visible


def test_a_piece_flush_behind_a_formation_is_no_wall_in_front_of_it():
    pieces = box(6, 9.75, 14, 14, "Behind"), box(6, 4.5, 10.1, 8)
    assert ss.sight(
        table(red((10, 3)), blue((10, 9), "1 ashigaru_yari"), *pieces, sight="any"), "Shot", "Spears"
    ).visible


def test_a_line_that_grazes_a_corner_is_blocked():
    assert not ss.sight(table(red((10, 3)), blue((10, 9)), box(10, 4, 14, 8)), "Shot", "Spears").visible
    assert ss.sight(table(red((10, 3)), blue((10, 9)), box(10.00001, 4, 14, 8)), "Shot", "Spears").visible


def test_a_piece_flush_with_the_hull_does_not_block_whole_sight():
    scenario = table(red((10, 3)), blue((10, 9), "4 ashigaru_yari"), box(11.5, 4, 16, 8), sight="whole")
    assert ss.sight(scenario, "Shot", "Spears").visible
    assert ss.sight(scenario.change("Wood", at=(13.74, 6)), "Shot", "Spears").blocked_by == ("Wood",)


@pytest.mark.parametrize("sight", ["centre", "any", "whole"])
def test_formations_that_touch_see_each_other(sight):
    corner_to_corner = (
        red((10, 5)),
        blue((13, 5), "4 ashigaru_yari"),
        box(7.5, 5, 11.5, 9),
        box(11.5, 1, 15.5, 5, "Other"),
    )
    view = ss.sight(table(*corner_to_corner, sight=sight), "Shot", "Spears")
    assert view.visible and view.line is not None and view.reason == "they touch"
