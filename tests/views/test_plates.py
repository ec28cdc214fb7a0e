"""Figures of several moves, of maps, and with parts of their labels hidden."""

import itertools

import pytest
from matplotlib.text import Text

import samurai_sim as ss
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.palette import palette_of
from samurai_sim.lab.plates import MapLayer
from samurai_sim.model.diagram import MAPS
from samurai_sim.views.plate import draw_map

MOVES = [{"formation": "Runners", "move": [16, 8]}, {"formation": "Runners", "move": [16, 8], "order": "run"}]


def words(scenario, **block):
    figure = scenario.replace(figures=[{"name": "a", **block}]).figure("a")
    return [each.get_text() for each in figure.findobj(Text) if each.get_text()]


def drawn(scenario, kind, name):
    drawing = Drawing(palette_of(scenario), (0, 0, *scenario.table), 0.03)
    draw_map(drawing, MapLayer(kind, scenario, name, "standard").made())
    return drawing


@pytest.mark.parametrize(
    ("hide", "label"),
    [
        (["verdicts", "distances", "names"], "6d6"),
        (["verdicts", "dice"], "Horse\n3 UD"),
        (["distances", "dice"], "Horse\npriority"),
        (["verdicts", "distances", "dice"], "Horse"),
    ],
)
def test_each_part_of_a_targets_label_can_be_hidden(book, hide, label):
    assert label in words(book, shooter="Shot", hide=hide, width="8 cm")


def test_a_distance_that_is_measured_is_not_said_twice(book):
    assert sum("3 UD" in each for each in words(book, shooter="Shot", measure=[("Horse", "Shot")])) == 1


def test_several_moves_are_drawn_checked_renamed_and_saved():
    wood = ss.example("run_round_wood").replace(figures=[{"name": "a", "moves": MOVES}])
    assert {"standard 6.4 UD", "run 6.7 UD"} <= set(words(wood, moves=MOVES))
    assert len(ss.check(wood, strict=True)) == 1
    meant = wood.replace(figures=[{"name": "a", "moves": [MOVES[0] | {"legal": False}, MOVES[1]]}])
    meant.change("Runners", name="Coureurs").save("a.toml")
    assert ss.check(ss.load("a.toml"), strict=True) == () and "Runners" not in ss.load("a.toml").source.text


@pytest.mark.parametrize(
    "whose", [{"shooter": "Shot"}, {"formation": "Shot"}, {"shooter": "Spears", "formation": "Shot"}]
)
def test_a_map_is_of_the_formation_or_else_of_the_shooter(book, whose):
    assert any("Shot could score" in each for each in words(book, map="firing", **whose))


@pytest.mark.parametrize(
    ("block", "told"),
    [
        ({"map": "threat"}, "formation"),
        ({"map": "thret", "formation": "Shot"}, "threat"),
        ({"shooter": "Shot", "formation": "Horse"}, "formation"),
        ({"shooter": "Shot", "moves": MOVES}, "shooter"),
        ({"moves": [{"formation": "Shot"}]}, "move"),
        ({"map": "firing", "formation": "Horse"}, "nothing to shoot with"),
    ],
)
def test_a_block_that_cannot_be_says_why(book, block, told):
    with pytest.raises(ss.ScenarioError, match=told):
        words(book, **block)


def test_a_diagram_of_a_map_changes_with_what_the_map_shows(book):
    figures = [{"name": kind, "formation": "Horse", "map": kind} for kind in ("threat", "reach", "dead_ground")]
    book.replace(expects=[], figures=figures).save("old.toml")
    ss.load("old.toml").with_rules(hit_on=5).save("new.toml")
    assert [row["name"] for row in ss.changes("new.toml", since="old.toml").rows if row["kind"] == "figure"] == [
        "threat"
    ]


def test_no_two_maps_share_a_colour():
    scenario, fills = ss.example("skirmish"), {}
    for kind in MAPS:
        drawing = drawn(scenario, kind, "Archers")
        fills[kind] = {drawing.look(each).fill for each in drawing.items if drawing.look(each).opacity < 1} - {None}
    assert all(fills.values()) and not any(
        first & second for first, second in itertools.combinations(fills.values(), 2)
    )


def test_a_shade_means_the_same_on_any_table(book):
    def shades(scenario):
        drawing = drawn(scenario, "threat", "Horse")
        return {each.keys[0].text: drawing.look(each).fill for each in drawing.shapes("shade")}

    many, few = shades(book), shades(book.change("Shot", ranks="3 samurai_yumi"))
    assert 0 < len(few) < len(many) and few.items() <= many.items()


@pytest.mark.parametrize("width", ["8 cm", "17 cm"])
def test_a_studys_chart_breaks_no_word(book, width):
    troops = ["ashigaru_teppo", "samurai_teppo", "ashigaru_yumi", "samurai_yumi", "samurai_cavalry", "samurai_katana"]
    found = ss.study(book, vary={"Shot.ranks": [[f"4 {each}"] for each in troops]}, progress=False)
    ax = found.plot(width=width)
    labels = ax.get_xticklabels()
    assert [each.get_text().split()[-1] for each in labels] == troops
    ax.figure.canvas.draw()
    assert all(ax.figure.bbox.contains(*each.get_window_extent().p0) for each in labels)
