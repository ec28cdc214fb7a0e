"""The options of a figure block, as `.plot()` takes them."""

import inspect

import numpy as np
import pytest
import shapely
from matplotlib import pyplot
from matplotlib.colors import to_hex
from pictures import assert_tidy, results, texts, words
from tables import red

import samurai_sim as ss
from samurai_sim.model.diagram import FigureOptions


def centimetres(ax):
    return ax.figure.get_figwidth() * 2.54


@pytest.fixture
def shot(book):
    return ss.shoot(book.with_rules(ud="4 cm"), "Shot")


@pytest.mark.parametrize("kind", [ss.Scenario, ss.Shot, ss.Move, ss.ThreatMap])
def test_plot_names_and_explains_every_option(kind):
    for name in (*FigureOptions.readers(), "style"):
        assert name in inspect.signature(kind.plot).parameters and f"\n{name}\n" in inspect.getdoc(kind.plot)


@pytest.mark.parametrize("kind", ["problems", "crowded shot", "odds", "move", "melee", "threat", "sweep", "comparison"])
def test_a_column_is_exactly_as_wide_as_asked_and_tidy(kind):
    ax = results()[kind]().plot(width="8 cm", lang="fr")
    assert centimetres(ax) == pytest.approx(8) and min(text.get_fontsize() for text in texts(ax.figure)) >= 7
    assert_tidy(ax.figure)


@pytest.mark.parametrize(
    ("width", "expected", "below"), [("60 mm", 6, True), ("7 in", 17.78, False), ("A3", 29.7, False)]
)
def test_the_legend_moves_below_as_room_shrinks(book, width, expected, below):
    ax = ss.shoot(book, "Shot").plot(width=width)
    assert_tidy(ax.figure)
    assert centimetres(ax) == pytest.approx(expected) and (ax.get_legend().get_window_extent().y1 < ax.bbox.y0) == below


def test_what_cannot_be_done_says_what_to_hide():
    host = [red((1 + 2 * i, 1 + 1.5 * j), "2 samurai_yumi", f"F{i}.{j}") for i in range(12) for j in range(10)]
    scenario = ss.Scenario(table=(24, 15), formations=host)
    with pytest.raises(ss.SamuraiError, match=r'no room.*"names"'):
        scenario.plot(width="6 cm")
    assert not pyplot.get_fignums() and centimetres(scenario.plot(width="6 cm", hide=["names"])) == pytest.approx(6)


@pytest.mark.parametrize(
    ("options", "frame", "per_ud"), [({"scale": "1:10"}, None, 0.4), ({"scale": "1:1"}, (8, 1, 12, 4), 4)]
)
def test_a_scale_is_true_and_shows_the_whole_table_unless_framed(shot, options, frame, per_ud):
    ax = shot.plot(**options, frame=frame)
    assert options["scale"] in words(ax.figure)
    assert tuple(ax.viewLim.extents) == (frame or (0, 0, *shot.scenario.table))
    assert np.divide(ax.bbox.size, ax.viewLim.size) / ax.figure.dpi * 2.54 == pytest.approx(per_ud)


def test_the_designers_words_take_the_place_of_ours(shot):
    ax = shot.plot(
        title="$1 & <b>",
        caption="Take your pick.",
        callouts=[{"text": "nearest", "at": "Horse"}, {"text": "far off", "at": ("88 cm", 14)}],
        measure=[("Shot", "Spears")],
        hide=["statuses", "legend"],
        style={"units": "cm"},
    )
    said = words(ax.figure).split(" | ")
    assert {"$1 & <b>", "Take your pick.", "nearest", "far off", "20 cm"} <= set(said) and "UD" not in "".join(said)
    assert ax.viewLim.contains(22, 14) and ax.get_legend() is None
    assert_tidy(ax.figure)


def test_what_falls_outside_the_frame_is_mentioned(shot):
    with pytest.warns(UserWarning, match='"lost" lies outside the frame'):
        shot.plot(frame=(6, 0, 14, 12), callouts=[{"text": "lost", "at": (20, 2)}])


def test_a_sized_figure_leaves_out_the_reasons():
    move = ss.move(ss.example("run_round_wood"), "Runners", to=(12, 10), order="run")
    assert "Values used" in words(move.plot().figure) and "Values used" not in words(move.plot(width="17 cm").figure)


