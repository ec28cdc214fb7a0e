"""A snapped place is exact, at any facing and under every wording."""

import numpy as np
import pytest
import shapely

import samurai_sim as ss
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.pointer import Pointer
from samurai_sim.geometry.frames import place

REACH, EXACT = 0.2, 1e-8
ORIGIN = (20, 20)
FACINGS = [(0.0, 180.0), (37.0, 217.0), (301.5, 12.3)]


def table(facing, enemy_facing, at, *more, **rules):
    """Guns, and an enemy at a place in their frame."""
    guns = ss.Formation(name="Guns", side="red", at=ORIGIN, facing=facing, ranks=["4 samurai_teppo"])
    where = place(at, ORIGIN, facing)
    foe = ss.Formation(
        name="Foe", side="blue", at=where, facing=enemy_facing, ranks=["3 samurai_yari", "1 samurai_yari"]
    )
    return ss.Scenario(table=(40, 40), formations=[guns, foe], rules=rules).add(*more)


def pushed(scenario, name, way, snaps, until):
    """Drag a thing by small steps, and give the table at the first snap that says so."""
    pointer = Pointer(editor := Editor(scenario, "Guns"))
    pointer.snaps = set(snaps.split())
    editor.select(name)
    start = np.array(scenario[name].at)
    pointer.press(start, REACH, name=name)
    for step in np.arange(0.1, 9, 0.13):
        pointer.move(start + step * np.array(way))
        if pointer.snap and all(word in str(pointer.snap.why) for word in until.split()):
            assert pointer.snap.guides
            return editor.scenario
    raise AssertionError("it never snapped")


def nudged(scenario, name, way):
    return scenario.change(name, at=np.add(scenario[name].at, 1e-5 * np.array(way)))


@pytest.mark.parametrize(("facing", "enemy_facing"), FACINGS)
@pytest.mark.parametrize("mover", ["Foe", "Guns"])
@pytest.mark.parametrize("rules", [{}, {"range_to": "corridor"}, {"range_from": "formation"}])
def test_a_target_stops_exactly_at_a_weapons_range(facing, enemy_facing, mover, rules):
    way = place((0, -1 if mover == "Foe" else 1), (0, 0), facing)
    snapped = pushed(table(facing, enemy_facing, (2.4, 7), **rules), mover, way, "range", "exactly 4 UD")
    target = ss.shoot(snapped, "Guns")["Foe"]
    assert target.distance == pytest.approx(4, abs=EXACT) and target.dice
    assert ss.shoot(nudged(snapped, mover, -way), "Guns")["Foe"].status == "out_of_range"


@pytest.mark.parametrize(("facing", "enemy_facing"), FACINGS)
@pytest.mark.parametrize("mover", ["Foe", "Guns"])
@pytest.mark.parametrize("margin", [1, 0.5])
def test_a_target_stops_exactly_on_a_corridor_line(facing, enemy_facing, mover, margin):
    way = place((-1 if mover == "Foe" else 1, 0), (0, 0), facing)
    snapped = pushed(table(facing, enemy_facing, (6, 3), corridor_margin=margin), mover, way, "corridor", "corridor")
    shot = ss.shoot(snapped, "Guns")
    assert shot.corridor.distance(snapped.footprint("Foe")) < EXACT and shot["Foe"].status == "outside_corridor"
    assert ss.shoot(nudged(snapped, mover, way), "Guns")["Foe"].status == "priority"


@pytest.mark.parametrize("test", ["centre", "whole"])
def test_each_corridor_test_has_its_own_edge_case(test):
    way = place((1, 0), (0, 0), 37.0)
    snapped = pushed(table(37.0, 200.0, (0, 3), corridor_test="whole"), "Foe", way, "corridor", "corridor")
    if test == "centre":
        past = snapped.change("Foe", at=snapped["Foe"].at + 0.5 * way).with_rules(corridor_test=test)
        snapped = pushed(past, "Foe", way, "corridor", "corridor")
    assert ss.shoot(snapped, "Guns")["Foe"].status == "priority"
    assert ss.shoot(nudged(snapped, "Foe", way), "Guns")["Foe"].status == "outside_corridor"


