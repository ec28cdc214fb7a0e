import heapq
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given
from tables import blue, box, names, red, scatter, seeds, table

import samurai_sim as ss
from samurai_sim.rulings.mover import Mover


def run(scenario, to, name="Shot", **more):
    return ss.move(scenario, name, to=to, order="run", **more)


def swept(scenario, move):
    """The ground that the footprint covers along the path, built with no help from the package."""
    shape, start = scenario.footprint(move.formation), np.array(move.path.coords[0])
    triangles = [shapely.get_coordinates(t) for t in shapely.constrained_delaunay_triangles(shape).geoms]
    legs = pairwise(np.array(move.path.coords) - start)
    return shapely.union_all([shapely.MultiPoint([*t + a, *t + b]).convex_hull for a, b in legs for t in triangles])


def obstacles(scenario, name, order):
    others = [thing for thing in scenario if thing.name != name and (order == "run" or isinstance(thing, ss.Formation))]
    return [scenario.footprint(thing.name) for thing in others]


def brute_force_length(scenario, name, to):
    """Dijkstra over every corner of every grown obstacle, with every line tested."""

    def triangles(shape):
        return [shapely.get_coordinates(t) for t in shapely.constrained_delaunay_triangles(shape).geoms]

    at, shape = np.array(scenario[name].at), scenario.footprint(name)
    sums = [
        (o[:, None] - (f - at)).reshape(-1, 2)
        for f in triangles(shape.buffer(-1e-5, join_style="mitre"))
        for each in obstacles(scenario, name, "run")
        for o in triangles(each)
    ]
    grown = shapely.union_all(shapely.convex_hull(shapely.multipoints(sums))).simplify(1e-9)
    low, high = at - shape.bounds[:2] - 1e-5, at - shape.bounds[2:] + scenario.table + 1e-5
    corners = shapely.get_coordinates(grown)
    nodes = np.concatenate([[at, to], corners[((corners >= low) & (corners <= high)).all(axis=1)]])
    solid = grown.buffer(-1e-7)
    shapely.prepare(solid)
    queue, done = [(0.0, 0)], np.zeros(len(nodes), bool)
    while queue:
        length, node = heapq.heappop(queue)
        if node == 1:
            return length
        if not done[node]:
            done[node] = True
            lines = shapely.linestrings(np.stack(np.broadcast_arrays(nodes[node], nodes), axis=1))
            for other in np.flatnonzero(~done & ~shapely.intersects(solid, lines)):
                heapq.heappush(queue, (length + lines[other].length, other))
    return None


@given(seeds)
def test_paths_overlap_nothing_and_are_as_long_both_ways(seed):
    scenario, rng = scatter(seed, orders={"run": {"moves": 99}, "standard": {"moves": 99}}), np.random.default_rng(seed)
    for name in names(scenario):
        for order in ("run", "standard"):
            move = ss.move(scenario, name, to=(rng.uniform((0, 0), (18, 14)) / 0.375).round() * 0.375, order=order)
            if move.path is None:
                continue
            ground = swept(scenario, move).buffer(-2e-6)
            assert shapely.box(0, 0, 18, 14).contains(ground)
            assert not shapely.intersects(ground, obstacles(scenario, name, order)).any()
            if move.legal:
                back = ss.move(move.scenario, name, to=scenario[name].at, order=order)
                assert "in contact" in back.reason or back.length == pytest.approx(move.length, abs=1e-6)


@given(seeds)
def test_no_path_is_shorter(seed):
    scenario, rng = scatter(seed, formations=3, pieces=3), np.random.default_rng(seed)
    to = rng.uniform((2, 2), (16, 12))
    move = run(scenario, to, "F0")
    if move.path is not None or "no way" in move.reason:
        assert move.length == pytest.approx(brute_force_length(scenario, "F0", to), abs=1e-3)


@pytest.mark.parametrize("turn", [0, 17, 45, 90])
@pytest.mark.parametrize(("gap", "passes"), [(3, True), (2.999, False)])
def test_a_gap_exactly_as_wide_as_the_formation(turn, gap, passes):
    def turned(shape):
        return shapely.affinity.rotate(shape, -turn, origin=(12, 8))

    walls = shapely.box(-30, 7, 10, 9), shapely.box(10 + gap, 7, 50, 9)
    pieces = [ss.Terrain(name=name, kind="forest", shape=turned(wall)) for name, wall in zip("AB", walls, strict=True)]
    move = run(table(red(turned(shapely.Point(12.5, 6)), facing=turn), *pieces), turned(shapely.Point(12.5, 10.75)))
    assert move.length == (pytest.approx(2 * 2**0.5 + 2.75) if passes else None)


