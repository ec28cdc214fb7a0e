import json
from itertools import combinations
from math import hypot

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from matplotlib.text import Text
from tables import blue, box, ragged_woods, red, scatter, seeds, table

import samurai_sim as ss
from samurai_sim.geometry import ways
from samurai_sim.geometry.ways import shortest_way
from samurai_sim.views.registry import report
from samurai_sim.words.reasons import overriding


def zone(name, side, *bounds):
    return ss.Zone(name=name, side=side, shape=shapely.box(*bounds))


CAMPS = zone("South", "red", 0, 0, 24, 2), zone("North", "blue", 0, 14, 24, 16)
SHRINE = zone("Shrine", None, 11, 7, 13, 9)
# Each side has as much heavy cover near its zone, but only red's is by the shrine.
LOPSIDED = *CAMPS, SHRINE, box(10, 2.5, 14, 6.5, "Fort", "fort"), box(0, 9.5, 4, 13.5, "Crag", "escarpment")


def measures(*things, **rules):
    return {row.pop("measure"): tuple(row.values()) for row in ss.fairness(table(*things, **rules)).rows}


def test_a_mirrored_map_is_even():
    woods = box(9, 1, 15, 5), box(9, 11, 15, 15, "Other wood")
    fair = ss.fairness(table(*CAMPS, SHRINE, *woods, red((3, 1.5)), blue((3, 14.5), "4 samurai_yumi")))
    assert len(fair.rows) == 10 and all(row["red"] == row["blue"] for row in fair.rows) and fair.uneven == ()
    assert all(list(row) == ["measure", "red", "blue"] for row in fair.rows) and "uneven" not in str(fair)


def test_one_side_alone_is_measured_and_is_spelt_as_its_army_is():
    fair = ss.fairness(table(zone("South", "RED", 0, 0, 24, 2), red((3, 1.5))))
    assert fair.rows[0] == {"measure": "zone area", "red": 48} and "nothing to compare" in str(fair)


def test_a_sides_zones_count_together_once_and_only_on_the_table():
    more = zone("Flank", "Red", -5, 0, 2, 6)
    assert measures(*CAMPS, more)["zone area"] == (48 + 8, 48)


def test_cover_is_measured_in_the_zone_and_within_one_run_and_the_best_counts():
    found = measures(*CAMPS, box(0, 1, 4, 12), box(2, 0, 6, 4, "Fort", "fort"), box(10, 0, 14, 4, "Rice", "field"))
    assert (found["light cover in zone"], found["heavy cover in zone"]) == ((2, 0), (8, 0))
    assert (found["light cover within one run"], found["heavy cover within one run"]) == ((36 - 6, 24), (16, 0))


def test_one_run_is_at_the_commonest_pace_under_the_rules():
    horse = [red((x, 2), "1 samurai_cavalry", f"Horse {x}") for x in (3, 6)]
    runs = [ss.fairness(table(*CAMPS, *things)).run for things in ([], horse, [*horse[:1], blue((3, 15))])]
    assert runs == [8, 12, 8] and ss.fairness(table(*CAMPS, orders={"run": {"moves": 3}})).run == 12


def test_a_walk_crosses_terrain_and_a_run_goes_round():
    found = measures(*CAMPS, SHRINE, box(8, 2, 17, 6))
    assert found["walk to Shrine"] == (5, 5)
    assert found["run to Shrine"] == pytest.approx((4 + hypot(3, 1), 5), abs=1e-5)
    assert (
        measures(*CAMPS, SHRINE, box(8, 2, 17, 6), orders={"run": {"avoids_terrain": False}})["run to Shrine"][0] == 5
    )


@pytest.mark.parametrize("barrier", [[box(0, 3, 24, 7)], [box(0, 3, 12, 7), box(12, 3, 24, 7, "Other wood")]])
def test_no_run_slips_along_the_tables_edge_or_down_a_seam(barrier):
    fair = ss.fairness(table(*CAMPS, SHRINE, *barrier))
    assert fair.rows[-2] == {"measure": "run to Shrine", "red": None, "blue": 5}
    assert fair.favours["run to Shrine"] == ("blue",) and "no way" in str(fair)


