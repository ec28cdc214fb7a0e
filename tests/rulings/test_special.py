"""Special rules and the widening corridor, beside the same wordings as own functions, written one table at a time."""

import math
import random

import numpy as np
import pytest
import shapely
from tables import blue, box, red, table

import samurai_sim as ss
from samurai_sim.views.special import sentence_of, standings

WORDS = ["yumi", "teppo", "mounted", "foot", "samurai_yumi", "ashigaru_yari"]
KINDS = ["forest", "fort", "field", "hamlet", "river", "escarpment"]
COVERS = ["none", "light", "heavy"]


def rule(when=None, **then):
    return {"when": when or {}, "then": then}


def any_conditions(rng, count):
    def bounds(*limits):
        return {rng.choice(["at_least", "at_most", "more_than", "less_than"]): rng.choice(limits)}

    makers = {
        **dict.fromkeys(("attacker_has", "target_has"), lambda: rng.sample(WORDS, 2)),
        **dict.fromkeys(("attacker_in", "target_in"), lambda: rng.sample([*KINDS, "open"], 3)),
        **dict.fromkeys(("attacker_bases", "target_bases"), lambda: bounds(2, 4, 6)),
        **dict.fromkeys(("attacker_in_melee", "target_in_melee"), lambda: rng.random() < 0.4),
        "across": lambda: rng.sample(KINDS, 4),
        "from": lambda: rng.sample(["front", "flank", "rear"], rng.choice([1, 2])),
        "order": lambda: [rng.choice(["standard", "shoot"])],
        "distance": lambda: bounds(2, 3, 5),
    }
    return {key: makers[key]() for key in rng.sample(sorted(makers), count)}


def any_rules(rng, count, effects=None):
    values = {
        "sees": [True, False],
        "range": [-2, 1.5, 3],
        "bonus": [-1, 1, 2],
        "dice_times": [0, 0.5, 1.5, 2],
        "dice": [-2, 1],
        "cover": ["light", "heavy"],
        **{key: [True] for key in ("forbid", "compulsory", "free_choice", "ignore_cover")},
    }
    rules = {}
    for number in range(count):
        then = {key: rng.choice(values[key]) for key in rng.sample(effects or sorted(values), rng.choice([1, 1, 2]))}
        only = rng.sample(WORDS, 1) if then.keys() <= {"range", "bonus"} and rng.random() < 0.5 else []
        when, unless = any_conditions(rng, rng.choice([0, 1, 1, 2])), any_conditions(rng, rng.choice([0, 0, 1]))
        rules[f"R{number}"] = {"when": when, "unless": unless, "then": then, "only": only}
    return rules


def words_of(base):
    return {base.name, base.troop.weapon, "mounted" if base.troop.mounted else "foot"}


def is_true(s, shooter, target, order, key, value):
    name = shooter if key.startswith("attacker") else target
    ends = [s.footprint(each).centroid for each in (shooter, target)]

    def holding(name):
        return [piece for piece in s.terrain if piece.shape.buffer(1e-6).contains(s.footprint(name))]

    def bounded(x):
        tests = {"at_least": x.__ge__, "at_most": x.__le__, "more_than": x.__gt__, "less_than": x.__lt__}
        return all(tests[bound](float(limit)) for bound, limit in value.items())

    if key.endswith("_has"):
        return any(words_of(base) & {*value} for base in s.body(name).layout.bases)
    if key.endswith("_in"):
        return bool(({piece.kind for piece in holding(name)} or {"open"}) & {*value})
    if key.endswith("_bases"):
        return bounded(float(s[name].bases))
    if key.endswith("_in_melee"):
        enemies = (each.name for each in s.formations if each.side != s[name].side)
        return any(s.footprint(each).distance(s.footprint(name)) < 1e-6 for each in enemies) == value
    if key == "across":
        pieces = (piece for piece in s.terrain if piece not in holding(shooter) + holding(target))
        return any(piece.kind in value and piece.shape.intersects(shapely.LineString(ends)) for piece in pieces)
    if key == "from":
        bearing = math.atan2(ends[0].x - ends[1].x, ends[0].y - ends[1].y) - math.radians(s[target].facing)
        return (
            "front" if math.cos(bearing) >= 0.70710677 else "rear" if math.cos(bearing) <= -0.70710677 else "flank"
        ) in value
    return order in value if key == "order" else bounded(round(ss.shoot(s, shooter)[target].distance, 7))


