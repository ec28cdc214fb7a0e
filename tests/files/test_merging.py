"""The three-way merge of texts, and TOML 1.1."""

import tomllib
from pathlib import Path

import pytest
from tables import ROOT

import samurai_sim as ss
from samurai_sim.files import merging, syntax
from samurai_sim.files.versions import Version

BASE = """title = "Ford"

# the wood
[[terrain]]
name = "Wood"
kind = "forest"
circle = { at = [5, 5], diameter = 5 }

[[formation]]
name = "A"
side = "red"
at = [10, 3]
ranks = "4 samurai_yumi"

[[expect]]
shooter = "A"
"""


def merged(mine, theirs, base=BASE):
    old = Version(base, Path()).identified()
    version, clashes = merging.merge(old, old.followed_by(mine), old.followed_by(theirs))
    return version.text, [address[-1] for address in clashes]


def changed(*pairs, text=BASE):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def test_the_parts_of_one_outline_merge():
    move, widen = ("[5, 5]", "[6, 6]"), ("diameter = 5", "diameter = 7")
    assert merged(changed(*move), changed(*widen)) == (changed(*move, *widen), [])


def test_two_kinds_of_outline_clash():
    mine = changed("[5, 5]", "[6, 6]")
    text, clashes = merged(
        mine, changed("circle = { at = [5, 5], diameter = 5 }", "polygon = [[0, 0], [6, 0], [0, 6]]")
    )
    assert ss.loads(text) == ss.loads(mine) and clashes == ["outline"]


def test_keys_are_the_same_however_they_are_spelt():
    mine, theirs = BASE + "[rules]\nweapons.teppo.range = 5\n", BASE + "[Rules.Weapons.Teppo]\nRange = 6\ndice = 2\n"
    assert merged(mine, theirs) == (theirs.replace("Range = 6", "Range = 5"), ["range"])


def test_a_rule_taken_back_leaves_its_neighbour():
    base = BASE + "[rules]\nweapons.teppo = { range = 5 }\n"
    text, clashes = merged(BASE, changed("range = 5", "range = 5, dice = 2", text=base), base)
    assert tomllib.loads(text)["rules"] == {"weapons": {"teppo": {"dice": 2}}} and not clashes


def test_what_the_other_side_adds_follows_a_renaming():
    more = '\n[[figure]]\nname = "f"\nshooter = "A"\ncallouts = [{ text = "A", at = "A" }]\n'
    text, clashes = merged(changed('"A"', '"B"'), BASE + more)
    assert (text, clashes) == ((BASE + more).replace('"A"', '"B"').replace('text = "B"', 'text = "A"'), [])


def test_two_new_things_of_one_name_are_both_kept_unless_they_are_alike():
    zone = '\n[[zone]]\nname = "Camp"\ncircle = { at = [3, 3], diameter = 2 }\n'
    assert merged(BASE + zone, BASE + zone + "# same\n") == (BASE + zone + "# same\n", [])
    text, _ = merged(BASE + zone, BASE + zone.replace("[3, 3]", "[9, 9]"))
    assert {zone.name: zone.at for zone in ss.loads(text).zones} == {"Camp": (9, 9), "Camp 2": (3, 3)}


def test_a_thing_renamed_and_moved_by_hand_is_still_that_thing():
    theirs = changed('"A"', '"B"', "[10, 3]", "[12, 3]", '"Wood"', '"Bois"', "[5, 5]", "[6, 6]", "forest", "hamlet")
    mine = ("4 samurai", "6 samurai", "diameter = 5", "diameter = 7")
    assert merged(changed(*mine), theirs) == (changed(*mine, text=theirs), [])


@pytest.mark.parametrize("name", ["every_key", "every_key_1_1", "saved_battle", "skirmish", "windows_french"])
def test_every_layout_merges_and_keeps_every_comment(name):
    scenario = ss.load(ROOT / f"tests/compatibility/format_1/{name}.toml")
    first, last = scenario.formations[0].name, scenario.formations[-1].name
    mine, theirs = (lambda s: s.change(first, name="Mine", facing=33)), (lambda s: s.change(last, at=(1, 1)))
    texts = []
    for edit in (mine, theirs, lambda s: s, lambda s: mine(theirs(s))):
        edit(scenario).save("t.toml")
        texts.append(Path("t.toml").read_bytes().decode())
    assert merged(*texts[:3]) == (texts[3], [])


NEWER = """title = "\\e\\x41\\\\x41 {"  # stays
rules = {  # the house's
hit_on = 5,  # tested
  weapons = { teppo = { range = 5, },
  },
}
zone = [
  { name = "Z", circle = { at = [3, 3], diameter = 2 } }, { name = "Y",  # second
    polygon = [
      [0, 0],  # corner
      [4, 0], [0, 4],
    ], },
]
"""
OLDER = """title = "\\u001B\\u0041\\\\x41 {"  # stays
# the house's
# tested
rules = { hit_on = 5, weapons = { teppo = { range = 5 } } }
zone = [
  { name = "Z", circle = { at = [3, 3], diameter = 2 } }, \n  # second
  { name = "Y", polygon = [
      [0, 0],  # corner
      [4, 0], [0, 4],
    ] },
]
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_toml_1_1_becomes_1_0_and_each_comment_stays_with_its_thing(ending):
    assert syntax.as_toml_1_0(NEWER.replace("\n", ending)) == OLDER.replace("\n", ending)
    assert syntax.as_toml_1_0(OLDER) == OLDER and ss.loads(OLDER).rules.hit_on == 5


def test_a_file_in_toml_1_1_is_saved_in_1_0(monkeypatch):
    import tomli  # it reads TOML 1.1, as Python does from 3.15 on

    monkeypatch.setattr(syntax, "tomllib", tomli)
    ss.loads(NEWER).with_rules(hit_on=3).save("t.toml")
    syntax.parse.cache_clear()
    assert Path("t.toml").read_text("utf-8") == OLDER.replace("hit_on = 5", "hit_on = 3")
