"""Files as people save them, and what is said of those that cannot be read."""

import unicodedata
from pathlib import Path

import pytest

import samurai_sim as ss
from samurai_sim.files.examples import shown

CLEAN = """\
table = [24, 16]

[rules]
corridor_margin = 0.5
terrain.forest = { cover = "heavy" }

[[terrain]]
name = "Bois de cèdres"
kind = "forest"
blocks_sight = false
polygon = [[6, 5], [14, 5], [14, 9], [6, 9]]

[[formation]]
name = "Épée"
side = "red"
at = [3, 4.5]
facing = 90
ranks = ["3 samurai_yumi, 1 ashigaru_teppo"]

[[formation]]
name = "Spears"
side = "blue"
at = [10, 7]
ranks = ["2 ashigaru_yari"]

[[expect]]
shooter = "Épée"
order = "shoot"
"""


def refusal(text):
    Path("table.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(ss.ScenarioError) as caught:
        ss.load("table.toml")
    return str(caught.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_endings(encoding, newline):
    path = Path("mes scénarios.toml")
    path.write_bytes(CLEAN.replace("\n", newline).encode(encoding))
    assert ss.load(path) == ss.loads(CLEAN)
    Path("rules.toml").write_bytes(f'# réglé{newline}sight = "any"{newline}'.encode(encoding))
    assert ss.loads('rules_file = "rules.toml"').rules.sight == "any"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('name = "Épée"', unicodedata.normalize("NFD", 'name = "Épée"')),
        ("samurai_yumi", "Yumi Samourai"),
        ("samurai_yumi", "samouraï yumi"),
        ("ashigaru_teppo", "Ashigaru-Teppo"),
        ('"forest"', '"FORET"'),
        ("terrain.forest", "Terrain.forêt"),
        ('"heavy"', '"Lourd"'),
        ('"shoot"', '"Tir"'),
        ("blocks_sight", "Blocks Sight"),
        ("corridor_margin", "corridor-margin"),
        ('[[formation]]\nname = "Spears"', '[[Formation]]\nName = "Spears"'),
        ("3 samurai", "3x samurai"),
        ("3 samurai", "3 × samurai"),
        ("3 samurai", "3xsamurai"),
        ("3 samurai_yumi, 1 ", "2 samurai_yumi + samurai_yumi; "),
        ('["2 ashigaru_yari"]', '"2 ashigaru_yari"'),
        ("4.5", '"4,5"'),
        ("4.5", '"4,5\u00a0UD"'),
        ("90", '"90°"'),
        ("90", '"Est"'),
        ('"red"', '"Red "'),
        ('"red"', '"réd\u200b"'),
        ("corridor_margin =", 'hit_on = "4+"\ncorridor_margin ='),
        ("[6, 9]]", "[6, 9], [6, 9], [6, 5]]"),
        ("[14, 5], [14, 9], [6, 9]", "[6, 9], [14, 9], [14, 5]"),
    ],
)
def test_words_and_numbers_as_people_type_them(clean, typed):
    assert clean in CLEAN and ss.loads(CLEAN.replace(clean, typed)) == ss.loads(CLEAN)


def test_sides_that_differ_in_case_or_spaces_are_not_enemies():
    assert ss.shoot(ss.loads(CLEAN.replace('"blue"', '" RED"')), "Épée").targets == ()


