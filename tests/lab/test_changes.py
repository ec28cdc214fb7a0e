import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from tables import blue, box, red, table

import samurai_sim as ss
from samurai_sim.files.games import GameReader, keep_version

RULE_CHANGES = [
    "hit_on = 5",
    "fumble_on = 2",
    "sight = 'any'",
    "corridor_margin = 0",
    "larger_target_ratio = 1.2",
    "weapons.teppo.range = 5.5",
    "weapons.yumi.range = 4.5",
    "cover.light = 3",
    "bases.foot = [1, 1]",
    "orders.shoot.free_target = false",
    "troops.ashigaru_yari.move = 1",
    "troops.samurai_yumi.move = 1",
    "terrain.forest.blocks_sight = false",
]


def write_game(folder, rules, **scenarios):
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "rules.toml").write_text(rules, "utf-8")
    for name, scenario in scenarios.items():
        (path := Path(folder, f"{name}.toml")).parent.mkdir(exist_ok=True)
        scenario.replace(rules_file=Path(folder, "rules.toml")).save(path)


def between(old_rules, new_rules, **scenarios):
    write_game("old", "", **scenarios)
    shutil.copytree("old", "new")
    Path("old/rules.toml").write_text(old_rules, "utf-8")
    Path("new/rules.toml").write_text(new_rules, "utf-8")
    return ss.changes("new", since="old")


def listed(changes):
    return [(row["kind"], row["name"]) for row in changes.rows]


def taken(scenario, shooter):
    shots = (ss.shoot(scenario, shooter, order=order) for order in ("standard", "shoot"))
    return [{t.name: (t.status, t.dice, t.odds.chances) for t in shot if t.allowed} for shot in shots]


def stated(scenario, case):
    if scenario.errors:
        return None
    if case.formation:
        return ss.move(scenario, case.formation, case.move).legal
    shot = ss.shoot(scenario, case.shooter)
    named = [shot[name] for name in case.status or ()]
    return {*shot.priority}, {*shot.allowed}, [(t.status, t.dice, t.cover, round(float(t.odds.mean), 2)) for t in named]


def drawn(scenario):
    """What the figure of a shot with its ranges hidden has on its labels."""
    return not scenario.errors and {
        t.name: (t.status, {*t.blocked_by}, t.dice, round(t.distance, 2), t.dice and t.cover)
        for t in ss.shoot(scenario, "Shooter")
    }


def played(scenario):
    try:
        return {name: (odds.dice, odds.chances) for name, odds in ss.play(scenario).events[0].odds.items()}
    except ss.RuleError:
        return None


def plain_loop(old, new):
    if {(p.code, frozenset(p.names)) for p in old.errors} != {(p.code, frozenset(p.names)) for p in new.errors}:
        yield "placement", ""
    yield from (("expect", str(n)) for n, case in enumerate(new.expects, 1) if stated(old, case) != stated(new, case))
    if drawn(old) != drawn(new):
        yield "figure", "shot"
    if not (old.errors or new.errors):
        yield from (("shot", f.name) for f in new.formations if taken(old, f.name) != taken(new, f.name))
        if played(old) != played(new):
            yield "step", "1"


@pytest.mark.parametrize("seed", range(12))
def test_it_lists_exactly_what_a_plain_loop_over_both_versions_finds(seed):
    rng, scenarios = np.random.default_rng(seed), {}
    for number, each in enumerate(ss.random_tables(8, seed=seed)):
        move = ss.move(each, "Shooter", tuple(np.add(each["Shooter"].at, (0, -rng.integers(1, 5))).tolist()))
        scenarios[f"chapter {number % 2}/t{number}"] = each.expecting(ss.shoot(each, "Shooter"), move).replace(
            figures=[{"name": "shot", "shooter": "Shooter", "hide": ["ranges"]}],
            steps=[{"formation": "Shooter", "shoot": True}],
        )
    changes = between("", "\n".join(rng.choice(RULE_CHANGES, 3, replace=False)), **scenarios)
    wanted = [
        (f"{name}.toml", *found)
        for name in scenarios
        for found in plain_loop(*(ss.load(f"{version}/{name}.toml") for version in ("old", "new")))
    ]
    assert wanted and sorted((r["scenario"], r["kind"], r["name"]) for r in changes.rows) == sorted(wanted)
    assert all(row["before"] != row["after"] for row in changes.rows) and len(changes.rules) == 3


