"""What a page can ask of special rules. Each is a method of `SpecialActions`, with the request's keys."""

from collections.abc import Sequence
from typing import Any

from samurai_sim.editing.fields import is_bare, length_meant
from samurai_sim.editing.sharing import Sharing
from samurai_sim.files.merging import free_name
from samurai_sim.model import readers
from samurai_sim.model.questions import STARTERS
from samurai_sim.model.special import BOUNDS, PARTS, SpecialRule
from samurai_sim.studio import with_and_without
from samurai_sim.studio.requests import Outcome
from samurai_sim.studio.special_form import focus_on
from samurai_sim.studio.window import Window
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, say

_FIRST_VALUES: dict[str, Any] = {
    "bases": "mounted",
    "places": "forest",
    "kinds": "forest",
    "arcs": "flank",
    "orders": "shoot",
    "counts": {"at_least": 2},
    "lengths": {"at_most": 2},
    "flag": True,
    "switch": True,
    "length": 1,
    "bonus": 1,
    "factor": 2,
    "dice": 1,
    "cover": "light",
}
"""What a new condition or effect starts with, by the sort of value that it takes."""


class SpecialActions:
    """`keys` lead to a value of the rule of that `name`."""

    def __init__(self, sharing: Sharing, view: Window) -> None:
        self._sharing, self._view, self._scenario = sharing, view, sharing.editor.scenario

    def add_special(self, start: str) -> Outcome:
        name = new_name(self._sharing, readers.choice(("blank", *STARTERS))(start))
        self._sharing.state({("special", name): STARTERS.get(start, {"then": {"bonus": 1}})})
        return {"focus": focus_on(name, "input")}

    def rename_special(self, name: str, value: str) -> Outcome:
        name, new, rules = self._spelt(name), readers.name(value), self._scenario.rules
        if rules.special.spelling_of(new) not in (None, name):
            raise ScenarioError(Reason("special_form.exists", name=new))
        if new != name:
            self._sharing.rename_special(name, new)
        return {"focus": focus_on(new, ".ss-field > input")}

    def remove_special(self, name: str) -> None:
        self._state(name, (), None)

    def reset_special(self, name: str) -> None:
        self._sharing.reset_special(self._spelt(name))

    def set_special(self, name: str, keys: list[str], value: Any) -> None:
        now = self._value(name, keys)
        if keys[-1] == "range" or "distance" in keys:
            value = length_meant(self._scenario, value, now)
        self._state(name, keys, _plain(value) if keys != ["text"] else value.strip() or None)

    def set_special_word(self, name: str, keys: list[str], place: int, value: str) -> None:
        """One word of a list, or one more. No word at all takes it out."""
        words = list(self._value(name, keys))
        words[(place := readers.whole(0, len(words))(place)) : place + 1] = [value] if value else []
        words = list(dict.fromkeys(words))
        self._state(name, keys, words[0] if len(words) == 1 else words or None)

    def set_special_bound(self, name: str, keys: list[str], old: str | None, value: str) -> None:
        """Another bound in place of the `old` one, or one more."""
        bounds, new = self._value(name, keys), readers.choice(BOUNDS)(value)
        if old is None:
            limit = max(bounds.values()) + 2 if new in ("at_most", "less_than") else 0
            self._state(name, [*keys, new], limit)
        elif old != new:
            at, typed = ("special", self._spelt(name), *keys), self._stated(name, [*keys, old])
            self._sharing.state({(*at, new): typed, (*at, old): None})

    def add_special_part(self, name: str, part: str, value: str) -> None:
        terms = PARTS[readers.choice(PARTS)(part)]
        key = readers.choice(terms)(value)
        self._state(name, (part, key), _FIRST_VALUES[terms[key].takes])

    def remove_special_part(self, name: str, keys: list[str]) -> None:
        if keys[0] == "then" and len(self._rule(name).then) == 1:
            raise ScenarioError(Reason("special_form.last_effect"))
        self._state(name, keys, None)

    def compare_special(self, name: str) -> None:
        self._view.cover(with_and_without.page(self._sharing, self._spelt(name)))

    def _rule(self, name: str) -> SpecialRule:
        return self._scenario.rules.special[name]

    def _spelt(self, name: str) -> str:
        return readers.choice(self._scenario.rules.special, "special")(name)

    def _value(self, name: str, keys: Sequence[str]) -> Any:
        return _at(vars(self._rule(name)), keys)

    def _stated(self, name: str, keys: Sequence[str]) -> Any:
        return _at(self._scenario.rules.stated()["special"][self._spelt(name)], keys)

    def _state(self, name: str, keys: Sequence[str], value: Any) -> None:
        self._sharing.state({("special", self._spelt(name), *keys): value})


def new_name(sharing: Sharing, start: str) -> str:
    """For a rule that starts from one of ours: a name that neither this table nor another has."""
    first = name = say(f"special_start.{start}")
    taken = set[str]()
    while name in sharing.editor.scenario.rules.special or sharing.others_stating(name):
        name = free_name(first, taken := taken | {name})
    return name


def _at(table: Any, keys: Sequence[str]) -> Any:
    """Another view may have changed the rule since this one was drawn."""
    for key in readers.listed(keys, "nesting"):
        if key not in table:
            raise ScenarioError(Reason("special_form.gone"))
        table = table[key]
    return table


def _plain(typed: Any) -> Any:
    """What a field holds, as a file would have it: a bare number, or yes or no, is no text."""
    if not isinstance(typed, str):
        return typed
    if flag := spelling.match(typed, ("true", "false")):
        return flag == "true"
    return readers.coordinate(typed) if is_bare(typed.replace("−", "-")) else typed.strip()
