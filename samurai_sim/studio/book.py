"""The book: a game's rules in sentences, its decisions, its cases as questions and its diagrams, in one page."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from samurai_sim.drawing.markup import Child, Tag, tag
from samurai_sim.files import examples, games
from samurai_sim.files.games import GameReader, Members
from samurai_sim.lab.changes import Changes, of_rules
from samurai_sim.lab.checking import Rulings, Subject, broken_figures, unplayable
from samurai_sim.model import limits
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.entries import HOUSE, READING
from samurai_sim.model.questions import OPEN_QUESTIONS
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.script import OF_TARGETS, Expect
from samurai_sim.studio.controls import grid, note
from samurai_sim.studio.pictures import at_printed_size, picture, size_for
from samurai_sim.studio.standalone import document, stem_of
from samurai_sim.views.changes import question, rules_table
from samurai_sim.views.plate import frame_of, ruling_lines
from samurai_sim.views.prose import Line, Prose
from samurai_sim.views.questions import answer_in, answer_text, still_open
from samurai_sim.views.shot import FEW, own_lines
from samurai_sim.views.special import idle_lines, sentence_of, told
from samurai_sim.words.errors import Fault, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, only_phrased, printable, say, sentence, term

_WIDTH, _TALLEST = 350, 400  # pixels: a phone shows a case's picture at its full size
_COLUMN = "11 cm"
"""For a small diagram that states no size. A phone can still read it."""


@dataclass(frozen=True)
class Book:
    """`empty` is a table with the game's rules and style. Each of the `tables` goes by its file."""

    title: str
    stem: str
    empty: Scenario
    tables: Mapping[str, Rulings | Fault]

    @classmethod
    def of_table(cls, scenario: Scenario) -> Self:
        stem = stem_of(scenario)
        return cls(examples.shown(scenario, scenario.title) or stem, stem, scenario, {stem: Rulings(scenario)})

    @classmethod
    def of_game(cls, name: str, members: Members, reader: GameReader) -> Self:
        if (rules := games.shared_rules(members, reader.include, reader.overlay)) is None:
            faults = (each.state for each in members.values() if isinstance(each.state, Fault))
            raise ScenarioError(next(faults, Fault(Reason("book.no_rules"))))
        empty = Scenario(rules=rules)
        with suppress(ScenarioError):  # its units may need a `ud` that only the scenarios state
            if style := games.shared_file(members, "style_file"):
                empty = empty.replace(style=reader.include("style_file", style).content)
        return cls(name, name, empty, {file: members[file].state for file in sorted(members)})

    @cached_property
    def warnings(self) -> list[str]:
        """Each case, script and diagram that is broken, and each scenario that is left out."""
        found = idle_lines(rules := self.empty.rules, (name for name in rules.special if rules.special[name].on))
        for file, rulings in self.tables.items():
            if isinstance(rulings, Fault):
                found.append(sentence(say("book.unreadable", file=file, why=str(rulings))))
                continue
            name = _title(file, rulings.scenario)
            for number, expect in enumerate(rulings.scenario.expects, start=1):
                found += [
                    sentence(say("book.warning", name=name, number=number, why=why))
                    for why in rulings.unmet(expect)[:1]
                ]
            wrong = [*(() if rulings.scenario.errors else unplayable(rulings)), *broken_figures(rulings)]
            found += [sentence(say("form.named", name=name, why=each.why)) for each in wrong]
        return found

    @cached_property
    def page(self) -> str:
        rules = self.empty.rules
        with only_phrased(self.empty.phrasing):
            parts = {
                "rules": list(_rules(rules)),
                "special": list(_special(rules)),
                "decisions": list(_decisions(rules)),
            }
        loaded = {file: each for file, each in self.tables.items() if isinstance(each, Rulings)}
        parts["cases"] = [_scenario(file, each, rules) for file, each in loaded.items() if each.scenario.expects]
        for key, of_play in (("diagrams", False), ("examples", True)):
            parts[key] = [figure for file, each in loaded.items() for figure in _diagrams(file, each, of_play)]
        parts = {key: children for key, children in parts.items() if children}
        contents = tag("nav", "row", *(tag("a", "", say(f"book.{key}"), href=f"#{key}") for key in parts))
        warned = [
            tag("strong", "", say("book.warned", count=len(self.warnings))),
            tag("ul", "", *(tag("li", "", each) for each in self.warnings)),
        ]
        marks = (tag("p", "note", _mark(mark), " ", say(f"book.{mark}")) for mark in (HOUSE, READING))
        body = (
            tag("h1", "", printable(self.title)),
            contents,
            tag("div", "problem error", *warned) if self.warnings else None,
            tag("div", "", *marks),
            *(
                tag("section", "", tag("h2", "", say(f"book.{key}")), *children, id=key)
                for key, children in parts.items()
            ),
        )
        return document(printable(self.title), tag("div", "studio document", tag("main", "sheet book", *body)))


def _title(file: str, scenario: Scenario) -> str:
    return printable(examples.shown(scenario, scenario.title) or file)


def _mark(mark: str) -> Tag:
    return tag("span", "mark", f"[{term('mark', mark)}]", data_mark=mark)


def _marked(line: Line) -> Tag:
    return tag("span", "", line.text, *((" ", _mark(line.mark)) if line.mark else ()))