def test_the_rules_that_differ_are_those_that_either_version_states(book):
    changes = between(
        "hit_on = 4\nud = '4 cm'", "ud = '40 mm'\nweapons.yumi.range = '28 cm'\nbases.foot = [0.7, 0.7]", a=book
    )
    assert changes.rules == {"weapons.yumi.range": (6, 7), "bases.foot": ((0.75, 0.75), (0.7, 0.7))}
    assert "yumi, Range" in str(changes) and "7 UD" in str(changes)


def test_a_comment_a_colour_and_another_reason_for_no_shot_are_no_change():
    far = table(red((10, 3)), blue((12.6, 12)))
    assert (
        ss.shoot(far, "Shot")["Spears"].status != ss.shoot(far.with_rules(corridor_margin=0), "Shot")["Spears"].status
    )
    assert between("", "# narrower\ncorridor_margin = 0", a=far).rows == []
    Path("new/a.toml").write_text(Path("old/a.toml").read_text() + '# blue\n[style]\nsides.blue = "teal"\n')
    assert ss.changes("new", since="old").rows == []


def test_another_reason_for_no_shot_is_a_change_where_a_case_or_a_diagram_states_it():
    far = table(red((10, 3)), blue((12.6, 12))).replace(
        expects=[
            {"shooter": "Shot", "order": "shoot", "allowed": []},
            {"shooter": "Shot", "status": {"Spears": "out_of_range"}},
        ],
        figures=[
            {"name": "told", "shooter": "Shot"},
            {"name": "bare", "shooter": "Shot", "hide": ["statuses"]},
            {"name": "cropped", "shooter": "Shot", "frame": (5, 0, 15, 8), "width": "8 cm"},
        ],
    )
    assert listed(between("", "corridor_margin = 0", a=far)) == [("expect", "2"), ("figure", "told")]


def test_a_diagram_changes_with_a_number_that_it_shows(book):
    figures = [{"name": "ranges", "shooter": "Shot"}, {"name": "none", "shooter": "Shot", "hide": ["ranges"]}]
    figures += [{"name": "reach", "formation": "Spears"}, {"name": "gap", "measure": [("Horse", "Spears")]}]
    shown = book.replace(expects=[], figures=figures)
    rules = "weapons.yumi.range = 6.5\ntroops.ashigaru_yari.move = 3\ntroops.samurai_cavalry.base = [0.75, 1]"
    assert listed(between("", rules, a=shown)) == [("figure", "ranges"), ("figure", "reach"), ("figure", "gap")]


def test_a_run_that_has_become_forbidden_is_shown_under_its_old_caption():
    run = {"name": "run", "formation": "Runners", "move": (16, 8), "order": "run", "caption": "<b>They may</b>"}
    changes = between("", "orders.run.moves = 1", a=ss.example("run_round_wood").replace(expects=[], figures=[run]))
    (row,) = changes.rows
    assert row["before"].startswith("Allowed") and row["after"].startswith("Refused")
    changes.save("changes.html")
    page = Path("changes.html").read_text("utf-8")
    assert page.count("<img") == 2 and "&lt;b&gt;They may" in page and "<script" not in page and 'src="http' not in page


def test_cases_are_matched_by_their_question_and_steps_after_a_refused_one_are_kept(book):
    steps = [{"formation": "Horse", "move": (13, 6)}, {"formation": "Shot", "shoot": "Spears"}]
    between("", "", a=book.replace(steps=steps))
    book.replace(steps=steps, expects=book.expects[::-1], rules_file="new/rules.toml").save("new/a.toml")
    assert ss.changes("new", since="old").rows == []
    Path("new/rules.toml").write_text("troops.samurai_cavalry.move = 1\nhit_on = 3")
    assert listed(ss.changes("new", since="old"))[:3] == [("expect", "2"), ("step", "1"), ("step", "2")]


