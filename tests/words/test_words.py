import ast
import re
import tomllib
from collections import Counter
from string import Formatter

import pytest
from tables import ROOT

import samurai_sim as ss
from samurai_sim.board.controls import ROWS
from samurai_sim.lab.hunt_questions import QUESTIONS
from samurai_sim.model import limits
from samurai_sim.model.rules import WORDINGS
from samurai_sim.model.script import ACTIONS, ERROR_CODES, STATUSES
from samurai_sim.words.reasons import templates

ENGLISH, FRENCH = templates("en"), templates("fr")
SOURCES = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "samurai_sim").rglob("*.py")]


def facts(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_both_languages_have_the_same_templates_with_the_same_facts():
    assert ENGLISH.keys() == FRENCH.keys()
    # The parser's own words are English, so the French leaves them out.
    assert [key for key in ENGLISH if facts(ENGLISH[key]) != facts(FRENCH[key])] == ["syntax.general"]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_template_is_given_in_two_files(lang):
    files = [tomllib.loads(path.read_text("utf-8")) for path in (ROOT / "samurai_sim/words" / lang).glob("*.toml")]
    codes = Counter(f"{section}.{key}" for sections in files for section, texts in sections.items() for key in texts)
    assert [code for code, count in codes.items() if count > 1] == []


def test_french_elides_before_a_name_and_keeps_its_punctuation_on_the_line():
    unelided = re.compile(r"\b(de|que) \{(name|rival|shooter|probe|enemy|target|piece|first|second|names|shooters)\}")
    assert [code for code, text in FRENCH.items() if unelided.search(text) or re.search("« | »", text)] == []


def test_every_code_in_the_source_has_a_template_that_it_can_fill():
    calls = [node for tree in SOURCES for node in ast.walk(tree) if isinstance(node, ast.Call)]
    worded = [call for call in calls if getattr(call.func, "id", "") in ("Reason", "say") and call.args]
    assert len(worded) > 150
    for call in worded:
        first, given = call.args[0], {keyword.arg for keyword in call.keywords}
        for node in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
            if isinstance(node, ast.Constant):
                assert None in given or facts(ENGLISH[node.value]) <= given, node.value


def test_every_code_that_is_put_together_has_a_template():
    readings = ss.Rules.readings()
    wanted = {
        "status": STATUSES,
        "problem": ERROR_CODES,
        "problem_name": ERROR_CODES,
        "event": ACTIONS,
        "question": QUESTIONS,
        "limit": set(limits.MOST) - {"dice"},
        "button": [control.action for row in ROWS for control in row],
        "reading": readings["sight"],
        "sight": [f"{verdict}_{reading}" for verdict in ("clear", "blocked") for reading in readings["sight"]],
        "target": [f"outside_{reading}" for reading in readings["corridor_test"]],
        "kind": ss.Rules().terrain,
        "order": ss.Rules().orders,
    }
    assert {f"{section}.{key}" for section, keys in wanted.items() for key in keys} <= ENGLISH.keys()


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(("option", "value"), [(key, each) for key, values in WORDINGS.items() for each in values])
def test_every_wording_has_its_words(book, option, value, lang):
    assert ss.shoot(book.with_rules(**{option: value}), "Shot").explain(lang=lang)
    assert not isinstance(value, str) or f"studio_wording.{option}_{value}" in templates(lang)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_option_has_its_label(lang):
    paths = (setting.path[::2] if len(setting.path) == 3 else setting.path for setting in ss.Rules().settings())
    assert {f"studio_rule.{'_'.join(path)}" for path in paths} <= templates(lang).keys()


def test_french_uses_the_rulebooks_terms_and_decimal_commas(book):
    shot = ss.shoot(book.change("Horse", at=(13.625, 6)), "Shot")
    assert "cible prioritaire" in shot.explain(lang="fr") and "priority" in str(shot)
    ss.set_language("fr")
    assert shot["Horse"].reason == "à 3,16 UD, et à 0,25 UD de l'axe de tir"
    assert all(word in str(ss.roll(6, cover="léger", seed=1)) for word in ("couvert léger", "touche", "maladresse"))
    with pytest.raises(ss.ScenarioError, match="Vouliez-vous dire"):
        book["Hors"]


def test_french_elides_and_suggests_french_words(book):
    ss.set_language("fr")
    assert "Le tir d'Archers" in str(ss.compare(book.change("Shot", name="Archers"), "Archers"))
    with pytest.raises(ss.ScenarioError, match="«\u00a0tir\u00a0»"):
        ss.shoot(book, "Shot", order="tirer")


def test_an_unknown_language():
    with pytest.raises(ss.ScenarioError, match="en or fr"):
        ss.set_language("de")


def test_each_twin_for_the_forms_has_its_template_and_no_other_facts():
    twins = {code.removeprefix("in_forms."): text for code, text in ENGLISH.items() if code.startswith("in_forms.")}
    assert twins and [code for code, text in twins.items() if not facts(text) <= facts(ENGLISH[code])] == []
