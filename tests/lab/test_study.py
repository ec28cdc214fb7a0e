import csv
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, product
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.text import Text

import samurai_sim as ss
from samurai_sim.lab.tallies import mean, share, tallies
from samurai_sim.model.lengths import MILLIMETRES
from samurai_sim.views.registry import record

RANGE = "weapons.teppo.range"
RANKS = [["6 samurai_yumi"], ["3 samurai_yumi"] * 2]


def column(study, name, **where):
    return [row[name] for row in study.rows if where.items() <= row.items()]


def test_the_rows_are_those_of_a_loop_over_every_combination(book):
    tables = [book, ss.example("covers")]
    study = ss.study(
        tables, vary={"weapons.yumi.range": [3, 6], "hit_on": [4, 5], "Shot.ranks": RANKS}, shooters="Shot"
    )
    expected = []
    for table, reach, hit_on, ranks in product(tables, [3, 6], [4, 5], RANKS):
        before = ss.shoot(table, "Shot")
        after = table.with_rules(weapons={"yumi": {"range": reach}}, hit_on=hit_on).change("Shot", ranks=ranks)
        for t in ss.shoot(after, "Shot"):
            old = before[t.name]
            expected.append(
                {"scenario": table.title, "weapons.yumi.range": reach, "hit_on": hit_on, "Shot.ranks": tuple(ranks)}
                | {"shooter": "Shot", "target": t.name, "status": t.status, "distance": t.distance, "cover": t.cover}
                | {"dice": t.dice, "mean_hits": float(t.odds.mean)}
                | {"changed": (t.status, t.dice, t.odds) != (old.status, old.dice, old.odds)}
            )
    assert study.rows == expected
    assert [list(row) for row in study.rows] == [list(row) for row in expected]
    assert len(pd.DataFrame(study.rows).groupby("Shot.ranks").mean_hits.mean()) == 2


def test_the_summary_counts_changes_and_gives_the_means(book):
    study = ss.study(book, vary={RANGE: [2, 4, 5]})
    assert [(t.changed, t.rulings) for t in tallies(study)] == [(1, 2), (0, 2), (1, 2)]
    assert [(t.mean_hits.value, t.best_shot.value) for t in tallies(study)] == [(2, 2), (2.5, 3), (3, 3)]
    assert ["4", "0", "of", "2", "2.50", "3"] in [line.split() for line in str(study).splitlines()]
    assert "interval" not in str(study) and "2,50" in study.explain(lang="fr")


def test_the_best_shot_is_at_a_target_that_may_be_chosen(book):
    screened = book.change("Spears", ranks="3 ashigaru_yari").add(
        ss.Terrain(name="Fort", kind="fort", rectangle={"at": (10, 6), "size": (4, 3)})
    )
    shot = ss.shoot(
        screened.with_rules(weapons={"teppo": {"range": 9}}, terrain={"fort": {"blocks_sight": False}}), "Shot"
    )
    assert shot["Spears"].status == "screened" and shot["Spears"].odds.mean > shot["Horse"].odds.mean
    assert tallies(ss.study(shot.scenario))[0].best_shot.value == float(shot["Horse"].odds.mean)


def test_an_illegal_table_gives_one_row_and_is_explained(book):
    study = ss.study(book, vary={"Horse.at": [(10, 6), (10, 9.5)]})
    lacking = dict.fromkeys(["shooter", "target", "distance", "cover", "dice", "mean_hits"])
    assert study.rows[2:] == [
        {"scenario": book.title, "Horse.at": (10, 9.5), "status": "illegal", "changed": True, **lacking}
    ]
    assert "1 of the 2 tried" in str(study) and "overlap" in str(study)
    assert tallies(study)[1].mean_hits is None


def test_values_that_only_clash_with_each_other_make_an_illegal_table(book):
    study = ss.study(book, vary={"hit_on": [2, 4], "fumble_on": [2, 1]})
    assert column(study, "status", hit_on=2, fumble_on=2) == ["illegal"]
    assert len(study.rows) == 7


