"""What a drawing shows, with no Matplotlib."""

import subprocess
import sys
from itertools import combinations

import pytest
import shapely
from tables import blue, box, red, table

import samurai_sim as ss
from samurai_sim.drawing import annotations, colours, labels, metrics
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.palette import palette_of
from samurai_sim.drawing.roles import ROLES
from samurai_sim.drawing.table import draw_table
from samurai_sim.model.diagram import HIDEABLE
from samurai_sim.views.shot import draw_shot, gauge_of
from samurai_sim.views.threat_map import draw_threat
from samurai_sim.words.reasons import phrased


def empty(scenario, points=700, **options):
    return Drawing(palette_of(scenario), (0, 0, *scenario.table), scenario.table[0] / points, **options)


def drawn(scenario, shooter="Shot", **options):
    with phrased(scenario.phrasing):
        draw_shot(drawing := empty(scenario, **options), ss.shoot(scenario, shooter))
    return drawing


def said(drawing, thing):
    return next(label.text for label in drawing.labels if label.thing == thing and not label.topic)


def roles(drawing):
    return {item.role for item in drawing.items}


def assert_clear(lettering, scenario):
    boxes = [shapely.box(*each.box) for each in lettering.placed]
    assert not any(first.intersection(second).area > 1e-9 for first, second in combinations(boxes, 2))
    assert not any(each.intersects(body.shape) for each in boxes for body in scenario.ground.bodies)
    assert shapely.box(0, 0, *scenario.table).contains(shapely.union_all(boxes))


