import json
import multiprocessing
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from tables import blue, red

import samurai_sim as ss
from samurai_sim.lab.hunt_questions import QUESTIONS


def hunt(question, **more):
    return ss.hunt(question, **{"seed": 1, "progress": False, **more})


def in_a_notebook(source):
    """A lambda as a notebook would make it, which plain pickle cannot carry."""
    return eval(source, {"__name__": "__main__", "ss": ss})


HIDDEN = "lambda s: any(t.status == 'hidden' for t in ss.shoot(s, 'Shooter'))"


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_find_answers_the_question_and_has_nothing_to_spare(name):
    found = hunt(name, limit=2).found
    assert len(found) == 2
    for find in found:
        assert QUESTIONS[name](find)
        assert not any(QUESTIONS[name](find.remove(thing.name)) for thing in find if thing.name != "Shooter")
        find.save("find.toml")
        assert ss.load("find.toml") == find


def test_finds_have_round_numbers():
    (find,) = hunt(lambda s: ss.shoot(s, "Shooter").priority, limit=1).found
    assert all(value % 1 == 0 and formation.facing % 90 == 0 for formation in find.formations for value in formation.at)


def test_random_tables_are_legal_and_dense_with_action():
    seen = []
    result = hunt(seen.append, tries=150)
    shots = [ss.shoot(table, "Shooter") for table in seen]
    assert sum(bool(shot.allowed) for shot in shots) > 100
    assert sum(any(t.status == "hidden" or t.cover != "none" for t in shot) for shot in shots) > 50
    assert result.found == () and "150 tables" in str(result) and "no proof" in str(result)


def test_a_process_pool_finds_the_same():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert hunt(in_a_notebook(HIDDEN), executor=pool) == hunt(in_a_notebook(HIDDEN))


@pytest.mark.skipif(sys.platform == "win32", reason="a Dask cluster never starts under Wine")
def test_a_dask_cluster_finds_the_same():
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        assert hunt(in_a_notebook(HIDDEN), executor=client.get_executor()) == hunt(in_a_notebook(HIDDEN))


def test_a_formation_that_the_question_names_stays(book):
    (find,) = hunt(lambda s: ss.shoot(s, "Shot")["Spears"].status == "priority", around=book, limit=1).found
    assert [thing.name for thing in find] == ["Shot", "Spears"]


@pytest.mark.parametrize(("missed", "excused"), [("Spears", True), ("a slip", False)])
def test_a_key_error_while_shrinking_is_excused_only_for_a_removed_name(book, missed, excused):
    def question(table):
        return "Spears" in table or {}[missed]

    if excused:
        assert [thing.name for thing in hunt(question, around=book, limit=1).found[0]] == ["Spears"]
    else:
        with pytest.raises(ss.HuntError, match="a slip"):
            hunt(question, around=book, limit=1)


def test_ctrl_c_keeps_what_was_found():
    def question(scenario):
        asked.append(scenario)
        if len(asked) == 40:
            raise KeyboardInterrupt
        return True

    asked = []
    result = hunt(question, limit=99)
    assert result.interrupted and result.found


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)])
def test_an_error_carries_its_table(executor):
    with pytest.raises(ss.HuntError, match="ZeroDivisionError") as caught:
        hunt(lambda s: 1 / (len(s.formations) - 3) > 9, executor=executor)
    assert len(caught.value.scenario.formations) == 3 and isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_long_hunt_shows_progress_and_a_short_one_none(capsys, monkeypatch):
    monkeypatch.setattr("samurai_sim.lab.progress.PATIENCE", 1000)
    hunt(lambda s: False, tries=3, progress=True)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("samurai_sim.lab.progress.PATIENCE", 0)
    hunt(lambda s: ss.study(s, {"hit_on": [4, 5]}).interrupted, tries=3, progress=True)
    shown = capsys.readouterr().err
    assert "found 0" in shown and "3 of 3" in shown and "Studying" not in shown


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_workers_have_the_language_and_the_own_functions(method):
    question = in_a_notebook("lambda s: any('possibles' in t.reason and t.dice == 17 for t in ss.shoot(s, 'Shooter'))")
    options = {"tries": 5, "limit": 1, "rules": ss.Rules(own={"dice": in_a_notebook("lambda case: 17")})}
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert not hunt(question, executor=pool, **options).found
        ss.set_language("fr")
        assert hunt(question, executor=pool, **options).found == hunt(question, **options).found != ()


