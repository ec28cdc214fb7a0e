import dataclasses
from pathlib import Path

import numpy as np
import pytest
import shapely
from tables import blue, box, red, table

import samurai_sim as ss


def codes(scenario):
    return [problem.code for problem in scenario.problems]


def test_ranks_are_centred_and_as_deep_as_their_deepest_base():
    scenario = table(red((10, 8), ["2 samurai_yumi, 1 samurai_cavalry", "1 samurai_yumi"], facing="east"))
    expected = shapely.box(8.5, 6.875, 10, 9.125) | shapely.box(7.75, 7.625, 8.5, 8.375)
    assert scenario.footprint("Shot").equals(expected)


def test_no_rank_is_wider_than_the_front():
    with pytest.raises(ss.ScenarioError, match=r"rank 2 is 2\.25 UD wide"):
        table(red((10, 8), ["2 samurai_yumi", "3 samurai_yumi"]))


def test_a_circle_is_a_64_gon_with_a_corner_due_east():
    corners = ss.Terrain(name="A", kind="forest", circle={"at": (5, 5), "diameter": 4}).shape.exterior.coords[:-1]
    assert len(corners) == 64 and (7, 5) in corners


def test_a_piece_turns_clockwise_about_its_centroid_and_moves_by_it():
    scenario = table(ss.Terrain(name="A", kind="forest", polygon=[(0, 0), (6, 0), (0, 3)]))
    moved = scenario.change("A", turn=90, at=(10, 10))
    assert moved.footprint("A").equals(shapely.Polygon([(9, 12), (9, 6), (12, 12)]))
    assert scenario.change("A", circle={"at": (5, 5), "diameter": 4})["A"].polygon is None


@pytest.mark.parametrize(("depth", "expected"), [(0, []), (5e-7, []), (2e-6, ["straddle", "overlap", "off_table"])])
def test_one_tolerance_tells_touching_from_overlapping(depth, expected):
    scenario = table(red((1.5 - depth, 5)), blue((1.5, 5 - depth)), box(3 - 2 * depth, 1, 8, 5))
    assert sorted(codes(scenario)) == sorted(expected)


def test_a_straddle_gives_the_shortest_slide_that_clears_it():
    for y, slide in ((4.25, (0, -0.25)), (4.6, (0, 0.15))):
        scenario = table(red((10, y)), box(5, 4, 15, 9))
        (problem,) = scenario.problems
        assert problem.names == ("Shot", "Wood") and problem.slide == pytest.approx(slide, abs=1e-6)
        assert f"{abs(slide[1])} UD" in problem.message
        assert not scenario.change("Shot", at=np.add((10, y), problem.slide)).problems


def test_standing_across_two_woods_that_touch_straddles_both():
    assert codes(table(red((10, 6)), box(5, 4, 10, 9), box(10, 4, 15, 9, "Other"))) == ["straddle"] * 2


def test_only_an_attacker_in_contact_may_be_astride():
    fight = ss.example("melee_in_cover")
    assert codes(fight) == [] and codes(fight.change("Horse", side="red")) == ["straddle"]


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ({"circle": {"at": (9, 9), "diameter": 4}}, []),
        ({"circle": {"at": (9, 9), "diameter": 3.99}}, ["terrain_too_small"]),
        ({"rectangle": {"at": (9, 9), "size": (3, 3)}}, ["terrain_narrow"]),
        ({"strip": {"through": [(0, 5), (20, 6)], "width": 3.97}}, []),
        ({"strip": {"through": [(0, 5), (20, 6)], "width": 3.95}}, ["terrain_narrow"]),
    ],
)
def test_the_size_of_a_piece(shape, expected):
    assert codes(table(ss.Terrain(name="A", kind="river", **shape))) == expected


def test_changes_make_copies(book):
    changed = book.change("Horse", name="Riders").remove("Spears").add(blue((3, 3), name="New"))
    assert [thing.name for thing in changed] == ["Shot", "Riders", "New"] and "Horse" in book
    assert changed.expects[0].dice == {"Riders": 6, "Spears": 4}
    with pytest.raises(dataclasses.FrozenInstanceError):
        book.title = "Mine"
    with pytest.raises(ss.ScenarioError, match="already taken"):
        book.add(book["Horse"])
    with pytest.raises(ss.ScenarioError, match='Did you mean "facing"'):
        book.change("Horse", facign=3)