def test_an_objective_in_terrain_or_off_the_table_has_no_way_and_one_in_the_zone_is_reached():
    found = measures(
        *CAMPS, SHRINE, box(10, 6, 14, 10), zone("Well", None, 1, 0, 2, 1), zone("Far", None, 30, 0, 32, 2)
    )
    assert found["run to Shrine"] == found["walk to Far"] == (None, None)
    assert found["run to Well"] == found["walk to Well"] == (0, 13)


def test_no_run_leaves_a_clearing_and_a_zone_off_the_table_has_nothing():
    ring = ss.Terrain(name="Ring", kind="forest", shape=shapely.box(0, 0, 9, 9) - shapely.box(3, 3, 6, 6))
    found = measures(zone("Glade", "red", 2, 2, 7, 7), zone("Away", "blue", 30, 0, 32, 2), SHRINE, ring, red((20, 2)))
    assert (found["walk to Shrine"], found["run to Shrine"]) == ((4, None), (None, None))
    assert found["zone area"] == (25, 0) and found["share of zone hidden"] == (None, None)


def test_what_is_seen_and_hidden_is_dead_ground_and_needs_armies():
    things = *CAMPS, box(10, 6, 14, 10), red((12, 2.375))
    assert "share of table seen" not in measures(*things[:-1])
    found = measures(*things)
    assert found["share of table seen"] == (pytest.approx(1 - 74 / 384), None)
    assert found["share of zone hidden"] == (None, pytest.approx(26 / 48))
    assert not any("share" in name for name in ss.fairness(table(*things)).uneven)


def test_cover_by_the_objective_favours_the_side_that_is_nearer_to_it():
    fair = ss.fairness(table(*LOPSIDED))
    assert fair.rows[-1] == {"measure": "walk to cover at Shrine", "red": 0.5, "blue": 7.5}
    assert fair.favours == {"run to Shrine": ("blue",), "walk to cover at Shrine": ("red",)}


def test_the_walks_to_cover_come_last_in_the_order_of_the_objectives():
    found = measures(*LOPSIDED, zone("Well", None, 0, 14, 1, 15), red((20, 1.5)))
    assert list(found)[-3:] == ["share of zone hidden", "walk to cover at Shrine", "walk to cover at Well"]
    assert found["walk to cover at Well"] == (7.5, 0.5)


@pytest.mark.parametrize(
    ("pieces", "rules", "walks"),
    [
        pytest.param([box(19, 5, 23, 9)], {}, (3, 5), id="just in range"),
        pytest.param([box(19.1, 5, 23.1, 9)], {}, (None, None), id="out of range"),
        pytest.param([box(19.1, 5, 23.1, 9)], {"weapons": {"teppo": {"range": 7}}}, (3, 5), id="a longer weapon"),
        pytest.param([box(14, 5, 18, 9, kind="field")], {}, (None, None), id="no cover"),
        pytest.param([box(14, 5, 18, 9, kind="field", cover="light")], {}, (3, 5), id="cover of its own"),
        pytest.param([box(14, 5, 20, 6)], {}, (None, None), id="narrow"),
        pytest.param([box(14, 5, 20, 6)], {"min_terrain_diameter": 1}, (3, 8), id="wide enough for these rules"),
        pytest.param([box(14, 1, 18, 5), box(6, 9, 10, 13, "Other wood")], {}, (0, 1), id="each side's nearest"),
        pytest.param([box(10, -4, 14, 0)], {"weapons": {"yumi": {"range": 9}}}, (None, None), id="off the table"),
    ],
)
def test_cover_at_an_objective_gives_cover_is_not_narrow_and_is_in_range(pieces, rules, walks):
    assert measures(*CAMPS, SHRINE, *pieces, **rules)["walk to cover at Shrine"] == walks


def test_an_objective_with_no_cover_is_even_and_says_so():
    fair = ss.fairness(table(*CAMPS, SHRINE))
    assert fair.uneven == () and "no cover" in str(fair) and "no way" not in str(fair)


def test_a_measure_favours_the_most_ground_or_the_shortest_way_and_any_side_within_a_tenth_of_that():
    camps = zone("A", "red", 0, 0, 24, 2), zone("B", "blue", 0, 14, 23, 16), zone("C", "green", 8, 7, 10, 9)
    favours = ss.fairness(table(*camps, SHRINE)).favours
    assert favours == {"zone area": ("red", "blue"), "walk to Shrine": ("green",), "run to Shrine": ("green",)}
    assert ss.fairness(ss.example("river_crossing")).favours["share of zone hidden"] == ("Oda",)