def as_own_functions(rules):
    def held(case, target=None):
        def met(conditions):
            asked = case.scenario, case.shooter.name, target or case.target.name, case.order
            return all(is_true(*asked, *each) for each in conditions.items())

        return [each for each in rules.values() if met(each["when"]) and not (each["unless"] and met(each["unless"]))]

    def given(case, effect):
        return [each["then"][effect] for each in held(case) if effect in each["then"]]

    def dice(case):
        aim, count = ss.shoot(case.scenario, case.shooter.name).aim, 0
        for base, weapon, muzzle in zip(aim.armed, aim.weapons, aim.muzzles, strict=True):
            mine = (each for each in held(case) if not each["only"] or words_of(base) & {*each["only"]})
            reach = weapon.range + sum(each["then"].get("range", 0) for each in mine)
            count += muzzle.distance(case.target_footprint) <= reach + 1e-6
        if not count or given(case, "forbid"):
            return 0
        return max(0, math.ceil(count * math.prod(given(case, "dice_times"))) + sum(given(case, "dice")))

    def cover(case):
        return "none" if given(case, "ignore_cover") else max([case.usual, *given(case, "cover")], key=COVERS.index)

    return {
        "sight": lambda case: all(seen) if (seen := given(case, "sees")) else case.usual,
        "dice": dice,
        "cover": cover,
        "allowed": lambda case: case.usual or bool(given(case, "free_choice")),
    }


@pytest.mark.parametrize("seed", range(6))
def test_a_special_rule_and_the_same_own_functions_agree(seed):
    rng, changed = random.Random(seed), 0
    effects = ["sees", "range", "dice_times", "dice", "forbid", "free_choice", "cover", "ignore_cover"]
    for plain in ss.random_tables(15, seed=seed):
        rules, order = any_rules(rng, 4, effects), rng.choice(["standard", "shoot"])
        tables = plain.with_rules(special=rules), plain.with_rules(own=as_own_functions(rules)), plain
        shots = [ss.shoot(each, "Shooter", order=order) for each in tables]
        ours, theirs, usual = ([(t.name, t.allowed, t.dice, t.cover) for t in shot] for shot in shots)
        assert ours == theirs, rules
        changed += ours != usual
        for target, before in zip(shots[0], (shots[2][t.name] for t in shots[0]), strict=True):
            if (target.dice, target.cover) != (before.dice, before.cover):
                assert 'rule "R' in target.reason or 'rules "R' in target.reason
        assert shots[0].explain(lang="fr") and all(list(standings(shots[0], each)) for each in shots[0])
    assert changed > 3


CROWDED = table(
    red((8, 4), ["2 samurai_yumi, 2 ashigaru_teppo", "2 samurai_yumi"]),
    red((10.5, 7), "2 ashigaru_yari", "Friend"),
    blue((10.5, 7), "2 samurai_cavalry", "Horse"),
    blue((6, 8), "4 ashigaru_yari", facing=100),
    box(2, 10, 8, 14),
    box(13, 1, 18, 6, "Fort", "fort"),
).replace(table=(18, 14))


def crowded(seed):
    rng = random.Random(seed)
    options = {"corridor_angle": rng.choice([0, 20, 60]), "range_to": rng.choice(["target", "corridor"])}
    return CROWDED.with_rules(special=any_rules(rng, 6), **options)


