"""Saving: what loads back, and what becomes of comments, spellings and real lengths."""

from pathlib import Path

import pytest
import shapely
from tables import blue

import samurai_sim as ss
from samurai_sim.files import patching, saving


def saved(scenario, path="saved.toml"):
    scenario.save(path)
    assert ss.load(path) == scenario
    return Path(path).read_bytes().decode()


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
        (lambda s: s.remove("Wood"), COMMENTED[COMMENTED.index("# The wood") : COMMENTED.index("5.0") + 5], ""),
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
    "2 Yari Samouraï", # three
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
            '"2 Yari Samouraï", # three\n    "1 samurai_yumi",\n',
        ),
        (lambda s: s.change("B", ranks=s["B"].ranks[:1]), '"2 Yumi Samouraï", # two'),
        (lambda s: s.change("W", at=(5, 11)), "[[1, 9], # four\n  [7, 9], [7, 15], [1, 9]]"),
        (lambda s: s.change("B", ranks=s["B"].ranks[::-1]), '"2 Yari Samouraï", # three\n    "2 Yumi Samouraï", # two'),
        (lambda s: s.change("W", circle={"at": (3, 12), "diameter": 4}), "# four\ncircle = {"),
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


def test_an_inline_list_loses_one_formation_and_gains_another():
    text = saved(ss.loads(ARRAYS).remove("A").add(blue((1, 1), name="C", facing=0)))
    new = '  { name = "C", side = "blue", at = [1, 1], ranks = ["2 ashigaru_yari"] },\n'
    assert text == ARRAYS.replace(ARRAYS.splitlines(True)[1], "").replace("  ] },\n", "  ] },\n" + new)


def test_a_change_of_shape_keeps_its_lines_comment():
    scenario = ss.loads('[[terrain]]\nname = "W"\ncircle = { at = [5, 5], diameter = 4 } # old oaks\nkind = "fort"\n')
    text = saved(scenario.change("W", polygon=[(0, 0), (5, 0), (5, 5)]))
    assert text == '[[terrain]]\nname = "W"\npolygon = [[0, 0], [5, 0], [5, 5]] # old oaks\nkind = "fort"\n'


def test_a_new_formation_does_not_inherit_the_comments_of_one_in_the_same_place():
    scenario = ss.loads(COMMENTED)
    assert "towards us" not in saved(scenario.remove("Spears").add(scenario["Spears"].changed({"name": "Twin"})))
    assert "towards us" in saved(scenario.change("Spears", name="Pikes", at=(3, 9), side="green", ranks="samurai_yumi"))


def test_a_heading_and_a_banner_outlive_the_formation_under_them():
    block = '[[formation]]\nname = "{}"\nside = "red"\nat = [3, 3]\nranks = "samurai_yumi"\n'.format
    scenario = ss.loads(f"# My war\n{block('A')}# --- Reserves ---\n# about B\n{block('B')}{block('C')}")
    assert saved(scenario.remove("A", "B")) == f"# My war\n\n# --- Reserves ---\n\n{block('C')}"


def test_a_rename_keeps_the_comments_of_what_names_it():
    text = COMMENTED + '\n[[expect]]\nshooter = "Shot"\n[expect.dice]\nSpears = 4 # all of them\n'
    assert saved(ss.loads(text).change("Spears", name="Pikes")) == text.replace("Spears", "Pikes")


@pytest.mark.parametrize("error", [IndexError, RecursionError, ss.ScenarioError])
def test_whatever_stops_the_patching_the_file_is_written_afresh_with_its_line_endings(error, monkeypatch):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(patching.Patch, "put_entries", fail)
    text = saved(ss.loads(COMMENTED.replace("\n", "\r\n")).remove("Wood"))
    assert text.count("\n") == text.count("\r\n") and text.startswith("# My table\r\n# keep\r\n")


REAL = """\
table = "120 x 80 cm"

[rules]
ud = "4 cm" # measured
bases.foot = "30 x 30 mm"
weapons.teppo = { range = "20 cm" }
troops."Archer monté" = { weapon = "yumi", mounted = true }
terrain."Rizière" = { cover = "light" }

[[zone]]
name = "Camp"
rectangle = { at = ["0 cm", "80mm"], size = "40 x 16 cm" }

[[formation]]
name = "A"
side = "red"
at = ["40,4 cm", 3] # here
ranks = "2 archer monte"
"""


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda s: s.change("A", at=(11.1, 3)), "40,4 cm", "44,4 cm"),
        (lambda s: s.change("A", at=(10 / 3, 3)), '"40,4 cm"', "3.3333333333333335"),
        (lambda s: s.change("A", at=("40,4 cm", "6 in")), "3]", '"6 in"]'),
        (lambda s: s.replace(table=(40, 20)), "120 x", "160 x"),
        (lambda s: s.with_rules(weapons={"teppo": {"range": "8 in"}}), "20 cm", "8 in"),
        (lambda s: s.change("A", ranks="3 archer_monte"), '"2 archer monte"', '["3 Archer monté"]'),
        (lambda s: s.with_rules(hit_on=4), '"light" }\n', '"light" }\nhit_on = 4\n'),
        (
            lambda s: s.with_rules(weapons={"yumi": {"dice": 2}}),
            '"light" }\n',
            '"light" }\nweapons.yumi = { dice = 2 }\n',
        ),
        (lambda s: s.replace(style={"units": "cm"}), '80 cm"\n', '80 cm"\n\n[style]\nunits = "cm"\n'),
    ],
)
def test_real_lengths_and_own_names_stay_as_typed_unless_they_change(change, old, new):
    assert saved(change(ss.loads(REAL))) == REAL.replace(old, new)