def figure_text(fair, lang):
    figure = fair.plot(lang=lang).figure
    return " ".join(" ".join(text.get_text().split()) for text in figure.findobj(Text))


@pytest.mark.parametrize(
    ("lang", "phrases", "gone"),
    [
        ("en", ["Walk to cover at Shrine", "favours red", "within 8 UD", "Mori has formations but no zone"], "one run"),
        (
            "fr",
            ["Marche vers un couvert", "avantage rouge", "à 8 UD au plus", "Mori a des formations"],
            "à une course",
        ),
    ],
)
def test_text_html_and_figure_say_who_is_favoured_how_far_near_is_and_who_has_no_zone(lang, phrases, gone):
    fair = ss.fairness(table(*LOPSIDED, red((20, 8)).changed({"side": "Mori"})))
    with overriding(lang):
        shown = fair.explain(), report(fair).html(), figure_text(fair, lang)
    for text in shown:
        assert [phrase for phrase in phrases if phrase not in text] == [] and gone not in text


def test_the_figure_measures_a_walk_once_though_two_objectives_share_it():
    fair = ss.fairness(table(*LOPSIDED, zone("Well", None, 16, 7, 17, 8)))
    assert figure_text(fair, "en").count("blue: 7.5 UD to cover") == 1


def test_json_keeps_the_keys_of_the_rows_and_says_who_is_favoured_and_who_has_no_zone(cli):
    table(*LOPSIDED, red((20, 8)).changed({"side": "Mori"})).save("map.toml")
    found = json.loads(cli("fairness", "map.toml", "--json", "--lang", "fr")[1])
    assert found["rows"][4] == {"measure": "heavy cover within one run", "red": 18, "blue": 18}
    assert found["favours"]["walk to cover at Shrine"] == ["red"] and list(found["favours"]) == found["uneven"]
    assert found["without_zone"] == ["Mori"]


def test_a_side_has_its_zone_however_it_is_spelt():
    armies = red((3, 1.5)), blue((3, 14.5)), blue((9, 14.5), name="More").changed({"side": "BLUE"})
    assert ss.fairness(table(zone("South", "RED", 0, 0, 24, 2), *armies)).without_zone == ("blue",)
    assert "Warning" not in str(ss.fairness(table(*CAMPS, *armies)))


def test_ragged_woods_measure_as_in_version_1_1():
    rows = ss.fairness(ragged_woods(300)).rows[3:9]
    assert [(row["red"], row["blue"]) for row in rows] == [
        *((39.967129, 39.953179), (0, 0), (13, 9.848858), (13.197054, 10.124552)),
        *((0.915278, 0.927259), (1, 0.575243)),
    ]


def test_progress_is_one_count_over_both_armies_and_the_ways(monkeypatch, capsys):
    monkeypatch.setattr("samurai_sim.lab.progress.PATIENCE", 0)
    scenario, told = ragged_woods(30), []
    ss.fairness(scenario, progress=lambda *counts: told.append(counts))
    ss.fairness(scenario, progress=False)
    assert told == [(done, 20) for done in range(1, 21)] and not capsys.readouterr().err
    ss.fairness(scenario)
    assert "Measuring the map" in capsys.readouterr().err


@pytest.mark.parametrize(("width", "uneven"), [(21.7, ()), (21.5, ("zone area",))])
def test_a_measure_is_uneven_beyond_a_tenth(width, uneven):
    assert ss.fairness(table(CAMPS[0], zone("North", "blue", 0, 14, width, 16))).uneven == uneven


@pytest.mark.parametrize(
    ("things", "message"),
    [
        ([SHRINE], "No side has a zone"),
        ([zone("A", "measure", 0, 0, 2, 2)], "Rename"),
        ([*CAMPS, red((0, 0))], "table"),
    ],
)
def test_a_table_that_cannot_be_measured(things, message):
    with pytest.raises(ss.SamuraiError, match=message):
        ss.fairness(table(*things))


