"""Several things at once, and armies that come from elsewhere."""

from pathlib import Path

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from tables import blue, red, table

import samurai_sim as ss
from samurai_sim.editing import armies, groups
from samurai_sim.editing.editor import Editor

BATTLE = ss.example("battle")
CAMPS = [
    ss.Zone(name="South", side="Takeda", rectangle={"at": (12, 2.5), "size": (24, 5)}),
    ss.Zone(name="East", side="Oda", rectangle={"at": (22, 10), "size": (4, 10)}),
]


def selected(scenario, *names):
    (editor := Editor(scenario)).select_all(names)
    return editor


def rulings(scenario, shooter):
    return [(t.name, t.status, t.dice, round(t.distance, 6)) for t in ss.shoot(scenario, shooter)]


@pytest.mark.parametrize("how", groups.MIRRORS)
def test_a_mirrored_table_has_the_same_rulings_and_comes_back_when_mirrored_again(how):
    editor = selected(BATTLE, *(thing.name for thing in BATTLE))
    editor.mirror(how)
    (across, up), (width, depth) = groups.MIRRORS[how], BATTLE.table
    for thing in BATTLE:
        image = shapely.affinity.scale(BATTLE.footprint(thing.name), across, up, origin=(width / 2, depth / 2))
        assert image.hausdorff_distance(editor.scenario.footprint(thing.name)) < 0.02
    assert all(rulings(editor.scenario, each.name) == rulings(BATTLE, each.name) for each in BATTLE.formations[:6])
    editor.mirror(how)
    assert editor.scenario.formations == tuple(
        each.changed({"facing": each.facing % 360}) for each in BATTLE.formations
    )


def test_a_mirror_reverses_the_ranks_and_a_half_turn_does_not(book):
    for how, front in (("left_right", "3 samurai_yumi, 2 ashigaru_teppo"), ("half_turn", book["Shot"].ranks[0])):
        (editor := selected(book, "Shot")).mirror(how)
        assert editor.scenario["Shot"].ranks[0] == front


def test_a_copy_for_the_other_side_takes_a_side_that_is_there_and_a_name_to_match():
    bows = ss.Formation(name="Takeda bows", side="Takeda", at=(8, 3), ranks="2 samurai_yumi")
    (editor := selected(table(bows, *CAMPS), "Takeda bows", "South")).mirror("half_turn", True)
    assert editor.all_selected == ["Oda bows", "South 2"]
    assert (editor.scenario["Oda bows"].at, editor.scenario["Oda bows"].facing) == ((16, 13), 180)
    assert {editor.scenario[name].side for name in editor.all_selected} == {"Oda"}


@given(st.floats(-180, 180))
def test_those_that_touch_still_do_once_they_are_turned_together(degrees):
    editor = selected(table(red((10, 8)), blue((10, 8))), "Shot", "Spears")
    editor.turn(degrees)
    assert not editor.scenario.errors and ss.melee(editor.scenario, "Shot", "Spears")


@pytest.mark.parametrize("do", [lambda e: e.nudge(1, 0), lambda e: e.turn(15), Editor.duplicate, Editor.delete])
def test_each_is_one_step_of_undo(book, do):
    do(editor := selected(book, "Horse", "Spears"))
    assert editor.scenario != book and editor.scenario["Shot"] == book["Shot"] and not editor.scenario.errors
    editor.undo()
    assert editor.scenario == book and not editor.can_undo


@pytest.mark.parametrize("rules", [{}, {"ud": "5 cm"}])
def test_what_is_pasted_brings_its_troops_and_keeps_its_place_and_size(rules):
    army = ss.example("armee_en_centimetres")
    names = [thing.name for thing in army]
    text = armies.copied(army, names)
    (editor := Editor(ss.Scenario(table=army.table, rules=rules))).paste(text)
    assert editor.all_selected == names and ss.loads(text).formations == army.formations
    assert [each.at for each in editor.scenario.formations] == [each.at for each in army.formations]
    own = army.rules.troops.keys() - ss.Rules().troops.keys()
    assert own and all(editor.scenario.rules.troops[each].move == army.rules.troops[each].move for each in own)


def test_pasting_within_a_table_finds_room_and_names(book):
    (editor := Editor(book)).paste(armies.copied(book, ["Horse", "Spears"]))
    assert editor.all_selected == ["Horse 2", "Spears 2"]
    assert not editor.scenario.errors


def test_a_paste_reads_no_file_that_it_names_and_says_what_is_wrong_with_other_text(book):
    Path("secret.toml").write_text("troops.ninja = {}")
    editor, block = Editor(book), '[[formation]]\nname = "A"\nside = "red"\nat = [3, 3]\nranks = "1 ninja"'
    for text in ('rules_file = "secret.toml"\n' + block, "hello", "", 'title = "x"'):
        with pytest.raises(ss.ScenarioError, match="clipboard"):
            editor.paste(text)
    assert editor.scenario == book


@pytest.mark.parametrize("zone", ["South", "East"])
@pytest.mark.parametrize(("source", "side"), [("river_crossing", "oda"), ("rulebook_example", "blue")])
def test_a_side_deploys_inside_the_zone_under_its_side_and_facing(zone, source, side):
    (editor := Editor(table(*CAMPS))).deploy(ss.example(source), side, zone)
    found = editor.scenario
    assert len(found.formations) > 1 and not found.errors
    for each in found.formations:
        assert found[zone].shape.buffer(1e-6).covers(found.footprint(each.name)) and each.side == found[zone].side
        assert abs((each.facing - {"South": 0, "East": 270}[zone] + 180) % 360 - 180) <= 45


def test_a_new_formation_takes_after_its_zone_or_else_the_last_one():
    editor = Editor(table(*CAMPS))
    for at in ((22, 10), (12, 10), (5, 3)):
        editor.add_formation(at)
    assert [(each.side, each.facing) for each in editor.scenario.formations] == [
        ("Oda", 270),
        ("Oda", 270),
        ("Takeda", 0),
    ]


@pytest.mark.parametrize("at", [(-9, 8), (400, -30), (10, 16.2)])
def test_a_formation_is_brought_back_from_off_the_table(book, at):
    assert not groups.brought_back(book.change("Horse", at=at), "Horse").errors


@pytest.mark.parametrize("at", [(10.3, 9), (12.9, 9), (19, 9), (2, 1)])
@pytest.mark.parametrize("range_to", ["target", "corridor"])
def test_a_target_slides_to_exactly_the_distance_that_is_typed(at, range_to):
    scenario = table(red((10, 3), facing=3), blue(at, facing=200), ud="4 cm", range_to=range_to)
    (editor := selected(scenario.replace(style={"units": "cm"}), "Spears")).set_distance("14,5")
    assert editor.shot()["Spears"].distance == pytest.approx(3.625, abs=1e-8)


def test_a_bare_number_is_in_the_unit_that_its_field_shows(book):
    editor = selected(book.with_rules(ud="4 cm").replace(style={"units": "cm"}), "Horse")
    editor.set_field("x", "50")
    editor.set_field("y", "7 UD")
    editor.set_table("100", 16.0)
    editor.set_rule("weapons.teppo.range", "20")
    editor.set_rule("bases.mounted", "3 x 5")
    found = editor.scenario
    assert (found["Horse"].at, found.table, found.rules.weapons["teppo"].range) == ((12.5, 7), (25, 16), 5)
    assert found.rules.bases["mounted"] == (0.75, 1.25)
