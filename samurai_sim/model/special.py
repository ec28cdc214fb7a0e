"""A special rule as data: what it can ask of a shot or a melee, what it can do to one, and how that is read."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from samurai_sim.geometry.tolerance import TOLERANCE, at_most
from samurai_sim.model import limits, readers
from samurai_sim.model.entries import BASES, read_cover, read_factor
from samurai_sim.model.faults import Faults
from samurai_sim.model.readers import Reader
from samurai_sim.model.values import Named
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

SHOOTING, MELEE = PHASES = "shooting", "melee"
OPEN = "open"
ARCS = ("front", "flank", "rear")
BOUNDS = ("at_least", "more_than", "at_most", "less_than")


class Term(NamedTuple):
    """A condition or an effect: the sort of value that it takes, and the one phase that it belongs to, if any."""

    takes: str
    phase: str | None = None


CONDITIONS = {
    "attacker_has": Term("bases"),
    "target_has": Term("bases"),
    "attacker_in": Term("places"),
    "target_in": Term("places"),
    "attacker_bases": Term("counts"),
    "target_bases": Term("counts"),
    "attacker_in_melee": Term("flag"),
    "target_in_melee": Term("flag"),
    "across": Term("kinds"),
    "from": Term("arcs"),
    "order": Term("orders", SHOOTING),
    "distance": Term("lengths", SHOOTING),
    "round": Term("counts", MELEE),
}
EFFECTS = {
    "sees": Term("flag", SHOOTING),
    "range": Term("length", SHOOTING),
    "bonus": Term("bonus"),
    "dice_times": Term("factor"),
    "dice": Term("dice"),
    "forbid": Term("switch", SHOOTING),
    "compulsory": Term("switch", SHOOTING),
    "free_choice": Term("switch", SHOOTING),
    "cover": Term("cover"),
    "ignore_cover": Term("switch"),
}
"""In the order in which they take effect. A switch that is false does nothing."""
PARTS = {"when": CONDITIONS, "unless": CONDITIONS, "then": EFFECTS}
OF_SOME_BASES = ("range", "bonus")
"""The effects that `only` can limit."""

Vocabulary = Mapping[str, Mapping[str, str]]
"""For each sort of value that is a list of words: the words, each with its kind."""
Schema = Mapping[str, Any]
"""A reader for each key, or another schema."""


@dataclass(frozen=True)
class SpecialRule:
    """It holds if it is `on`, all of `when` is true, and not all of `unless` is. Its words are the rules' own keys."""

    then: Named[Any]
    when: Named[Any] = Named((), "key")  # noqa: RUF009, as it is immutable
    unless: Named[Any] = Named((), "key")  # noqa: RUF009
    only: tuple[str, ...] = ()
    during: str = SHOOTING
    on: bool = True
    text: str = ""

    def words(self, *sorts: str) -> set[str]:
        """Those that it uses as values of those sorts."""
        conditions = (*self.when.items(), *self.unless.items())
        used = {word for key, words in conditions if CONDITIONS[key].takes in sorts for word in words}
        return used.union(self.only if "bases" in sorts else ())


def vocabulary_of(rules: Mapping[str, Any]) -> Vocabulary:
    """From the fields of some rules."""
    kinds = dict.fromkeys(rules["terrain"], "kind")
    weapons, troops = dict.fromkeys(rules["weapons"], "weapon"), dict.fromkeys(rules["troops"], "troop")
    return {
        "bases": dict.fromkeys(BASES, "gait") | weapons | troops,
        "places": {OPEN: "place"} | kinds,
        "kinds": kinds,
        "arcs": dict.fromkeys(ARCS, "arc"),
        "orders": dict.fromkeys(rules["orders"], "order"),
    }


def schema(vocabulary: Vocabulary | None = None) -> Schema:
    """With no vocabulary, any word passes: a later layer of the rules may define it."""
    values: dict[str, Any] = {
        **{
            sort: _words(vocabulary[sort] if vocabulary else None)
            for sort in ("bases", "places", "kinds", "arcs", "orders")
        },
        "counts": dict.fromkeys(BOUNDS, readers.whole(0, 10**6)),
        "lengths": dict.fromkeys(BOUNDS, readers.length),
        "flag": readers.flag,
        "switch": readers.flag,
        "length": readers.coordinate,
        "bonus": readers.whole(-10, 10),
        "factor": read_factor,
        "dice": readers.whole(-limits.MOST["dice"], limits.MOST["dice"]),
        "cover": read_cover,
    }
    return {
        "on": readers.flag,
        "during": readers.choice(PHASES, "phase"),
        **{part: {key: values[term.takes] for key, term in terms.items()} for part, terms in PARTS.items()},
        "only": lambda given: values["bases"](given) if given not in ([], ()) else (),
        "text": readers.text,
    }


