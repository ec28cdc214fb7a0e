"""The page that takes the designer through the open questions, each with its answers side by side."""

from collections.abc import Iterator
from functools import lru_cache

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.rulebook import typed_rule
from samurai_sim.editing.sharing import Sharing
from samurai_sim.model.entries import HOUSE
from samurai_sim.model.marks import Setting
from samurai_sim.model.questions import OPEN_QUESTIONS
from samurai_sim.model.rules import Rules
from samurai_sim.studio.controls import button, field, note, request, row, with_unit
from samurai_sim.studio.pictures import picture, size_for
from samurai_sim.studio.rules_tab import control_of
from samurai_sim.views.plate import frame_of, ruling_lines
from samurai_sim.views.questions import answer_in, answer_text, illustrations, ours_to_state, still_open
from samurai_sim.views.rules import LENGTHS, rule_name
from samurai_sim.words.reasons import PLAIN, language, only_phrased, say, term

SETTLED = "settled"
"""In place of a question, when none is left."""

_WIDTHS = {1: 420, 2: 420, 3: 320}  # pixels, by the number of answers


def next_open(rules: Rules, after: str | None = None) -> str:
    """After the last, the first that was skipped."""
    keys, left = list(OPEN_QUESTIONS), still_open(rules)
    later = keys[keys.index(after) + 1 :] if after else []
    return next((key for key in (*later, *keys) if key in left), SETTLED)


def questions_page(sharing: Sharing, key: str) -> Iterator[Tag]:
    rules, file = sharing.shared_rules, sharing.files.get("rules")
    left, count = len(still_open(rules)), len(OPEN_QUESTIONS)
    where = say("questions.go_to_file", file=file.path.name) if file and file.path else say("questions.go_to_table")
    progress = tag("strong", "", say("questions.left" if left else "questions.none_left", left=left, count=count))
    yield tag("header", "", tag("h1", "", say("questions.title")), progress, note(where))
    yield tag("div") if key == SETTLED else _question(rules, key)
    yield tag("section", "", tag("h2", "", say("questions.all")), note(say("questions.order")), _listed(rules, key))
    # One that has been stated keeps its place, so that the next does not slide under the pointer.
    values = ours_to_state(rules)
    heading = tag("h2", "", say("questions.values", count=sum(each.mark == HOUSE for each in values)))
    listed = tag("div", "waiting", *(_placeholder(rules, each) for each in values))
    yield tag("section", "", heading, note(say("questions.values_help")), listed)


def _question(rules: Rules, key: str) -> Tag:
    asked, followed, reason = OPEN_QUESTIONS[key], answer_in(rules, key), rules.decided.get(key)
    typed = tag("textarea", "", reason or "", name="reason", rows=1 if asked.has_a_switch else 4, value=reason or "")
    answers = []
    for place, (answer, (shown, lines)) in enumerate(_illustrated(key, language()).items()):
        marks = [say("questions.ours")] * (not place) + [say("questions.in_force")] * (answer == followed)
        caption = tag("strong", "", answer_text(key, answer)), *(tag("span", "mark", each) for each in marks)
        words, own = say("questions.choose" if place else "questions.agree"), {"name": "answer", "value": answer}
        choose = button(words, None, main=not place, **own)
        answers.append(
            tag("figure", "", tag("figcaption", "", *caption), choose, shown, tag("div", "", *map(note, lines)))
        )
    shown = tag("div", "answers", *answers, data_count=len(answers))
    if asked.has_a_switch:
        form = [field(say("questions.reason"), typed), shown]
    else:
        own_answer = button(say("questions.record"), None, name="answer", value="own")
        asking = note(say("questions.no_switch")), field(say("questions.own_answer"), typed), row(own_answer)
        form = [tag("div", "asking-own", *asking), shown]
    number, following = list(OPEN_QUESTIONS).index(key) + 1, next_open(rules, key)
    skip = button(say("questions.skip"), request("open_questions", question=following))
    reopen = button(say("questions.reopen"), request("reopen_question", question=key))
    title = tag("h2", "", f"{number}. {term('open_question', key)}")
    top = tag("header", "", title, None if reason is None else reopen, None if following in (key, SETTLED) else skip)
    sending = tag("form", "", *form, data_send=request("decide", question=key), data_key=key)
    return tag("section", "question-page", top, tag("p", "", term("open_about", key)), sending)


@lru_cache(64)
def _illustrated(key: str, lang: str) -> dict[str, tuple[Tag, list[str]]]:
    """Each answer's picture and ruling. Their tables were made for our values, so they keep them."""
    with only_phrased(PLAIN):
        subjects = dict(illustrations(key))
        frame, lines = frame_of(list(subjects.values())), {each: ruling_lines(subjects[each]) for each in subjects}
        size = size_for(frame, _WIDTHS[len(subjects)], 340)
        return {each: (picture(subjects[each], frame, size, " ".join(lines[each])), lines[each]) for each in subjects}


def _listed(rules: Rules, chosen: str) -> Tag:
    def item(key: str) -> Tag:
        settled = key in rules.decided
        state = tag(
            "span", "mark", say("questions.settled" if settled else "questions.open"), data_mark=settled and "holds"
        )
        opening = button(
            term("open_question", key), request("open_questions", question=key), aria_current=key == chosen and "true"
        )
        return tag("li", "", opening, state)

    return tag("ol", "question-list", *map(item, OPEN_QUESTIONS))


def _placeholder(rules: Rules, setting: Setting) -> Tag:
    name = rule_name(setting.path)
    label = with_unit(name, typed_rule(rules, setting)) if setting.path[-1] in LENGTHS else name
    keep = button(say("questions.keep"), request("keep_our_value", path=setting.path), title=name)
    keep = keep if setting.mark == HOUSE else tag("span", "mark", say("questions.yours"), data_mark="holds")
    return tag("div", "row", field(label, control_of(rules, setting)), keep, data_key=".".join(setting.path))