@pytest.mark.parametrize(("facing", "enemy_facing"), FACINGS)
def test_two_edge_cases_can_be_met_at_once(facing, enemy_facing):
    on_line = pushed(table(facing, enemy_facing, (6, 7)), "Foe", place((-1, 0), (0, 0), facing), "corridor", "line")
    both = pushed(on_line, "Foe", place((0, -1), (0, 0), facing), "corridor range", "line 4")
    shot = ss.shoot(both, "Guns")
    assert shot["Foe"].distance == pytest.approx(4, abs=EXACT) and shot.corridor.distance(both.footprint("Foe")) < EXACT


@pytest.mark.parametrize(("facing", "enemy_facing"), FACINGS)
def test_formations_stop_flush_and_legal(facing, enemy_facing):
    snapped = pushed(table(facing, enemy_facing, (0.9, 4)), "Foe", place((0, -1), (0, 0), facing), "flush", "Guns")
    assert snapped.footprint("Foe").distance(snapped.footprint("Guns")) < EXACT and not snapped.errors


@pytest.mark.parametrize(
    "outline",
    [
        {"circle": {"at": (8, 8), "diameter": 7}},
        {"rectangle": {"at": (8, 8), "size": (6, 6)}, "turn": 23},
        {"polygon": [(4, 4), (12, 4), (12, 13), (8, 10.5), (4, 13)]},
    ],
)
@pytest.mark.parametrize(("mover", "at", "way"), [("Foe", (8.3, 16), -1), ("Foe", (8, 7), -1), ("Wood", (8.3, 16), 1)])
def test_a_formation_stops_flush_with_a_piece_outside_it_or_in(outline, mover, at, way):
    start = table(0.0, 71.0, (0, 3), ss.Terrain(name="Wood", kind="forest", **outline)).change("Foe", at=at)
    snapped = pushed(start, mover, (0, way), "flush", "flush")
    assert snapped.footprint("Foe").distance(snapped.footprint("Wood").boundary) < EXACT and not snapped.errors


def test_a_formation_pushed_into_an_overlap_comes_back_out():
    random = np.random.default_rng(2)
    for _ in range(40):
        facing, enemy_facing = random.uniform(0, 360, 2)
        way = place((0, -1), (0, 0), facing)
        flush = pushed(table(facing, enemy_facing, (random.uniform(-1, 1), 2.5)), "Foe", way, "flush", "Guns")
        pointer = Pointer(editor := Editor(flush))
        pointer.snaps = {"flush"}
        pointer.press((0, 0), REACH, name="Foe")
        pointer.release(0.1 * way)
        assert not editor.scenario.errors
        assert shapely.distance(*map(editor.scenario.footprint, ("Foe", "Guns"))) < EXACT


def test_the_grid_and_a_free_hand():
    pointer = Pointer(editor := Editor(table(0.0, 180.0, (0.13, 9))))
    pointer.snaps.add("grid")
    pointer.press((0, 0), REACH, name="Foe")
    pointer.move((7.03, 1.1))
    assert editor.scenario["Foe"].at == (27.25, 30)
    pointer.move((0, -4.93))
    assert editor.scenario["Foe"].at == (20.25, 24)
    pointer.move((0, -4.93), free=True)
    assert editor.scenario["Foe"].at == (20.13, 24.07) and pointer.snap is None


def test_a_formation_turns_square_with_its_neighbour():
    pointer = Pointer(editor := Editor(table(37.3, 180.0, (0, 1.5))))
    editor.select("Foe")
    pointer.press(pointer.handles(REACH)[0].at, REACH)
    pointer.release(place((0, 3), editor.scenario.body("Foe").centre, 218.5))
    assert editor.scenario["Foe"].facing == pytest.approx(217.3, abs=1e-9)


def test_a_range_is_measured_from_the_bases_that_have_that_weapon():
    """The foe is ahead of the bow, so the gun is farther from it than the front edge is."""
    scenario = table(0, 180, (2.4, 3.2)).change("Guns", ranks="1 samurai_teppo, 3 samurai_yumi")
    moved = pushed(scenario, "Foe", (0, 1), "range", "exactly 4 UD")
    gun = shapely.LineString([(18.5, 20), (19.25, 20)])
    assert moved.footprint("Foe").distance(gun) == pytest.approx(4, abs=EXACT)
