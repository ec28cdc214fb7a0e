import json
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import blue, box, red, scatter, seeds, table

import samurai_sim as ss
from samurai_sim.model import limits

BOWS = red((12, 1.5))  # four yumi, which reach 6 UD


def spears(y, x=12, ranks="2 ashigaru_yari"):
    return blue((x, y), ranks)


def places(game):
    return [event.ruling.to for event in game.events if event.action != "shoot"]


def actions(game):
    return " ".join(event.action for event in game.events)


def test_a_walk_is_shot_at_after_each_move_that_ends_in_range():
    game = ss.charge(table(BOWS, spears(14.5)), "Spears", "Shot", seed=1)
    assert actions(game) == "move move shoot move shoot contact"
    assert places(game) == [(12, 10.5), (12, 6.5), (12, 2.5), (12, 1.5)]
    assert game.odds["Spears"] == ss.odds(8) and game.odds["Shot"].dice == 0
    assert isinstance(game, ss.Game) and game.arrived and game.reason == "Spears reaches Shot in 4 moves"
    assert [event.number for event in game.events] == [1, 2, 3, 4, 5, 6]


def test_a_run_takes_fewer_shots():
    game = ss.charge(table(BOWS, spears(14.5)), "Spears", "Shot", order="courir")
    assert (actions(game), game.order, game.odds["Spears"].mean) == ("move shoot contact", "run", 2)


def test_a_move_stops_flush_with_a_wood_that_it_would_straddle_and_then_has_its_cover():
    game = ss.charge(table(BOWS, spears(14.5), box(9, 3.5, 15, 11)), "Spears", "Shot")
    assert places(game) == [(12, 11), (12, 7), (12, 3.5), (12, 1.5)]
    assert game.odds["Spears"].mean == 2 * ss.odds(4, cover="light").mean
    assert "allows 4; further on, Spears would straddle the edge of Wood" in game.events[0].ruling.reason
    assert "further on" not in game.events[1].ruling.reason


def test_a_runner_goes_round_the_wood():
    game = ss.charge(table(BOWS, spears(14.5), box(9, 4, 14, 11)), "Spears", "Shot", order="run")
    assert game.arrived and places(game)[0][0] == pytest.approx(14.75)
    assert "round Wood" in game.events[0].ruling.reason


def test_every_enemy_that_may_shoot_does_so_once_and_no_other():
    others = red((7, 4), name="Flank", facing=90), red((17, 4), name="Busy", facing=270), red((2, 2), name="Far")
    decoy = blue((15, 4), name="Decoy", facing=90)
    game = ss.charge(table(BOWS, spears(7.5), *others, decoy), "Spears", "Shot")
    assert [event.formation for event in game.events if event.action == "shoot"] == ["Shot", "Flank"]


def test_a_charge_is_shot_at_with_bonuses_and_under_own_functions():
    skilled = table(BOWS, spears(14.5), weapons={"yumi": {"bonus": 1}})
    assert ss.charge(skilled, "Spears", "Shot").odds["Spears"].mean == 8 * Fraction(2, 3)
    far_shooting = skilled.with_rules(own={"dice": lambda case: 1})
    assert ss.charge(far_shooting, "Spears", "Shot").odds["Spears"] == ss.odds(3)


def test_nobody_shoots_if_the_standard_order_does_not():
    scenario = table(BOWS, spears(7.5), orders={"standard": {"shoots": False}})
    assert actions(ss.charge(scenario, "Spears", "Shot")) == "move contact"


def test_a_seed_fixes_the_rolls_and_the_odds_need_none():
    games = [ss.charge(table(BOWS, spears(14.5)), "Spears", "Shot", seed=seed) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2] and games[0].odds == games[2].odds


