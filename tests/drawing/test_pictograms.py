"""Every troop has an emblem of its own."""

from itertools import combinations

import pytest
import shapely

import samurai_sim as ss
from samurai_sim.drawing.pictograms import Emblem, emblems
from samurai_sim.figures import fonts
from samurai_sim.model.entries import SYMBOLS

ARMY = {
    "général": {"mounted": True},
    "porte-étendard": {},
    "moine": {"symbol": "naginata"},
    "paysan": {},
    "ronin": {"symbol": "浪"},
    "archer monté": {"weapon": "yumi", "mounted": True},
    "garde": {"weapon": "yumi", "bonus": 1},
    "artilleur": {"weapon": "canon"},
    "frondeur": {"weapon": "fronde"},
}
WEAPONS = {"canon": {"range": 12, "support": False}, "fronde": {"range": 3, "support": False}}


def test_a_troop_gets_the_symbol_that_it_states_or_that_suits_it():
    found = emblems(ss.Rules(troops=ARMY, weapons=WEAPONS))
    assert [emblem.symbol for emblem in found.values()] == [
        *("teppo", "teppo", "yumi", "yumi", "yari", "yari", "katana", "cavalry"),
        *("general", "banner", "naginata", "foot", "浪", "yumi", "yumi", "cannon", "star"),
    ]
    assert [emblem.mounted for emblem in list(found.values())[8:]] == ["mounted" in troop for troop in ARMY.values()]


def test_no_two_troops_share_an_emblem_however_many_there_are():
    found = emblems(ss.Rules(troops={f"levy_{n}": {"mounted": n % 3 == 0} for n in range(60)}))
    assert len(set(found.values())) == len(found) == 68
    assert all(len(emblem.on_base().text) <= 2 for emblem in found.values())


def test_a_troop_keeps_its_emblem_when_others_are_added():
    rules = ss.Rules(troops=ARMY, weapons=WEAPONS)
    more = rules.changed({"troops": {"aaa": {"symbol": "naginata"}, "abb": {"weapon": "yumi"}}})
    assert emblems(rules).items() <= emblems(more).items()


@pytest.mark.parametrize("depth", [1, 2])
def test_emblems_stay_on_their_base_and_differ_by_more_than_a_speck(depth):
    kinds = [(s, m, grade) for s in SYMBOLS for m, grade in ((False, 0), (False, 1), (s != "cavalry", 0))]
    shapes = [Emblem(*kind).on_base(1, depth).shape for kind in {*kinds, *(("yumi", False, g) for g in range(6))}]
    assert shapely.box(-0.5, -depth / 2, 0.5, depth / 2).contains(shapely.union_all(shapes))
    assert min(a.symmetric_difference(b).area for a, b in combinations(shapes, 2)) > 0.025


@pytest.mark.parametrize("text", ["G", "WW", "$$", "é", "-"])
def test_characters_fit_a_square(text):
    box = fonts.outline(text).get_extents()
    assert 0.3 < max(box.size) < 1.001 and abs(box.p0 + box.p1).max() < 1e-6
