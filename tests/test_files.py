"""Files as people save them, and what is said of those that cannot be read."""

import unicodedata
from pathlib import Path

import pytest
import shapely
from tables import blue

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
        ("4.5", '"4 cm"', 16, "lengths in UD"),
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


@pytest.mark.parametrize("name", ss.examples())
def test_each_example_saves_and_loads_back_equal(name):
    scenario = ss.example(name)
    for each in (scenario, ss.Scenario(**scenario.fields())):
        each.save("saved.toml")
        assert ss.load("saved.toml") == scenario


def test_a_circle_stays_a_circle_and_a_shape_keeps_its_holes():
    ring = shapely.Point(30, 20).buffer(6).difference(shapely.Point(30, 20).buffer(1))
    scenario = (
        ss.example("wood_between").change("Wood", at=(20, 9)).add(ss.Terrain(name="Ring", kind="fort", shape=ring))
    )
    scenario.save("saved.toml")
    assert "circle = { at = [20, 9], diameter = 4 }" in Path("saved.toml").read_text()
    assert ss.load("saved.toml").footprint("Ring").equals(ring)


def test_a_rules_file_is_rebased_or_else_written_in():
    Path("other").mkdir()
    Path("house.toml").write_text("hit_on = 5\nweapons.yumi.range = 7")
    scenario = ss.loads('rules_file = "house.toml"\n[rules]\nhit_on = 6').with_rules(weapons={"yumi": {"range": 6}})
    scenario.save("other/saved.toml")
    assert 'rules_file = "../house.toml"' in Path("other/saved.toml").read_text()
    assert ss.load("other/saved.toml") == scenario
    Path("house.toml").unlink()
    scenario.save("alone.toml")
    assert ss.load("alone.toml") == scenario


COMMENTED = """\
# My table
title = "Mine"   # keep
[[formation]]  # first
Name = "Shot"
side = 'red'
at = [ "10 UD",   # across
       3 ]
ranks = "4x Samurai Yumi"

# The wood comes between the formations.
[[terrain]]
name = "Wood"
kind = "forêt"
[terrain.circle]
at = [18, 8]
diameter = 5.0

[[formation]]
name = "Spears"
side = "blue"
at = [10, 7]
facing = "south" # towards us
ranks = ["2 ashigaru_yari"]
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda s: s, "", ""),
        (lambda s: s.change("Shot", at=(10, 3.5)), "       3 ]", "       3.5 ]"),
        (lambda s: s.change("Shot", facing=5), 'Yumi"\n', 'Yumi"\nfacing = 5\n'),
        (lambda s: s.change("Spears", facing=0), '"south"', "0"),
        (lambda s: s.change("Spears", name="Pikes"), "Spears", "Pikes"),
        (lambda s: s.change("Wood", at=(17, 8)), "[18, 8]", "[17, 8]"),
        (lambda s: s.change("Wood", turn=30), 'forêt"\n', 'forêt"\nturn = 30\n'),
        (lambda s: s.with_rules(sight="any"), "# keep\n", '# keep\n\n[rules]\nsight = "any"\n'),
        (lambda s: s.remove("Wood"), COMMENTED[COMMENTED.index("[[terrain]]") : COMMENTED.index("5.0") + 4], ""),
        (
            lambda s: s.add(blue((1, 1), name="New", facing=0)),
            'yari"]\n',
            'yari"]\n\n[[formation]]\nname = "New"\nside = "blue"\nat = [1, 1]\nranks = ["2 ashigaru_yari"]\n',
        ),
    ],
)
def test_saving_changes_only_what_changed(change, old, new, newline):
    path = Path("table.toml")
    path.write_bytes(COMMENTED.replace("\n", newline).encode())
    change(ss.load(path)).save(path)
    assert path.read_bytes().decode() == COMMENTED.replace(old, new).replace("\n", newline)


ARRAYS = """\
formation = [
  { name = "A", side = "red", at = [3, 3], ranks = "samurai_yumi" }, # one
  { name = "B", side = "red", at = [9, 3], ranks = [
    "2 Yumi Samouraï", # two
    "1 Yumi Samouraï", # three
  ] },
]
[[terrain]]
name = "W"
kind = "forest"
polygon = [[0, 9], # four
  [6, 9], [6, 15], [0, 9]]
"""


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        (
            lambda s: s.change("B", ranks=[*s["B"].ranks, "samurai_yumi"]),
            '"1 Yumi Samouraï", "1 samurai_yumi", # three',
        ),
        (lambda s: s.change("B", ranks=s["B"].ranks[:1]), '"2 Yumi Samouraï", # two'),
        (lambda s: s.change("W", at=(5, 11)), "[[1, 9], # four\n  [7, 9], [7, 15], [1, 9]]"),
        (lambda s: s.remove("A"), "# one\n# two\n# three\nformation"),
    ],
)
def test_comments_inside_arrays_are_kept(change, kept):
    changed = change(ss.loads(ARRAYS))
    changed.save("saved.toml")
    text = Path("saved.toml").read_text("utf-8")
    assert kept in text and text.count("#") == 4 and ss.load("saved.toml") == changed


def test_a_failed_save_leaves_the_file_whole(book, monkeypatch):
    def full_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("table.toml").write_text("# mine")
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(ss.ScenarioError, match="disk is full"):
        book.save("table.toml")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("table.toml", "# mine")]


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