def test_a_table_that_is_illegal_as_given_can_be_mended(book):
    study = ss.study(book.change("Horse", at=(10, 9.5)), vary={"Horse.at": [(10, 9.5), (10, 6)]})
    assert [(row["status"], row["changed"]) for row in study.rows] == [
        ("illegal", False), ("priority", True), ("larger", True),
    ]  # fmt: skip


def test_a_piece_is_varied_at_any_depth_and_a_name_may_hold_dots(book):
    wood = ss.Terrain(name="St. Anne", kind="forest", circle={"at": (10, 11), "diameter": 7})
    table = book.add(wood)
    study = ss.study(table, {"St. Anne.circle.diameter": [7, 7.5]}, measure=lambda s: dict(s["St. Anne"].circle))
    assert column(study, "value") == [{"at": (10, 11), "diameter": 7}, {"at": (10, 11), "diameter": 7.5}]
    covers = ss.study(table, {"St. Anne.cover": ["none", "heavy"]})
    assert column(covers, "cover", target="Spears") == ["none", "heavy"]


def test_a_formation_may_have_the_name_of_an_option_or_begin_with_anothers(book):
    table = book.change("Horse", name="weapons").change("Spears", name="Shot.1")
    study = ss.study(table, {"weapons.at": [(10, 5)], "Shot.1.at": [(10, 9)], RANGE: [9]})
    assert [(row["distance"], row["dice"]) for row in study.rows] == [(2, 6), (6, 6)]


def test_only_many_nameless_tables_are_taken_for_random_ones(book):
    nameless = book.replace(title="")
    studies = [ss.study(tables, measure=id) for tables in ([nameless] * 9, [book] * 10, [book, *[nameless] * 10])]
    assert not any(study.random for study in studies)
    assert column(studies[0], "scenario")[:2] == ["#1", "#2"]


def test_the_title_names_a_table_only_if_it_is_alone(book):
    assert str(ss.study(book)).startswith(book.title) and "livre" in ss.study(book).explain(lang="fr")
    assert str(ss.study([book, book])).startswith("A study of 2 tables")


def test_a_shooter_with_no_target_has_a_best_shot_of_nothing(book):
    assert tallies(ss.study(book, {"Shot.facing": [180]}))[0].best_shot.value == 0


def test_a_measure_is_excused_only_for_asking_an_illegal_table_for_a_ruling(book):
    with pytest.raises(ss.HuntError, match="Hors"):
        ss.study(book, measure=lambda table: table["Hors"])
    with pytest.raises(ss.HuntError, match="ZeroDivisionError"):
        ss.study(book, {"max_bases": [3]}, measure=lambda table: 1 / 0)
    assert column(ss.study(book, {"max_bases": [11]}, measure=lambda table: len(table.problems)), "value") == [1]


def test_the_rules_table_of_covers_does_not_take_the_column(book):
    (row, _) = ss.study(book, {"cover": [{"light": 2}]}).rows
    assert (row["rules.cover"], row["cover"]) == ("light=2", "none")


def test_real_lengths_arrays_and_own_functions_may_be_values(book):
    def one_die(case):
        return 1

    study = ss.study(
        book.with_rules(ud="4 cm"), {RANGE: ["20 cm"], "hit_on": np.arange(4, 5), "own.dice": [None, one_die]}
    )
    assert column(study, "dice", target="Spears") == [6, 1]
    assert json.loads(json.dumps(study.rows[-1]))["own.dice"] == "one_die"


def test_whoever_gains_or_loses_a_weapon_has_rows(book):
    assert column(ss.study(book, {"Shot.ranks": ["6 ashigaru_yari"]}), "changed") == [True, True]
    assert set(column(ss.study(book, {"Horse.ranks": ["2 samurai_yumi"]}), "shooter")) == {"Shot", "Horse"}


def test_shooters_and_order_are_honoured():
    assert set(column(ss.study(ss.example("battle"), shooters="Red bows"), "shooter")) == {"Red bows"}
    study = ss.study(ss.example("free_choice"), order="shoot")
    assert "free_choice" in column(study, "status") and not any(column(study, "changed"))


def test_a_table_without_the_name_stays_as_it_is_and_the_summary_says_so(book):
    study = ss.study([book, book.change("Horse", name="Riders")], {"Horse.facing": [170]})
    assert "1 table has no Horse" in str(study)
    assert set(column(study, "scenario")) == {book.title, f"{book.title} (2)"}
    assert column(study, "distance", target="Riders") == [3]


