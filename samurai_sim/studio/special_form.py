"""The special rules in the Rules tab, each built as a sentence from menus, and how they stand for one target."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.fields import typed_length
from samurai_sim.editing.sharing import TABLE, Origins, address_of
from samurai_sim.model.entries import COVERS
from samurai_sim.model.questions import STARTERS
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.special import BOUNDS, OF_SOME_BASES, PARTS, PHASES, SpecialRule, vocabulary_of
from samurai_sim.rulings.shooting import Shot
from samurai_sim.studio.controls import (
    button,
    choice,
    field,
    fold,
    icon_button,
    note,
    request,
    row,
    stack,
    switch,
    text,
    with_unit,
    yes_or_no,
)
from samurai_sim.studio.origins import origin
from samurai_sim.views.special import idle, part_label, sentence_of, standings, word_label
from samurai_sim.words.errors import Fault
from samurai_sim.words.reasons import number, printable, say, sentence, term
from samurai_sim.words.spelling import squash


def special_rules(scenario: Scenario, origins: Origins) -> Tag:
    starts = {key: say(f"special_start.{key}") for key in STARTERS} | {"blank": say("special_form.blank")}
    starting = field(say("special_form.start"), choice(next(iter(starts)), starts, None, name="start"))
    adding = stack(starting, button(say("special_form.add"), None), note(say("special_form.help")))
    forms = (_Form(scenario, name).whole(origins) for name in scenario.rules.special)
    return fold(
        say("special_form.section"), tag("div", "", *forms), tag("form", "", adding, data_send=request("add_special"))
    )


def focus_on(name: str, control: str) -> str:
    """The selector of a rule's first control of that sort."""
    return f"[data-key={json.dumps(squash(name), ensure_ascii=False)}] {control}"


def as_they_stand(shot: Shot, chosen: str | None) -> Tag:
    """Which rules hold for the chosen enemy, and why the others do not."""
    if not shot.scenario.rules.special or not len(shot):
        return tag("div", "none")
    if chosen is None or chosen not in shot:
        return tag("div", "", note(say("special_form.choose_target")))
    lines = (
        tag("p", "problem holds" if holds else "problem", tag("strong", "", printable(name)), f" {sentence(str(why))}")
        for name, holds, why in sorted(standings(shot, shot[chosen]), key=lambda each: not each[1])
    )
    return fold(say("special_form.for_target", name=chosen), stack(*lines), opened=True)


