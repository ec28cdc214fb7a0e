from itertools import groupby

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from tables import seeds

import samurai_sim as ss


def river(through, width=4):
    return ss.Terrain(name="River", kind="river", strip={"through": through, "width": width}).shape


def plain_buffer(through, width=4):
    return shapely.LineString(through).buffer(width / 2, quad_segs=16, cap_style="flat")


def wandering(seed):
    """A course as a hand draws it: legs that are often far shorter than the strip is wide."""
    rng = np.random.default_rng(seed)
    legs = rng.integers(2, 14)
    headings = np.cumsum(rng.normal(rng.choice([0, 0.7]), rng.choice([0.3, 0.8, 1.5]), legs))
    steps = np.column_stack([np.cos(headings), np.sin(headings)]) * rng.uniform(0.1, rng.choice([0.7, 2, 5]), (legs, 1))
    return [point for point, _ in groupby(map(tuple, (20 + steps.cumsum(axis=0)).round(1).tolist()))]


def test_a_short_bent_strip_is_one_piece():
    through = [[5, 15], [5.3, 14.7], [5.8, 14.5], [6.3, 14.5]]
    assert not river(through).interiors and river(through).buffer(1e-6).covers(plain_buffer(through).buffer(-0.01))


@settings(max_examples=300)
@given(seeds)
def test_a_strip_is_one_piece_along_its_course_with_no_pinholes(seed):
    through = wandering(seed)
    assume(len(through) > 1)
    shape, course = river(through), shapely.LineString(through)
    assert shape.geom_type == "Polygon" and shape.is_valid
    assert shape.buffer(1e-5).covers(course) and course.buffer(2.05).covers(shape)
    assert not any(course.buffer(1.97).covers(shapely.Polygon(hole)) for hole in shape.interiors)


@given(seeds)
def test_a_strip_whose_buffer_is_sound_keeps_that_very_outline(seed):
    through = wandering(seed)
    assume(len(through) > 1)
    plain = plain_buffer(through)
    assume(plain.geom_type == "Polygon" and plain.buffer(1e-9).covers(shapely.LineString(through)))
    assert river(through).exterior.equals_exact(plain.exterior, 0)


@pytest.mark.parametrize("side", [4.2, 10])
@pytest.mark.parametrize("end", [[], [(0, 1.5)], [(0, 0)], [(0, -5)]])
def test_a_strip_that_loops_keeps_its_island(side, end):
    through = [(0, 0), (side, 0), (side, side), (0, side), *(end or [(0, 1), (0.3, 0.7), (0.8, 0.5)])]
    (island,) = river(through).interiors
    assert shapely.Polygon(island).contains(shapely.Point(side / 2, side / 2))
