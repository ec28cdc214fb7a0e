"""The editor: gestures, outlines, forms and history, in table coordinates."""

from pathlib import Path

import numpy as np
import pytest
import shapely

import samurai_sim as ss
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.fields import fields_of, ranks_of
from samurai_sim.editing.pointer import Pointer
from samurai_sim.editing.rulebook import typed_rule
from samurai_sim.editing.sharing import Sharing

REACH = 0.2
HORSE, SPEARS = (10, 6.75), (10, 9)
WOOD = ss.Terrain(name="Wood", kind="forest", rectangle={"at": (18, 10), "size": (6, 4)})


@pytest.fixture
def editor(book):
    return Editor(book.add(WOOD), "Shot")


@pytest.fixture
def pointer(editor):
    return Pointer(editor)


def drag(pointer, *points, free=True):
    pointer.press(points[0], REACH, free)
    for point in points[1:]:
        pointer.move(point, free)
    pointer.release(free=free)


def handle(pointer, role, index=0):
    return next(each.at for each in pointer.handles(REACH) if (each.role, each.index) == (role, index))


def test_a_drag_is_one_step_of_the_history(editor, pointer):
    start = editor.scenario
    drag(pointer, HORSE, (11, 6), (12, 6), (13.123, 6.75))
    assert editor.scenario["Horse"].at == (13.12, 6)
    editor.undo()
    assert editor.scenario == start and not editor.can_undo
    editor.redo()
    assert editor.scenario["Horse"].at == (13.12, 6)


def test_a_click_that_slips_moves_nothing(editor, pointer):
    drag(pointer, HORSE, (10.03, 6.77))
    assert editor.selected == "Horse" and editor.shooter == "Shot" and not editor.can_undo


def test_a_piece_moves_only_once_it_is_selected(editor, pointer):
    drag(pointer, (17, 9), (15, 5))
    assert editor.scenario["Wood"] == WOOD and editor.selected == "Shot"
    drag(pointer, (17, 9))
    drag(pointer, (17, 9), (18, 5))
    assert editor.scenario["Wood"].at == (19, 6)


def test_a_formation_in_a_selected_wood_is_what_a_drag_takes(editor, pointer):
    editor.apply(editor.scenario.change("Horse", at=(16.5, 9)))
    editor.select("Wood")
    drag(pointer, (16.5, 9.5), (19.5, 9.5))
    assert editor.scenario["Wood"] == WOOD and editor.scenario["Horse"].at == (19.5, 9)


def test_a_lost_release_and_an_undo_each_end_a_drag(editor, pointer):
    pointer.press(HORSE, REACH)
    pointer.move((14, 6.75), free=True)
    pointer.press((2, 2), REACH)
    pointer.release((3, 3))
    assert editor.scenario["Horse"].at == (14, 6)
    pointer.press((14, 6.75), REACH)
    pointer.move((15, 6.75), free=True)
    editor.undo()
    pointer.move((16, 6.75), free=True)
    assert editor.scenario["Horse"].at == (14, 6) and not pointer.busy


def test_escape_puts_it_back(editor, pointer):
    pointer.press(HORSE, REACH)
    pointer.move((14, 6.75))
    pointer.cancel()
    assert editor.scenario["Horse"].at == (10, 6) and not editor.can_undo


def test_a_drag_cannot_lose_a_thing_off_the_table(editor, pointer):
    drag(pointer, HORSE, (-500, 6.75))
    assert editor.scenario["Horse"].at == (0, 6)


def test_the_handle_turns_about_the_centre(editor, pointer):
    editor.select("Horse")
    drag(pointer, handle(pointer, "turn"), (13, 6.75))
    assert editor.scenario["Horse"].facing == 90
    assert editor.scenario.footprint("Horse").centroid.coords[0] == pytest.approx(HORSE, abs=1e-3)


def test_a_turned_rectangle_keeps_its_far_corner_as_it_is_resized(editor, pointer):
    editor.select("Wood")
    editor.turn(30)
    fixed, corner = handle(pointer, "size", 0), handle(pointer, "size", 2)
    drag(pointer, corner, np.add(corner, (1, 0.5)))
    assert handle(pointer, "size", 0) == pytest.approx(fixed)
    assert handle(pointer, "size", 2) == pytest.approx(np.add(corner, (1, 0.5)), abs=0.02)


@pytest.mark.parametrize("kind", ["hamlet", None])
@pytest.mark.parametrize(
    ("tool", "strokes", "area"),
    [
        ("circle", [[(4, 4), (7, 4)]], 28.23),
        ("rectangle", [[(7, 6), (2, 2)]], 20),
        ("polygon", [[(1, 1)], [(7, 1)], [(7, 7)], [(1.05, 1)]], 18),
        ("freehand", [[(1, 1), (4, 1), (7, 1), (7, 7), (1, 7)]], 36),
        ("river", [[(3, 1), (3, 4), (3, 9)]], 32),
    ],
)
def test_each_tool_draws_a_piece_or_a_zone_that_saves(editor, pointer, kind, tool, strokes, area):
    pointer.use(tool, kind)
    for stroke in strokes:
        drag(pointer, *stroke)
    assert editor.selected == ("Hamlet 1" if kind else "Zone 1") and pointer.tool == "select"
    assert editor.thing().shape.area == pytest.approx(area, abs=0.01)
    editor.scenario.save("drawn.toml")
    assert ss.load("drawn.toml") == editor.scenario


