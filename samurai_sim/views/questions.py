"""The open questions in words: the answer that some rules give to each, and what each answer does on its own table."""

from collections.abc import Iterator

from samurai_sim.files import examples
from samurai_sim.lab.checking import Rulings, Subject
from samurai_sim.model.entries import CUSTOM, HOUSE
from samurai_sim.model.marks import Setting
from samurai_sim.model.questions import OPEN_QUESTIONS, STARTERS
from samurai_sim.model.rules import DEFAULT_RULES, Rules
from samurai_sim.model.statements import Stated, nested
from samurai_sim.words.reasons import say


def still_open(rules: Rules) -> list[str]:
    return [key for key in OPEN_QUESTIONS if key not in rules.decided]


def answer_in(rules: Rules, key: str) -> str | None:
    """The answer that the rules follow, or None if they follow none of those on offer."""
    asked, values = OPEN_QUESTIONS[key], {".".join(each.path): each.value for each in rules.settings()}
    given = {values[path] for path in asked.paths} or {None}
    if asked.starter:
        stating = [rule for rule in rules.special.values() if rule.on and asked.is_stated_by(rule)]
        given = {any(map(asked.is_settled_by, stating)) or None if stating else False}
    return next((answer for answer, value in asked.answers.items() if given == {value}), None)


def overtaken(before: Rules, after: Rules) -> list[str]:
    """The questions whose answer has changed under a reason that has not."""
    kept = (key for key, reason in after.decided.items() if reason and before.decided.get(key) == reason)
    return [key for key in kept if answer_in(before, key) != answer_in(after, key)]


def answer_text(key: str, answer: str | None) -> str:
    return say(f"open_answer.{key}_{answer}" if answer else "questions.other_answer")


def options_of(key: str, answer: str) -> Stated:
    """What an answer adds to our rules."""
    asked = OPEN_QUESTIONS[key]
    if asked.starter and asked.answers[answer]:
        return {"special": {say(f"special_start.{asked.starter}"): STARTERS[asked.starter]}}
    return nested({tuple(path.split(".")): asked.answers[answer] for path in asked.paths})


def illustrations(key: str) -> Iterator[tuple[str, Subject]]:
    """Each answer, with the ruling on the question's own table under it."""
    table = examples.translated(examples.example(OPEN_QUESTIONS[key].example))
    for answer in OPEN_QUESTIONS[key].answers:
        yield answer, Rulings(table.with_rules(**options_of(key, answer))).subject(table.figures[0])


def ours_to_state(rules: Rules) -> list[Setting]:
    """The values that are [house] until the designer states them, and that no question asks about."""
    asked = {path for each in OPEN_QUESTIONS.values() for path in each.paths}
    keys = {each.path[-1] for each in DEFAULT_RULES.settings() if each.mark == HOUSE}
    ours = (each for each in rules.settings() if each.mark in (HOUSE, CUSTOM) and each.path[-1] in keys)
    return [each for each in ours if _is_a_decision(each.path) and ".".join(each.path) not in asked]


def _is_a_decision(path: tuple[str, ...]) -> bool:
    """The others are no more than "none", or follow from another value."""
    return path[0] not in ("ud", "hits_per_base", "special", "decided") and not (
        path[2:] and path[2] in ("label", "symbol", "bonus", "mounted", "base", "melee_dice", "hits_per_base", "cost")
    )