@pytest.mark.parametrize("seed", range(8))
def test_maps_equal_a_loop_over_shoot(seed):
    s = crowded(seed)
    threat = ss.threat_map(s, "Shot", "Horse", spacing=1, progress=False)
    firing = ss.firing_map(s, "Shot", spacing=2, facings=[300], progress=False)
    for (j, i), dice in np.ndenumerate(threat.dice):
        if (there := s.change("Horse", at=(threat.x[i], threat.y[j]))).errors:
            assert dice == -1
            continue
        horse = ss.shoot(there, "Shot")["Horse"]
        assert (dice, threat.hits[j, i]) == ((horse.dice, horse.mean_hits) if horse.allowed else (0, 0))
        assert threat.forbidden[j, i] == (horse.status == "forbidden")
    for (j, i), hits in np.ndenumerate(firing.hits):
        there = s.change("Shot", at=(firing.x[i], firing.y[j]), facing=300)
        assert hits == (-1 if there.errors else max([0, *(t.mean_hits for t in ss.shoot(there, "Shot") if t.allowed)]))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("moving", "way"),
    [("Wood", {"to": (7, 2)}), ("Friend", {"to": (3, 7)}), ("Spears", {"turn": 200}), ("Shot", {"turn": 90})],
)
def test_sweeps_equal_a_loop_over_shoot(seed, moving, way):
    s = crowded(seed).with_rules(special={"Through": rule({"across": "forest"}, dice=1, sees=True)})
    found = ss.sweep(s, "Shot", moving, progress=False, **way)
    for fraction in np.linspace(0.013, 0.987, 23):
        there, passed = found.course.table_at(fraction), [f.after for f in found.flips if f.fraction < fraction]
        expected = [found.start, *passed][-1]
        assert (expected and expected.outcome) == (None if there.errors else ss.shoot(there, "Shot").outcome)


def test_a_threat_maps_hidden_cells_are_in_the_range_that_is_in_force():
    s = table(red((10, 1)), blue((20, 12)), box(7, 2, 13, 6))
    far = {"Far": rule({"target_has": "mounted"}, range=5)}
    assert ss.threat_map(s.with_rules(special=far), "Shot", "Spears").hidden.tolist() == (
        ss.threat_map(s, "Shot", "Spears").hidden.tolist()
    )


def shot(book, **special):
    return ss.shoot(book.with_rules(special=special), "Shot")


@pytest.mark.parametrize(
    ("then", "bonuses"),
    [
        ([{"dice_times": 0.5}], [3, 3, 3]),
        ([{"dice_times": 1.5}], [3] * 7 + [1] * 2),
        ([{"dice_times": 0.4}, {"dice_times": 1.25}], [3, 3, 3]),
        ([{"dice": -1}], [3, 3, 3, 3, 1]),
        ([{"dice": 2}, {"dice_times": 0}], [1, 1]),
        ([{"dice_times": 2}, {"dice": -3}], [3] * 8 + [1]),
        ([{"dice": -9}], []),
    ],
)
def test_the_weakest_dice_go_first_and_the_strongest_repeat(book, then, bonuses):
    rules = {"Bows": rule(bonus=2) | {"only": "yumi"}, "All": rule(bonus=1)}
    horse = shot(book, **rules, **{f"D{n}": {"then": each} for n, each in enumerate(then)})["Horse"]
    assert sorted(horse.bonuses, reverse=True) == bonuses and (horse.status == "forbidden") == (not bonuses)


def named(target):
    return [name for name in "ABCD" if f'"{name}"' in target.reason]


def test_a_reason_names_each_rule_that_changed_its_answer_and_no_other(book):
    assert named(shot(book, A=rule(forbid=True), B=rule(forbid=True), C=rule(bonus=1), D=rule(sees=True))["Horse"]) == [
        *"AB"
    ]
    assert named(shot(book, A=rule(range=1), B=rule(cover="none"), C=rule(free_choice=True))["Horse"]) == []
    assert named(shot(book, A=rule(cover="light"), B=rule(cover="heavy"))["Horse"]) == ["B"]
    assert named(shot(book, A=rule(sees=True), B=rule(sees=False))["Horse"]) == ["B"]
    assert named(shot(book, A=rule(cover="heavy"), B=rule(ignore_cover=True))["Horse"]) == ["B"]
    far = book.change("Spears", at=(10, 11))
    assert named(shot(far, A=rule(range=1), B=rule(range=1), C=rule(range=1))["Spears"]) == [*"ABC"]
    assert "whose range here is 7 UD" in shot(far, A=rule(range=1))["Spears"].reason


def test_a_forbidden_target_screens_nobody_and_an_own_function_can_lift_the_ban(book):
    s = book.with_rules(special={"A": rule({"target_has": "mounted"}, forbid=True)})
    assert ss.shoot(s, "Shot").outcome == {"Horse": ("forbidden", 0), "Spears": ("priority", 4)}
    for dice, status in ((0, "forbidden"), (2, "priority")):
        assert ss.shoot(s.with_rules(own={"dice": lambda case, n=dice: n}), "Shot")["Horse"].status == status
    assert ss.shoot(s.change("Horse", at=(10, 12)), "Shot")["Horse"].status == "out_of_range"


