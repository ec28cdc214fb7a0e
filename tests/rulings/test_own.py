"""The designer's own functions."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from tables import blue, box, names, red, scatter, seeds, table

import samurai_sim as ss

STEPS = ("corridor", "sight", "dice", "distance", "allowed", "cover")
FIELD = table(
    red((10, 3)),
    blue((9, 5), name="Near"),
    blue((9, 7), name="Next"),
    blue((9, 12), name="Far"),
    blue((12, 14), name="Unseen"),
    blue((20, 5), name="Aside"),
    box(11, 8, 15, 12),
)


def shot_with(**own):
    return ss.shoot(FIELD.with_rules(own=own), "Shot")


def for_one(name, answer):
    def as_i_say(case):
        """Because I say so.

        And no more of this is quoted.
        """
        return answer if case.target.name == name else case.usual

    return as_i_say


def test_each_step_is_asked_of_its_own_enemies_with_the_usual_answer():
    asked = {step: {} for step in STEPS}
    shot = shot_with(**{step: lambda c, step=step: asked[step].setdefault(c.target.name, c.usual) for step in STEPS})
    assert asked == {
        "corridor": {"Near": True, "Next": True, "Far": True, "Unseen": True, "Aside": False},
        "sight": {"Near": True, "Next": True, "Far": True, "Unseen": False},
        "dice": {"Near": 4, "Next": 4, "Far": 0},
        "distance": {"Near": 2, "Next": 4},
        "allowed": {"Near": True, "Next": False},
        "cover": dict.fromkeys(["Near", "Next", "Far", "Unseen", "Aside"], "none"),
    }
    assert [type(asked[step]["Near"]) for step in STEPS] == [bool, bool, int, float, bool, str]
    assert [(t.status, t.reason) for t in shot] == [(t.status, t.reason) for t in ss.shoot(FIELD, "Shot")]


@pytest.mark.parametrize(
    ("step", "name", "answer", "changed", "words"),
    [
        ("corridor", "Near", False, {"Near": "outside_corridor", "Next": "priority"}, "counts it as outside"),
        ("corridor", "Aside", True, {"Aside": "out_of_range"}, "counts it as in the corridor"),
        ("sight", "Near", np.False_, {"Near": "hidden", "Next": "priority"}, "hides it"),
        ("sight", "Unseen", True, {"Unseen": "out_of_range"}, "lets it be seen"),
        ("dice", "Near", 0, {"Near": "out_of_range", "Next": "priority"}, "gives 0 dice in place of 4"),
        ("dice", "Far", np.int64(1), {"Far": "screened"}, "gives 1 die in place of 0"),
        ("distance", "Next", 1, {"Near": "screened", "Next": "priority"}, "gives 1 UD in place of 4 UD"),
        ("distance", "Next", 2, {"Next": "priority"}, "gives 2 UD in place of 4 UD"),
        ("allowed", "Near", False, {"Near": "screened"}, "refuses it"),
        ("allowed", "Next", True, {"Next": "free_choice"}, "allows it"),
        ("cover", "Near", "lourd", {}, "gives it heavy cover in place of no cover"),
    ],
)
def test_a_changed_answer_moves_these_statuses_and_the_reason_says_so(step, name, answer, changed, words):
    shot, usual = shot_with(**{step: for_one(name, answer)}), ss.shoot(FIELD, "Shot")
    assert {t.name: t.status for t in shot if t.status != usual[t.name].status} == changed
    assert f'your rule "Because I say so." {words}' in shot[name].reason
    assert [t.name for t in shot if "I say" in t.reason] == [t.name for t in shot if t.overruled == (step,)] == [name]
    assert "«\u00a0Because I say so.\u00a0»" in shot[name].explain(lang="fr") and "no more" not in str(shot)


def test_what_an_own_sight_leaves_as_proof():
    hidden, seen = shot_with(sight=for_one("Near", False))["Near"], shot_with(sight=lambda case: True)["Unseen"]
    assert (hidden.visible, hidden.blocked_by, hidden.line) == (False, (), None)
    assert (seen.visible, seen.blocked_by, seen.line.coords[1]) == (True, (), (12, 14.375))
    assert shot_with(sight=lambda case: False)["Unseen"].blocked_by == ("Wood",)


def test_a_refused_priority_target_still_screens_and_is_not_said_to_take_the_shot():
    shot = shot_with(allowed=for_one("Near", False))
    assert (
        shot.allowed == shot.priority == () and "keeps its priority though your rule refuses it" in shot["Next"].reason
    )


def test_an_own_distance_is_the_targets_and_orders_the_list():
    shot = shot_with(distance=for_one("Near", 4.5))
    assert [(t.name, t.distance) for t in shot][:2] == [("Next", 4), ("Near", 4.5)]


def test_dice_lose_their_bonus_only_where_the_function_changes_them():
    scenario = FIELD.with_rules(weapons={"yumi": {"bonus": 1}}, own={"dice": for_one("Near", 3)})
    assert [t.bonuses for t in ss.shoot(scenario, "Shot")][:2] == [(0, 0, 0), (1, 1, 1, 1)]


def test_an_own_cover_counts_against_shooting_only():
    assert shot_with(cover=lambda case: "light")["Near"].odds == ss.odds(4, cover="light")
    fight = ss.example("melee_in_cover")
    assert (
        ss.melee(fight.with_rules(own={"cover": lambda case: "none"}), "Horse", "Shot").odds
        == ss.melee(fight, "Horse", "Shot").odds
    )


def test_a_case_describes_its_question_even_after_the_call():
    cases = []
    scenario = FIELD.with_rules(friends_block=True, own={"allowed": lambda case: cases.append(case) or case.usual})
    shot, case = ss.shoot(scenario, "Shot", order="tir"), cases[1]
    assert isinstance(case, ss.Case) and repr(case) == "Case(shooter='Shot', target='Next', usual=True)"
    assert (case.shooter, case.target, case.order) == (FIELD["Shot"], FIELD["Next"], "shoot")
    assert (case.shooter_footprint, case.target_footprint) == (FIELD.footprint("Shot"), FIELD.footprint("Next"))
    assert case.front.bounds == (8.5, 3, 11.5, 3) and case.corridor == shot.corridor
    assert case.scenario == FIELD.with_rules(friends_block=True) and not case.scenario.rules.own
    with pytest.raises(AttributeError):
        case.usual = False


def test_a_function_may_shoot_on_its_cases_scenario():
    def only_those_who_could_answer(case):
        return case.usual and ss.shoot(case.scenario, case.target.name)["Shot"].visible is True

    assert shot_with(sight=only_those_who_could_answer).allowed == ("Near",)


def test_a_function_with_no_docstring_is_quoted_by_name():
    def blind(case, answer=False):
        return answer

    for function in (blind, partial(blind, answer=False)):
        assert shot_with(sight=function)["Near"].reason == '2 UD away; your rule "blind" hides it'


@pytest.mark.parametrize("step", STEPS)
def test_a_function_that_raises_is_named_with_its_step_and_its_pair(step):
    def slip(case):
        return case.usual if case.target.name != "Next" else 1 / 0

    with pytest.raises(ss.SamuraiError, match=f"{step} function, slip, failed with Shot shooting at Next") as caught:
        shot_with(**{step: slip})
    assert isinstance(caught.value.__cause__, ZeroDivisionError) and "à l'étape" in caught.value.explain(lang="fr")
    assert "1 / 0" in "".join(caught.value._render_traceback_())


@pytest.mark.parametrize(
    ("step", "answers"),
    [
        ("corridor", [None, 1, "yes"]),
        ("sight", [None, 0, [True]]),
        ("allowed", [None, "priority", np.array([True, False])]),
        ("dice", [None, True, -1, 2.5, "3", 501]),
        ("distance", [None, True, -0.1, float("nan"), float("inf"), "3", 10**400]),
        ("cover", [None, 1, "thick", True]),
    ],
)
def test_an_answer_of_the_wrong_kind_is_refused(step, answers):
    for answer in answers:
        with pytest.raises(
            ss.SamuraiError, match=f"{step} function.* returned .*Shot shooting at Near. It must"
        ) as caught:
            shot_with(**{step: lambda case, answer=answer: answer})
        assert caught.value.__cause__ is not None


def test_the_limits_of_an_answer_are_themselves_allowed():
    assert shot_with(dice=lambda case: 500)["Near"].dice == 500
    assert shot_with(distance=lambda case: 0).priority == ("Near", "Next")


def test_no_tool_takes_a_functions_error_for_a_refusal():
    def lost(case):
        return case.scenario["Nobody"]

    scenario = ss.example("skirmish").with_rules(own={"corridor": lost})
    for tool in (ss.play, ss.check):
        with pytest.raises(ss.SamuraiError, match="corridor function, lost") as caught:
            tool(scenario)
        assert isinstance(caught.value.__cause__, KeyError)


def _in_corridor_part(case):
    return case.front.distance(case.target_footprint.intersection(case.corridor))


def _as_if(**option):
    return lambda case: ss.shoot(case.scenario.with_rules(**option), case.shooter.name)[case.target.name]


AS_FUNCTIONS = [
    ({"range_to": "corridor"}, {"distance": _in_corridor_part, "dice": lambda c: _as_if(range_to="corridor")(c).dice}),
    ({"sight_from": "front"}, {"sight": lambda case: _as_if(sight_from="front")(case).visible}),
    ({"friends_block": True}, {"sight": lambda case: _as_if(friends_block=True)(case).visible}),
    ({"support_in_range": False}, {"dice": lambda case: _as_if(support_in_range=False)(case).dice}),
    ({"larger_target_test": "more_than"}, {"allowed": lambda c: _as_if(larger_target_test="more_than")(c).allowed}),
]


@settings(max_examples=settings.default.max_examples // 3)
@given(seeds)
def test_an_option_and_the_same_wording_as_a_function_give_the_same_shots(seed):
    scenario, (option, own) = scatter(2 * seed, formations=8, pieces=2, support_from="base"), AS_FUNCTIONS[seed % 5]
    for name in names(scenario)[:4]:
        by_option, by_function = (
            ss.shoot(scenario.with_rules(**option), name),
            ss.shoot(scenario.with_rules(own=own), name),
        )
        assert by_option.outcome == by_function.outcome
