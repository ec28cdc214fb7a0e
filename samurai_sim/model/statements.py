"""What the designer has stated of the rules, as a nested table, and how one layer of it goes on another.

Real lengths stay text in it, and the designer's own entries keep the names that they were first typed with. Rules are
worked out from the whole table, so it does not matter which layer sets a length and which sets `ud`.
"""

from collections.abc import Callable, Mapping
from typing import Any

from samurai_sim.model import lengths, limits, readers, special
from samurai_sim.model.entries import BASES, CATALOGUES, COVERS, Catalogue, read_base
from samurai_sim.model.faults import Faults
from samurai_sim.model.questions import OPEN_QUESTIONS
from samurai_sim.model.readers import Reader
from samurai_sim.model.values import Named
from samurai_sim.words import spelling
from samurai_sim.words.errors import KeyPath, ScenarioError
from samurai_sim.words.reasons import Reason

Stated = dict[str, Any]

STAGES = ("corridor", "sight", "dice", "distance", "allowed", "cover")
"""The stages of a shot that a designer's own function can take over."""
FIXED_TABLES: dict[str, dict[str, Reader[Any]]] = {
    "cover": dict.fromkeys(COVERS, readers.whole(0, 100)),
    "bases": dict.fromkeys(BASES, read_base),
}


def merged(below: Stated, given: Any, options: Mapping[str, Reader[Any]], faults: Faults) -> Stated:
    """`below` with as much of `given` on top as can be read. The rest goes to `faults`."""
    stated = dict(below)
    if isinstance(given, Mapping):
        for key in [key for key, value in given.items() if callable(value)]:
            faults.add(Reason("error.function_as_option", stage=_stage_for(str(key)), stages=STAGES), str(key))
        given = {key: value for key, value in given.items() if not callable(value)}
    with faults.at(), lengths.scaled(lengths.UNSETTLED):
        for option, value in readers.keyed(given, readers.choice(options, "key"), faults).items():
            inner, old = Faults(), below.get(option, {})
            with faults.at(option):
                if option in CATALOGUES:
                    stated[option] = _entries(CATALOGUES[option], old, value, inner)
                elif option in FIXED_TABLES:
                    stated[option] = old | _fixed(option, value, inner)
                elif option == "special":
                    stated[option] = _special(old, value, inner)
                elif option == "decided":
                    stated[option] = _overlaid(old, value, dict.fromkeys(OPEN_QUESTIONS, readers.text), inner)
                elif option == "own":
                    stated[option] = _functions(old, value, inner)
                else:
                    stated[option] = _kept(options[option])(value)
                inner.raise_any()
    return {option: value for option, value in stated.items() if value is not None and value != {}}


def key_of(catalogue: Catalogue, typed: str) -> str:
    """The key under which the rules hold an entry."""
    key = spelling.canonical(catalogue.kind, typed)
    return spelling.match(key, catalogue.ours) or key


def keyed_path(path: KeyPath) -> KeyPath:
    """The path of a statement, with an entry's key in place of its name as typed."""
    catalogue = CATALOGUES.get(str(path[0]))
    return (path[0], key_of(catalogue, str(path[1])), *path[2:]) if catalogue and path[1:] else path


def leaves(stated: Stated, path: KeyPath = ()) -> dict[KeyPath, Any]:
    """Each statement by the keys that lead to it. An entry that states nothing is one too."""
    found: dict[KeyPath, Any] = {}
    for key, value in stated.items():
        found |= leaves(value, (*path, key)) if isinstance(value, dict) and value else {(*path, key): value}
    return found


def nested(statements: Mapping[KeyPath, Any]) -> Stated:
    stated: Stated = {}
    for (*tables, last), value in statements.items():
        table = stated
        for key in tables:
            table = table.setdefault(str(key), {})
        table[str(last)] = {} if isinstance(value, dict) else value
    return stated


def _kept(reader: Reader[Any]) -> Reader[Any]:
    """A reader that gives real lengths back as they were typed."""

    def typed(value: Any) -> Any:
        return tuple(map(typed, value)) if isinstance(value, tuple) else getattr(value, "typed", value)

    def read(given: Any) -> Any:
        value = reader(given)
        return given.strip() if isinstance(given, str) and typed(value) != value else typed(value)

    return read


def _fixed(option: str, given: Any, faults: Faults) -> Stated:
    known, found = FIXED_TABLES[option], {}
    for key, value in readers.keyed(
        given, readers.choice(known, "cover" if option == "cover" else "key"), faults
    ).items():
        with faults.at(key):
            found[key] = _kept(known[key])(value)
    return found


