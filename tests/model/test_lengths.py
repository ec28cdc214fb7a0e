"""Real sizes: what may be typed, and what moves when the UD changes."""

import pickle
from pathlib import Path

import pytest
from tables import blue, red, table

import samurai_sim as ss


@pytest.mark.parametrize(
    ("typed", "in_ud"),
    [
        ("12.4 cm", 3.1),
        ("12,4cm", 3.1),
        ("124 MM", 3.1),
        ("0.124 m", 3.1),
        ("1\u202f200 mm", 30),
        ("8 in", 5.08),
        ('8"', 5.08),
        ("8″", 5.08),
        ("8 pouces", 5.08),
        ("1 ft", 7.62),
        ("2 pieds", 15.24),
        ("12 centimètres", 3),
        ("3 UD", 3),
        ("3", 3),
    ],
)
def test_a_real_length_is_the_very_number_of_its_twin_in_ud(typed, in_ud):
    assert ss.Rules(ud="4 cm", weapons={"teppo": {"range": typed}}).weapons["teppo"].range == in_ud
    assert table(red((5, 5)), ud="40 mm").change("Shot", at=(typed, 1))["Shot"].at == (in_ud, 1)


@pytest.mark.parametrize("size", ["120 x 80 cm", "120 × 80 cm", "1.2m X 800mm", "30 x 20", ["120 cm", 20]])
def test_a_size_may_be_one_string(size):
    assert ss.Scenario(table=size, rules={"ud": "4 cm"}).table == (30, 20)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"table": "120 x 80 cm"}, 'Set it in the rules, as ud = "4 cm"'),
        ({"rules": {"min_terrain_diameter": "16 cm"}}, 'Set it in the rules, as ud = "4 cm"'),
        ({"style": {"units": "cm"}}, 'Set it in the rules, as ud = "4 cm"'),
        ({"rules": {"ud": 4}}, "a real length with its unit"),
        ({"rules": {"ud": "0 cm"}}, "a real length with its unit"),
        ({"rules": {"ud": "4 cm", "corridor_margin": "2 cm"}}, "not a unit that fits here"),
        ({"rules": {"ud": "4 cm"}, "table": ["3 yards", 4]}, "Use UD, mm, cm, m, in or ft"),
        ({"rules": {"ud": "4 cm"}, "table": ["1,200 mm", 4]}, "decimals or thousands"),
        ({"rules": {"ud": "4 cm"}, "table": "120 cm"}, "a width and a depth"),
        ({"rules": {"ud": "4 cm"}, "table": ["900 m", 4]}, "comes to between"),
        ({"rules": {"ud": "4 cm", "weapons": {"yumi": {"range": "-2 cm"}}}}, "comes to between"),
    ],
)
def test_a_bad_length_says_how_to_mend_it(fields, message):
    with pytest.raises(ss.ScenarioError, match=message) as raised:
        ss.Scenario(**fields)
    assert len(raised.value.faults) == 1


def test_a_formation_on_its_own_has_no_ud_and_says_what_to_do():
    with pytest.raises(ss.ScenarioError, match=r"no rules are at hand.*s\.change"):
        red(("40 cm", "12 cm"))


def test_a_faulty_ud_is_not_echoed_by_every_length():
    with pytest.raises(ss.ScenarioError) as raised:
        ss.Scenario(table="120 x 80 cm", rules={"ud": "four", "bases": {"foot": "40 x 40 mm"}})
    assert [fault.path for fault in raised.value.faults] == [("rules", "ud")]


def test_a_new_ud_resizes_the_rules_real_lengths_and_moves_nothing_on_the_table():
    rules = {
        "ud": "4 cm",
        "bases": {"foot": "40 x 40 mm"},
        "weapons": {"teppo": {"range": "20 cm"}, "yumi": {"range": 7}},
    }
    formation = {"name": "Shot", "side": "red", "at": ["40 cm", "12 cm"], "ranks": "2 samurai_yumi"}
    after = ss.Scenario(table="120 x 80 cm", rules=rules, formations=[formation]).with_rules(ud="5 cm")
    assert (after.table, after["Shot"].at, after.footprint("Shot").bounds) == ((30, 20), (10, 3), (9.2, 2.2, 10.8, 3))
    assert (after.rules.weapons["teppo"].range, after.rules.weapons["yumi"].range) == (4, 7)
    assert after.replace(title="Again").table == (30, 20) and pickle.loads(pickle.dumps(after)) == after


def test_either_layer_may_set_the_ud():
    Path("house.toml").write_text('weapons.teppo.range = "20 cm"')
    assert ss.Scenario(rules_file="house.toml", rules={"ud": "4 cm"}).rules.weapons["teppo"].range == 5
    Path("house.toml").write_text('ud = "2 cm"')
    scenario = ss.Scenario(rules_file="house.toml", rules={"min_terrain_diameter": "6 cm"}, table="60 x 40 cm")
    assert (scenario.rules.min_terrain_diameter, scenario.table) == (3, (30, 20))


def test_one_line_sets_every_foot_base_and_one_every_mounted_base():
    own = {"archer monté": {"weapon": "yumi", "mounted": True}, "cannon": {"base": (2, 2)}}
    troops = ss.Rules(bases={"foot": (1, 1), "mounted": (1, 2)}, troops=own).troops
    found = [(troops[name].base, troops[name].move) for name in ("samurai_yari", "samurai_cavalry", *own)]
    assert found == [((1, 1), 4), ((1, 2), 6), ((1, 2), 6), ((2, 2), 4)]


def test_text_is_in_the_styles_units_and_numbers_stay_in_ud():
    scenario = table(red((10, 3)), blue((10, 6)), ud="4 cm").replace(style={"units": "cm"})
    target = ss.shoot(scenario, "Shot")["Spears"]
    assert target.distance == 3 and "12 cm" in str(ss.shoot(scenario, "Shot")) and "96 × 64 cm" in str(scenario)
    assert "is 2 cm off the table" in scenario.change("Shot", at=(1, 3)).problems[0].message


def test_the_rules_say_when_the_biggest_formation_no_longer_fits_the_smallest_piece():
    assert "They need" not in str(ss.Rules())
    assert "They need 5 UD" in str(ss.Rules(ud="4 cm", bases={"foot": "40 x 40 mm"}))
    assert "They need 9.78 UD" in str(ss.Rules(max_bases=13))