def test_a_river_can_be_clicked_bend_by_bend(editor, pointer):
    pointer.use("river", "river")
    for point in ((3, 1), (3, 6), (5, 12), (5, 12)):
        drag(pointer, point)
    pointer.double_click((5, 12), REACH)
    assert editor.thing().strip["through"] == ((3, 1), (3, 6), (5, 12))


def test_an_overshoot_is_trimmed_and_a_figure_of_eight_keeps_both_loops(editor, pointer):
    pointer.use("freehand", "forest")
    drag(pointer, (0.5, 1), (7, 1), (7, 7), (1, 7), (1, 0.5))
    assert editor.thing().shape.equals(shapely.box(1, 1, 7, 7)) and "mended" in str(pointer.note)
    pointer.use("freehand", "forest")
    drag(pointer, (1, 1), (7, 7), (7, 1), (1, 7))
    assert editor.thing().shape.area == pytest.approx(18, rel=0.02)


def test_an_overshoot_that_just_misses_the_start_leaves_no_spike(editor, pointer):
    pointer.use("freehand", "forest")
    drag(pointer, (1.05, 2), (7, 2), (7, 7), (1, 7), (1, 0.5))
    assert editor.thing().shape.bounds == (1, 2, 7, 7)


@pytest.mark.parametrize("tool", ["freehand", "river"])
def test_no_scribble_is_refused(editor, pointer, tool):
    random = np.random.default_rng(1)
    for _ in range(25):
        stroke = (8 + random.normal(0, 0.5, (random.integers(8, 600), 2)).cumsum(axis=0)).tolist()
        pointer.use(tool, "forest")
        pointer.press(stroke[0], REACH)
        pointer.trace(stroke)
        pointer.release()
        assert editor.thing().shape.is_valid
        editor.undo()


def test_a_line_encloses_nothing_and_says_so(editor, pointer):
    pointer.use("freehand", "forest")
    with pytest.raises(ss.ScenarioError, match="encloses nothing"):
        drag(pointer, (1, 1), (2, 2), (5, 5))
    assert not editor.can_undo and not pointer.busy


def test_points_of_a_turned_outline_are_moved_added_and_removed_where_they_show(editor, pointer):
    editor.add_outline("fort", polygon=[(1, 1), (7, 1), (7, 5), (1, 5)], turn=90)
    drag(pointer, (2, 6), (1, 7))
    pointer.double_click((6, 3), REACH)
    pointer.double_click((6, 0), REACH)
    assert set(editor.thing().polygon) == {(1, 7), (2, 0), (6, 3), (6, 6)}
    drag(pointer, (2, 0), (9, 5))  # across another edge
    assert editor.thing().shape.is_valid and editor.thing().shape.intersects(shapely.Point(9, 5))


def test_the_ruler_runs_from_corner_to_edge(pointer):
    pointer.use("ruler")
    drag(pointer, (10.8, 5.95), (15.05, 9), free=False)
    assert (pointer.ruler.start, pointer.ruler.end) == ((10.75, 6), (15, 9)) and not pointer.editor.can_undo


def test_a_renamed_shooter_stays_the_shooter_through_undo(editor):
    editor.select("Horse")
    editor.choose_shooter()
    editor.set_field("name", "Cavaliers")
    assert (editor.shooter, editor.selected) == ("Cavaliers", "Cavaliers")
    editor.undo()
    assert (editor.shooter, editor.selected) == ("Horse", "Horse")


def test_renaming_never_passes_the_selection_to_an_earlier_bearer_of_the_name(editor):
    for x, name in ((2, "Archers"), (6, "Lanciers"), (18, "Canons")):
        editor.add_formation((x, 14))  # each is "Formation 1" at first
        editor.set_field("name", name)
        assert editor.selected == name
    editor.undo()
    assert editor.thing().at == (18, 14)
    editor.undo()
    assert editor.selected is None
    editor.redo()
    editor.redo()
    assert (editor.selected, editor.shooter) == ("Canons", "Shot")


def test_boxes_take_and_show_real_units(editor):
    editor.set_rule("ud", "4 cm")
    editor.apply(editor.scenario.replace(style={"units": "cm"}))
    editor.select("Wood")
    editor.set_field("x", "62 cm")
    editor.set_field("depth", "200 mm")
    editor.set_table("120 cm", "80 cm")
    assert editor.thing().rectangle == {"at": (15.5, 10), "size": (6, 5)} and editor.scenario.table == (30, 20)
    ss.set_language("fr")
    editor.set_field("y", "40,5 cm")
    assert fields_of(editor.scenario, "Wood")["y"] == "40,5 cm"


