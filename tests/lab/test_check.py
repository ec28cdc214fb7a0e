import json
from pathlib import Path

import pytest
from tables import box

import samurai_sim as ss
from samurai_sim.model.script import STATUSES
from samurai_sim.words.reasons import templates


def failures(scenario, *expects):
    return [failure.message for failure in ss.check(scenario.replace(expects=expects))]


@pytest.mark.parametrize(
    ("met", "unmet", "told"),
    [
        ({"priority": ["Horse"]}, {"priority": ["Spears"]}, "expected priority Spears, found Horse"),
        ({"allowed": ["Spears", "Horse"]}, {"allowed": []}, "expected allowed none, found Horse and Spears"),
        (
            {"status": {"Spears": "larger"}},
            {"status": {"Spears": "screened"}},
            "expected status screened, found larger",
        ),
        ({"dice": {"Spears": 4}}, {"dice": {"Spears": 0}}, "expected dice 0, found 4"),
        ({"cover": {"Horse": "none"}}, {"cover": {"Horse": "light"}}, "expected cover light, found none"),
    ],
)
def test_each_part_of_a_shot_can_be_expected(book, met, unmet, told):
    (message,) = failures(book, {"shooter": "Shot", **met}, {"shooter": "Shot", **unmet})
    assert message.startswith("expectation 2: ") and told in message


def test_a_shot_is_checked_under_its_order():
    table, free = ss.example("free_choice"), {"shooter": "Shot", "status": {"General": "free_choice"}}
    assert not failures(table, free | {"order": "shoot"}) and failures(table, free)


def test_a_move_is_expected_to_be_legal_unless_it_says_otherwise(book):
    near, far = ({"formation": "Shot", "move": (x, 3)} for x in (12, 20))
    assert not failures(book, near, near | {"legal": True}, far | {"legal": False})
    assert "expected to be legal" in failures(book, far)[0]
    assert "expected to be illegal" in failures(book, near | {"legal": False})[0]


def test_errors_are_reported_unless_they_are_expected(book):
    overlapping = book.change("Horse", at=(10, 9))
    assert not failures(overlapping, {"problems": ["overlap"]})
    assert "no such error" in failures(book, {"problems": ["overlap"]})[0]


def test_an_unexpected_error_is_not_told_again_for_each_ruling(book):
    found = ss.check(book.change("Horse", at=(10, 9)).replace(expects=[*book.expects, {"problems": ["off_table"]}]))
    assert [type(each) for each in found] == [ss.Problem, ss.Failure] and found[1].number == 3


def test_a_lost_name_or_a_forbidden_order_is_a_failure_and_no_error(book):
    assert "Horse" in ss.check(book.remove("Horse"))[0].message
    assert "may not shoot" in failures(book, {"shooter": "Shot", "order": "run", "allowed": []})[0]


