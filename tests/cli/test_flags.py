"""The flags that commands share: help, outputs, real lengths, own functions and the look of a figure."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pdfplumber
import pytest
from PIL import Image

import samurai_sim as ss
from samurai_sim.cli.main import _tidied, commands

REAL = """\
table = "96 x 64 cm"
formation = [
  { name = "Shot", side = "red", at = ["40 cm", "12 cm"], ranks = "4 samurai_yumi" },
  { name = "Horse", side = "blue", at = ["40 cm", "24 cm"], facing = 180, ranks = "2 samurai_cavalry" },
]
"""
WITH_UD = REAL + '[rules]\nud = "4 cm"\nweapons.yumi.range = "14 cm"\n'


def first_target(cli, *arguments):
    status, out, err = cli("shoot", *arguments, "--json")
    assert status == 0, err
    return json.loads(out)["shots"][0]["targets"][0]


@pytest.mark.parametrize("name", ["", *commands.commands])
def test_all_of_the_help_is_translated(cli, name):
    english, french = (cli(*name.split(), "--help", "--lang", lang) for lang in ("en", "fr"))
    assert english[0] == french[0] == 0 and french[1].startswith("Utilisation")
    shared = set(english[1].splitlines()) & set(french[1].splitlines())
    assert not [line for line in shared if re.search("[A-Z][a-z]", line)]
    assert not re.search(r"\b(FILE|NAME|SCENARIOS?|SHOOTERS?|OBSERVERS?|ENEMY|VALUE|FOLDER|CHARGER)\b", french[1])
    flags = [each for each in commands.commands.get(name, commands).params if isinstance(each, click.Option)]
    assert all(typed in english[1] for flag in flags for typed in flag.opts)


@pytest.mark.parametrize("flags", ["--save gone/x.toml", "-o gone/x.toml", "-o gone/x.pdf", "-o x.doc", "--dpi x"])
def test_an_output_is_checked_before_the_work_starts(cli, flags, monkeypatch):
    monkeypatch.setattr(ss, "hunt", lambda *arguments, **options: pytest.fail("the hunt started"))
    assert cli("hunt", "larger_target", *flags.split())[0] == 2 and not list(Path().iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
@pytest.mark.parametrize("cause", ["the disk is full", "reading it has stopped"])
def test_an_answer_that_cannot_be_printed_gets_one_line(cause):
    reading, writing = os.pipe()
    os.close(reading)
    with Path("/dev/full").open("w") as full, os.fdopen(writing) as closed:
        command = [sys.executable, "-m", "samurai_sim", "shoot"]
        done = subprocess.run(command, stdout=full if "full" in cause else closed, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


def test_a_flags_ud_converts_the_table_only_if_the_files_have_none(cli):
    Path("bare.toml").write_text(REAL)
    Path("table.toml").write_text(WITH_UD)
    Path("house.toml").write_text('ud = "6 cm"')
    assert first_target(cli, "bare.toml", "--set", "ud=4 cm")["distance"] == 3
    assert first_target(cli, "bare.toml", "--rules", "house.toml")["distance"] == 2
    assert first_target(cli, "table.toml")["status"] == "priority"
    longer = first_target(cli, "table.toml", "--set", "ud=5cm")
    assert (longer["distance"], longer["status"]) == (3, "out_of_range")


def test_a_length_and_its_ud_may_come_from_different_layers(cli):
    Path("house.toml").write_text('weapons.yumi.range = "20 cm"')
    rules = json.loads(cli("rules", "--rules", "house.toml", "--set", "ud=4cm", "--json")[1])["rules"]
    assert rules["weapons.yumi.range"]["value"] == 5


@pytest.mark.parametrize(
    ("command", "place"),
    [
        ("shoot tie --set weapons.yumi.range=20cm", "--set: weapons.yumi.range"),
        ("odds 3 --set weapons.yumi.range=20cm", "--set: weapons.yumi.range"),
        ("shoot tie --rules house.toml", "house.toml, line 2: weapons.yumi.range"),
        ("rules --rules house.toml", "house.toml, line 2: weapons.yumi.range"),
        ("draw table.toml", "house.toml, line 2: weapons.yumi.range"),
    ],
)
def test_a_real_length_with_no_ud_is_blamed_on_the_layer_that_has_it(cli, command, place):
    Path("house.toml").write_text('hit_on = 4\nweapons.yumi.range = "20 cm"')
    Path("table.toml").write_text('rules_file = "house.toml"')
    status, _, err = cli(*command.split())
    assert status == 2 and place in err and "ud = " in err


@pytest.mark.parametrize(
    ("real", "plain"),
    [
        ("move table.toml Shot --to 44cm 16,4cm", "move table.toml Shot --to 11 4.1"),
        ("move table.toml Shot --to 44 cm 160 mm", "move table.toml Shot --to 11,4"),
        ("sweep table.toml --moving Horse --to 40cm,28cm", "sweep table.toml --moving Horse --to 10 7"),
        ("threat table.toml --probe Horse --spacing 8cm", "threat table.toml --probe Horse --spacing 2"),
        ("shoot table.toml --set weapons.yumi.range=8 cm --units cm", "shoot table.toml --set weapons.yumi.range=2"),
    ],
)
def test_a_flag_takes_real_lengths_and_json_stays_in_ud(cli, real, plain):
    Path("table.toml").write_text(WITH_UD)
    answer = cli(*real.split(), "--json")
    assert answer[0] == 0 and answer == cli(*plain.split(), "--json")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("--to 4,5 9", ["--to", "4,5", "9"]),
        ("--to=-4,5;9", ["--to", "-4,5", "9"]),
        ("--frame 6,0,14,12 -o a", ["--frame", "6", "0", "14", "12", "-o", "a"]),
        ("--measure A,B --measure 0,0 B", ["--measure", "A", "B", "--measure", "0,0", "B"]),
        ("--width 8 cm m", ["--width", "8 cm", "m"]),
        ("--seed 1 m", ["--seed", "1", "m"]),
    ],
)
def test_lists_and_units_as_people_type_them(typed, meant):
    assert _tidied(typed.split()) == meant


def test_a_name_given_with_set_keeps_its_accents(cli):
    assert "Général" in cli("rules", "--set", "troops.Général.mounted=true", "--set", "troops.general.bonus=1")[1]


def test_units_go_on_top_of_a_style_file_which_goes_on_top_of_the_scenarios(cli):
    Path("table.toml").write_text(WITH_UD + '[style]\nunits = "m"')
    Path("book.toml").write_text('units = "cm"')
    for flags, shown in (("", "0.12 m"), ("--style book.toml", "12 cm"), ("--style book.toml --units UD", "3 UD")):
        assert f"at {shown}" in cli("shoot", "table.toml", *flags.split())[1]


OWN = """\
from dataclasses import dataclass
from shapely import distance
print("hello")