def test_a_slot_in_one_piece_exactly_as_wide_as_the_formation():
    slotted = ss.Terrain(
        name="Wood", kind="forest", shape=shapely.box(5, 6, 15, 12).difference(shapely.box(8, 5, 11, 10))
    )
    assert run(table(red((10.5, 5)), slotted), (9.5, 10)).length == pytest.approx(2**0.5 + 4)


@pytest.mark.parametrize("depth", [0, 9e-7])
@pytest.mark.parametrize("neighbour", [box(0, 5, 8, 9), red((1.5, 5.75), name="Friend")])
def test_a_flush_start_is_no_collision(neighbour, depth):
    scenario = table(red((1.5 - depth, 5 + depth)), neighbour)
    assert run(scenario, (7, 5)).length == pytest.approx(5.5) and run(scenario, (1.5, 1)).legal


def test_a_long_outline_takes_no_quadratic_memory():
    angles, radii = np.linspace(0, 2 * np.pi, 2000, endpoint=False), np.random.default_rng(0).uniform(4, 4.5, 2000)
    wood = ss.Terrain(
        name="Wood", kind="forest", polygon=np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None] + 8
    )
    scenario = table(red((8, 3)), blue((12, 14)), wood, sight="any")
    tracemalloc.start()
    assert not scenario.problems and ss.sight(scenario, "Shot", "Spears").reason and run(scenario, (8, 14)).path
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * 2000**2  # a table of all pairs would take 8 bytes for each


def test_no_path_leaks_through_a_seam_or_into_a_clearing():
    assert run(table(red((10, 3)), box(-1, 5, 10, 9), box(10, 5, 25, 9, "Other")), (10, 11)).path is None
    assert "no way" in run(ss.example("clearing").remove("Spears"), (10, 8)).reason


def test_an_illegal_move_is_an_answer_that_keeps_its_path():
    scenario = ss.example("run_round_wood")
    far = run(scenario, (12, 10), "Runners")
    assert (far.legal, far.scenario, far.reason) == (
        False,
        None,
        "the way round Cedar wood is 10.58 UD, and a run allows 8",
    )
    astride = ss.move(scenario, "Runners", to=(12, 4.5))
    assert not astride.legal and astride.length == 1.5 and "straddle" in astride.reason
    assert run(scenario, (12, 6.8), "Runners").path is None
    inside = ss.move(scenario, "Runners", to=(12, 6.8)).scenario
    assert "even to leave it" in run(inside, (12, 3), "Runners").reason


def test_the_reason_says_when_two_rules_cannot_both_be_obeyed():
    assert "cannot obey both" in ss.move(ss.example("too_big_to_cross"), "Block", to=(10, 7.75)).reason
    assert "cannot obey both" not in ss.move(ss.example("run_round_wood"), "Runners", to=(12, 4.5)).reason


def test_a_slantwise_try_at_a_narrow_river_is_no_dilemma():
    scenario = table(red((5, 5), ["2 ashigaru_yari"] * 2), box(0, 5, 20, 6, "River", "river"))
    assert ss.move(scenario, "Shot", to=(5, 7.5)).legal and "obey" not in ss.move(scenario, "Shot", to=(7, 6)).reason


def test_a_fault_before_the_turn_says_so():
    assert (
        "before the turn" in ss.move(table(red((10, 5)), box(12, 6, 16, 10)), "Shot", to=(11.5, 7.5), facing=90).reason
    )


def test_a_turn_is_about_the_centre_and_both_poses_must_be_clear():
    about_face = ss.move(table(red((10, 5))), "Shot", to=(10, 4.25), facing=180, order="shoot")
    assert about_face.legal and about_face.length == pytest.approx(0)
    assert (
        "after the turn"
        in ss.move(table(red((10, 5)), box(5, 5.5, 15, 10)), "Shot", to=(10.375, 4.625), facing=90).reason
    )