@pytest.mark.parametrize(
    ("clean", "typed", "line", "cause"),
    [
        ("facing", "facign", 17, 'Did you mean "facing"'),
        ("2 ashigaru_yari", "2 ashigaru_yary", 24, 'Did you mean "ashigaru_yari"'),
        ('"Spears"', '"Épée"', 21, "already taken"),
        ("[14, 5], [14, 9]", "[14, 9], [14, 5]", 11, "crosses or touches itself at (10, 7)"),
        ("4.5", "nan", 16, "finite number"),
        ("4.5", "4,5", 16, "decimal comma"),
        ("4.5", "4,05", 16, "decimal comma"),
        ("0.5", "0,5", 4, "decimal comma"),
        ("4.5", '"4 cm"', 16, "ud = "),
        ("4.5", '"1,000"', 16, "decimals or thousands"),
        ('"Spears"', "“Spears”", 21, "curly quotes"),
        ('"Spears"', '"Spears”', 21, "curly quotes"),
        ('["2 ashigaru_yari"]', "[« 2 ashigaru_yari »]", 24, "curly quotes"),
        ("facing = 90", "facing\u00a0= 90", 17, "non-breaking space"),
        ("[10, 7]", "[10,\u202f7]", 23, "non-breaking space"),
        ('"forest"', "forest", 9, "needs quotes"),
        ("false", "False", 10, "lower case"),
        ("[10, 7]", "[10, 7", 23, "bracket"),
        ("facing = 90", "facing = 90\nFacing = 0", 17, "twice"),
        ("facing = 90", "facing = 90\nfacing = 0", 18, "twice"),
        ("2 ashigaru_yari", "2,5 ashigaru_yari", 24, "whole counts"),
        ("2 ashigaru_yari", "0 ashigaru_yari", 24, "whole counts"),
        ('side = "blue"\n', "", 20, '"side" is missing'),
        ("[[terrain]]", "[terrain]", 7, "double brackets"),
        ("[[expect]]", "[[expects]]", 26, 'Did you mean "expect"'),
        ("[10, 7]", "[10,5 ; 7]", 23, "semicolons"),
        ("2 ashigaru_yari", "2 ashigaru_yari et 1 samurai_yari", 24, "a rank such as"),
        ("facing = 90", "title = 'Mine'", 17, "top of the file"),
        ("table = [24, 16]", "sight = 'any'", 1, "under a [rules] header"),
        ("table = [24, 16]", 'rules_file = "rules\\table.toml"', 1, "backslash"),
        ("table =", "format = 2\nnovelty =", 1, "upgrade samurai-sim"),
    ],
)
def test_a_fault_is_reported_once_with_its_file_line_and_cause(clean, typed, line, cause):
    (message,) = refusal(CLEAN.replace(clean, typed)).splitlines()
    assert message.startswith(f"table.toml, line {line}: ") and cause in message


def test_all_of_a_files_errors_come_in_one_report():
    text = CLEAN
    for clean, typed in (
        ("0.5", "0,5"),
        ('"heavy"', '"hevy"'),
        ('"forest"', '"forrest"'),
        ("4.5", "inf"),
        ("3 samurai_yumi", "3 ninja"),
        ('"Spears"', "“Spears”"),
    ):
        text = text.replace(clean, typed)
    assert [message.split(":")[0] for message in refusal(text).splitlines()] == [
        f"table.toml, line {n}" for n in (4, 5, 9, 16, 18, 21)
    ]


@pytest.mark.parametrize(
    "data", [CLEAN.encode("mac_roman"), 'title = "武田"'.encode("shift_jis"), CLEAN.encode() + "# été".encode("cp1252")]
)
def test_an_encoding_that_would_be_misread_is_refused(data):
    assert "UTF-8" in refusal(data)


@pytest.mark.parametrize(
    ("named", "cause"), [("gone.toml", "no such file"), (".", "folder"), ("table.toml", "names itself")]
)
def test_a_rules_file_that_cannot_be_one(named, cause):
    message = refusal(f'\nrules_file = "{named}"')
    assert "table.toml, line 2" in message and cause in message


def test_a_key_given_twice_hides_no_other_fault():
    assert (
        len(refusal(CLEAN.replace("facing = 90", "facing = 90\nfacing = 0").replace("_yari", "_yary")).splitlines())
        == 2
    )


def test_a_rules_file_may_keep_the_header_it_was_pasted_with():
    Path("house.toml").write_text("[rules]\nhit_on = 5")
    assert ss.loads('rules_file = "house.toml"').rules.hit_on == 5