def _special(below: Stated, given: Any, faults: Faults) -> Stated:
    """A rule keeps the name that it was first typed with. None removes one, or all."""
    if given is None:
        return {}
    rules, known, spelt = dict(below), special.schema(), {spelling.squash(name): name for name in below}

    def read_name(typed: Any) -> str:
        if not (key := spelling.squash(name := readers.name(typed))):
            raise readers.wrong("name", typed)
        return spelt.setdefault(key, name)

    for name, rule in readers.keyed(given, read_name, faults).items():
        with faults.at(name):
            inner, rule = Faults(), vars(rule) if isinstance(rule, special.SpecialRule) else rule
            rules[name] = None if rule is None else _overlaid(below.get(name, {}), rule, known, inner)
            if inner.found:  # it is left out whole, so that what it then lacks is not reported as well
                rules[name] = below.get(name)
            inner.raise_any()
    limits.hold("rule_entries", len(rules))
    return {name: rule for name, rule in rules.items() if rule is not None}


def _overlaid(below: Stated, given: Any, known: special.Schema, faults: Faults) -> Stated:
    """A table merged into another at every depth. None takes a key back."""
    table = dict(below)
    for key, value in readers.keyed(given, special.key_reader(known), faults).items():
        with faults.at(key):
            if value is None:
                table.pop(key, None)
            elif not isinstance(known[key], dict):
                kept = _kept(known[key])(value)
                table[key] = kept[0] if isinstance(kept, tuple) and len(kept) == 1 else kept
            elif special.BOUNDS[0] in known[key] and not (isinstance(value, Mapping) and value):
                raise readers.wrong("bounds", value, bounds=special.BOUNDS)
            else:
                inner = Faults()
                table[key] = _overlaid(below.get(key, {}), value, known[key], inner)
                inner.raise_any()
    return {key: value for key, value in table.items() if value != {}}


def _functions(below: Stated, given: Any, faults: Faults) -> dict[str, Callable[..., Any]]:
    if given is None:
        return {}
    functions = dict(below)
    for stage, function in readers.keyed(given, readers.choice(STAGES, "stage"), faults).items():
        with faults.at(stage):
            if function is not None and not callable(function):
                raise readers.wrong("function", function)
            functions[stage] = function
    return {stage: functions[stage] for stage in STAGES if functions.get(stage) is not None}


def _stage_for(option: str) -> str:
    return spelling.closest(option, STAGES) or "sight"


def _entries(catalogue: Catalogue, below: Stated, given: Any, faults: Faults) -> Stated:
    known = Named({key: key for key in catalogue.ours} | {key_of(catalogue, name): name for name in below})
    spelt: dict[str, str] = {}

    def read_name(typed: Any) -> str:
        key = readers.word(catalogue.kind)(typed)
        if catalogue.kind == "troop" and (key[0].isdigit() or not set(key).isdisjoint(",+;×*")):
            raise ScenarioError(Reason("error.troop_name", given=key))
        key = spelling.match(key, known) or key
        spelt.setdefault(key, known[key] if key in known else readers.name(typed))
        return key

    entries, field_readers = dict(below), {key: _kept(each) for key, each in catalogue.entry.readers().items()}
    for key, entry in readers.keyed(given, read_name, faults).items():
        name, inner = spelt[key], Faults()
        # A faulty new entry is still known by name, so that each use of it is not reported as well.
        entries.setdefault(name, {} if key in known else next(iter(catalogue.ours.values())))
        with faults.at(name):
            entry = entry.fields() if isinstance(entry, catalogue.entry) else entry
            fields = readers.table(entry, field_readers, (), inner)
            inner.raise_any()
            if key not in known:
                _refuse_misspelling(catalogue, key, fields, known)
                if catalogue.kind == "weapon" and "range" not in fields:
                    raise ScenarioError(Reason("error.no_range", name=name))
            if "weapon" in fields:
                fields["weapon"] = fields["weapon"] or "none"
            entries[name] = {k: value for k, value in (below.get(name, {}) | fields).items() if value is not None}
        limits.hold("rule_entries", len(entries.keys() | catalogue.ours.keys()))
    return {name: fields for name, fields in entries.items() if fields or name not in catalogue.ours}


def _refuse_misspelling(catalogue: Catalogue, key: str, fields: Stated, known: Named[str]) -> None:
    """Half an entry under a name one slip from a known one is a misspelt change, not a new entry."""
    if set(catalogue.essential) <= fields.keys():
        return
    if guess := spelling.closest(key, known, catalogue.kind, cutoff=0.75 if len(key) < 7 else 0.88):
        raise ScenarioError(Reason("error.new_entry", given=key, guess=known[guess], keys=catalogue.essential))