@given(seeds)
def test_contact_is_legal_and_no_touching_place_is_nearer(seed):
    scenario, order = (
        scatter(seed, formations=4, orders={"run": {"moves": 99}, "standard": {"moves": 99}}),
        ("run", "standard")[seed // 2 % 2],
    )
    move = ss.contact(scenario, "F0", "F1", order=order)
    if move.legal:
        assert not move.scenario.errors and move.scenario.footprint("F0").distance(scenario.footprint("F1")) <= 1e-6
    own = shapely.get_coordinates(scenario.footprint("F0").segmentize(0.75)) - scenario["F0"].at
    for corner in scenario.footprint("F1").exterior.coords:
        for other in (ss.move(scenario, "F0", to=at, order=order) for at in corner - own):
            assert not other.legal or (move.legal and move.length <= other.length + 1e-5)


def test_contact_fits_a_gap_of_exactly_its_width():
    friends = [red((x, 8), "2 ashigaru_yari", f"At {x}") for x in (7.75, 12.25)]
    scenario = table(red((10.5, 5)), blue((10, 8), "6 ashigaru_yari"), *friends)
    assert ss.contact(scenario, "Shot", "Spears").scenario["Shot"].at == pytest.approx((10, 8))


@pytest.mark.parametrize("facing", range(0, 90, 7))
def test_contact_fits_that_gap_when_it_is_typed_to_six_decimals(facing):
    def typed(x, y):
        return np.round(shapely.affinity.rotate(shapely.Point(x, y), -facing, origin=(10, 8)).coords[0], 6)

    friends = [red(typed(x, 8), "2 ashigaru_yari", f"At {x}", facing) for x in (7.75, 12.25)]
    scenario = table(red(typed(10, 6), facing=facing), blue((10, 8), "6 ashigaru_yari", facing=facing + 180), *friends)
    assert ss.contact(scenario, "Shot", "Spears").length == pytest.approx(2, abs=1e-5)


def test_a_runner_cannot_surprise_a_formation_in_terrain():
    scenario = ss.example("no_surprise")
    assert "surprise" in ss.contact(scenario, "Horse", "Shot", order="run").reason
    assert "surprise" in run(scenario, (10, 8), "Horse").reason
    assert ss.contact(scenario.change("Shot", at=(10, 9)), "Horse", "Shot").length == pytest.approx(5)


@given(seeds)
def test_reach_agrees_with_move_away_from_its_edge(seed):
    scenario, rng, order = scatter(seed), np.random.default_rng(seed), ("run", "standard")[seed // 2 % 2]
    area = ss.reach(scenario, "F0", order=order).area
    assert area.is_valid
    beside = shapely.get_coordinates(shapely.boundary([area.buffer(0.03), area.buffer(-0.03)]))
    points = [*rng.normal(scenario["F0"].at, 3.5, (15, 2)), *(rng.choice(beside, 25) if len(beside) else ())]
    for point in shapely.points(points):
        if not shapely.dwithin(area.boundary, point, 0.02):
            assert ss.move(scenario, "F0", to=point, order=order).legal == area.contains(point)


def test_a_legal_move_leaves_the_formation_at_its_new_facing():
    after = ss.move(table(red((12, 4))), "Shot", (13, 6), facing="east").scenario
    assert (after["Shot"].at, after["Shot"].facing) == ((13, 6), 90)


def test_a_move_under_another_order_names_it():
    scenario = table(red((12, 4)), orders={"creep": {"moves": 0.5}})
    assert ss.move(scenario, "Shot", (12, 7), order="creep").reason.endswith("the creep order allows 2")


@pytest.mark.parametrize("flip", [False, True])
def test_contact_is_made_on_the_table(flip):
    """The enemy's slanting front is nearest at a place that would push the formation over the edge."""
    (x, y), (a, b) = ((24 - x, 16 - y) if flip else (x, y) for x, y in ((1.5, 2), (3.8, 5)))
    enemy = blue((a, b), "8 ashigaru_yari", facing=150 + 180 * flip)
    move = ss.contact(table(red((x, y), facing=180 * flip), enemy), "Shot", "Spears")
    assert move.legal and not move.scenario.errors and move.to[0] == pytest.approx(x, abs=1e-5)


def test_contact_is_made_where_nobody_else_stands():
    """The straight way would end on a friend who is already in the fight."""
    friend = red((12.3, 8), "1 ashigaru_yari", "Friend")
    move = ss.contact(table(red((12, 5), "1 samurai_yumi"), friend, blue((12, 8), "4 ashigaru_yari")), "Shot", "Spears")
    assert move.legal and move.to == pytest.approx((11.55, 8))


def test_a_runner_makes_contact_clear_of_another_enemy_who_is_in_terrain():
    lurker = blue((12.75, 8), name="Lurker")
    things = red((12, 3), "2 samurai_yumi"), blue((11.25, 8)), lurker, box(12, 8, 17, 13)
    move = ss.contact(table(*things), "Shot", "Spears", order="run")
    assert move.legal and 11.249 < move.to[0] < 11.25


@pytest.mark.parametrize(
    ("to", "reason"), [((12, 9), "Shot would overlap Spears"), ((5, 5), "Shot would end in Wood, and a runner may not")]
)
def test_a_place_that_no_slide_reaches_says_what_is_on_it(to, reason):
    move = ss.move(table(red((12, 4)), blue((12, 8.5)), box(2, 2, 8, 8)), "Shot", to, order="run")
    assert move.reason.startswith(reason) and move.path is None


def test_contact_may_straddle_a_piece_where_it_also_touches_an_enemy_inside():
    things = red((12, 5), "2 samurai_yumi"), blue((11.25, 8)), blue((12.75, 8), name="Lurker"), box(12, 7.5, 17, 13)
    move = ss.contact(table(*things), "Shot", "Spears")
    assert move.legal and move.to == pytest.approx((12, 8))


def test_the_slowest_base_sets_the_pace():
    scenario = table(red((12, 4), ["2 samurai_cavalry", "1 ashigaru_yari"]))
    assert ss.move(scenario, "Shot", (12, 8)).legal and not ss.move(scenario, "Shot", (12, 8.01)).legal
    assert ss.reach(scenario, "Shot", order="run").allowance == 8


@pytest.mark.parametrize(
    ("y", "legal", "length"),
    [(8.003, False, "4.003"), (7.9967, True, "3.997"), (8.0000009, True, "4"), (7.5, True, "3.5")],
)
def test_a_move_gives_the_digits_that_explain_its_ruling(y, legal, length):
    move = ss.move(table(red((12, 4))), "Shot", (12, y))
    assert (move.legal, move.reason) == (legal, f"the straight way is {length} UD, and a standard move allows 4")
    assert f"to (12, {round(y, 5):g})" in str(move)


def test_a_move_takes_real_lengths_and_gives_its_reason_in_the_scenarios_units():
    scenario = table(red((12, 4)), blue((12, 9)), ud="4 cm").replace(style={"units": "cm"})
    move = ss.move(scenario, "Shot", ("48 cm", "330 mm"))
    assert move.to == (12, 8.25) and move.reason == "the straight way is 17 cm, and a standard move allows 16"
    assert "to (48, 33) cm" in str(move) and "20 cm" in ss.contact(scenario, "Shot", "Spears").reason
    assert "up to 16 cm" in ss.reach(scenario, "Shot").reason
    with pytest.raises(ss.RuleError, match="20 cm apart"):
        ss.melee(scenario, "Shot", "Spears")
    with pytest.raises(ss.RuleError, match="20 cm"):
        ss.play(scenario.replace(steps=[{"formation": "Shot", "contact": "Spears"}]))
    with pytest.raises(ss.ScenarioError, match="ud"):
        ss.move(table(red((12, 4))), "Shot", ("48 cm", 8))


def wavy_wood(points):
    turn = np.linspace(0, 2 * np.pi, points, endpoint=False)
    outline = (12, 8) + np.column_stack([np.cos(turn), np.sin(turn)]) * (2.5 + 0.3 * np.sin(5 * turn))[:, None]
    return ss.Terrain(name="Wood", kind="forest", polygon=outline.tolist())


def test_a_reach_round_a_finely_drawn_wood_is_all_but_the_same_and_never_larger(monkeypatch):
    scenario = table(red((12, 4.5)), wavy_wood(1200))
    quick = ss.reach(scenario, "Shot", order="run").area
    monkeypatch.setattr("samurai_sim.geometry.reaching._MANY_POINTS", 10**6)
    exact = ss.reach(scenario, "Shot", order="run").area
    assert quick != exact and quick.buffer(0.002).covers(exact)
    for point in shapely.get_coordinates(quick.buffer(-1e-4).convex_hull)[::40]:
        assert ss.move(scenario, "Shot", point, order="run").legal


@pytest.mark.parametrize(("spare", "through"), [(0, True), (-1e-4, False)])
def test_a_gap_beside_a_finely_drawn_wood_stays_open_or_shut(spare, through):
    wood = wavy_wood(1200)
    left, _, right, _ = wood.shape.bounds
    walls = box(0, 6, left + 1, 10, "West"), box(right + 0.75 + spare, 0, 24, 16, "East")
    area = ss.reach(table(red((right, 5), "1 samurai_yumi"), wood, *walls), "Shot", order="run").area
    assert area.contains(shapely.Point(right, 12)) == through


@pytest.mark.parametrize(("edge", "inward", "facing"), [(0, 1, 315), (24, -1, 45)])
def test_contact_keeps_to_the_table_where_the_shortest_slide_would_leave_it(edge, inward, facing):
    half = 1.5 * 0.5**0.5  # how far its front reaches to either side, at that slant
    x = edge + inward * half
    scenario = table(red((x, 4), facing=facing), blue((edge + inward * 0.375, 6.5), "1 ashigaru_yari"))
    move = ss.contact(scenario, "Shot", "Spears")
    assert move.legal and move.to == pytest.approx((x, 5.75 + half), abs=1e-5)


def test_threads_share_no_slider_and_a_copy_leaves_its_original_alone(book):
    with ThreadPoolExecutor(1) as pool:
        theirs = pool.submit(lambda: Mover(book, "Horse", "run").slider).result()
    ours, body = Mover(book, "Horse", "run").slider, book.body("Horse")
    assert ours is Mover(book, "Horse", "run").slider and ours is not theirs
    copy = book.change("Horse", at=(3, 3))
    assert copy.body("Shot") is book.body("Shot") and copy.body("Horse") is not body and book.body("Horse") is body