def test_a_measure_gives_one_row_for_each_table(book):
    def dice(table):
        return ss.shoot(table, "Shot")["Spears"].dice

    study = ss.study(book, {RANGE: [4, 5], "max_bases": [12, 11]}, measure=dice)
    assert study.rows[0] == {"scenario": book.title, RANGE: 4, "max_bases": 12, "value": 4}
    assert column(study, "value") == [4, None, 6, None] and study.rows[1]["status"] == "illegal"


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)])
def test_a_measure_that_raises_names_its_table(book, executor):
    with pytest.raises(ss.HuntError, match=r"ZeroDivisionError.*hit_on=5") as caught:
        ss.study(book, {"hit_on": [4, 5]}, measure=lambda s: 1 / (s.rules.hit_on - 5), executor=executor)
    assert caught.value.scenario.rules.hit_on == 5 and isinstance(caught.value.__cause__, ZeroDivisionError)


def test_an_own_function_that_fails_is_told_with_its_table(book):
    with pytest.raises(ss.SamuraiError, match=r"(?s)dice.*Shot.*The rulebook's example, hit_on=5"):
        ss.study(book.with_rules(own={"dice": lambda case: "six"}), {"hit_on": [5]})


def test_ctrl_c_keeps_what_is_done(book):
    def measure(table):
        if table.rules.hit_on == 5:
            raise KeyboardInterrupt
        return table.rules.hit_on

    study = ss.study(book, {"hit_on": [3, 4, 5, 6]}, measure=measure)
    assert study.interrupted and column(study, "value") == [3, 4] and "after 2 of 4" in str(study)


def test_a_long_study_shows_progress_unless_told_not_to(book, capsys, monkeypatch):
    monkeypatch.setattr("samurai_sim.lab.progress.PATIENCE", 0)
    ss.study(book, {"hit_on": [3, 4, 5]}, progress=False)
    assert capsys.readouterr().err == ""
    ss.set_language("fr")
    ss.study(book, {"hit_on": [3, 4, 5]})
    assert "3 sur 3" in capsys.readouterr().err


def test_spawned_workers_give_the_same_rows():
    vary = {"own.dice": [None, eval("lambda case: case.usual // 2", {"__name__": "__main__"})]}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        shared = ss.study(ss.random_tables(25, seed=1), vary, executor=pool)
    assert shared == ss.study(ss.random_tables(25, seed=1), vary)
    assert shared.rows == ss.study(list(ss.random_tables(25, seed=1)), vary).rows


def test_a_few_slow_tables_are_shared_out_too(book):
    class Counting(ThreadPoolExecutor):
        def submit(self, *task):
            tasks.append(task)
            return super().submit(*task)

    tasks = []
    with Counting(2) as pool:
        assert len(ss.study(book, {"hit_on": [3, 4, 5]}, executor=pool).rows) == 6
    assert len(tasks) == 3


def test_random_tables_give_intervals_and_their_seed():
    study = ss.study(ss.random_tables(30, seed=7), {"hit_on": [4, 5]}, shooters=["Shooter"])
    same, harder = tallies(study)
    assert same.tables_changed.interval == pytest.approx((0, 0.1135), abs=1e-4)
    assert harder.mean_hits.interval[0] < harder.mean_hits.value < harder.mean_hits.interval[1]
    assert "seed 7" in str(study) and "(0.0% to 11.4%)" in str(study)
    assert ss.study(list(ss.random_tables(10, seed=7))).random


@pytest.fixture(scope="module")
def shapes():
    """Each shape is illegal on other tables, and the last on all."""
    ranks = ["12 samurai_yumi", ("2 samurai_yumi",) * 4, "2 samurai_yumi", "13 samurai_yumi"]
    return ss.study(ss.random_tables(30, seed=1), {"Shooter.ranks": ranks}, shooters="Shooter")