def test_a_new_ud_rewrites_only_the_lengths_that_would_move():
    wanted = REAL
    for old, new in (('"4 cm"', '"5 cm"'), ("120 x 80", "150 x 100"), ("80mm", "100mm"), ("40 x 16", "50 x 20")):
        wanted = wanted.replace(old, new)
    assert saved(ss.loads(REAL).with_rules(ud="5 cm")) == wanted.replace("40,4", "50,5")


@pytest.mark.parametrize("ud", ["4 cm", "5 cm", "1.3 in"])
def test_a_fresh_file_keeps_real_lengths_marks_and_accents(ud):
    paddy = ss.Terrain(name="P", kind="riziere", circle={"at": (9, 9), "diameter": 4})
    text = saved(ss.loads(REAL).with_source(None).add(paddy).with_rules(ud=ud, sight="centre"))
    assert all(typed in text for typed in ('"20 cm"', '"2 Archer monté"', 'troops."Archer monté"', 'kind = "Rizière"'))
    assert ("40,4 cm" in text) == (ud == "4 cm") and ss.load("saved.toml").rules.mark("sight") == "custom"


def test_without_its_ud_a_table_is_saved_in_ud():
    text = 'table = "120 x 80 cm" # ours\n[rules]\nud = "4 cm"\n'
    assert saved(ss.loads(text).with_rules(ud=None)) == "table = [30, 20] # ours\n[rules]\n"


def test_a_value_that_is_no_longer_stated_leaves_the_file():
    text = "[rules]\nhit_on = 4\nweapons = { yumi.range = 6, teppo = { range = 5, dice = 2 }, dard = { range = 1 } }\n"
    scenario = ss.loads(text).replace(rules={"weapons": {"teppo": {"dice": 2}}})
    assert saved(scenario) == "[rules]\nweapons = { teppo = { dice = 2 } }\n"


def test_a_side_that_is_spelt_anew_keeps_its_line():
    text = '[style]\nsides = { Oda = "gold", Takeda = "red" } # clans\n'
    changed = ss.loads(text).replace(style={"sides": {"Ōda": "gold", "Takeda": "red"}})
    assert saved(changed) == text.replace("Oda", '"Ōda"')


def test_own_functions_are_left_out_with_a_warning(book):
    with pytest.warns(UserWarning, match=r"saved.toml is saved without your own functions \(sight\)") as caught:
        book.with_rules(hit_on=5, own={"sight": lambda case: True}).save("saved.toml")
    assert caught[0].filename == __file__ and ss.load("saved.toml") == book.with_rules(hit_on=5)


SHARING = 'rules_file = "house.toml"\nstyle_file = "book.toml"\ntable = "120 x 80 cm" # ours\n'


@pytest.fixture
def sharing():
    Path("house.toml").write_text('ud = "4 cm"\nweapons.yumi = { range = 7, dice = 2 }')
    Path("book.toml").write_text('units = "cm"\nsides = { red = "gold" }')
    return ss.loads(SHARING)


def test_what_the_shared_files_say_is_not_copied_into_the_scenario(sharing):
    changed = sharing.with_rules(weapons={"yumi": {"range": 8}}).replace(style={"units": "UD", "sides": {"b": "teal"}})
    own = '\n[rules]\nweapons.yumi = { range = 8 }\n\n[style]\nsides.b = "teal"\nunits = "UD"\n'
    assert saved(changed) == SHARING + own and saved(changed.with_source(None)).endswith(own)


def test_a_shared_file_that_has_gone_is_written_in_and_the_other_stays(sharing):
    Path("book.toml").unlink()
    text = saved(sharing)
    assert "book.toml" not in text and "house.toml" in text and "gold" in text and '80 cm" # ours' in text


def test_a_standalone_text_needs_no_other_file(sharing):
    text = saving.standalone(sharing)
    assert "_file" not in text and ss.loads(text, "elsewhere") == sharing