class _Form:
    """That of one rule."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self.scenario, self.name = scenario, name
        self.rules: Rules = scenario.rules
        self.rule: SpecialRule = self.rules.special[name]

    def whole(self, origins: Origins) -> Tag:
        rule, label = self.rule, printable(self.name)
        phases = {each: term("phase", each) for each in PHASES}
        own_words = tag("textarea", "", rows=2, value=rule.text, data_send=self._send("set_special", keys=["text"]))
        limited = rule.only or rule.then.keys() <= {*OF_SOME_BASES}
        return fold(
            label if rule.on else say("form.named", name=self.name, why=say("special.switched_off")),
            stack(
                tag("p", "problem holds sentence" if rule.on else "problem sentence", sentence_of(rule, self.rules)),
                tag("p", "problem error", str(Fault(why))) if (why := idle(rule, self.rules)) else tag("div"),
                switch(part_label(["on"]), rule.on, self._send("set_special", keys=["on"])),
                *map(self._part, ("when", "then")),
                self._clause(["only"], self._words(["only"], "bases", rule.only)) if limited else tag("div"),
                self._part("unless"),
                field(part_label(["during"]), choice(rule.during, phases, self._send("set_special", keys=["during"]))),
                field(say("special_form.name"), text(self.name, self._send("rename_special"))),
                field(part_label(["text"]), own_words),
                self._origin(origins),
                button(
                    say("special_form.compare"), self._send("compare_special"), data_meanwhile=say("studio.preparing")
                ),
                button(say("special_form.remove_rule"), self._send("remove_special")),
            ),
            data_key=squash(self.name),
        )

    def _origin(self, origins: Origins) -> Tag:
        """Moving a rule that both files state would put the table's changes in place of the whole."""
        if (address := address_of("rules", "special", self.name)) not in origins.table & origins.shared:
            return origin(origins, address, printable(self.name))
        reset = button(say("special_form.drop_changes"), self._send("reset_special"))
        return tag("div", "origin", tag("span", "", say("special_form.own_changes")), reset, data_origin=TABLE)

    def _send(self, do: str, **arguments: object) -> str:
        return request(do, name=self.name, **arguments)

    def _part(self, part: str) -> Tag:
        stated, terms = getattr(self.rule, part), PARTS[part]
        free = {
            key: part_label([key])
            for key in terms
            if key not in stated and terms[key].phase in (None, self.rule.during)
        }
        clauses = (
            self._clause([part, key], self._value([part, key], terms[key].takes, value), removable=True)
            for key, value in stated.items()
        )
        adding = _menu(say(f"special_form.add_{part}"), free, self._send("add_special_part", part=part))
        return tag("fieldset", "part", tag("legend", "", part_label([part])), tag("div", "", *clauses), adding)

    def _clause(self, keys: list[str], controls: Iterator[Tag], removable: bool = False) -> Tag:
        label = part_label(keys[-1:])
        remove = self._remover(keys) if removable else None
        return tag(
            "div", "clause", tag("span", "", label), remove, tag("div", "row", *controls), data_key=".".join(keys)
        )

    def _remover(self, keys: list[str]) -> Tag:
        label = say("special_form.remove", what=part_label(keys))
        return icon_button("delete", label, self._send("remove_special_part", keys=keys))

    def _value(self, keys: list[str], takes: str, value: Any) -> Iterator[Tag]:
        send, label = self._send("set_special", keys=keys), part_label(keys)
        if takes in ("counts", "lengths"):
            yield from self._bounds(keys, value, takes == "lengths")
        elif isinstance(value, tuple):
            yield from self._words(keys, takes, value)
        elif takes == "flag" or value is False:
            yield choice(str(value).lower(), yes_or_no(), send, aria_label=label)
        elif takes == "cover":
            yield choice(value, {each: term("cover", each) for each in COVERS}, send, aria_label=label)
        elif takes != "switch":
            yield from self._number(keys, value, takes == "length")

    def _number(self, keys: list[str], value: float, is_length: bool) -> Iterator[Tag]:
        shown = typed_length(self.scenario, value) if is_length else number(value, 3)
        yield text(shown, self._send("set_special", keys=keys), aria_label=part_label(keys))
        yield tag("span", "", "UD" if is_length and with_unit("", shown) else "")

    def _bounds(self, keys: list[str], bounds: Mapping[str, float], are_lengths: bool) -> Iterator[Tag]:
        free = {bound: part_label([bound]) for bound in BOUNDS if bound not in bounds}
        for bound, limit in bounds.items():
            options = {each: part_label([each]) for each in BOUNDS if each == bound or each in free}
            kind = choice(
                bound, options, self._send("set_special_bound", keys=keys, old=bound), aria_label=part_label(keys)
            )
            remove = self._remover([*keys, bound]) if len(bounds) > 1 else None
            yield row(kind, *self._number([*keys, bound], limit, are_lengths), remove)
        if len(bounds) == 1:
            other_end = {each: free[each] for each in (BOUNDS[:2] if next(iter(bounds)) in BOUNDS[2:] else BOUNDS[2:])}
            yield _menu(say("special_form.add_bound"), other_end, self._send("set_special_bound", keys=keys, old=None))

    def _words(self, keys: list[str], sort: str, words: tuple[str, ...]) -> Iterator[Tag]:
        known = {word: word_label(sort, word, self.rules) for word in vocabulary_of(self.rules.fields())[sort]}
        free = {word: label for word, label in known.items() if word not in words}
        for place, word in enumerate(words):
            out = {"": say("special_form.all_bases" if len(words) == 1 else "special_form.no_word")}
            options = (out if words[1:] or keys == ["only"] else {}) | {word: known[word]} | free
            send = self._send("set_special_word", keys=keys, place=place)
            yield choice(word, options, send, aria_label=part_label(keys))
        if free:
            words_of = say("special_form.add_word" if words else "special_form.all_bases")
            yield _menu(words_of, free, self._send("set_special_word", keys=keys, place=len(words)))


def _menu(words: str, options: Mapping[str, str], send: str) -> Tag:
    """A list that adds what is picked from it, and then shows its `words` again."""
    listed = choice("", {"": words, **options}, send, aria_label=words, data_adds=True)
    return listed if options else tag("span")
