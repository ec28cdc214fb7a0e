import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from tables import ROOT, blue, red, table

import samurai_sim as ss

COMMANDS = [
    "shoot",
    "shoot covers --seed 0 --order tir",
    "draw illegal_placements",
    "check tie seam",
    "examples",
    "rules house_rules --set hit_on=5",
    "odds 6",
    "odds 40 --cover light",
    "move run_round_wood Runners --to 12 10 --order run",
    "move run_round_wood Runners --to 14,3 --facing east",
    "move no_surprise Horse --contact Shot",
    "move no_surprise Horse --reach",
    "play skirmish --seed 1",
    "threat rulebook_example Shot --probe Horse --spacing 1",
    "sweep rulebook_example --moving Horse --to 10 12",
    "sweep rulebook_example Shot --moving Shot --turn -3",
    "compare wood_between Shot",
    "compare rulebook_example --variant weapons.teppo.range=5",
    "hunt",
    "hunt larger_target --seed 1 --limit 1",
    "hunt priority_not_nearest --seed 1 --tries 40 --around tie --processes 2",
]


def python(*arguments, **environment):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=os.environ | environment)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_speaks_both_languages_and_the_same_json(cli, command):
    english, french = cli(*command.split()), cli(*command.split(), "--lang", "fr")
    assert english[0] == french[0] == 0 and english[1] != french[1]
    assert json.loads(cli(*command.split(), "--json")[1]) == json.loads(cli("--lang=fr", *command.split(), "--json")[1])


def test_a_seeded_shot_adds_each_bonus_to_its_own_die(cli):
    saved_by_a_bonus = 0
    for seed in range(8):
        (shot,) = json.loads(cli("shoot", "--seed", seed, "--set", "weapons.yumi.bonus=3", "--json")[1])["shots"]
        faces, bonuses = shot["roll"]["faces"], shot["roll"]["bonuses"]
        assert bonuses == [0, 0, 3, 3, 3, 3]  # two teppo and four yumi
        hits = sum(face >= 4 for face in faces[:2]) + sum(face > 1 for face in faces[2:])  # a 1 fumbles all the same
        assert shot["roll"]["hits"] == hits
        saved_by_a_bonus += hits - sum(face >= 4 for face in faces)
    assert saved_by_a_bonus > 0


def test_the_json_of_a_shot(cli):
    (shot,) = json.loads(cli("shoot", "--json")[1])["shots"]
    horse = {
        "name": "Horse",
        "bases": 2,
        "status": "priority",
        "distance": 3.0,
        "visible": True,
        "cover": "none",
        "dice": 6,
        "mean_hits": 3.0,
    }
    assert shot | {"targets": shot["targets"][:1]} == {
        "shooter": "Shot",
        "order": "standard",
        "priority": ["Horse"],
        "allowed": ["Horse", "Spears"],
        "targets": [horse],
    }


def test_set_goes_on_top_of_rules_which_may_define_a_troop(cli):
    Path("house.toml").write_text("troops.ninja = { weapon = 'yumi' }\nweapons.yumi.range = 1")
    Path("table.toml").write_text((ROOT / "scenarios/tie.toml").read_text().replace("4 samurai_yumi", "4 ninja"))
    assert cli("check", "table.toml", "--rules", "house.toml")[0] == 1
    assert cli("check", "table.toml", "--rules", "house.toml", "--set", "weapons.yumi.range=4,5")[0] == 0


