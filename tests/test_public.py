"""What every public name owes its user: a way to be shown, help on each argument, and types that catch a slip."""

import inspect
import json
import pickle
import re
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from tables import ROOT

import samurai_sim as ss
from samurai_sim._late import Drawn, Shown
from samurai_sim.views.registry import presentation_of, record, report

PUBLIC = {name: getattr(ss, name) for name in ss.__all__}
SHOWN = [name for name, kind in PUBLIC.items() if isinstance(kind, type) and issubclass(kind, Shown)]
BUILT_BY_USERS = ("Board", "Formation", "Rules", "Scenario", "Studio", "Terrain", "Zone")
MANUAL = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))


@cache
def samples():
    book, wood, fight = map(ss.example, ("rulebook_example", "run_round_wood", "melee_in_cover"))
    camps = [
        ss.Zone(name=side, side=side, rectangle={"at": (10, y), "size": (20, 4)})
        for side, y in (("red", 2), ("blue", 14))
    ]
    shot, game = ss.shoot(book, "Shot"), ss.play(ss.example("skirmish"), seed=1)
    sweep = ss.sweep(book, "Shot", "Horse", to=(14, 6))
    book.save("old.toml")
    book.with_rules(hit_on=5).save("new.toml")
    found = [
        ss.changes("new.toml", since="old.toml"),
        *(book, book["Horse"], book.rules, wood.terrain[0], camps[0], ss.example("illegal_placements").problems[0]),
        *(shot, shot["Horse"], ss.sight(book, "Shot", "Horse"), ss.odds(3), ss.roll(3, seed=1), game, game.events[0]),
        *(ss.move(wood, "Runners", (12, 10)), ss.reach(wood, "Runners"), ss.melee(fight, "Horse", "Shot")),
        *(sweep, sweep.flips[0], ss.compare(book, "Shot"), ss.threat_map(book, "Shot", "Horse", spacing=2)),
        ss.check(book.with_rules(larger_target_ratio=9))[0],
        ss.hunt("larger_target", seed=1, limit=1, progress=False),
        ss.duel(fight.with_rules(hits_per_base=1), "Horse", "Shot"),
        ss.dead_ground(wood, ["Runners"]),
        ss.firing_map(book, "Shot", spacing=2, facings=[0]),
        ss.fairness(book.add(*camps)),
        ss.study(book, vary={"hit_on": [3, 4]}, progress=False),
    ]
    return {type(value).__name__: value for value in found}


def callables():
    for name, value in PUBLIC.items():
        if not isinstance(value, type) or name in BUILT_BY_USERS:
            yield name, value
    for name in SHOWN:
        kind = PUBLIC[name]
        hidden = {each for base in kind.__mro__ for each in getattr(base, "_internal", ())}
        for key, method in inspect.getmembers(kind, inspect.isfunction):
            if key[0] != "_" and key not in hidden:
                yield f"{name}.{key}", method


@pytest.mark.parametrize("name", SHOWN)
def test_every_result_has_text_json_html_and_any_figure_that_it_promises(name):
    value = samples()[name]
    assert report(value).title in value.explain() and value.explain(lang="fr") != value.explain(lang="en")
    assert json.loads(json.dumps(record(value), allow_nan=False))
    page = value._repr_html_()
    assert "<strong>" in page and (not isinstance(value, Drawn) or "<img" in page)
    assert pickle.loads(pickle.dumps(value)) == value


def test_a_type_that_nobody_has_presented_says_so():
    with pytest.raises(TypeError, match=r"Call present\(\)"):
        presentation_of(type("Forgotten", (Shown,), {}))


@pytest.mark.parametrize("name", SHOWN)
def test_tab_completion_offers_only_what_the_manual_explains(name):
    offered = [key for key in dir(samples()[name]) if key[0] != "_"]
    assert [key for key in offered if not re.search(rf"[`.(\s]{key}\b(?=[`(=\[.,)])", MANUAL)] == []


@pytest.mark.parametrize(("name", "function"), dict(callables()).items())
def test_help_explains_every_argument(name, function):
    text = inspect.getdoc(function).partition(">>>")[0]
    explained = {
        *re.findall(r"`\**(\w+)`", text),
        *re.findall(r"\w+", " ".join(re.findall(r"^([\w*, ]+?)(?: :.*)?\n +\S", text, re.M))),
    }
    assert [key for key in inspect.signature(function).parameters if key not in {"self", *explained}] == []


@pytest.mark.skipif(not find_spec("mypy"), reason="it needs mypy")
def test_a_type_checker_catches_a_slip():
    right = [
        "import samurai_sim as ss",
        's = ss.Scenario(rules={"ud": "4 cm"}, table="120 x 80 cm", formations=[])',
        's = s.add(ss.Formation(name="A", side="red", at=[1, 2], facing="south", ranks="2 samurai_yumi"))',
        'ss.shoot(s.replace(title="Ford"), "A").plot(width="8 cm")',
    ]
    slips = ["ss.Formation(nmae=3)", "ss.shooot(s)", "ss.Rules(sigth='any')", "ss.Zone(name='A', kind='forest')"]
    slips.append('s["A"].nmae')
    Path("use.py").write_text("\n".join([*right, *slips]))
    options = ["--follow-imports=silent", "--cache-dir", ROOT / ".mypy_cache/use", Path("use.py").absolute()]
    Path("mypy.ini").write_text("[mypy]")
    command = [sys.executable, "-m", "mypy", "--config-file", Path("mypy.ini").absolute(), *options]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert {int(line) for line in re.findall(r":(\d+): error", found)} == {5, 6, 7, 8, 9}, found