def test_a_style_goes_on_top_of_the_scenarios(book):
    scenario = book.replace(style={"sides": {"red": "gold", "blue": "black"}})
    ax = scenario.plot(style={"sides": {"blue": "#123456"}, "font": "DejaVu Serif"})
    assert {"#ffd700", "#123456"} <= {to_hex(patch.get_facecolor()) for patch in ax.patches}
    assert {text.get_fontname() for text in texts(ax.figure)} == {"DejaVu Serif"}


def test_the_callers_axes_keep_their_size_and_title(shot):
    figure, ax = pyplot.subplots()
    ax.set_title("Mine")
    before = ax.get_position().bounds
    shot.plot(ax=ax, title="", hide=["legend"])
    assert "shooting" not in words(figure) and ax.get_title() == "Mine"
    assert ax.get_position().bounds == pytest.approx(before)


def test_our_title_gives_way_to_the_callers(shot):
    ax = shot.plot(ax=pyplot.subplots()[1])
    assert "shooting" in words(ax.figure)
    ax.set_title("Mine")
    assert "shooting" not in words(ax.figure)


def test_a_threat_map_keeps_the_whole_table_in_view():
    scenario = ss.example("skirmish")
    ax = ss.threat_map(scenario, "Archers", "Spears", spacing=1).plot()
    assert ax.viewLim.contains(0, 0) and ax.viewLim.contains(*scenario.table)


@pytest.mark.parametrize(
    ("block", "phrase"),
    [
        ({}, "Horse"),
        ({"shooter": "Shot", "target": "Spears", "order": "shoot"}, "fires at Spears"),
        ({"formation": "Shot", "move": (12, 3), "facing": 10}, "where it started"),
        ({"formation": "Horse", "contact": "Shot"}, "path of its centre"),
        ({"formation": "Horse"}, "Where Horse can go"),
    ],
)
def test_a_block_draws_what_it_names(book, block, phrase):
    figure = book.replace(figures=[{"name": "one", "width": "12 cm", **block}]).figure("one")
    assert phrase in words(figure) and figure.get_figwidth() * 2.54 == pytest.approx(12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width": "1 cm"}, "from 4 cm"),
        ({"width": 8}, "with its unit"),
        ({"scale": "1:10"}, 'ud = "4 cm"'),
        ({"hide": ["nmes"]}, 'Did you mean "names"'),
        ({"measure": [("Shot", "Hrse")]}, 'Did you mean "Horse"'),
        ({"style": {"units": "cm"}}, "length of a UD"),
    ],
)
def test_a_bad_option_names_its_remedy_and_leaves_no_window(book, options, message):
    with pytest.raises(ss.SamuraiError, match=message):
        book.plot(**options)
    assert not pyplot.get_fignums()


def test_options_that_make_no_sense_there_are_refused(book):
    with pytest.raises(ss.SamuraiError, match="is for maps"):
        ss.odds(3).plot(frame=(0, 0, 1, 1))
    with pytest.raises(ss.SamuraiError, match="cannot size your axes"):
        book.plot(ax=pyplot.subplots()[1], width="8 cm")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_targets_label_is_nearer_to_it_than_to_its_rival(book, lang):
    ax = ss.shoot(book, "Shot").plot(width="8 cm", lang=lang)
    for name, rival in (("Horse", "Spears"), ("Spears", "Horse")):
        (middle,) = (shapely.Point(text.get_position()) for text in ax.texts if text.get_text().startswith(f"{name}\n"))
        assert middle.distance(book.footprint(name)) < middle.distance(book.footprint(rival)) - 0.3


def test_what_is_hidden_is_not_said_elsewhere():
    shot = ss.shoot(ss.example("in_and_behind"), "Shot")
    said = words(shot.plot(title="", hide=["names"]).figure)
    assert "hidden" in said and not any(thing.name in said for thing in shot.scenario)
    assert "d6" not in words(shot.plot(hide=["statuses"]).figure)
    said = words(ss.example("illegal_placements").plot(title="", hide=["warnings"]).figure)
    assert not any(word in said for word in ("Error", "overlap", "illegal", "narrow"))


def test_a_set_up_sheet_is_saved_as_one(book):
    book.replace(figures=[{"name": "sheet", "setup": True, "width": "A4"}]).save("sheet.toml")
    (block,) = ss.load("sheet.toml").figures
    assert (block.setup, block.width) == (True, "A4")


def test_cover_shows_on_a_threat_map(book):
    covered = words(ss.threat_map(ss.example("covers"), "Shot", "Scouts", spacing=0.5).plot().figure)
    assert "5d6, mean hits 1.8" in covered and "5d6, mean hits 2.5" in covered
    assert "mean hits" not in words(ss.threat_map(book, "Shot", "Horse", spacing=0.5).plot().figure)