def key_reader(known: Schema) -> Reader[str]:
    """A condition or an effect that stands in the wrong part of a rule is told where it belongs."""
    of_a_rule = "then" in known or any(known.keys() == terms.keys() for terms in PARTS.values())

    def read(given: Any) -> str:
        for part in ("when", "then") if of_a_rule and not spelling.match(str(given), known) else ():
            if key := spelling.match(str(given), PARTS[part]):
                raise ScenarioError(Reason("special.misplaced", key=key, part=part))
        return readers.choice(known, "key")(given)

    return read


def read_rules(stated: Mapping[str, Any], vocabulary: Vocabulary, faults: Faults) -> Named[SpecialRule]:
    """From statements whose keys are known to be right. The rules come in the order of their names."""
    known, rules = schema(vocabulary), {}
    for name in sorted(stated):
        with faults.at("special", name):
            if "then" not in stated[name]:
                guess = spelling.closest(name, [other for other in stated if "then" in stated[other]])
                raise ScenarioError(
                    Reason("special.misspelt" if guess else "special.no_effect", name=name, guess=guess)
                )
            rules[name] = rule = SpecialRule(**_read(stated[name], known))
            if found := list(_faults_of(rule)):
                raise ScenarioError(*found)
    return Named(rules, "special")


def within(values: Any, bounds: Mapping[str, float]) -> Any:
    """Whether a number, or each of an array, is within those bounds."""
    met = True
    for bound, limit in bounds.items():
        if bound in ("at_most", "more_than"):
            met &= at_most(values, limit) == (bound == "at_most")
        else:
            met &= at_most(limit, values) == (bound == "at_least")
    return met


def _words(known: Mapping[str, str] | None) -> Reader[tuple[str, ...]]:
    def word(given: Any) -> str:
        typed = readers.name(given)
        if known is None or typed in known:
            return typed
        by_kind = {kind: [each for each in known if known[each] == kind] for kind in dict.fromkeys(known.values())}
        for kind, words in by_kind.items():
            if found := spelling.match(typed, words, kind):
                return found
        near = (kind for kind, words in by_kind.items() if spelling.closest(typed, words, kind))
        kind = next(near, None) or list(by_kind)[-1]
        raise ScenarioError(spelling.unknown(kind, typed, known))

    def read(given: Any) -> tuple[str, ...]:
        words = (word(given),) if isinstance(given, str) else readers.each(word, "rule_entries")(given)
        if not words:
            raise ScenarioError(Reason("special.no_word"))
        return tuple(dict.fromkeys(words))

    return read


def _read(stated: Mapping[str, Any], known: Schema) -> Named[Any]:
    faults, values = Faults(), {}
    for key in (key for key in known if key in stated):
        with faults.at(key):
            values[key] = _read(stated[key], known[key]) if isinstance(known[key], dict) else known[key](stated[key])
    faults.raise_any()
    return Named(values, "key")


def _faults_of(rule: SpecialRule) -> Iterator[Fault]:
    """What would make a rule, or a part of it, do nothing and say nothing."""
    for part, terms in PARTS.items():
        for key, value in getattr(rule, part).items():
            takes, phase = terms[key]
            if phase not in (None, rule.during):
                yield Fault(Reason(f"special.only_{phase}", key=key), (part, key))
            if takes in ("counts", "lengths") and not _can_be_met(value, takes == "counts"):
                yield Fault(Reason("special.never_met", key=key), (part, key))
    if rule.only and (others := [key for key in rule.then if key not in OF_SOME_BASES]):
        yield Fault(Reason("special.only_beside", key=others[0]), ("only",))


def _can_be_met(bounds: Mapping[str, float], whole: bool) -> bool:
    """If anything is within them, the least value that passes the lower ones is. A count is 1 or more."""
    step = 1 if whole else 1.5 * TOLERANCE
    return bool(within(max(int(whole), bounds.get("at_least", 0), bounds.get("more_than", -math.inf) + step), bounds))