def _paragraphs(text: str) -> list[Tag]:
    """A user's notes. A line break alone is where their editor wrapped."""
    return [tag("p", "", printable(" ".join(each.split()))) for each in text.split("\n\n") if each.strip()]


def _topic(title: str, *children: Child) -> Tag:
    return tag("article", "", tag("h3", "", title), *children)


def _rules(rules: Rules) -> Iterator[Tag]:
    prose = Prose(rules)
    if any(rule.on for rule in rules.special.values()):
        yield note(say("book.special_first"))
    for title, lines in prose.sections().items():
        yield _topic(title, tag("ul", "", *(tag("li", "", _marked(line)) for line in lines)))
    for option in ("troops", "weapons", "terrain", "orders"):
        header, rows = prose.table(option)
        yield _topic(say(f"studio_rule.{option}_section"), grid(header, (map(_marked, row) for row in rows)))
    if rules.ud:
        yield tag("p", "", say("book.ud", ud=rules.ud))
    yield from map(note, own_lines(rules))


def _special(rules: Rules) -> Iterator[Tag]:
    """Beside the designer's own sentence stands what the rulings do, as the two may have drifted apart."""
    for name, rule in rules.special.items():
        if rule.on:
            applied = note(say("book.as_applied", rule=sentence_of(rule, rules))) if rule.text.strip() else None
            yield _topic(printable(name), tag("p", "", told(rule, rules)), applied)


def _decisions(rules: Rules) -> Iterator[Tag]:
    for key in (key for key in OPEN_QUESTIONS if key in rules.decided):
        reason, ours = rules.decided[key], answer_text(key, answer_in(rules, key))
        if OPEN_QUESTIONS[key].has_a_switch or not reason:
            why = _paragraphs(say("book.reason", reason="") + reason) if reason.strip() else []
            yield _topic(term("open_question", key), tag("p", "", ours), *why)
        else:
            yield _topic(term("open_question", key), *_paragraphs(reason), note(say("book.not_followed", ours=ours)))
    if left := len(still_open(rules)):
        yield note(say("book.still_open", count=left))


def _scenario(file: str, rulings: Rulings, rules: Rules) -> Tag:
    scenario = rulings.scenario
    with only_phrased(scenario.phrasing):
        own = of_rules(rules, scenario.rules)
        differing = rules_table(Changes(own, (), editions=(rules, scenario.rules))).rows
        differences = tuple(say("form.named", name=name, why=now.rstrip(".")) for name, _, now in differing)
        return tag(
            "article",
            "table-of-cases",
            tag("h3", "", _title(file, scenario)),
            *_paragraphs(examples.shown(scenario, scenario.notes)),
            note(say("book.own_rules", rules=say("form.semicolon").join(differences))) if differences else None,
            *(_case(rulings, expect) for expect in scenario.expects),
        )


def _case(rulings: Rulings, expect: Expect) -> Tag:
    subject: Subject = rulings.scenario
    with suppress(SamuraiError):  # `unmet` says why there is no ruling
        subject = rulings.subject(expect)
    lines = ruling_lines(subject, {name for key in OF_TARGETS for name in getattr(expect, key) or ()})
    frame, asked = frame_of([subject]), _asked(expect)
    broken = (tag("p", "problem error", sentence(say("book.broken", why=why))) for why in rulings.unmet(expect))
    answer = (tag("p", "note" if number else "", line) for number, line in enumerate(lines))
    words = tag("div", "", tag("h4", "", asked), *_paragraphs(expect.note), *broken, *answer)
    return tag("div", "ruled", words, picture(subject, frame, size_for(frame, _WIDTH, _TALLEST), " ".join(lines)))


def _asked(expect: Expect) -> str:
    about = question(expect)
    return say(about.code.replace("case.", "book_question."), **dict(about.facts))


def _diagrams(file: str, rulings: Rulings, of_play: bool) -> Iterator[Tag]:
    """A script that no figure shows is an example of play as a whole."""
    scenario, faults = rulings.scenario, {each.number: each.why for each in broken_figures(rulings)}
    blocks = [(number, block) for number, block in enumerate(scenario.figures, start=1) if bool(block.steps) == of_play]
    if of_play and scenario.steps and not blocks:
        last = min(len(scenario.steps), limits.MOST["panels"])
        blocks = [(0, Diagram(name=say("book.steps", last=last), steps=(1, last), title=""))]
    for number, block in blocks:
        shown, why = [], faults.get(number)
        try:
            shown = _diagram(scenario, block)
        except SamuraiError as error:
            why = why or Reason("check.figure_broken", name=block.name, why=error.faults[0].why)
        source = tag("figcaption", "note", _title(file, scenario), "" if number else f" · {block.name}")
        yield tag("figure", "", source, tag("p", "problem error", str(Fault(why))) if why else None, *shown[:1])
        yield from (tag("figure", "", page) for page in shown[1:])


def _diagram(scenario: Scenario, block: Diagram) -> list[Tag]:
    from samurai_sim.views.display import block_figure  # Matplotlib is slow to import

    if not (block.width or block.scale or block.steps) and len(scenario.formations) <= FEW:
        block = block.changed({"width": _COLUMN})
    with only_phrased(scenario.phrasing):
        return list(at_printed_size(block_figure(scenario, block), printable(block.title or block.name)))
