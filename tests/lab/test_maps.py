"""Threat maps, firing maps and sweeps go by arrays, and must say what `shoot` says."""

import json

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from tables import blue, box, every_wording, red, scatter, seeds, table
from wordings import ARMY, OWN, READING_THE_TABLE, own_functions

import samurai_sim as ss
from samurai_sim.lab.sweeps import Course
from samurai_sim.model import limits
from samurai_sim.model.script import STATUSES
from samurai_sim.rulings.judge import Judge

fewer = settings(max_examples=settings.default.max_examples // 5)


def shot_after(scenario, shooter, order, moving, **pose):
    moved = scenario.change(moving, **pose)
    return None if moved.errors else ss.shoot(moved, shooter, order=order)


def some_cells(values, rng, count):
    """A few cells of each kind: illegal, quiet and dangerous."""
    kinds = (np.argwhere(cells) for cells in (values < 0, values == 0, values > 0))
    return [tuple(cell) for cells in kinds for cell in rng.permutation(cells)[:count]]


def assert_threat_equals_shoot(scenario, shooters, order, rng, **more):
    threat = ss.threat_map(scenario, shooters, "F1", order=order, **more)
    marked = [tuple(cell) for cells in (threat.hidden, threat.screened) for cell in np.argwhere(cells)[:3]]
    for j, i in some_cells(threat.dice, rng, 10) + marked:
        pose = {"at": (threat.x[i], threat.y[j]), "facing": threat.facing}
        shots = [shot_after(scenario, name, order, "F1", **pose) for name in shooters]
        if not shots[0]:
            assert threat.dice[j, i] == threat.hits[j, i] == -1
            continue
        found = [shot["F1"] for shot in shots]
        assert threat.dice[j, i] == sum(t.dice for t in found if t.allowed)
        assert threat.hits[j, i] == pytest.approx(float(sum(t.odds.mean for t in found if t.allowed)))
        assert threat.screened[j, i] == (not threat.dice[j, i] and "screened" in [t.status for t in found])
        assert not threat.hidden[j, i] or "hidden" in [t.status for t in found]


def assert_firing_equals_shoot(scenario, order, rng, **more):
    found = ss.firing_map(scenario, "F0", order=order, **more)
    for j, i in some_cells(found.hits, rng, 6):
        shots = [shot_after(scenario, "F0", order, "F0", at=(found.x[i], found.y[j]), facing=f) for f in found.facings]
        means = [max((float(t.odds.mean) for t in shot if t.allowed), default=0) if shot else -1 for shot in shots]
        assert found.hits[j, i] == pytest.approx(max(means))
        assert (
            found.facing[j, i] == found.facings[np.argmax(means)] if max(means) >= 0 else np.isnan(found.facing[j, i])
        )


def assert_course_equals_shoot(course, order, samples):
    fractions, judge = np.linspace(0, 1, samples), Judge(course.scenario, "F0", order)
    tables = course.tables(fractions)
    verdicts = judge.rule(judge.pairs(tables, tables.legal.nonzero()[0], judge.enemies))
    pairs, covers = verdicts.pairs, judge.cover.ask(verdicts.pairs, verdicts.corridor.asked).given
    for number, fraction in enumerate(fractions):
        moved = course.table_at(fraction)
        assert tables.legal[number] == (not moved.errors)
        if not moved.errors:
            assert {t.name: (t.status, t.dice, t.cover) for t in ss.shoot(moved, "F0", order=order)} == {
                moved.ground.names[pairs.target[n]]: (STATUSES[verdicts.status[n]], verdicts.dice.given[n], covers[n])
                for n in np.flatnonzero(pairs.table == number)
            }


def order_of(seed):
    return ("standard", "shoot")[seed % 3 == 0]


@fewer
@given(seeds, every_wording, own_functions)
def test_a_threat_map_equals_shoot_under_any_wordings_and_own_functions(seed, rules, own):
    scenario, rng = scatter(seed, 8, 3, **rules, **ARMY).with_rules(own=own), np.random.default_rng(seed)
    assert_threat_equals_shoot(scenario, ["F0", "F2"], order_of(seed), rng, spacing=0.75, facing=45 * rng.integers(8))


@fewer
@given(seeds, every_wording, own_functions)
def test_a_firing_map_equals_shoot_under_any_wordings_and_own_functions(seed, rules, own):
    scenario = scatter(seed, 7, 3, **rules, **ARMY).with_rules(own=own)
    assert_firing_equals_shoot(scenario, order_of(seed), np.random.default_rng(seed), spacing=1.5, facings=[90, 200, 0])


@pytest.mark.parametrize("moving", ["F0", "F1", "F2", "P0", "P1"])
@settings(max_examples=settings.default.max_examples // 10)
@given(seeds, every_wording, own_functions)
def test_a_sweep_of_the_shooter_an_enemy_a_friend_or_a_piece_equals_shoot(moving, seed, rules, own):
    rules["corridor_margin"] *= 4  # so that more is in the corridor
    scenario, rng = scatter(seed, 7, 3, **rules).with_rules(own=own), np.random.default_rng(seed)
    ahead = scenario.body("F0").on_table((rng.uniform(-1, 1), 4))
    way = (None, rng.uniform(-200, 200)) if seed % 4 == 0 else (tuple(ahead), None)
    assert_course_equals_shoot(Course(scenario, moving, *way), order_of(seed), 24)


@pytest.mark.parametrize("step", READING_THE_TABLE)
def test_a_function_that_reads_the_whole_table_is_asked_again_on_each(step):
    scenario, rng = scatter(4, 4, 2).with_rules(own={step: READING_THE_TABLE[step]}), np.random.default_rng(0)
    assert_threat_equals_shoot(scenario, ["F0"], "standard", rng, spacing=2)
    assert_firing_equals_shoot(scenario, "standard", rng, spacing=3, facings=[0, 120])
    for moving in ("F0", "F1", "F2", "P1"):
        assert_course_equals_shoot(Course(scenario, moving, (9, 7), None), "standard", 12)


@pytest.mark.parametrize("step", ["corridor", "dice"])
def test_no_bound_prunes_what_an_own_function_lets_in(book, step):
    threat = ss.threat_map(book.remove("Spears").with_rules(own={step: OWN[step]}), "Shot", "Horse", spacing=1)
    assert ((threat.dice > 0) & (ss.threat_map(book, "Shot", "Horse", spacing=1).dice == 0)).sum() > 5


def test_a_case_in_a_map_has_the_formation_where_it_stands(book):
    def consistent(case):
        for formation, shape in ((case.shooter, case.shooter_footprint), (case.target, case.target_footprint)):
            assert case.scenario[formation.name] == formation
            assert case.scenario.footprint(formation.name).equals_exact(shape, 1e-9)
        assert case.corridor.equals_exact(ss.shoot(case.scenario, "Shot").corridor, 1e-9)
        return case.usual

    scenario = book.with_rules(own={"sight": consistent})
    assert ss.threat_map(scenario, "Shot", "Horse", spacing=2, facing=30).dice.max() == 6
    assert ss.firing_map(scenario, "Shot", spacing=4, facings=[0, 100]).hits.max() == 3


def test_a_function_that_reads_only_footprints_has_no_scenario_built(book, monkeypatch):
    scenario = book.with_rules(own={"sight": OWN["sight"]})
    for method in ("change", "with_rules"):
        monkeypatch.setattr(ss.Scenario, method, lambda *_, **__: pytest.fail("a scenario was built"))
    assert ss.threat_map(scenario, "Shot", "Horse", spacing=1).dice.max() == 6


def test_moving_a_piece_keeps_an_attacker_astride_legal_while_its_enemy_is_inside():
    fight = ss.example("melee_in_cover").change("Shot", name="F0")
    piece = fight.terrain[0]
    assert_course_equals_shoot(Course(fight, piece.name, tuple(np.add(piece.at, (0.3, -9))), None), "standard", 40)


def test_a_piece_with_a_hole_is_swept_with_its_hole():
    ring = ss.Terrain(name="Ring", kind="forest", shape=shapely.box(3, 1, 17, 12).difference(shapely.box(5, 2, 15, 9)))
    scenario = table(red((10, 4), name="F0"), blue((10, 7)), ring)
    assert_course_equals_shoot(Course(scenario, "Ring", None, 170), "standard", 20)


def test_a_threat_map_stands_the_probe_at_the_facing_given(book):
    south, north = (ss.threat_map(book, "Shot", "Horse", spacing=1, facing=facing) for facing in (None, "north"))
    assert (south.facing, south.dice[3, 10], south.dice[7, 10]) == (180, 6, -1)
    assert (north.facing, north.dice[3, 10], north.dice[7, 10]) == (0, -1, 6)


def test_a_threat_maps_hits_show_cover_and_its_layers_tell_why_a_place_is_safe():
    scenario = table(
        red((10, 1)), blue((20, 5), "1 ashigaru_yari"), box(10.5, 2.5, 15, 5), blue((8.5, 6), name="Screen")
    )
    threat = ss.threat_map(scenario, "Shot", "Spears", spacing=1)
    assert (threat.hits[3, 9], threat.hits[3, 11]) == (2, pytest.approx(float(ss.odds(4, cover="light").mean)))
    why = {(x, y): (threat.hidden[y, x], threat.screened[y, x]) for x, y in ((12, 6), (10, 7), (12, 8), (20, 5))}
    assert why == {(12, 6): (True, False), (10, 7): (False, True), (12, 8): (False, False), (20, 5): (False, False)}
    assert "safe: hidden" in str(threat) and not threat.hits.flags.writeable


def test_a_place_that_one_shooter_cannot_see_is_not_hidden_if_another_hits_it():
    scenario = table(red((10, 1)), red((17, 7), name="Other", facing=270), blue((20, 12)), box(10.5, 2.5, 15, 5))
    alone, both = (ss.threat_map(scenario, each, "Spears", spacing=1) for each in ("Shot", ["Shot", "Other", "Spears"]))
    assert (alone.hidden[6, 12], both.hidden[6, 12], both.dice[6, 12]) == (True, False, 4)


@pytest.mark.parametrize(
    ("make", "usual"),
    [
        (lambda s, **k: ss.threat_map(s, "Shot", "Horse", **k), 0.25),
        (lambda s, **k: ss.firing_map(s, "Shot", facings=0, **k), 0.5),
    ],
)
def test_only_the_default_spacing_widens_and_the_result_says_so(book, monkeypatch, make, usual):
    assert (make(book).spacing, "widened" in str(make(book))) == (usual, False)
    monkeypatch.setitem(limits.MOST, "map_cells", 25 * 17)
    wide = make(book)
    assert (wide.spacing, wide.widened) == (1, True) and "widened to 1 UD" in str(wide)
    with pytest.raises(ss.ScenarioError, match="cells in a map"):
        make(book, spacing=usual)


def test_the_lab_takes_real_lengths(book):
    book = book.with_rules(ud="4 cm")
    assert ss.threat_map(book, "Shot", "Horse", spacing="8 cm").spacing == 2
    assert ss.firing_map(book, "Shot", spacing="120 mm").spacing == 3
    assert ss.sweep(book, "Shot", "Horse", to=("56 cm", 6)) == ss.sweep(book, "Shot", "Horse", to=(14, 6))


def test_a_sweep_speaks_in_the_scenarios_units(book):
    sweep = ss.sweep(book.with_rules(ud="4 cm").replace(style={"units": "cm"}), "Shot", "Horse", to=(14, 6))
    assert "(56, 24) cm" in str(sweep) and "After 13.5 cm" in str(sweep) and "After 13.5 cm" in str(sweep.flips[-1])


@pytest.mark.parametrize(
    "work",
    [
        lambda s, **k: ss.threat_map(s, "Shot", "Horse", spacing=0.4, **k),
        lambda s, **k: ss.firing_map(s, "Shot", spacing=2, **k),
        lambda s, **k: ss.sweep(s, "Shot", "Horse", to=(20, 6), **k),
    ],
)
def test_long_work_shows_its_progress_or_tells_a_watcher(book, work, monkeypatch, capsys):
    monkeypatch.setattr("samurai_sim.lab.progress.PATIENCE", 0)
    slow, told = book.with_rules(own={"sight": lambda case: case.usual}), []
    work(book, progress=lambda done, total: told.append(done / total))
    work(slow, progress=False)
    assert told == sorted(told) and 0 < told[0] < told[-1] == 1 and not capsys.readouterr().err
    work(slow)
    assert " of " in capsys.readouterr().err


class TestFiringMap:
    camp = ss.Zone(name="Camp", side="red", rectangle={"at": (10, 1.5), "size": (8, 3)})

    def test_it_tries_every_30_degrees_and_keeps_the_first_best_facing(self):
        found = ss.firing_map(table(red((3, 3)), blue((10, 8))), "Shot", spacing=2)
        assert found.facings == tuple(range(0, 360, 30)) and found.hits.shape == (len(found.y), len(found.x))
        assert [(found.hits[j, i], found.facing[j, i]) for j, i in ((2, 5), (6, 5), (1, 10))] == [
            (2, 0),
            (2, 150),
            (0, 0),
        ]

    def test_the_whole_formation_must_be_in_the_zone_and_may_be_flush(self, book):
        found = ss.firing_map(book.add(self.camp), "Shot", spacing=0.125, facings="north", within="Camp")
        x, y = np.meshgrid(found.x, found.y)
        assert found.within == "Camp" and ((found.hits >= 0) == ((abs(x - 10) <= 2.125) & (y >= 1.5) & (y <= 3))).all()

    def test_the_best_places_are_the_best_well_apart_and_true(self, book):
        found = ss.firing_map(book, "Shot", spacing=1)
        assert [place.hits for place in found.best] == [found.hits.max()] * 3
        assert shapely.minimum_clearance(shapely.MultiPoint([place.at for place in found.best])) > 5
        for place in found.best:
            target = shot_after(book, "Shot", "standard", "Shot", at=place.at, facing=place.facing)[place.target]
            assert (target.allowed, target.dice, target.odds.mean) == (True, place.dice, place.hits)
            assert target.distance > 3  # as far off as the teppo allow

    def test_with_nothing_to_shoot_or_nowhere_to_stand_it_says_so(self, book):
        for scenario, name in ((book, "Horse"), (book.remove("Horse", "Spears"), "Shot")):
            found = ss.firing_map(scenario, name, spacing=4)
            assert found.best == () and found.hits.max() == 0 and "score from nowhere" in str(found)
        tiny = book.add(ss.Zone(name="Hut", circle={"at": (1.5, 1.5), "diameter": 1}))
        found = ss.firing_map(tiny, "Shot", spacing=4, within="Hut")
        assert (found.hits == -1).all() and "stand nowhere" in str(found) and found.plot()

    @pytest.mark.parametrize(
        ("arguments", "words"),
        [
            ({"facings": []}, "at least one facing"),
            ({"facings": ["nort"]}, "north"),
            ({"facings": range(1000)}, "too many facings"),
            ({"within": "Cmp"}, '"Camp"'),
            ({"within": "Horse"}, "Horse is a formation"),
            ({"spacing": 0}, "spacing"),
            ({"order": "run"}, "may not shoot"),
        ],
    )
    def test_refusals(self, book, arguments, words):
        with pytest.raises(ss.SamuraiError, match=words):
            ss.firing_map(book.add(self.camp), "Shot", **arguments)

    @pytest.mark.parametrize("facings", ["0,30", "[0, 30]", "0 30", "nord; 30,0"])
    def test_its_command(self, cli, book, facings):
        status, out, _ = cli("firing-map", "rulebook_example", "--spacing", 4, "--facings", facings, "--json")
        found, record = ss.firing_map(book, "Shot", spacing=4, facings=[0, 30]), json.loads(out)
        assert (status, record["facings"], record["hits"]) == (0, [0, 30], found.hits.tolist())
        assert record["facing"][0][0] is None and record["best"][0]["at"] == list(found.best[0].at)

    def test_its_figure_marks_the_best_places(self, book):
        texts = [text.get_text() for text in ss.firing_map(book, "Shot", spacing=1).plot(lang="fr").texts]
        assert sum(text.startswith("Nº") for text in texts) == 3

    def test_a_zone_cannot_be_swept(self, book):
        with pytest.raises(ss.ScenarioError, match="Camp is a zone"):
            ss.sweep(book.add(self.camp), "Shot", "Camp", turn=10)


def changes(sweep, name):
    return [(round(flip.amount, 2), flip.after and flip.after[name].status) for flip in sweep.flips]


def test_a_piece_that_slides_across_the_line_far_from_the_shooter_hides_the_target():
    scenario = table(red((10, 1)), blue((10, 14)), box(5, 10, 6, 11), min_terrain_diameter=0)
    assert changes(ss.sweep(scenario, "Shot", "Wood", to=(15.5, 10.5)), "Spears") == [
        (4, "hidden"),
        (5, "out_of_range"),
    ]


def test_a_shooter_that_enters_a_piece_sees_out_of_it():
    scenario = table(red((10, 1)), blue((10, 11)), box(6, 2, 14, 8))
    assert changes(ss.sweep(scenario, "Shot", "Shot", to=(10, 6)), "Spears") == [
        (1, None),
        (1.75, "out_of_range"),
        (4, "priority"),
    ]


def test_a_probe_that_enters_a_piece_opens_no_view_of_the_others_behind_it():
    scenario = table(red((10, 1)), blue((10, 6.5), name="Behind"), blue((20, 3)), box(6, 2, 14, 6))
    course = Course(scenario.change("Shot", name="F0"), "Spears", (10, 3), None)
    assert_course_equals_shoot(course, "standard", 21)


def test_a_sweep_rules_under_the_order_given():
    scenario = table(red((10, 3)), blue((9, 6), name="Near"), blue((11, 5)))
    assert changes(ss.sweep(scenario, "Shot", "Spears", to=(11, 7), order="tir"), "Spears") == [(1, "free_choice")]


def test_flips_a_thousandth_apart_on_a_long_way_are_still_two():
    scenario = table(red((10, 3)), blue((9, 8.999), "1 ashigaru_yari", "Near"), blue((11, 4), "1 ashigaru_yari"))
    sweep = ss.sweep(scenario.with_rules(range_from="formation"), "Shot", "Spears", to=(11, 15))
    assert [round(flip.amount, 4) for flip in sweep.flips] == [4.999, 5]


def test_a_turn_is_sampled_finely_enough_to_find_a_state_of_a_tenth_of_a_degree(book):
    assert 90 / (Course(book, "Shot", None, 90).samples - 1) == pytest.approx(0.08)
    assert 12 / (Course(book, "Shot", (22, 3), None).samples - 1) == pytest.approx(0.008)


def test_the_best_places_are_apart_even_where_the_farthest_lie_side_by_side():
    found = ss.firing_map(table(red((3, 3)), blue((10, 12), "12 ashigaru_yari")), "Shot", spacing=0.5, facings=0)
    first, second, *_ = found.best
    assert first.at[1] == 6 and np.hypot(*np.subtract(first.at, second.at)) > 4.6
    assert len({place.at for place in found.best}) == len(found.best)


def test_a_firing_maps_best_place_is_at_a_target_that_may_be_shot():
    """The nearer enemy is in a wood, and screens one in the open that would take more hits."""
    enemies = blue((9, 8), name="Near"), blue((12, 9), name="Far")
    spot = ss.Zone(name="Spot", shape=shapely.box(8.9, 4.2, 12.1, 5.1))
    scenario = table(red((3, 2)), *enemies, box(5.5, 7, 10, 11.5), spot)
    (best,) = ss.firing_map(scenario, "Shot", facings=[0], within="Spot").best
    shot = ss.shoot(scenario.change("Shot", at=best.at), "Shot")
    assert shot["Far"].status == "screened" and shot["Far"].mean_hits > best.hits and best.target == "Near"
