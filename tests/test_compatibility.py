"""What has been released keeps working. The files in compatibility/ are added to, and never edited."""

import inspect
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from tables import ROOT

import samurai_sim as ss
from samurai_sim.cli.main import commands
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor

FOLDER = ROOT / "tests/compatibility"
# Each release adds a record of its own, with what it made public, and the rulings on its own files.
RECORDS = [json.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("public*.json"))]
RULINGS = {
    name: found
    for path in FOLDER.glob("format_1/rulings*.json")
    for name, found in json.loads(path.read_text("utf-8")).items()
}


def recorded(part):
    return [pytest.param(name, then, id=name) for record in RECORDS for name, then in record[part].items()]


def parameters(function):
    """Each as `name`, with `*` before it if it is keyword-only, and `=default` after it if it has one."""
    return [
        "*" * (p.kind is p.KEYWORD_ONLY) + p.name + ("" if p.default is p.empty else f"={p.default!r}")
        for p in inspect.signature(function).parameters.values()
        if p.name != "self" and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]


def command_line(command):
    arguments = [p.name + "?" * (not p.required) for p in command.params if p.param_type_name == "argument"]
    flags = {
        flag: [0 if p.is_flag else p.nargs, p.required]
        for p in command.params
        if p.param_type_name == "option"
        for flag in p.opts
    }
    return {"arguments": arguments, "flags": flags}


def rulings(scenario):
    found = {"problems": [[problem.code, *problem.names] for problem in scenario.problems]}
    if not scenario.errors:
        found["shots"] = {
            f.name: [[t.name, t.status, t.dice, t.cover, round(t.distance, 5)] for t in ss.shoot(scenario, f.name)]
            for f in scenario.formations
        }
        found["totals"] = {name: str(odds.mean) for name, odds in ss.play(scenario).odds.items()}
    return found


def test_every_public_name_is_recorded_and_every_recorded_name_is_public():
    assert sorted(ss.__all__) == sorted(name for record in RECORDS for name in record["names"])


def test_every_command_is_recorded():
    assert set(commands.commands) == {name for record in RECORDS for name in record["commands"]}


@pytest.mark.parametrize(("name", "then"), recorded("signatures"))
def test_a_call_that_worked_still_does(name, then):
    owner, _, method = name.partition(".")
    now = parameters(getattr(getattr(ss, owner), method) if method else getattr(ss, owner))
    positional = [parameter for parameter in then if parameter[0] != "*"]
    assert now[: len(positional)] == positional and set(then) <= set(now)
    assert all("=" in parameter for parameter in now if parameter not in then)


@pytest.mark.parametrize(("name", "then"), recorded("attributes"))
def test_attributes(name, then):
    kind = getattr(ss, name)
    assert set(then.split()) <= {*dir(kind), *(key for base in kind.__mro__ for key in inspect.get_annotations(base))}


@pytest.mark.parametrize(("name", "then"), recorded("commands"))
def test_a_command_line_that_worked_still_does(name, then):
    now = command_line(commands.commands[name])
    assert now["arguments"] == then["arguments"] and all(
        now["flags"].get(flag) == form for flag, form in then["flags"].items()
    )
    assert not any(required for flag, (_, required) in now["flags"].items() if flag not in then["flags"])


def test_examples_keep_their_names():
    assert {name for record in RECORDS for name in record["examples"]} <= set(ss.examples())


def test_format_1_keeps_its_defaults(cli):
    now = json.loads(cli("rules", "--json")[1])["rules"]
    for record in RECORDS:
        assert {key: now[key]["value"] for key in record["defaults"]} == record["defaults"]


@pytest.mark.parametrize("name", sorted(RULINGS))
def test_format_1_files_keep_their_rulings(name):
    scenario = ss.load(FOLDER / "format_1" / name)
    assert ss.check(scenario) == () and rulings(scenario) == RULINGS[name]


def test_a_file_with_every_key_opens_whole():
    scenario = ss.load(FOLDER / "format_1/every_key_1_1.toml")
    rules, style = scenario.rules, scenario.style
    assert (scenario.table, rules.ud, rules.bases["mounted"], rules.weapons["teppo"].range) == (
        (30, 20),
        "4 cm",
        (1, 2),
        5,
    )
    assert (rules.troops["taisho"].label, rules.troops["taisho"].symbol) == ("Général", "banner")
    assert (style.sides, style.font, style.units) == ({"Takeda": "#a92f1b", "Oda": "gold"}, "DejaVu Serif", "cm")
    assert [(zone.name, zone.side, zone.shape.area) for zone in scenario.zones[:2]] == [
        ("Camp", "Takeda", 120),
        ("Gué", None, 4),
    ]
    assert [scenario.figure(block.name).get_figwidth() > 3 for block in scenario.figures] == [True] * 4


def test_a_game_with_every_key_opens_whole():
    game = FOLDER / "format_1/game_1_2"
    scenario = ss.load(game / "tables/charge.toml")
    played = ss.play(scenario)
    assert ss.check(scenario, strict=True) == () and scenario.rules.troops["samurai_yumi"].cost == 7.5
    assert [(event.turn, event.note) for event in played.events[::3]] == [(1, "The horse come on."), (2, "")]
    assert [(each.hits, played.scenario.standing(each.name)) for each in played.scenario.formations] == [(4, 2), (4, 1)]
    assert set(ss.changes(game, since="0.1").rules) == {"corridor_angle", "hit_on", "troops.samurai_cavalry.cost"}
    assert all(scenario.figure(block.name).axes for block in scenario.figures)


def test_unsaved_work_in_a_history_of_format_1_comes_back_whole(book):
    (state := Path(os.environ["SAMURAI_SIM_STATE"])).mkdir()
    with closing(sqlite3.connect(state / "history.sqlite")) as database:
        database.executescript((FOLDER / "history_1.sql").read_text("utf-8"))
    (document := Document(Editor(book))).recover()
    assert document.editor.scenario["Riders"].at == (12, 6) and "# fast" in document.editor.version.text
