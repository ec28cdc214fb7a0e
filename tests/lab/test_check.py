import pytest

import samurai_sim as ss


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
    assert len(ss.check(book.with_rules(own={"dice": lambda case: 6}))) == 2
    with pytest.raises(ss.SamuraiError, match="dice") as caught:
        ss.check(book.with_rules(own={"dice": lambda case: 1 // 0}))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_failure_is_told_in_the_scenarios_units():
    assert "26 cm" in failures(ss.example("armee_en_centimetres"), {"shooter": "Canon", "dice": {"Moines": 1}})[0]