def test_check_takes_folders_and_has_three_exit_statuses(cli, book):
    Path("house.toml").write_text("hit_on = 5")
    book.save("good.toml")
    assert cli("check", ".")[0] == 0
    book.change("Horse", at=(20, 6)).save("broken.toml")
    status, out, _ = cli("check", ".")
    assert status == 1 and re.search(r"broken.toml, line \d+: expectation 1", out)
    Path("bad.toml").write_text("tabel = 1")
    status, out, err = cli("check", ".")
    assert status == 2 and "good.toml" in out and "bad.toml, line 1" in err


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_starter_file_works_and_is_never_written_over(cli, lang):
    assert [
        cli(command, "my table.toml", "--lang", lang)[0] for command in ("new", "check", "shoot", "play", "new")
    ] == [0, 0, 0, 0, 2]
    text = Path("my table.toml").read_text("utf-8")
    tried = ss.loads(re.sub(r"(?m)^# (?=\S+ = )", "", text))
    assert tried.rules.weapons["teppo"].range == 4.5 and tried.rules.troops["taisho"].label.startswith("G")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("shot", 'Did you mean "shoot"'),
        ("shoot batle", 'Did you mean "battle"'),
        ("shoot gone.toml", "gone.toml: there is no such file"),
        ("shoot tie Shto", 'Did you mean "Shot"'),
        ("shoot --oder run", 'Did you mean "--order"'),
        ("shoot --order run", "may not shoot"),
        ("shoot --order", "wrong number of values"),
        ("shoot tie Shot Left", "one argument too many"),
        ("shoot --set sight", "KEY=VALUE"),
        ("shoot --set sigth=any", 'Did you mean "sight"'),
        ("shoot --seed x", "seed"),
        ("shoot --lang de", "en or fr"),
        ("shoot -o figure.jpg", ".png, .svg, .pdf or .html"),
        ("shoot -o gone/figure.png", "folder does not exist"),
        ("shoot --show", "Use -o FILE"),
        ("shoot illegal_placements", "illegal_placements, line"),
        ("draw", "SCENARIO is missing"),
        ("move tie Shot --to 1 1 --reach", "only one of"),
        ("threat tie --probe Left --spacing 0.001", "wider spacing"),
        ("sweep tie --moving Left", 'one of "to" and "turn"'),
        ("compare battle", "name the shooter"),
        ("play tie -o film.gif", "no steps"),
        ("hunt larger", "larger_target"),
        ("edit tie", "ipympl"),
    ],
)
def test_bad_input_gets_status_2_and_its_cause(cli, command, cause):
    status, out, err = cli(*command.split())
    assert (status, out) == (2, "") and cause.lower() in err.lower()


def test_several_shooters_get_a_page_or_a_numbered_file_each(cli):
    table(red((10, 3), name="../../up"), blue((10, 6), "2 samurai_yumi")).save("two.toml")
    assert "2 pages" in cli("shoot", "two.toml", "-o", "all.pdf")[1]
    assert len(re.findall(rb"/Type\s*/Page\b", Path("all.pdf").read_bytes())) == 2
    assert "numbered" in cli("shoot", "two.toml", "-o", "each.png")[1]
    assert sorted(path.name for path in Path().iterdir()) == ["all.pdf", "each-1.png", "each-2.png", "two.toml"]


def test_a_failed_figure_leaves_the_file_whole(cli, monkeypatch):
    def fail(path, data):
        path.write_text("half")
        if len(data) > 1:
            raise OSError(28, "No space left on device")

    Path("shot.png").write_text("mine")
    monkeypatch.setattr(Path, "write_bytes", fail)
    assert cli("shoot", "-o", "shot.png")[0] == 2 and Path("shot.png").read_text() == "mine"


def test_a_hunt_saves_its_finds_over_nothing(cli):
    Path("find-1.toml").write_text("# mine")
    assert cli("hunt", "larger_target", "--seed", 1, "--limit", 2, "--save", "find.toml")[0] == 0
    assert Path("find-1.toml").read_text() == "# mine" and len(ss.load("find-3.toml").formations) == 3


def test_control_characters_never_reach_the_terminal(cli):
    table(red((10, 3)), blue((10, 6), name="A\x1b[2J\x9b\rB")).save("odd.toml")
    for command in ("shoot odd.toml", "draw odd.toml", "shoot odd.toml A\x1b", "shoot odd.toml --json"):
        assert all(character == "\n" or character.isprintable() for character in "".join(cli(*command.split())[1:]))


def test_a_console_that_cannot_print_a_name():
    table(red((10, 3), name="武田")).save("été à Kyōto.toml")
    done = python("-m", "samurai_sim", "shoot", "été à Kyōto.toml", PYTHONIOENCODING="cp437")
    assert (done.returncode, done.stderr) == (0, "") and "\\u6b66" in done.stdout


def test_a_ruling_does_not_load_matplotlib():
    script = "import sys; from samurai_sim.cli.main import run; run(['shoot']); sys.exit('matplotlib' in sys.modules)"
    assert python("-c", script).returncode == 0
