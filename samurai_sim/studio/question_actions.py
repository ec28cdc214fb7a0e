"""What a page can ask of the open questions. Each is a method of `QuestionActions`, with the request's keys."""

from typing import Any

from samurai_sim.editing.sharing import Sharing
from samurai_sim.model import readers
from samurai_sim.model.questions import OPEN_QUESTIONS, STARTERS
from samurai_sim.studio.questions_page import next_open
from samurai_sim.studio.requests import Outcome
from samurai_sim.studio.special_actions import new_name
from samurai_sim.studio.window import Window
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


class QuestionActions:
    def __init__(self, sharing: Sharing, view: Window) -> None:
        self._sharing, self._view = sharing, view

    def open_questions(self, question: str | None = None) -> None:
        """By default, at the first that is still open."""
        self._view.over = _read_question(question) if question else next_open(self._sharing.shared_rules)

    def decide(self, question: str, answer: str, reason: str = "") -> Outcome:
        """The answer and its reason go into the game's rules, and the next open question comes up."""
        asked, reason = OPEN_QUESTIONS[key := _read_question(question)], readers.text(reason).strip()
        if not asked.has_a_switch and (answer == "ours") == bool(reason):
            raise ScenarioError(Reason("questions.agree_or_answer" if reason else "questions.reason_needed"))
        statements: dict[tuple[str, ...], Any] = {}
        if asked.has_a_switch:
            value = asked.answers[readers.choice(asked.answers)(answer)]
            statements = {tuple(path.split(".")): value for path in asked.paths}
            if asked.starter:
                rules = self._sharing.shared_rules.special
                concerned = asked.is_settled_by if value else asked.is_stated_by
                statements = {("special", name, "on"): value for name in rules if concerned(rules[name])}
                if value and not statements:
                    statements["special", new_name(self._sharing, asked.starter)] = STARTERS[asked.starter]
        self._sharing.state(statements | {("decided", key): reason}, shared=True)
        self._view.over = next_open(self._sharing.shared_rules, key)
        return Reason("questions.recorded" if asked.has_a_switch or not reason else "questions.not_followed")

    def reopen_question(self, question: str) -> None:
        """Its reason goes, and the rules stay as they are."""
        self._sharing.state({("decided", _read_question(question)): None}, shared=True)

    def keep_our_value(self, path: list[str]) -> None:
        settings = {each.path: each.value for each in self._sharing.shared_rules.settings()}
        if (keys := tuple(readers.listed(path, "nesting"))) not in settings:
            raise ScenarioError(Reason("studio.bad_request"))
        self._sharing.state({keys: settings[keys]}, shared=True)


def _read_question(given: Any) -> str:
    return readers.choice(OPEN_QUESTIONS, "question")(given)
