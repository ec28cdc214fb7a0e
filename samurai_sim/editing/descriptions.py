"""What has changed between two versions, and what a question is about, in the words of the studio's forms."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from samurai_sim.files.versions import COMMENTS, OUTLINE, SECTIONS, THINGS, WORDS, Address, Tree, differences, value_at
from samurai_sim.model.outlines import SHAPES
from samurai_sim.model.rules import TABLES
from samurai_sim.views.rules import rule_name
from samurai_sim.words import spelling
from samurai_sim.words.reasons import language, length, number, printable, say, templates, term

_MOST_LETTERS = 60
_LENGTHS = ("at", "move", "size", "table", "base", "diameter", "width", "range")
_OF_A_FIGURE = ("moves", "measure", "callouts", "frame", "hide", "map")
"""Their values make sense only in the picture."""


def changes(old: Tree, new: Tree, only: Container[Address] | None = None) -> list[str]:
    """A clause for each change. What has been removed comes first, as a summary gives only the first few."""
    found = (each for each in differences(old, new) if only is None or each[0] in only)
    return list(dict.fromkeys(_changes(sorted(found, key=lambda each: each[2] is not None), old, new)))


def summary(clauses: list[str], most: int = 3) -> str:
    rest = [say("change.more", count=len(clauses) - most)] * (len(clauses) > most)
    return say("form.semicolon").join([*clauses[:most], *rest])


def subject(address: Address, *trees: Tree) -> str:
    """What stands at an address: "Horse, Facing (°)"."""
    if not address:
        return say("change_of.everything")
    first, *keys = _as_typed(address, trees)
    if address[:2] in (("rules", "special"), ("rules", "decided")) and keys[1:]:
        return rule_name([address[1], keys[1], *map(spelling.fold, keys[2:])])
    if first == "rules":
        kind = TABLES.get(spelling.fold(keys[0])) if keys[2:] else None
        entry = [term(kind, spelling.canonical(kind, keys.pop(1)))] if kind else []
        return ", ".join([*entry, _label("studio_rule", "_".join(keys)) or printable(".".join(keys))])
    if first not in WORDS:
        return ", ".join(_label("change_of", key) or printable(key) for key in (keys or [first]))
    tree = next(tree for tree in trees if address[1] in tree[first])
    name, place = tree[first][address[1]].get("name"), list(tree[first]).index(address[1]) + 1
    owner = printable(name) if first in THINGS else say(f"change_of.{first}", name=name, number=place)
    keys = keys[-1:] if address[2:3] == (OUTLINE,) else keys[1:]
    return ", ".join([owner, *(_label("studio_field", k) or _label("change_of", k) or printable(k) for k in keys)])


def value(address: Address, tree: Tree) -> str:
    """The value at an address, short enough for a button."""
    found = value_at(tree, address)
    if found is None:
        return say("change.removed_entry" if len(address) == 2 and address[0] in WORDS else "change.unstated")
    if isinstance(found, dict):
        shape = next((key for key in SHAPES if key in found), None) if address[-1:] == (OUTLINE,) else None
        return say(f"change_of.a_{shape}" if shape else "change.kept_entry" if address else "change.whole")
    if address[-1] in _LENGTHS and address[:2] != ("rules", "ud"):
        with suppress(TypeError, ValueError):  # a real length is given as it was typed
            return _measured(address[-1], found)
    if address[-1] in _LENGTHS and isinstance(found, tuple) and len(found) == 2:
        across, up = (length(each) if isinstance(each, int | float) else _text(each) for each in found)
        return say("form.point", x=across, y=up) if address[-1] in ("at", "move") else f"{across} × {up}"
    text = _choice(address, found) if isinstance(found, str) else _text(found)
    return text if len(text) <= _MOST_LETTERS else text[: _MOST_LETTERS - 1] + "…"


def _changes(found: list[tuple[Address, Any, Any]], old: Tree, new: Tree) -> Iterator[str]:
    for address, before, after in found:
        entry, last = address[:2] if address[0] in WORDS else (), address[-1]
        if last == COMMENTS:
            yield say("change.comments_of", what=subject(entry, new)) if entry else say("change.comments")
        elif address == entry:
            yield say("change.added" if before is None else "change.removed", what=subject(entry, new, old))
        elif entry and last == "name":
            yield say("change.renamed", what=subject(entry, old), name=after)
        elif address[0] in THINGS and last == "at":
            yield say("change.moved", what=subject(entry, new), to=value(address, new))
        elif address[0] in THINGS and last in (OUTLINE, "polygon", "holes", "through"):
            yield say("change.reshaped", what=subject(entry, new))
        elif address[0] == "figure" and last in _OF_A_FIGURE:
            yield say("change.revised", what=subject(address, new, old))
        elif address[:2] == ("rules", "special") and len({value_at(t, address[:3]) is None for t in (old, new)}) > 1:
            yield say("change.added" if before is None else "change.removed", what=subject(address[:3], new, old))
        elif address[:2] == ("rules", "special") and not isinstance(after or before, int | float):
            yield say("change.revised", what=subject(address, new, old))
        elif address[0] not in SECTIONS and last == "notes":
            yield say("change.notes")
        elif last != "format":
            what, was, now = subject(address, new, old), value(address, old), value(address, new)
            yield say("change.set" if before is None else "change.changed", what=what, old=was, new=now)


def _as_typed(address: Address, trees: tuple[Tree, ...]) -> list[str]:
    keys, tables = [], list[Any](trees)
    for key in address:
        tables = [table for table in tables if isinstance(table, dict) and key in table]
        keys.append(next((getattr(each, "typed", each) for table in tables for each in table if each == key), key))
        tables = [table[key] for table in tables]
    return keys


def _label(section: str, typed: str) -> str | None:
    labels = (code for code, text in templates(language()).items() if code.startswith(section) and "{" not in text)
    code = spelling.match(f"{section}.{typed}", labels)
    return code and say(code)


def _choice(address: Address, typed: str) -> str:
    if (key := address[-1]) in ("kind", "cover", "weapon", "order"):
        return term(key, spelling.canonical(key, typed))
    return _label("studio_wording", f"{key}_{typed}") or _text(typed)


def _measured(key: str, found: Any) -> str:
    if not isinstance(found, tuple):
        return length(found + 0)
    across, up = (each + 0.0 for each in found)
    return say("form.place", at=(across, up)) if key in ("at", "move") else say("studio.size", width=across, depth=up)


def _text(found: Any) -> str:
    if isinstance(found, bool):
        return say("studio.yes" if found else "studio.no")
    if isinstance(found, int | float):
        return number(found, 4)
    if isinstance(found, dict):
        return _text(tuple(found.values()))
    if not isinstance(found, tuple):
        return printable(getattr(found, "typed", found).replace("\n", " "))
    between = " × " if len(found) == 2 and isinstance(found[0], int | float) else " / "
    return between.join(map(_text, found)) or say("form.nothing")