def test_own_functions_are_followed_and_their_faults_are_errors(book):
    assert len(ss.check(book.with_rules(own={"dice": lambda case: 6}))) == 3
    with pytest.raises(ss.SamuraiError, match="dice") as caught:
        ss.check(book.with_rules(own={"dice": lambda case: 1 // 0}))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_failure_is_told_in_the_scenarios_units():
    assert "26 cm" in failures(ss.example("armee_en_centimetres"), {"shooter": "Canon", "dice": {"Moines": 1}})[0]


def test_a_case_holds_the_mean_hits_to_two_decimals(book):
    wooded = book.add(box(7, 7.9, 13, 12))
    mean = float(ss.shoot(wooded, "Shot")["Spears"].odds.mean)
    assert failures(wooded, {"shooter": "Shot", "mean_hits": {"Spears": round(mean, 2)}}) == []
    (message,) = failures(wooded, {"shooter": "Shot", "mean_hits": {"Spears": round(mean, 2) + 0.01}})
    assert "expected mean hits" in message
    assert ss.check(book.with_rules(hit_on=6))


@pytest.mark.parametrize("status", STATUSES)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_case_takes_each_status_as_we_print_it(book, status, lang):
    printed = templates(lang)[f"status.{status}"]
    for typed in (printed, printed.upper().replace("'", "’")):
        kept = book.replace(expects=[{"shooter": "Shot", "status": {"Horse": typed}}])
        assert kept.expects[0].status == {"Horse": status}


def test_a_failed_case_is_told_in_the_french_statuses(book):
    ss.set_language("fr")
    (message,) = failures(book, {"shooter": "Shot", "status": {"Spears": "hors de portée"}})
    assert "hors de portée" in message and "cible plus grosse" in message and "larger" not in message


def test_expecting_keeps_a_shot_whole_and_replaces_the_same_question(book):
    kept = book.expecting(ss.shoot(book, "Shot"), note="From the club.")
    assert len(kept.expects) == len(book.expects) and kept.expects[1] == book.expects[1]
    assert kept.expects[0].stated() == {
        "shooter": "Shot",
        "priority": ("Horse",),
        "allowed": ("Horse", "Spears"),
        "dice": {"Horse": 6, "Spears": 4},
        "status": {"Horse": "priority", "Spears": "larger"},
        "cover": {"Horse": "none", "Spears": "none"},
        "mean_hits": {"Horse": 3, "Spears": 2},
        "note": "From the club.",
    }
    harder = kept.with_rules(hit_on=5)
    again = harder.expecting(ss.shoot(harder, "Shot"))
    assert ss.check(harder) and not ss.check(again) and again.expects[0].note == "From the club."


def test_expecting_keeps_moves_and_a_shot_at_nobody():
    wood = ss.example("run_round_wood").replace(expects=[])
    moves = [ss.move(wood, "Runners", to, order="run") for to in ((16, 8), (12, 10))]
    kept = wood.expecting(*moves, *moves, ss.move(wood, "Runners", (12, 3), facing=90), ss.shoot(wood, "Runners"))
    assert [each.legal for each in kept.expects] == [True, False, True, None] and ss.check(kept) == ()
    kept.save("kept.toml")
    assert ss.load("kept.toml") == kept and len(ss.check(kept.with_rules(orders={"run": {"moves": 9}}))) == 1
    with pytest.raises(ss.ScenarioError, match="a shot or a move"):
        wood.expecting(ss.reach(wood, "Runners"))


def test_a_case_that_is_kept_again_keeps_its_comments_and_a_note_is_not_renamed(book):
    text = book.source.text.replace("[[expect]]", "# Asked twice\n[[expect]]", 1)
    harder = ss.loads(text).with_rules(hit_on=5, weapons={"teppo": {"range": 6}})
    harder.expecting(ss.shoot(harder, "Shot"), note="Horse").change("Horse", name="Riders").save("kept.toml")
    assert '# Asked twice\n[[expect]]\nshooter = "Shot"\norder = "standard"' in Path("kept.toml").read_text()
    first = ss.load("kept.toml").expects[0]
    assert first.note == "Horse" and first.mean_hits == {"Riders": 2, "Spears": 2}


RUN = {"name": "run", "formation": "Runners", "order": "run"}


@pytest.mark.parametrize(
    ("blocks", "kind", "told"),
    [
        ({"steps": [{"formation": "Runners", "move": (12, 15)}]}, "step", "step 1 (Runners) cannot be played"),
        ({"figures": [RUN | {"move": (12, 10)}]}, "figure", "add legal = false"),
        ({"figures": [RUN | {"move": (16, 8), "legal": False}]}, "figure", "its move is allowed"),
        ({"figures": [{"name": "a", "shooter": "Nobody"}]}, "figure", "Nobody"),
        ({"figures": [{"name": "a", "shooter": "Runners", "target": "Nobody"}]}, "figure", "Nobody"),
        ({"figures": [{"name": "a", "measure": [("Runners", "Nobody")]}]}, "figure", "Nobody"),
        ({"figures": [{"name": "a", "callouts": [{"text": "Here", "at": "Nobody"}]}]}, "figure", "Nobody"),
        ({"figures": [{"name": "a", "scale": "1:10"}]}, "figure", "ud"),
    ],
)
def test_a_strict_check_covers_the_script_and_the_figures(cli, blocks, kind, told):
    scenario = ss.example("run_round_wood").replace(**blocks)
    (failure,) = ss.check(scenario, strict=True)
    assert ss.check(scenario) == () and (failure.kind, failure.number) == (kind, 1) and told in failure.message
    scenario.save("t.toml")
    status, text, _ = cli("check", "t.toml")
    assert status == 0 and text.startswith("WARNING") and told in text and "t.toml, line" in text
    assert json.loads(cli("check", "t.toml", "--json")[1])["scenarios"][0]["ok"] is True
    assert cli("check", "t.toml", "--strict")[0] == 1


def test_figures_warns_of_a_refused_move_unless_it_is_meant(cli):
    for legal, warned in ((None, True), (False, False)):
        ss.example("run_round_wood").replace(figures=[RUN | {"move": (12, 10), "legal": legal}]).save("t.toml")
        status, _, errors = cli("figures", "t.toml", "-o", "book", "--format", "svg")
        assert status == 0 and ("refused" in errors) == warned and Path("book/run.svg").exists()


@pytest.mark.parametrize("name", ss.examples())
def test_every_example_passes_a_strict_check(name):
    assert ss.check(ss.example(name), strict=True) == ()