def way_by_sampling(start, goal, walls, size):
    """Every link between the corners of the walls and points along both outlines."""
    ends = [shapely.get_coordinates(area.exterior.segmentize(0.25)) for area in (start, goal)]
    points = np.concatenate([*ends, shapely.get_coordinates(shapely.buffer(walls, 1e-4, join_style="mitre"))])
    first, second = np.array(list(combinations(range(len(points)), 2))).T
    lines = shapely.linestrings(np.stack([points[first], points[second]], axis=1))
    blocked = shapely.union_all(walls)
    shapely.prepare(blocked)
    on_table = ((points >= 0) & (points <= size)).all(axis=1)
    clear = ~shapely.intersects(blocked, lines) & on_table[first] & on_table[second]
    links = np.full((len(points),) * 2, np.inf)
    links[first[clear], second[clear]] = links[second[clear], first[clear]] = shapely.length(lines[clear])
    distance = np.where(np.arange(len(points)) < len(ends[0]), 0, np.inf)
    for _ in range(60):
        distance = np.minimum(distance, (distance[:, None] + links).min(axis=0))
    return distance[len(ends[0]) : len(ends[0]) + len(ends[1])].min()


@settings(max_examples=20)
@given(seeds)
def test_the_shortest_way_agrees_with_a_search_of_every_link(seed):
    walls = scatter(seed, formations=0, pieces=6).ground.pieces
    start, goal = shapely.box(0.1, 0.1, 3, 2), shapely.Polygon([(15, 11), (17.9, 10), (17, 13.9)])
    way, sampled = shortest_way(start, goal, walls, (18, 14)), way_by_sampling(start, goal, walls, (18, 14))
    if way is None:
        assert sampled == np.inf
    else:
        assert sampled - 0.3 < way.length <= sampled + 1e-6 and not shapely.intersects(walls, way).any()


# A wall with a bay in its north side, and a spur in that bay whose tip is at (12, 8).
BAY = shapely.Polygon([(6, 4), (18, 4), (18, 10), (16, 10), (16, 5), (12, 8), (8, 5), (8, 10), (6, 10)])


def test_a_way_bends_in_a_bay_that_holds_its_ends():
    start, goal = shapely.box(8.2, 5.5, 8.5, 6), shapely.box(15.5, 5.5, 15.8, 6)
    way = shortest_way(start, goal, np.array([BAY]), (24, 16))
    assert way.length == pytest.approx(2 * hypot(3.5, 2), abs=1e-5)


def test_a_way_bends_in_a_bay_that_other_walls_drive_it_into():
    walls = np.array([BAY, shapely.box(9, 7, 10, 17), shapely.box(14, 7, 15, 17), shapely.box(11, -1, 13, 5)])
    way = shortest_way(shapely.box(1, 10, 2, 11), shapely.box(22, 10, 23, 11), walls, (24, 16))
    assert way.length == pytest.approx(2 * (6 + hypot(1, 3) + 1 + hypot(2, 1)), abs=1e-4)


def test_few_corners_of_a_ragged_wood_are_tried(monkeypatch):
    tried, by_corners = [], ways._by_corners
    monkeypatch.setattr(
        ways, "_by_corners", lambda corners, *more: tried.append(len(corners)) or by_corners(corners, *more)
    )
    ss.fairness(ragged_woods(300))
    assert 0 < max(tried) < 60


def test_the_report_states_each_method_in_the_scenarios_units():
    scenario = ss.example("river_crossing").with_rules(ud="4 cm").replace(style={"units": "cm"})
    fair = ss.fairness(scenario)
    assert all(
        text in str(fair)
        for text in ("2304 square cm", "cover within 32 cm", "within 24 cm of the objective", "Run: ", "Hidden: ")
    )
    assert "inégal" in fair.explain(lang="fr") and fair.rows[0]["Oda"] == 144


@pytest.mark.parametrize("command", [("fairness",), ("dead-ground", "Oda"), ("dead-ground", "Oda bows", "Oda horse")])
def test_the_commands_give_the_same_json_in_each_language(cli, command):
    arguments = command[0], "river_crossing", *command[1:], "--json"
    status, english, _ = cli(*arguments)
    assert status == 0 and english == cli(*arguments, "--lang", "fr")[1]
    assert json.loads(english).keys() >= ({"rows", "uneven"} if len(command) == 1 else {"area", "share"})