def test_a_drawing_and_its_labels_need_no_matplotlib():
    code = """
import sys, samurai_sim as ss
from samurai_sim.drawing import drawing, labels, palette
from samurai_sim.views.shot import draw_shot
table = ss.example("battle").replace(style={"sides": {"red": "gold", "blue": "#123456"}})
sheet = drawing.Drawing(palette.palette_of(table), (0, 0, 48, 32), 0.07)
draw_shot(sheet, ss.shoot(table, "Red bows"))
assert labels.place(sheet).placed and all(map(sheet.look, sheet.items)) and "matplotlib" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_layers_are_painted_one_after_another():
    layers = [role.layer for role in ROLES.values()]
    assert layers == sorted(layers, key=["terrain", "zones", "ruling", "formations", "labels"].index)


@pytest.mark.parametrize(
    ("word", "gone"),
    [
        ("ranges", {"range"}),
        ("sight", {"sight"}),
        ("corridor", {"corridor", "corridor_line", "virtual_base"}),
        ("firing", {"firing"}),
        ("statuses", {"priority", "allowed"}),
        ("zones", {"zone", "objective"}),
        ("terrain", {"piece"}),
        ("names", set()),
    ],
)
def test_a_word_hides_its_own_roles_and_their_keys(book, word, gone):
    zones = [
        ss.Zone(name=name, side=side, circle={"at": (3, 3), "diameter": 2})
        for name, side in (("A", "red"), ("B", None))
    ]
    scenario = book.add(box(15, 5, 20, 10), *zones)
    whole, hidden = drawn(scenario), drawn(scenario, hide=[word])
    assert word in HIDEABLE and roles(whole) - roles(hidden) == gone
    assert {key.role for key in hidden.legend} == {key.role for key in whole.legend} - gone


def test_names_and_statuses_are_hidden_apart(book):
    assert said(drawn(book, hide=["names"]), "Horse") == "priority\n3 UD · 6d6"
    assert said(drawn(book, hide=["statuses"]), "Horse") == "Horse"


def test_labels_give_the_digits_that_explain_the_ruling():
    drawing = drawn(table(red((10, 3)), blue((9, 6), name="A"), blue((11, 6.003), name="B")))
    assert (said(drawing, "A"), said(drawing, "B")) == ("A\npriority\n3 UD · 4d6", "B\nscreened\n3.003 UD · (4d6)")


def test_the_part_that_range_runs_to_is_shown():
    scenario = table(red((10, 3)), blue((13, 6), "6 ashigaru_yari"))
    (part,) = drawn(scenario.with_rules(range_to="corridor")).shapes("counted")
    assert part.geometry.bounds == pytest.approx((10.75, 6, 12.25, 6.75), abs=1e-4)
    assert "counted" not in roles(drawn(scenario))


def test_sight_from_the_front_starts_there():
    scenario = ss.example("wood_between")
    drawing = drawn(scenario.with_rules(sight_from="front"))
    assert drawing.shapes("no_sight")[0].geometry.coords[0] == pytest.approx(scenario["Shot"].at)
    assert "eye" in roles(drawing) - roles(drawn(scenario))


def test_support_from_beyond_range_has_its_own_star():
    scenario = table(red((10, 3), ["2 samurai_yumi"] * 2), blue((10, 8.8))).with_rules(support_from="base")
    stars = {
        i.role: len(i.points) for i in drawn(scenario.with_rules(support_in_range=False)).items if hasattr(i, "points")
    }
    assert stars == {"firing": 2, "supporting": 2} and "supporting" not in roles(drawn(scenario))


def test_just_the_ratio_is_said_where_it_is_not_enough():
    drawing = drawn(ss.example("just_double").with_rules(larger_target_test="more_than"))
    assert said(drawing, "Eight").endswith("bases: only ×2") and "×" not in said(drawing, "Seven")


def test_a_friend_that_blocks_is_outlined_and_named():
    drawing = drawn(
        table(red((10, 3)), red((9, 6), "1 samurai_yari", "Friend"), blue((11, 8))).with_rules(friends_block=True)
    )
    assert [shape.thing for shape in drawing.shapes("blocker")] == ["Friend"] and "no_sight" in roles(drawing)
    assert "hidden by Friend" in said(drawing, "Spears")


def test_an_own_function_is_owned_up_to(book):
    drawing = drawn(book.with_rules(own={"dice": lambda case: 9}))
    assert said(drawing, "Horse").endswith("9d6\nby your rule") and "firing" not in roles(drawing)


def test_kinds_and_pieces_that_differ_never_look_the_same():
    scenario = table().with_rules(
        terrain={f"kind {letter}": {"cover": "light"} for letter in "abcdefghijklmnopqrstuvwxyz"}
    )
    variants = [
        (k, cover, blocks) for k in scenario.rules.terrain for cover in ("none", "heavy") for blocks in (True, False)
    ]
    assert len({palette_of(scenario).look("piece", variant) for variant in variants}) == len(variants)


def test_our_kinds_differ_without_their_colours():
    scenario = table()
    looks = [
        palette_of(scenario).look("piece", (name, kind.cover, True)) for name, kind in scenario.rules.terrain.items()
    ]
    assert len({look.hatch for look in looks}) == len(looks)


def test_the_legend_gives_each_troop_its_label():
    scenario = ss.Scenario(
        rules={"troops": {"porte-étendard": {}, "taisho": {"label": "Général"}}},
        formations=[red((5, 5), "1 porte-étendard, 1 taisho, 1 samurai_yumi, 1 ashigaru_yumi")],
    )
    keys = [key for key in drawn(scenario).legend if key.role == "emblem"]
    assert [key.text for key in keys[:2]] == ["porte-étendard", "Général"] and len({key.pictogram for key in keys}) == 4


@pytest.mark.parametrize("colour", ["black", "white", "gold", "navy", "#777777", "red", "lime", "tab:orange", "0.4"])
def test_emblems_stay_readable_on_any_colour(book, colour):
    palette = palette_of(book.replace(style={"sides": {"RED": colour}}))
    assert colours.contrast(palette.look("bases", "red").fill, palette.look("emblem", "red").fill) > 4


@pytest.mark.parametrize("colour", ["gold", "navy"])
def test_a_side_with_no_colour_contrasts_with_one_that_has(book, colour):
    first, second = palette_of(book.replace(style={"sides": {"red": colour}})).liveries.values()
    assert colours.contrast(first.fill, second.fill) > 3


def test_a_weapon_keeps_its_dashes():
    def dashes(*own):
        scenario = table().with_rules(weapons={name: {"range": 3 + n} for n, name in enumerate(own)})
        return {weapon: palette_of(scenario).look("range", weapon).dashes for weapon in scenario.rules.weapons}

    many = dashes("fronde", "ozutsu", "javelot")
    assert dashes("ozutsu").items() <= many.items() and len(set(many.values())) == 5


@pytest.mark.parametrize("points", [165, 220, 480, 900])
def test_labels_cover_neither_each_other_nor_a_base(points):
    battle = ss.example("battle")
    draw_table(drawing := empty(battle, points, text_size=7.2), battle)
    lettering = labels.place(drawing, terse=True)
    assert_clear(lettering, battle)
    told = " ".join([*lettering.notes, *(each.text.replace("\n", " ") for each in lettering.placed)])
    assert not lettering.left_out and all(thing.name in told for thing in battle)
    assert bool(lettering.notes) == (points < 300)


def test_a_drag_keeps_what_has_not_moved_and_mends_what_clashes():
    battle = ss.example("battle")
    first = drawn(battle, "Red bows")
    lettering = start = labels.place(first)
    (x, y) = battle["Red bows"].at
    for step in range(1, 7):
        moved = battle.change("Red bows", at=(x - 0.25 * step, y))
        drawing = drawn(moved, "Red bows")
        lettering = labels.mend(drawing, lettering)
        assert_clear(lettering, moved)
    assert [item.thing for item in drawing.shapes("bases", "piece") if item not in first.items] == ["Red bows"]
    before, after = ({each.label.thing: each.box for each in one.placed} for one in (start, lettering))
    assert before.keys() == after.keys() and before["Red bows"] != after["Red bows"]
    assert all(before[name] == after[name] for name in ("Red horse", "Pine copse", "Red general"))


def test_lines_wrap_to_their_room_and_lose_no_letter():
    text = "Cavaliers d'Ōda " + "W" * 40 + " fin"
    lines = metrics.wrapped(text, 60, 8, True).split("\n")
    assert max(metrics.width(line, 8, True) for line in lines) <= 60 and "".join(lines).replace(
        " ", ""
    ) == text.replace(" ", "")


def test_a_measure_from_the_shooter_is_the_rulings_and_any_other_the_gap():
    scenario = table(red((10, 6), ["4 samurai_yumi"] * 3), blue((14, 4), facing=0), box(1, 1, 6, 6))
    shot = ss.shoot(scenario, "Shot")
    for ends in (("Shot", "Spears"), ("Spears", "Shot")):
        assert annotations.measured(scenario, ends, gauge_of(shot))[0].length == pytest.approx(shot["Spears"].distance)
    assert annotations.measured(scenario, ("Shot", "Spears"))[1] == "1.75 UD"
    assert annotations.measured(scenario, ("Shot", "Wood"), gauge_of(shot))[1] == "2.5 UD"
    assert annotations.measured(scenario, ((9, 10), "Wood"), gauge_of(shot))[1] == "5 UD"


def test_a_set_up_sheet_measures_to_the_nearer_edges():
    camp = ss.Zone(name="Camp", side="red", rectangle={"at": (15, 2), "size": (30, 4)})
    scenario = ss.Scenario(table=(30, 20)).add(box(3, 10, 8, 15.5), box(22, -1, 28, 4, "River"), camp)
    annotations.draw_set_up(drawing := empty(scenario), scenario)
    found = {(label.thing, label.text) for label in drawing.labels}
    sizes = {("Wood", "5 × 5.5 UD"), ("River", "6 × 5 UD")}
    assert found == {("Wood", "3 UD"), ("Wood", "4.5 UD"), ("River", "2 UD"), ("Camp", "4 UD"), *sizes}


@pytest.mark.parametrize(
    ("outline", "told"),
    [
        ({"rectangle": {"at": (9, 9), "size": (6.04, 4.11)}, "turn": 29.6}, "24 × 16.5 cm\nturned 30° right"),
        ({"shape": shapely.affinity.rotate(shapely.box(5, 5, 11, 9), 20)}, "24 × 16 cm\nturned 20° left"),
        ({"circle": {"at": (9, 9), "diameter": 4.37}, "turn": 45}, "Ø 17.5 cm"),
    ],
)
def test_a_set_up_sheet_gives_sizes_and_angles_that_a_tape_can_measure(outline, told):
    wood = ss.Terrain(name="Wood", kind="forest", **outline)
    scenario = ss.Scenario(rules={"ud": "4 cm"}, style={"units": "cm"}).add(wood)
    with phrased(scenario.phrasing):
        annotations.draw_set_up(drawing := empty(scenario), scenario)
    *distances, size = (label.text for label in drawing.labels)
    assert size == told and all(float(each.split()[0]) % 0.5 == 0 for each in distances)


def test_a_threat_map_tells_hidden_ground_from_ground_out_of_range():
    scenario = ss.example("wood_between")
    draw_threat(drawing := empty(scenario), ss.threat_map(scenario, "Shot", "Spears", spacing=0.5))
    (unseen,), (safe,), (barred,) = map(drawing.shapes, ("sheltered", "safe", "barred"))
    assert unseen.geometry.contains(shapely.Point(10, 8.5)) and safe.geometry.contains(shapely.Point(10, 12))
    assert drawing.look(unseen).hatch and not drawing.look(barred).hatch and drawing.look(barred).opacity < 0.2