def test_an_error_that_only_a_worker_meets_carries_its_table():
    def question(table):
        return threading.current_thread() is not threading.main_thread() and 1 / 0

    with ThreadPoolExecutor(1) as pool, pytest.raises(ss.HuntError, match=r"ZeroDivisionError.*seed 1") as caught:
        hunt(question, executor=pool)
    assert caught.value.scenario == next(ss.random_tables(1, seed=1))


def test_what_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with ThreadPoolExecutor(1) as pool, pytest.raises(ss.ScenarioError, match="cannot be sent"):
        hunt(lambda s: lock.locked(), executor=pool)


def test_random_tables_are_those_of_a_hunt(book):
    for where in ({}, {"around": book}, {"rules": ss.Rules(sight="any")}):
        seen = []
        hunt(seen.append, tries=4, **where)
        tables = ss.random_tables(4, seed=1, **where)
        assert iter(tables) is tables and list(tables) == seen and list(tables) == []
        assert len(set(seen)) == 4
    assert seen[0].rules.sight == "any"
    drawn = ss.random_tables(1)
    assert list(drawn) == list(ss.random_tables(1, seed=drawn.seed))


def test_a_seed_gives_the_tables_that_it_always_gave():
    table = next(ss.random_tables(1, seed=1))
    assert [(thing.name, *np.round(thing.at, 2)) for thing in table] == [
        ("Shooter", 15.0, 7.0),
        ("Enemy 1", 15.41, 7.62),
        ("Enemy 2", 13.38, 11.8),
        ("Piece 1", 10.06, 10.03),
        ("Piece 2", 19.3, 9.5),
        ("Piece 3", 19.12, 10.06),
    ]
    counts = [hunt(name, limit=2).tried for name in QUESTIONS]
    assert counts == [8, 37, 3, 31]


def jostled_on_the_whole_table(rng, table):
    for thing in [list(table)[index] for index in rng.permutation(len(list(table)))]:
        key = "turn" if isinstance(thing, ss.Terrain) else "facing"
        for _ in range(8):
            at, angle = rng.normal(thing.at, 1).round(2), round(rng.normal(getattr(thing, key), 15)) % 360
            if not (moved := table.change(thing.name, at=at, **{key: angle})).errors:
                table = moved
                break
    return table


@pytest.mark.parametrize(("name", "count"), [("battle", 2), ("melee_in_cover", 12), ("flush", 4)])
def test_jostling_among_neighbours_is_jostling_on_the_whole_table(name, count):
    start = ss.example(name)
    for number, table in enumerate(ss.random_tables(count, seed=2, around=start)):
        assert list(table) == list(jostled_on_the_whole_table(np.random.default_rng([2, number]), start))


def test_a_defender_is_not_jostled_away_from_an_attacker_astride_its_piece():
    contact = ss.contact(ss.example("no_surprise"), "Horse", "Shot").scenario.change("Hamlet", turn=0)
    x, y = contact["Hamlet"].at
    astride = contact.change("Hamlet", at=np.add((x, y), np.subtract(contact["Horse"].at, (x, y)) / 10))
    assert not astride.errors and astride.remove("Shot").errors
    assert not any(table.errors for table in ss.random_tables(20, seed=1, around=astride))


def test_jostled_tables_keep_the_rules_zones_and_style_but_no_expectations(book):
    zone = ss.Zone(name="Camp", circle={"at": (5, 5), "diameter": 3})
    start = book.with_rules(ud="4 cm").add(zone).replace(style={"units": "cm"})
    (table,) = ss.random_tables(1, around=start)
    assert (table.rules, table.zones, table.style, table.expects) == (start.rules, start.zones, start.style, ())


@pytest.mark.parametrize("variant", [{"range_to": "corridor"}, {"hit_on": 5}, {"own": {"cover": lambda case: "heavy"}}])
def test_differs_finds_the_smallest_tables_that_a_variant_changes(variant):
    def changes(table):
        return ss.compare(table, "Shooter", variants={"mine": variant}).changed

    result = hunt("differs", variant=variant, limit=2, tries=200)
    assert len(result.found) == 2
    for find, comparison in zip(result.found, result.comparisons, strict=True):
        assert changes(find) and find.rules == ss.Rules() and comparison.now == ss.shoot(find, "Shooter")
        assert not any(changes(find.remove(thing.name)) for thing in find if thing.name != "Shooter")
    assert "The shot of Shooter, with " in str(result)