@pytest.mark.parametrize("order", ["standard", "shoot"])
def test_a_compulsory_target_screens_the_others_whatever_the_order(book, order):
    rules = {"A": rule({"target_bases": {"at_least": 3}}, compulsory=True), "B": rule(free_choice=True)}
    found = ss.shoot(book.with_rules(special=rules), "Shot", order=order)
    assert found.outcome == {"Horse": ("screened", 6), "Spears": ("priority", 4)}
    assert named(found["Horse"]) == named(found["Spears"]) == ["A"]


def test_each_side_of_a_melee_is_the_attacker_of_its_own_roll():
    s, melee = ss.example("melee_in_cover"), {"during": "melee"}
    rules = {
        "A": rule({"round": {"at_most": 1}}, bonus=1) | melee | {"only": "mounted"},
        "B": rule({"attacker_has": "foot"}, dice_times=2, cover="heavy") | melee,
        "C": rule(dice=5),
    }
    plain, (first, second) = (
        ss.melee(s, "Horse", "Shot"),
        (ss.melee(s.with_rules(special=rules), "Horse", "Shot", round=n) for n in (1, 2)),
    )
    assert first.dice == second.dice == {"Horse": plain.dice["Horse"], "Shot": 2 * plain.dice["Shot"]}
    assert ({*first.odds["Shot"].bonuses}, {*second.odds["Shot"].bonuses}) == ({1}, {0})
    assert second.cover == {"Horse": "heavy", "Shot": "none"} and (named(first), named(second)) == ([*"AB"], ["B"])


@pytest.mark.parametrize("test", ["any", "centre", "whole"])
def test_the_cones_lines_lean_from_where_they_start_and_nothing_behind_is_in_it(test):
    def seen(at, **rules):
        s = table(red((10, 3)), blue(at, "1 ashigaru_yari"), corridor_test=test, **rules)
        return ss.shoot(s, "Shot")["Spears"].status != "outside_corridor"

    # Its near outer corner, centre and far inner corner are 4, 4.375 and 4.75 UD ahead.
    edge = 12.25 + {"any": 4.75 + 0.375, "centre": 4.375, "whole": 4 - 0.375}[test]
    assert [seen((edge + by, 7), corridor_angle=45) for by in (-0.001, 0.001)] == [True, False]
    assert not seen((13, 2), corridor_angle=80) and not seen((edge - 0.001, 7))


def test_a_friend_in_the_cone_blocks():
    s = table(red((10, 3)), red((13.5, 5.5), "1 ashigaru_yari", "Friend"), blue((10, 8)), friends_block=True)
    assert [ss.shoot(s.with_rules(corridor_angle=each), "Shot")["Spears"].visible for each in (0, "30°")] == [
        True,
        False,
    ]


def test_the_conditions_that_failed_and_the_sentence(book):
    rules = {
        "A": rule({"target_in_melee": True}, forbid=True),
        "B": rule({"distance": {"more_than": 2}}, bonus=-1) | {"only": "yumi", "unless": {"attacker_in": "open"}},
        "C": rule({"from": "front"}, dice=1),
    }
    found = shot(book, **rules)
    assert [(holds, str(why)) for _, holds, why in standings(found, found["Horse"])] == [
        (False, "does not hold. It needs that the target is in melee"),
        (False, "does not hold, as the attacker is in the open"),
        (True, "holds"),
    ]
    rules = found.scenario.rules
    assert sentence_of(rules.special["A"], rules) == "When the target is in melee, it cannot be shot."


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_condition_and_effect_has_its_sentence(lang):
    ss.set_language(lang)
    rules = ss.Rules(special=any_rules(random.Random(1), 200))
    assert len({sentence_of(each, rules) for each in rules.special.values()}) > 150


def test_a_hunt_tries_melees_when_a_rule_asks_about_them():
    variant = {"special": {"A": rule({"target_in_melee": True}, forbid=True)}}
    assert ss.hunt("differs", variant=variant, tries=60, seed=1, progress=False).found