def test_random_tables_are_summarised_over_those_legal_under_every_combination_that_has_any(shapes):
    rows = pd.DataFrame(shapes.rows)
    possible = rows[rows["Shooter.ranks"] != "13 samurai_yumi"]
    illegal = possible[possible.status == "illegal"]
    kept = possible[~possible.scenario.isin(illegal.scenario)].groupby("Shooter.ranks", sort=False)
    *summary, impossible = record(shapes)["summary"]
    by_shape = [kept.get_group(shape) for shape in shapes.varied[0][1][:3]]
    assert [row["mean_hits"] for row in summary] == pytest.approx([each.mean_hits.mean() for each in by_shape])
    assert [row["rulings_changed"] for row in summary] == [each.changed.sum() for each in by_shape]
    assert {row["tables_summarised"] for row in summary} == {30 - illegal.scenario.nunique()} == {18}
    assert sum(row["illegal"] for row in summary) == len(illegal) and {row["tables"] for row in summary} == {30}
    assert (impossible["tables_summarised"], impossible["illegal"], impossible["mean_hits"]) == (0, 30, None)


def test_every_form_of_a_summary_says_how_many_tables_it_is_over(shapes):
    shapes.save("shapes.xlsx")
    sheets, ax = pd.read_excel("shapes.xlsx", sheet_name=None), shapes.plot()
    drawn = " ".join(" ".join(text.get_text() for text in ax.figure.findobj(Text)).split())
    for text in (str(shapes), shapes._repr_html_(), drawn, " ".join(sheets["Notes"].iloc[:, 0])):
        assert "the same 18 tables out of 30" in text
    assert sheets["Summary"].tables_summarised.tolist() == [18, 18, 18, 0]
    assert ax.lines[0].get_ydata() == pytest.approx(sheets["Summary"].best_shot.tolist(), nan_ok=True)
    assert "18 tables sur 30" in shapes.explain(lang="fr")


def crowded(book, *places):
    """Nameless tables, each with the spears at one of the places. The horse cannot stand there too."""
    return [book.replace(title="").change("Spears", at=place) for place in places]


def test_a_measure_is_summarised_over_the_same_tables_too(book):
    tables, vary = crowded(book, *[(4, 10)] * 4, *[(10, 12)] * 6), {"Horse.at": [(10, 6), (4, 10)]}
    study = ss.study(tables, vary, measure=lambda table: table["Spears"].at[0])
    assert [tally.measure.value for tally in tallies(study)] == [10, 10] and len(study.rows) == 20
    assert str(ss.study(tables, vary, measure=lambda table: "yes")).count("yes (6 of 6)") == 2


def test_combinations_with_no_legal_table_in_common_have_no_figures(book):
    study = ss.study(crowded(book, *[(4, 10), (16, 10)] * 5), {"Horse.at": [(4, 10), (16, 10)]})
    assert [(tally.illegal, tally.mean_hits) for tally in tallies(study)] == [(5, None)] * 2
    assert "no figures to compare" in str(study) and "no legal table has" not in str(study) and study.plot()


def test_a_random_table_that_ctrl_c_cuts_short_is_left_out():
    def measure(table):
        if (call := next(calls)) == 5:
            raise KeyboardInterrupt
        return call // 2

    calls = count()
    study = ss.study(ss.random_tables(9, seed=1), {"hit_on": [4, 5]}, measure=measure)
    assert [tally.measure.value for tally in tallies(study)] == [0.5, 0.5] and "2 tables out of 3" in str(study)


def test_the_designers_own_tables_all_count_and_a_note_says_when_they_differ(book):
    study = ss.study(crowded(book, (4, 10), (10, 12)), {"Horse.at": [(10, 6), (4, 10)]})
    assert [tally.rulings for tally in tallies(study)] == [4, 2] and "not all over the same" in str(study)
    assert "the same" not in str(ss.study(book, {"Horse.at": [(10, 6), (10, 9.5)]}))


def test_a_measure_of_yes_or_no_is_a_share_and_one_of_numbers_a_mean():
    def interval(answers):
        return tallies(ss.study(ss.random_tables(3, seed=1), measure=lambda table: answers.pop()))[0].measure.interval

    assert interval([False] * 3) == pytest.approx((0, 0.5615), abs=1e-4)
    assert interval([False, 10, 20]) == pytest.approx((0, 34.84), abs=1e-2)