def test_a_file_that_comes_goes_or_breaks_is_a_row_and_the_report_goes_on(book):
    between("", "hit_on = 5", gone=book, broken=book, kept=book, never=book)
    Path("new/gone.toml").rename("new/come.toml")
    for path in ("new/broken.toml", "new/never.toml", "old/never.toml"):
        Path(path).write_text("[[formation]]\nname = 3")
    changes = ss.changes("new", since="old")
    assert [(row["scenario"], row["kind"]) for row in changes.rows] == [
        *(("kept.toml", "expect"), ("kept.toml", "shot")),
        *(("come.toml", "added"), ("gone.toml", "removed"), ("broken.toml", "unreadable")),
    ]
    assert "line" in changes.rows[-1]["after"] and "never.toml" in str(changes)


def test_a_typo_in_the_rules_file_is_a_row_for_each_scenario_and_none_for_itself(book):
    changes = between("", "hit_onn = 5", a=book, b=book)
    assert [(row["scenario"], row["kind"]) for row in changes.rows] == [
        ("a.toml", "unreadable"),
        ("b.toml", "unreadable"),
    ]
    assert "hit_on" in changes.rows[0]["after"]


def test_an_older_rules_file_stands_in_place_of_the_present_one(book):
    write_game("game", "hit_on = 5", a=book)
    book.save("game/alone.toml")
    Path("0.3.toml").write_text("sight = 'centre'")
    for game in ("game", "game/a.toml"):
        changes = ss.changes(game, since="0.3.toml")
        assert changes.rules == {"hit_on": (4, 5)} and {row["scenario"] for row in changes.rows} == {"a.toml"}


def test_a_kept_version_is_a_plain_copy_with_the_shared_files_from_outside(book, cli):
    Path("game/part").mkdir(parents=True)
    Path("club.toml").write_text("hit_on = 4  # agreed")
    book.replace(rules_file="club.toml").add(box(1, 10, 6, 15)).save("game/part/a.toml")
    keep_version(folder := Path("game").absolute(), "0.3", GameReader().game(folder), {})
    Path("club.toml").write_text("hit_on = 5")
    assert ss.load("game/.versions/0.3/part/a.toml").rules.hit_on == 4
    for game in ("game", "game/part/a.toml"):
        assert ss.changes(game, since="0.3").rules == {"hit_on": (4, 5)}
    assert ".versions" not in cli("check", "game")[1]
    for name in ("0.3", "../out", ".hidden", "a/b", "CON", ""):
        with pytest.raises(ss.ScenarioError):
            keep_version(folder, name, GameReader().game(folder), {})
    assert [path.name for path in Path("game/.versions").iterdir()] == ["0.3"]
    with pytest.raises(ss.ScenarioError, match=r'Did you mean "0\.3"'):
        ss.changes("game", since="0,3")


def test_the_command(book, cli):
    between("", "", a=book)
    assert cli("changes", "new", "--since", "old")[:2] == (0, 'Nothing has changed in meaning since "old"\n')
    status, text, _ = cli(
        "changes", "new", "--since", "old", "--set", "hit_on=5", "--json", "--lang", "fr", "-o", "c.html"
    )
    answer = json.loads(text)
    assert status == 0 and answer["rules"] == {"hit_on": [4, 5]} and "mean hits" in answer["rows"][0]["after"]
    assert 'lang="fr"' in Path("c.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("nowhere", "--since", "old"), "no such folder or file"),
        (("new", "--since", "nowhere"), "no such folder, file or kept version"),
        (("new", "--since", "old/a.toml"), "a folder is compared with"),
        (("new", "--since", "old", "--set", "hit_onn=3"), "hit_on"),
        (("new", "--since", "old", "-o", "c.txt"), ".html"),
        (("new", "--since", "bad.toml"), "hit_on"),
        (("new/a.toml", "--since", "bad.toml"), "hit_on"),
    ],
)
def test_bad_input_names_its_cause(book, cli, arguments, told):
    between("", "", a=book)
    Path("bad.toml").write_text("hit_on = 9")
    status, _, errors = cli("changes", *arguments)
    assert status == 2 and told in errors