def test_replace_changes_any_field_and_checks_it(book):
    ford = book.replace(title="Ford", table=(30, 20))
    assert (ford.title, ford.table, ford.formations, ford.expects) == ("Ford", (30, 20), book.formations, book.expects)
    for fields, message in [
        ({"table": "huge"}, "a width and a depth"),
        ({"titel": "Ford"}, 'Did you mean "title"'),
        ({"formations": [book["Horse"]] * 2}, "already taken"),
    ]:
        with pytest.raises(ss.ScenarioError, match=message):
            book.replace(**fields)
    with pytest.raises(ss.ScenarioError, match="unknown troop"):
        table(red((5, 5), "1 monk"), troops={"monk": {}}).replace(rules=ss.Rules())


def test_a_copy_does_not_read_its_rules_file_again():
    Path("house.toml").write_text("hit_on = 5")
    Path("other.toml").write_text("max_bases = 9")
    scenario = ss.Scenario(rules_file="house.toml", rules={"sight": "any"})
    Path("house.toml").unlink()
    assert scenario.replace(title="Ford").rules == scenario.replace(rules_file=None).rules == scenario.rules
    assert scenario.replace(rules={"fumble_on": 2}).rules == ss.Rules(hit_on=5, fumble_on=2)
    assert scenario.replace(rules=ss.Rules()).rules == ss.Rules()
    assert scenario.replace(rules_file="other.toml").rules == ss.Rules(max_bases=9, sight="any")


def test_a_style_goes_on_top_of_its_file_colour_by_colour():
    Path("book.toml").write_text('sides = { Takeda = "red", Oda = "gold" }\nfont = "DejaVu Serif"')
    style = ss.Scenario(style_file="book.toml", style={"sides": {"oda": "tab:blue"}}).style
    assert (style.colour_of_side("TAKEDA"), style.colour_of_side("Oda")) == ("red", "tab:blue")
    assert style.font == "DejaVu Serif"


def test_every_fault_of_a_value_is_reported_at_once():
    with pytest.raises(ss.ScenarioError) as raised:
        ss.Formation(nmae="A", side=3, at=(1,), ranks="0 samurai_yumi")
    assert [fault.path[0] for fault in raised.value.faults] == ["nmae", "side", "at", "ranks"]


def test_a_zone_is_handled_like_a_piece_and_changes_no_ruling(book):
    zoned = book.add(ss.Zone(name="Flag", circle={"at": (10, 4), "diameter": 1})).change("Flag", at=(10, 5), side="red")
    assert zoned.footprint("Flag").bounds == (9.5, 4.5, 10.5, 5.5) and not zoned.problems
    assert ss.shoot(zoned, "Shot") == ss.shoot(book, "Shot") and zoned != book == zoned.remove("Flag")
    with pytest.raises(ss.ScenarioError, match="already taken"):
        zoned.change("Flag", name="Horse")
    with pytest.raises(ss.ScenarioError, match="Name a formation"):
        ss.shoot(zoned, "Flag")


def test_a_figure_follows_a_new_name(book):
    block = {"name": "Horse", "shooter": "Shot", "target": "Horse", "measure": [["Shot", "Horse"]]}
    block["callouts"] = [{"text": "Horse", "at": "Horse"}]
    (figure,) = book.replace(figures=[block]).change("Horse", name="Riders").figures
    assert (figure.name, figure.target, figure.measure) == ("Horse", "Riders", (("Shot", "Riders"),))
    assert figure.callouts == ({"text": "Horse", "at": "Riders"},)


def test_the_terrain_under_a_formation_is_what_wholly_holds_it():
    scenario = table(red((10, 6)), blue((20, 6)), box(5, 2, 15, 9), box(6, 3, 14, 8, "Fort"), box(5, 10, 9, 14, "Far"))
    assert [piece.name for piece in scenario.terrain_under("Shot")] == ["Wood", "Fort"]
    assert scenario.terrain_under("Spears") == () == ss.example("melee_in_cover").terrain_under("Horse")