def test_made_up_tables_hold_the_kinds_that_a_variant_adds():
    def dug_in(case):
        return "heavy" if any(p.kind == "trench" for p in case.scenario.terrain_under(case.target.name)) else case.usual

    variant = {"terrain": {"trench": {"cover": "none", "blocks_sight": False}}, "own": {"cover": dug_in}}
    (find,) = hunt("differs", variant=variant, limit=1, tries=200).found
    assert [piece.kind for piece in find.terrain] == ["trench"] and not find.rules.own


def test_differs_looks_at_every_shooter_of_your_own_table(book):
    result = hunt("differs", variant=ss.Rules(), around=book.with_rules(hit_on=5), limit=1)
    assert result.comparisons[0].now.shooter == "Shot" and len(result.found[0].formations) == 2


def test_a_variant_that_changes_nothing_or_leaves_no_legal_table_finds_nothing():
    assert not hunt("differs", variant={"range_to": "target"}, tries=10).found
    assert not hunt("differs", variant={"min_terrain_diameter": 30}, tries=10).found


@pytest.mark.parametrize(
    ("question", "variant", "told"),
    [
        ("differs", None, "needs a variant"),
        ("larger_target", {"sight": "any"}, "takes a variant"),
        ("differs", {"range_too": "corridor"}, "range_to"),
        ("differs", "range_to=corridor", "variant"),
        ("difers", None, '"differs"'),
    ],
)
def test_a_bad_question_or_variant_is_refused(question, variant, told):
    with pytest.raises(ss.ScenarioError, match=told):
        hunt(question, variant=variant)


def test_the_command_draws_and_tells_both_rulings(cli):
    flags = ["--variant", "range_to=corridor", "--seed", 1, "--limit", 1]
    status, out, _ = cli("hunt", "differs", *flags, "-o", "find.svg", "--json")
    assert status == 0 and json.loads(out)["comparisons"][0]["changed"] == ["range_to=corridor"]
    drawn = Path("find.svg").read_text("utf-8")
    assert "As the rules stand" in drawn and "range_to=corridor" in drawn


@pytest.mark.parametrize("flag", ["--own", "--variant"])
def test_the_command_hunts_for_what_own_functions_change(cli, flag):
    Path("blind.py").write_text('def sight(case):\n    """Fog everywhere."""\n    return False\n')
    status, out, _ = cli("hunt", "differs", flag, "blind.py", "--seed", 1, "--limit", 1, "--processes", 2)
    assert status == 0 and "becomes hidden" in out and "with “Fog everywhere” (sight)" in out


@pytest.mark.parametrize("flags", [["--save", "nowhere/find.toml"], ["-o", "nowhere/find.png"], ["-o", "find.doc"]])
def test_a_bad_path_is_refused_before_the_hunt(cli, monkeypatch, flags):
    monkeypatch.setattr(ss, "hunt", lambda *arguments, **options: pytest.fail("the hunt began"))
    status, _, err = cli("hunt", "larger_target", *flags)
    assert status == 2 and "find." in err


def test_the_finds_and_the_seed_are_told_even_if_saving_fails(cli, monkeypatch):
    def hunt_and_lose_the_folder(*arguments, real=ss.hunt, **options):
        Path("finds").rmdir()
        return real(*arguments, **options)

    Path("finds").mkdir()
    monkeypatch.setattr(ss, "hunt", hunt_and_lose_the_folder)
    status, out, err = cli("hunt", "larger_target", "--limit", 1, "--seed", 1, "--save", "finds/find.toml")
    assert status == 2 and "seed 1" in out and "Shooter" in out and "find.toml" in err


def test_a_find_keeps_its_shooter_and_a_finished_hunt_is_not_interrupted():
    finished = hunt(lambda s: True, limit=1)
    assert [thing.name for thing in finished.found[0]] == ["Shooter"] and not finished.interrupted


def test_differs_asks_about_a_formation_that_only_the_variant_arms():
    scenario = ss.Scenario().add(red((10, 3), "4 ashigaru_yari"), blue((10, 6)))
    variant = {"troops": {"ashigaru_yari": {"weapon": "yumi"}}}
    assert ss.hunt("differs", variant=variant, around=scenario, tries=5, limit=1, seed=1).found
