import pickle

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from tables import blue, box, names, options, red, scatter, seeds, table

import samurai_sim as ss


@pytest.mark.parametrize("name", ss.examples())
def test_each_example_has_notes_and_meets_its_expectations(name):
    scenario = ss.example(name)
    assert scenario.title and scenario.notes and scenario.expects
    assert ss.check(scenario) == ()


def test_the_rulebooks_example(book):
    shot = ss.shoot(book, "Shot")
    assert (shot.priority, shot.allowed, shot.notes) == (("Horse",), ("Horse", "Spears"), ())
    assert [(t.dice, t.distance, t.bases) for t in shot] == [(6, 3, 2), (4, 5, 12)]
    assert "12 bases against Horse's 2" in shot["Spears"].reason
    assert shot.corridor.equals(shapely.box(7.375, 3, 12.625, 16))
    assert [base.bounds for base in shot.virtual_bases] == [(7.375, 2.25, 8.125, 3), (11.875, 2.25, 12.625, 3)]


@pytest.mark.parametrize(
    ("x", "rules", "inside"),
    [
        (12.99, {}, True),
        (13, {}, False),
        (12.6, {"corridor_margin": 0.5}, True),
        (12.63, {"corridor_margin": 0.5}, False),
        (12.25, {"corridor_margin": 0}, False),
        (12.25, {"corridor_test": "centre"}, True),
        (12.26, {"corridor_test": "centre"}, False),
        (11.5, {"corridor_test": "whole"}, True),
        (11.51, {"corridor_test": "whole"}, False),
    ],
)
def test_each_reading_of_the_corridor(x, rules, inside):
    target = ss.shoot(table(red((10, 3)), blue((x, 6)), **rules), "Shot")["Spears"]
    assert (target.status, target.visible) == (("priority", True) if inside else ("outside_corridor", None))


def test_the_margin_is_in_widths_of_each_ends_base():
    wide = {"cannon": {"weapon": "teppo", "base": (2, 1)}}
    shot = ss.shoot(table(red((10, 3), "1 cannon, 1 samurai_yumi"), troops=wide), "Shot")
    assert shot.corridor.bounds == (6.625, 3, 12.125, 16)


def test_each_reading_of_range():
    partly = ss.example("part_in_range")
    assert [ss.shoot(partly.with_rules(range_from=r), "Shot")["Spears"].dice for r in ("base", "formation")] == [2, 6]
    ranks = ss.example("second_rank")
    assert [ss.shoot(ranks.with_rules(support_from=s), "Shot")["Spears"].dice for s in ("front", "base")] == [6, 4]


def test_with_a_tie_the_smallest_priority_target_is_the_one_to_double():
    front = blue((9, 5), "1 ashigaru_yari", "One"), blue((11, 5), "3 ashigaru_yari", "Three")
    shot = ss.shoot(table(red((10, 3)), *front, blue((10, 7))), "Shot")
    assert shot.priority == ("One", "Three") and shot["Spears"].status == "larger"


def test_reasons_give_the_numbers_and_never_round_a_difference_away():
    assert "0.25 UD outside the corridor" in ss.shoot(table(red((10, 3)), blue((13.25, 6))), "Shot")["Spears"].reason
    far = ss.shoot(table(red((10, 3)), blue((10, 9.001))), "Shot")["Spears"]
    assert (far.status, far.reason) == ("out_of_range", "6.001 UD from the best-placed yumi, whose range is 6 UD")


def test_notes_where_a_player_would_object():
    def notes(name, shooter="Shot"):
        return " ".join(ss.shoot(ss.example(name), shooter).notes)

    assert "into a melee" in notes("shooting_into_melee") and "through friends" in notes("shooting_into_melee")
    assert "from a melee" in notes("melee_in_cover")
    assert "blocks_sight" in notes("field_hides") and not notes("wood_between")


def test_refusals(book):
    with pytest.raises(ss.RuleError, match="run order"):
        ss.shoot(book, "Shot", order="courir")
    with pytest.raises(ss.ScenarioError, match='Did you mean "Shot"'):
        ss.shoot(book, "Shto")
    with pytest.raises(ss.ScenarioError, match="Horse straddles the edge of Wood"):
        ss.shoot(book.add(box(10, 5, 15, 7.5)), "Shot")


def test_results_compare_by_value_and_pickle(book):
    fight, game = ss.example("melee_in_cover"), ss.example("skirmish")
    for make in (
        lambda: book.with_rules(sight="any"),
        lambda: ss.shoot(book, "Shot"),
        lambda: ss.sight(book, "Shot", "Horse"),
        lambda: ss.move(book, "Horse", to=(8, 6)),
        lambda: ss.reach(book, "Horse"),
        lambda: ss.melee(fight, "Horse", "Shot"),
        lambda: ss.play(game, seed=0),
        lambda: ss.threat_map(book, "Shot", "Horse", spacing=2),
        lambda: ss.sweep(book, "Shot", "Horse", to=(14, 6)),
        lambda: ss.compare(book, "Shot"),
        lambda: ss.example("illegal_placements").problems,
    ):
        copy = pickle.loads(pickle.dumps(make()))
        assert copy == make() and hash(copy) == hash(make()) and str(copy) == str(make())


def transformed(scenario, degrees, mirror):
    """The table turned clockwise, perhaps mirrored, in the middle of a larger one, and listed backwards."""
    angle = np.radians(degrees)
    matrix = np.diag([-1 if mirror else 1, 1]) @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    things = []
    for thing in reversed(list(scenario)):
        if isinstance(thing, ss.Terrain):
            things.append(thing.changed({"shape": shapely.transform(thing.shape, lambda xy: xy @ matrix + 50)}))
        else:
            ranks = [", ".join(rank.split(", ")[:: -1 if mirror else 1]) for rank in thing.ranks]
            facing = degrees + (-thing.facing if mirror else thing.facing)
            things.append(thing.changed({"at": thing.at @ matrix + 50, "facing": facing, "ranks": ranks}))
    return ss.Scenario(table=(100, 100), rules=scenario.rules).add(*things)


@given(seeds, options, st.floats(0, 360), st.booleans())
def test_turning_mirroring_and_reordering_change_no_ruling(seed, rules, degrees, mirror):
    scenario = scatter(seed, **rules)
    other = transformed(scenario, degrees, mirror)
    for name in names(scenario):
        ours, theirs = (
            [(t.name, t.status, t.dice, t.cover, t.blocked_by, round(t.distance, 5)) for t in ss.shoot(each, name)]
            for each in (scenario, other)
        )
        assert ours == theirs