def test_the_intervals_are_wilsons_and_students_and_count_tables():
    assert share(10, 100, True).interval == pytest.approx((0.0552, 0.1744), abs=1e-4)
    assert mean([[11], [12], [13], [14], [15]], True).interval == pytest.approx((11.037, 14.963), abs=5e-3)
    twice = mean([[value, value] for value in (11, 12, 13, 14, 15)], True)
    assert twice.interval == pytest.approx((11.037, 14.963), abs=5e-3)
    assert mean([[1, 2], [6]], False).value == 3
    assert mean([[-1], [1]], True).interval == pytest.approx((-12.706, 12.706), abs=1e-3)
    assert mean([[5], []], True).interval is None


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"vary": {"weapons.tepo.range": [4]}}, "teppo"),
        ({"vary": {"hit_onn": [4]}}, "hit_on"),
        ({"vary": {"wepons.teppo.range": [4]}}, "weapons"),
        ({"vary": {"Shoot.ranks": RANKS}}, 'Did you mean "Shot"'),
        ({"vary": {"Shot.rank": RANKS}}, "ranks"),
        ({"vary": {"Shot.ranks": ["3 ninja"]}}, r"Shot\.ranks.*ninja"),
        ({"vary": {"Shot": RANKS}}, "which field"),
        ({"vary": {"Shot.name": ["A"]}}, "name cannot be varied"),
        ({"vary": {RANGE: [4, "far"]}}, "far"),
        ({"vary": {RANGE: ["20 cm"]}}, "ud"),
        ({"vary": {RANGE: 4}}, "a list of values"),
        ({"vary": {"sight": "any"}}, "a list of values"),
        ({"vary": {RANGE: []}}, "a list of values"),
        ({"vary": {"sight": ["any"], "rules.sight": ["any"]}}, "twice"),
        ({"vary": [RANGE]}, "the values of each key"),
        ({"vary": {RANGE: count()}}, "too many combinations"),
        ({"vary": {RANGE: range(10**12)}}, "too many combinations"),
        ({"vary": {RANGE: range(1000), "Shot.facing": range(360)}}, "360000"),
        ({"shooters": ["Shoot"]}, 'Did you mean "Shot"'),
        ({"order": "charge"}, "order"),
        ({"measure": 3}, "a function"),
        ({"executor": 2}, "Executor"),
        ({"scenarios": []}, "no table"),
        ({"scenarios": [3]}, "cannot use 3"),
        ({"scenarios": ss.random_tables(10**8, seed=1)}, "too many tables"),
    ],
)
def test_bad_input_is_refused_before_any_work(book, arguments, told):
    with pytest.raises(ss.ScenarioError, match=f"(?i){told}"):
        ss.study(**{"scenarios": book, **arguments})


@pytest.fixture
def awkward(book):
    table = book.change("Horse", name="=1+1", at=(10, 6.25)).change("Spears", name='Lanciers; "élite"')
    return ss.study(table, {RANGE: [4.5], "=1+1.facing": [-180]})