def test_a_fault_in_a_rules_file_has_that_files_line():
    Path("house.toml").write_text('hit_on = 5\nsight = "anny"')
    assert "house.toml, line 2" in refusal('rules_file = "house.toml"')


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (CLEAN.replace("2 ashigaru_yari", "999999999 samurai_yumi"), "bases in a rank"),
        (CLEAN.replace('"2 ashigaru_yari"', '"1 samurai_yumi",' * 51), "ranks"),
        (CLEAN.replace("[6, 9]]", "[6, 9]," * 10_001 + "]"), "points in an outline"),
        (CLEAN.replace("4.5", "1e300"), "to 10000"),
        ("#" * 2_000_001, "bytes"),
        ("table = " + "[" * 100_000, "nesting"),
        ("a." * 100_000 + "b = 1", "nesting"),
        ("[[formation]]\n" * 2001, "formations"),
        ("[[terrain]]\n" * 1001, "pieces"),
        ("[[step]]\n" * 501, "steps"),
        (f"[[terrain]]\nstrip = {{ width = 1, through = {[[x, 0] for x in range(500)]} }}\n" * 5, "along the strips"),
        (
            f"[[terrain]]\nstrip = {{ width = 1, through = {[[x * x % 97, x**3 % 89] for x in range(200)]} }}",
            "crosses itself",
        ),
        ("table = [" + "9" * 5000 + ", 1]", "TOML"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_limits(text, limit):
    assert limit in refusal(text)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('<?xml version="1.0"?>\n<!DOCTYPE svg>\n<svg width="3">\n' + '<path d="M 0 0"/>\n' * 50, "an SVG drawing"),
        ("<!doctype html>\n<html><body>\n<svg></svg>", "an HTML page"),
        ('<?xml version="1.0"?>\n<army/>', "XML"),
        ('{\n "table": [24, 16],\n "title": "x"\n}', "JSON"),
        ('{"a":' * 40 + "1" + "}" * 40, "JSON"),
        ('[\n {"name": "A"}\n]', "JSON"),
        ('{\n "cells": [\n"```"]}', "notebook"),
        ("# mine\nimport samurai_sim as ss\ns = ss.load('x')", "Python"),
        ("title: Mine\nformation:\n  - name: A\n", "YAML"),
        ("name;side\nA;red\nB;blue", "CSV"),
        (f"```toml\n{CLEAN}```\n", "line 1: this is a Markdown fence"),
        (f"Here is the table:\n\n```\n{CLEAN}```\n", "line 3: this is a Markdown fence"),
        (f"{CLEAN}```", "Markdown fence"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "an image"),
        (b"%PDF-1.4\n\xe2\xe3", "a PDF"),
        ("[rules]\nweapons.teppo = { range = 5, }", "TOML 1.0"),
        ("[rules]\nweapons.teppo = {\n  range = 5\n}", "TOML 1.0"),
    ],
    ids=lambda value: value[:12],
)
def test_another_kind_of_file_gets_one_message_that_says_what_it_seems_to_be(text, kind):
    (message,) = refusal(text).splitlines()
    assert message.startswith("table.toml") and kind in message


def test_a_fence_in_the_notes_is_text():
    assert "Markdown" not in refusal('notes = """\n```\n"""\ntable = [24, 16')


@pytest.mark.parametrize("name", ss.examples())
def test_an_example_is_shown_in_both_languages_and_keeps_its_values(name):
    scenario = ss.example(name)
    english = [shown(scenario, text) for text in (scenario.title, scenario.notes)]
    ss.set_language("fr")
    assert shown(scenario, scenario.title) != english[0] and shown(scenario, scenario.notes) != english[1]
    assert ss.example(name) == scenario


def test_a_designers_own_title_is_never_translated(book):
    ss.set_language("fr")
    assert shown(ss.loads(f'title = "{book.title}"'), book.title) == book.title


@pytest.mark.parametrize(
    ("block", "line", "cause"),
    [
        ('[style]\nfont = "Any"\nsides = { red = "goldd" }', 3, 'Did you mean "gold"'),
        ('[Style]\nunits = "cm"', 2, "ud"),
        ('font = "Any"', 1, "under a [style] header"),
        ('\nstyle_file = "gone.toml"', 2, "cannot use the style file"),
        ('\nstyle_file = "table.toml"', 2, "names itself as its style file"),
        ('[[zone]]\nname = "A"\ncircle = { at = [1, 1], diameter = "4 cm" }', 3, "ud = "),
        ('[zone]\nname = "A"', 1, "[[zone]]"),
        ('[[figure]]\nname = "a"\n[[figure]]\nname = "b"\nhide = [\n"axes",\n"legnd"]', 7, 'Did you mean "legend"'),
        ('[[figure]]\nname = "a"\nwidth = 8', 3, "cm"),
    ],
)
def test_a_fault_in_a_style_a_zone_or_a_figure_has_its_line(block, line, cause):
    (message,) = refusal(block).splitlines()
    assert message.startswith(f"table.toml, line {line}: ") and cause in message


@pytest.mark.parametrize("typed", ['units = "cm"', 'sides.red = "goldd"', "fonts = 1"])
def test_a_fault_in_a_style_file_has_that_files_line(typed):
    Path("book.toml").write_text(f"[style]\n{typed}")
    assert "book.toml, line 2" in refusal('style_file = "book.toml"')