@dataclass
class Volley:
    dice: int = 9

def dice(case):
    "Always nine."
    return Volley().dice
"""


def test_own_takes_the_functions_that_the_file_names_after_steps(cli):
    Path("mine.py").write_text(OWN)
    horse = first_target(cli, "rulebook_example", "--own", "mine.py")
    assert (horse["dice"], horse["distance"]) == (9, 3) and "Always nine" in cli("shoot", "--own", "mine.py")[1]


def test_no_toml_file_and_no_other_flag_runs_code(cli):
    Path("mine.py").write_text("open('ran', 'w').close()\ndef sight(case): return True")
    for text in ('rules_file = "mine.py"', 'style_file = "mine.py"', 'rules.own.sight = "mine.py"', 'own = "mine.py"'):
        Path("table.toml").write_text(text)
        assert cli("draw", "table.toml")[0] == 2
    assert cli("shoot", "--rules", "mine.py")[0] == cli("shoot", "--set", "own.sight=mine.py")[0] == 2
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\ndef sight(case)\n", "mine.py, line 2: Python stopped here, with SyntaxError"),
        ("\n\nimport no_such_thing", "mine.py, line 3: Python stopped here, with ModuleNotFoundError"),
        ("raise SystemExit(0)", "mine.py, line 1"),
        ("def sigth(case): ...", 'Did you mean "sight"'),
        ("dice = 3", "none of its functions is named after a stage"),
        ("def sight(case): return 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_faulty_own_file_gets_its_line_and_cause(cli, code, message):
    Path("mine.py").write_text(code)
    status, out, err = cli("shoot", "--own", "mine.py")
    assert (status, out) == (2, "") and message in err


def test_with_a_width_a_pdf_holds_the_figure_alone_in_the_designers_words(cli):
    words = ["--title", "Mine", "--caption", "Look", "--callout", "here", "12,5;2", "--measure", "Shot", "10,0.5"]
    assert (
        cli("shoot", "-o", "a.pdf", "--width", "12cm", "--hide", "axes,legend", "--frame", "4,0,16,12", *words)[0] == 0
    )
    with pdfplumber.open("a.pdf") as pdf:
        (page,) = pdf.pages
        text = page.extract_text()
        assert page.width == pytest.approx(12 / 2.54 * 72, abs=0.1)
    assert all(word in text for word in ("Mine", "Look", "here")) and "nearest eligible" not in text


def test_dpi_sets_the_pixels_of_a_png(cli):
    assert cli("draw", "tie", "-o", "a.png", "--width", "4in", "--dpi", 50)[0] == 0
    with Image.open("a.png") as image:
        assert image.width == 200


def test_a_figures_options_with_no_figure_are_remarked_on(cli):
    assert "-o FILE" in cli("shoot", "--width", "8cm")[2]
    assert "(--dpi)" in cli("hunt", "larger_target", "--tries", 1, "-o", "find.toml", "--dpi", 50)[2]


def test_check_passes_over_the_files_that_scenarios_share(cli, book):
    Path("book.toml").write_text('font = "DejaVu Serif"')
    Path("house.toml").write_text('weapons.yumi.range = "20 cm"')
    book.save("one.toml")
    for given in (["."], ["*.toml"], ["book.toml", "house.toml", "one.toml"]):
        assert [each["file"] for each in json.loads(cli("check", *given, "--json")[1])["scenarios"]] == ["one.toml"]
    assert cli("check", "book.toml", "house.toml")[0] == cli("check", "z*.toml")[0] == 2


def test_a_scenario_given_as_rules_or_as_a_style_gets_one_message(cli, book):
    book.save("one.toml")
    for flag in ("--rules", "--style"):
        (message,) = cli("shoot", flag, "one.toml")[2].splitlines()
        assert "a whole scenario" in message


@pytest.mark.parametrize(
    ("text", "flag"),
    [('ud = "40 mm"\n[terrain.paddy]\ncover = "none"', "--rules"), ('units = "cm"\nfont = "Arial"', "--style")],
)
def test_rules_or_a_style_given_as_a_scenario_get_one_message(cli, text, flag):
    Path("army.toml").write_text(text)
    for lang in ("en", "fr"):
        (message,) = cli("rules", "army.toml", "--lang", lang)[2].splitlines()
        assert message.startswith("army.toml") and flag in message


def test_a_misused_command_is_answered_in_french_with_its_own_help(cli):
    assert "SCÉNARIO" in cli("draw", "--lang", "fr")[2] and "shoot --help" in cli("shoot", "--frame", "1")[2]


@pytest.mark.parametrize("command", ["shoot", "draw"])
def test_an_html_output_is_a_page_in_the_language_asked_for(cli, command):
    status, out, _ = cli(command, "tie", "-o", "Fight.HTML", "--lang", "fr")
    page = Path("Fight.HTML").read_text("utf-8")
    assert status == 0 and "Fight.HTML" in out and 'lang="fr"' in page and "Left" in page