def test_a_french_csv_opens_in_a_french_excel(awkward):
    awkward.save("étude.csv", lang="fr")
    assert Path("étude.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with Path("étude.csv").open(encoding="utf-8-sig", newline="") as file:
        headings, first, second = csv.reader(file, delimiter=";")
    assert headings[:5] == ["scénario", RANGE, "'=1+1.facing", "tireur", "cible"]
    assert first[1:5] == ["4,5", "-180", "Shot", "'=1+1"] and first[6] == "3,25" and first[-1] == "FAUX"
    assert second[4] == 'Lanciers; "élite"'


def test_an_english_csv_reads_back_as_the_rows(book):
    study = ss.study(book, {RANGE: [4, 4.5]})
    study.save("study.csv")
    pd.testing.assert_frame_equal(pd.read_csv("study.csv"), pd.DataFrame(study.rows), check_dtype=False)


def csv_rows(study, lang="en"):
    study.save("study.csv", lang=lang)
    with Path("study.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";" if lang == "fr" else ","))


MISREAD = (
    "1E+5|1e5|1.5e-3|1,5E3|(5)|(1,000.5)|($5)|$5|5 €|5%|1 1/2|1-2|1 Jan|Jan 1|1-JAN-24|1Jan|Sept 2024|March 3, 2024"
    "|1 janv.|15 août|3 févr. 2024|3 pm|3:30PM|2024-01-01T10:00|TRUE|faux|#N/A|#DIV/0!|#NOM?|=A1|+x|-x|@x"
)
PLAIN_TEXT = "#1|20cm|5 m|E5|1E|A1|May|Mars|Marsh 1|2 Marines|Piece 2|ford (2)|(left)|(10, 6)|3 samurai_yumi|Trueman"


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(("texts", "mark"), [(MISREAD, "'"), (PLAIN_TEXT, "")], ids=["misread", "plain"])
def test_a_csv_has_an_apostrophe_only_before_text_that_excel_would_misread(book, texts, mark, lang):
    _, *rows = csv_rows(ss.study(dict.fromkeys(names := texts.split("|"), book), measure=id), lang)
    assert [row[0] for row in rows] == [mark + name for name in names]


def in_units(table, units):
    return table.with_rules(ud="4 cm").replace(style={"units": units})


def test_a_spreadsheet_ends_with_the_distance_in_the_scenarios_units(book):
    study = ss.study(in_units(book, "cm"), {"ud": ["4 cm", "25 mm"], "max_bases": [12, 11]})
    headings, *rows = csv_rows(study)
    assert headings == [*study.rows[0], "distance_cm"] and "distance_cm" not in study.rows[0]
    assert [row[headings.index("distance")] for row in rows] == ["3", "5", ""] * 2
    assert [row[-1] for row in rows] == ["12", "20", "", "7.5", "12.5", ""]
    study.save("study.xlsx", lang="fr")
    assert pd.read_excel("study.xlsx")["distance (cm)"].dropna().tolist() == [12, 20, 7.5, 12.5]


def test_each_unit_of_a_study_has_its_own_column(book):
    tables = [in_units(book, units) for units in ("mm", "UD", "m")]
    assert [row[-2:] for row in csv_rows(ss.study(tables))] == [
        ["distance_mm", "distance_m"], ["120", ""], ["200", ""], ["", ""], ["", ""], ["", "0.12"], ["", "0.2"],
    ]  # fmt: skip
    assert csv_rows(ss.study(tables, measure=id))[0] == ["scenario", "value"]
    assert all(" (" in csv_rows(ss.study(in_units(book, unit)), "fr")[0][-1] for unit in MILLIMETRES)


@pytest.mark.parametrize("tables", [["covers"], ["covers", "--random", 2], ["--random", 2]])
def test_the_units_flag_reaches_the_spreadsheet(cli, tables):
    assert cli("study", *tables, "--set", "ud=4cm", "--units", "cm", "-o", "study.csv")[0] == 0
    rows = pd.read_csv("study.csv")
    assert len(rows) and np.allclose(rows.distance_cm, 4 * rows.distance)


def test_a_workbook_holds_names_as_text_and_numbers_as_numbers(awkward):
    ss.set_language("fr")
    awkward.save("étude.XLSX")
    with Path("étude.XLSX").open("rb") as file:
        book = openpyxl.load_workbook(file)
    assert book.sheetnames == ["Lignes", "Résumé", "Notes"]
    cells = {heading.value: cell for heading, cell in zip(*book["Lignes"][1:2], strict=True)}
    assert (cells["cible"].value, cells["cible"].data_type) == ("=1+1", "s")
    assert (cells["distance (UD)"].value, cells["dés"].value, cells["changement"].value) == (3.25, 6, False)


@pytest.mark.parametrize("path", ["study.txt", "nowhere/study.csv", "nowhere/study.xlsx"])
def test_a_bad_path_is_an_error_of_ours(awkward, path):
    with pytest.raises(ss.ScenarioError, match="study"):
        awkward.save(path)


def test_one_key_draws_curves_in_the_order_of_its_values(book):
    ax = ss.study(book, {RANGE: [5, 2, 4]}).plot()
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[2, 2], [4, 3], [5, 3]], [[2, 2], [4, 2], [5, 3]]]


def test_real_lengths_are_drawn_to_scale(book):
    ax = ss.study(book.with_rules(ud="4 cm"), {RANGE: ["8 cm", "16 cm", "20 cm"]}).plot()
    assert ax.lines[0].get_xdata().tolist() == [8, 16, 20] and ax.get_xlabel().endswith("(cm)")