def test_leaving_a_box_as_it_was_keeps_an_exact_place(editor):
    editor.change(at=(10.1234567891, 3))
    editor.set_field("x", fields_of(editor.scenario, "Shot")["x"])
    assert editor.thing().at[0] == 10.1234567891


@pytest.mark.parametrize(
    ("key", "typed"), [("x", "far"), ("x", "3 cm"), ("name", "Horse"), ("side", " "), ("hue", "1")]
)
def test_a_bad_value_changes_nothing(editor, key, typed):
    with pytest.raises(ss.ScenarioError):
        editor.set_field(key, typed)
    assert not editor.can_undo


def test_ranks_are_set_base_by_base(editor):
    ranks = [["samurai_teppo", "samurai_yumi", "samurai_yumi"], ["ashigaru_yari"]]
    editor.set_ranks([*ranks, []])
    assert ranks_of(editor.thing()) == ranks
    with pytest.raises(ss.ScenarioError, match="one base"):
        editor.set_ranks([[]])


def test_confirming_a_placeholder_is_an_edit_and_can_be_taken_back(editor):
    editor.set_rule("hit_on", "4")
    assert editor.scenario.rules.mark("hit_on") == "custom" and editor.can_undo
    Sharing(Document(editor)).reset_rule(["hit_on"])
    assert editor.scenario.rules.mark("hit_on") == "house"


def test_a_reset_rule_goes_back_to_the_rules_file_and_keeps_own_functions(book):
    Path("house.toml").write_text("weapons.teppo.range = 5")
    editor = Editor(book.replace(rules_file="house.toml").with_rules(own={"sight": bool}))
    editor.set_rule("weapons.teppo.range", "7")
    Sharing(Document(editor)).reset_rule("weapons.teppo.range")
    assert editor.scenario.rules.weapons["teppo"].range == 5 and editor.scenario.rules.own["sight"] is bool


def test_every_rule_reads_back_what_its_box_shows(book):
    editor = Editor(book.with_rules(ud="4 cm", bases={"foot": "30 x 30 mm"}, weapons={"teppo": {"range": "20 cm"}}))
    ss.set_language("fr")
    rules, sharing = editor.scenario.rules, Sharing(Document(editor))
    for setting in rules.settings()[:60]:
        sharing.set_rule(setting.path, typed_rule(rules, setting))
    assert editor.scenario.rules == rules


@pytest.mark.parametrize("name", ["Archer monté", "samurai_yumi2"])
def test_an_own_troop_is_added_used_and_removed(editor, name):
    editor.add_entry("troops", name, like="samurai_yumi")
    editor.set_rule(["troops", name, "bonus"], "1")
    editor.set_ranks([[name] * 2])
    editor.scenario.save("own.toml")
    assert ss.load("own.toml") == editor.scenario and editor.shot()["Horse"].dice == 2
    with pytest.raises(ss.ScenarioError, match="used by Shot"):
        editor.remove_entry("troops", name)
    editor.undo()
    editor.remove_entry("troops", name)
    assert editor.scenario.rules == ss.Rules()


def test_an_own_kind_outlives_its_last_statement(editor):
    editor.add_entry("terrain", "rizière")
    editor.set_rule("terrain.riziere.cover", "light")
    Sharing(Document(editor)).reset_rule("terrain.riziere.cover")
    editor.add_outline("riziere", circle={"at": (3, 3), "diameter": 5})
    assert editor.selected == "Rizière 1"


def test_deleting_says_what_names_the_thing_and_can_take_that_too(book):
    steps = [{"formation": "Shot", "shoot": "Horse"}, {"formation": "Shot", "shoot": "Spears"}]
    editor = Editor(book.replace(expects=[{"shooter": "Shot", "dice": {"Horse": 6}}], steps=steps, figures=[]), "Shot")
    editor.keep_figure("gap", measure=[("Shot", "Horse")])
    editor.keep_figure(title="Horse")
    editor.select("Horse")
    assert str(editor.mentions()) == 'Horse is named by 1 case, 1 step and the figure "gap".'
    editor.delete()
    assert len(editor.scenario.steps) == 2
    editor.undo()
    editor.delete(mentions=True)
    left = editor.scenario
    assert (len(left.expects), len(left.steps), [figure.name for figure in left.figures]) == (0, 1, ["figure-1"])


def test_a_copy_finds_room_and_a_name(editor):
    for name in ("Horse", "Wood"):
        editor.select(name)
        editor.duplicate()
        assert editor.selected == f"{name} 2" and not editor.scenario.errors


def test_an_order_that_stops_shooting_gives_way_to_one_that_does(editor):
    editor.set_rule("orders.standard.shoots", "false")
    assert editor.shot().order == "shoot"