@pytest.mark.parametrize(
    ("things", "order", "events", "reason"),
    [
        ([spears(1.5)], "standard", "", "already in contact"),
        ([spears(9)], "shoot", "", "no further .* to Shot: .*shoot order allows 0"),
        ([spears(9), red((12, 9), name="Wall")], "standard", "", "no way .*in contact with Wall"),
        ([spears(9), box(9, 8, 15, 12)], "run", "", "no way .*starts inside Wood"),
        ([spears(9), box(9, 0, 15, 4)], "run", "", "no way .*cannot surprise"),
        ([spears(14), box(9, 0, 15, 1.5)], "run", "move shoot move shoot", "no further .*cannot surprise"),
        ([spears(14, ranks=["2 ashigaru_yari"] * 6), box(0, 8, 24, 12)], "standard", "move", "no further .*too big"),
        ([spears(9), red((12, 7), ["2 ashigaru_yari"] * 6, "Wall")], "standard", "move", "in contact with Wall, and"),
    ],
)
def test_a_charge_that_does_not_move_on_says_why(things, order, events, reason):
    scenario = ss.Scenario(table=(24, 20)).add(BOWS, *things)
    game = ss.charge(scenario, "Spears", "Shot", order=order)
    assert actions(game) == events and game.arrived == ("already" in reason)
    assert re.search(reason, game.reason) and game.reason in str(game)


@settings(max_examples=25)
@given(seeds, st.sampled_from(["standard", "run"]))
def test_each_move_ends_at_the_last_legal_place_on_the_shortest_slide(seed, order):
    scenario = scatter(seed, formations=4, pieces=3)
    game = ss.charge(scenario, "F0", "F1", order=order)
    tables = [scenario, *(event.scenario for event in game.events if event.action != "shoot")]
    for before, after in pairwise([*tables, *tables[-1:] * (not game.arrived)]):
        if (path := ss.contact(before, "F0", "F1", order=order).path) is not None:
            end = shapely.Point(after["F0"].at)
            assert path.distance(end) < 1e-6 and not after.errors
            limit = min(path.length, ss.reach(before, "F0", order=order).allowance)
            for further in np.arange(path.project(end) + 0.01, limit, 0.2):
                assert not ss.move(before, "F0", path.interpolate(further).coords[0], order=order).legal


def test_a_charge_is_at_an_enemy(book):
    with pytest.raises(ss.RuleError, match="Horse"):
        ss.charge(book, "Horse", "Spears")


def test_a_crawl_is_refused_rather_than_played_for_ever(monkeypatch):
    monkeypatch.setitem(limits.MOST, "steps", 5)
    with pytest.raises(ss.RuleError, match="more than 5 steps"):
        ss.charge(table(BOWS, spears(14.5), troops={"ashigaru_yari": {"move": 0.01}}), "Spears", "Shot")


def test_the_command_gives_the_same_json_in_each_language(cli):
    table(BOWS, spears(14.5)).save("open.toml")
    command = "charge", "open.toml", "Spears", "Shot", "--order", "run", "--seed", 1
    status, english, _ = cli(*command, "--json")
    data = json.loads(english)
    assert status == 0 and english == cli(*command, "--json", "--lang", "fr")[1]
    assert (data["arrived"], Fraction(data["odds"]["Spears"]["mean"])) == (True, 2)
    assert "arrive au contact de Shot en 2 mouvements" in cli(*command, "--lang", "fr")[1]


@pytest.mark.parametrize(("y", "panels"), [(7.5, 3), (1.5, 1)])
def test_the_storyboard_has_a_panel_for_each_step_or_shows_the_table_as_it_stands(y, panels):
    figure = ss.charge(table(BOWS, spears(y)), "Spears", "Shot").storyboard(width="16 cm", hide=["legend"], title="")
    assert len(figure.axes) == panels and figure.get_figwidth() == pytest.approx(16 / 2.54)


def test_a_charger_is_shot_at_as_a_larger_target_and_not_only_as_the_priority():
    near, block = blue((10, 5), "1 ashigaru_yari", "Near"), blue((12.4, 12), ["2 ashigaru_yari"] * 2, "Block")
    shots = [e for e in ss.charge(table(red((11, 3)), near, block), "Block", "Shot").events if e.action == "shoot"]
    assert shots and (shots[0].ruling["Block"].status, list(shots[0].rolls)) == ("larger", ["Block"])