def test_two_keys_draw_a_heat_map(book):
    ax = ss.study(book, {RANGE: [2, 4, 5], "hit_on": [4, 6]}).plot()
    assert np.allclose(ax.collections[0].get_array().reshape(2, 3), [[2, 2.5, 3], [2 / 3, 5 / 6, 1]])


def test_a_folder_is_studied_file_by_file(book, cli):
    Path("maps").mkdir()
    book.save("maps/ford.toml")
    ss.example("covers").save("maps/hill.toml")
    Path("maps/house.toml").write_text("hit_on = 5\n")
    status, out, _ = cli("study", "maps", "--vary", f"{RANGE}=[4, 5]", "--json", "-o", "maps.xlsx")
    rows = json.loads(out)["rows"]
    assert status == 0 and {row["scenario"] for row in rows} == {"ford", "hill"}
    assert len(pd.read_excel("maps.xlsx")) == len(rows) == len(ss.study("maps", {RANGE: [4, 5]}).rows)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ('sight=["any", "whole"]', ["any", "whole"]),
        ("sight=[any, whole]", ["any", "whole"]),
        ("hit_on=4,5", [4, 5]),
        (f"{RANGE}=[4,5; 5]", [4.5, 5]),
        ("Shot.ranks=[[6 samurai_yumi], [3 samurai_yumi, 3 samurai_yumi]]", RANKS),
        ('Shot.ranks=["1 samurai_yumi, 2 samurai_teppo"]', ["1 samurai_yumi, 2 samurai_teppo"]),
    ],
)
def test_the_command_reads_values_as_people_type_them(cli, typed, values):
    _, out, err = cli("study", "rulebook_example", "--vary", typed, "--json")
    assert list(json.loads(out)["vary"].values()) == [values] and not err


@pytest.mark.parametrize(
    ("typed", "warned"),
    [
        *((f"{RANGE}={values}", True) for values in ("[4,5, 5,5]", "4,5, 5", "[4,5 ,5]", "[4,5cm, 5,5cm]")),
        *((f"{RANGE}={values}", False) for values in ("[4,5,6]", "[4, 5]", "[4,5; 5,5]", '["4,5 cm", 5, 6]')),
        ("Horse.facing=[-4,5, -5,5]", True),
        ("Horse.at=[[10,6], [10,7]]", False),
    ],
)
def test_commas_both_with_and_without_a_space_get_a_warning(cli, typed, warned):
    status, out, err = cli("study", "rulebook_example", "--set", "ud=4cm", "--vary", typed, "--json")
    assert status == 0 and json.loads(out) and err.startswith("Warning: --vary") == warned


def test_the_warning_on_commas_gives_what_was_read_and_the_remedy(cli):
    _, _, err = cli("study", "rulebook_example", "--vary", f"{RANGE}=[4,5, 5,5]")
    assert "4 values: [4, 5, 5, 5]" in err and "[4,5; 5,5]" in err


def test_the_command_studies_random_and_jostled_tables(cli):
    status, out, _ = cli("study", "--random", 5, "--seed", 3, "--vary", "hit_on=[5]", "--processes", 2, "--json")
    assert status == 0 and json.loads(out)["seed"] == 3 and "mean_hits_low" in json.loads(out)["summary"][0]
    _, out, _ = cli("study", "rulebook_example", "--random", 3, "--json")
    assert {row["target"] for row in json.loads(out)["rows"]} == {"Horse", "Spears"}


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ([], "--random"),
        (["battle", "--vary", "hit_on"], "cannot read"),
        (["battle", "--vary", "hit_on=[4, 5"], "cannot read"),
        (["battle", "--vary", "hit_on=[4]", "--vary", "hit_on=[5]"], "twice"),
        (["battle", "covers", "--random", "5"], "one scenario"),
        (["--random", "400000", "-o", "nowhere/study.csv"], "study.csv"),
    ],
)
def test_the_command_refuses_bad_input(cli, arguments, told):
    status, out, err = cli("study", *arguments)
    assert (status, out) == (2, "") and told in err.lower()
