"""Which of the things in a file each thing to be saved is, so that it keeps its own lines and comments."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from samurai_sim.model.outlines import SHAPES
from samurai_sim.model.script import QUESTION
from samurai_sim.words.errors import KeyPath
from samurai_sim.words.spelling import squash

Fields = Mapping[str, Any]
Pairs = dict[int, int]
"""For the index of each new thing that was there before, the index that it had."""

_A_MOVE = {"move", "facing", "contact", "order"}


def fates(names: Iterable[str], renames: Iterable[tuple[str, str | None]]) -> dict[str, str | None]:
    """What each name became after those renamings, or None if its thing was removed."""
    first_name = {name: name for name in names}
    removed: list[str] = []
    for old, new in renames:
        if (first := first_name.pop(old, None)) is None:
            continue
        if new is None:
            removed.append(first)
        else:
            first_name[new] = first
    return dict.fromkeys(removed) | {first: now for now, first in first_name.items()}


def by_name(old: Sequence[Fields], new: Sequence[Fields], became: Mapping[str, str | None]) -> Pairs:
    """Follow each name. A thing that was removed is back if its name is, and one may differ by its name alone."""
    pairs: Pairs = {}
    names = [entry["name"] for entry in new]
    _pair_equals(pairs, [became.get(entry["name"], entry["name"]) for entry in old], names)
    _pair_equals(pairs, [entry["name"] for entry in old], names)
    nameless = [became.get(entry["name"], True) and _frozen({**entry, "name": ""}) for entry in old]
    _pair_equals(pairs, nameless, [_frozen({**entry, "name": ""}) for entry in new])
    return pairs


def by_content(old: Sequence[Fields], new: Sequence[Fields], became: Mapping[str, str | None]) -> Pairs:
    """For steps and expectations: the same but for renamings; or, about one formation, but for a key or its move.

    Failing that, an expectation is the one that asked the same question.
    """
    old = [{key: _renamed(value, became) for key, value in entry.items()} for entry in old]
    pairs, changed = _aligned(list(map(_frozen, old)), list(map(_frozen, new)))
    for now, was in changed.items():
        differing = {key for key in {*old[was], *new[now]} if old[was].get(key) != new[now].get(key)}
        if differing <= _A_MOVE or (len(differing) == 1 and differing.isdisjoint({"shooter", "formation"})):
            pairs[now] = was
    _pair_equals(pairs, list(map(_question, old)), list(map(_question, new)))
    return pairs


def by_value(old: Sequence[Any], new: Sequence[Any]) -> Pairs:
    """For ranks, points and the like. As many as before are the same ones in their places, unless only reordered."""
    before, after = list(map(_frozen, old)), list(map(_frozen, new))
    if len(old) == len(new) and (set(before) != set(after) or isinstance(new[0], int | float)):
        return {index: index for index in range(len(new))}
    pairs, changed = _aligned(before, after)
    return pairs | changed


def heirs(path: KeyPath, old: Fields, new: Fields) -> dict[str, str]:
    """For a key that goes, the new key that takes over: another outline, another spelling, or a renamed formation."""

    def takes_over(heir: str, key: str) -> bool:
        if len(path) == 3 and path[0] in ("expect", "step"):
            return new[heir] == old[key]
        return {heir, key} <= set(SHAPES) or squash(heir) == squash(key)

    gained = [key for key in new if old.get(key) is None and new[key] is not None]
    found = {}
    for key in (key for key in old if new.get(key) is None and old[key] is not None):
        if heir := next((each for each in gained if takes_over(each, key)), None):
            found[key] = heir
            gained.remove(heir)
    return found


def _aligned(old: Sequence[Hashable], new: Sequence[Hashable]) -> tuple[Pairs, Pairs]:
    """The equal items, and those of the rest that stand in each other's places."""
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    facing: dict[bool, Pairs] = {True: {}, False: {}}
    for tag, first, last, new_first, new_last in opcodes:
        facing[tag == "equal"].update(zip(range(new_first, new_last), range(first, last), strict=False))
    equal = facing[True]
    _pair_equals(equal, old, new)
    taken = set(equal.values())
    return equal, {now: was for now, was in facing[False].items() if now not in equal and was not in taken}


def _pair_equals(pairs: Pairs, old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
    taken, free = set(pairs.values()), defaultdict(list)
    for index, key in enumerate(old):
        if index not in taken:
            free[key].append(index)
    for index, key in enumerate(new):
        if index not in pairs and free[key]:
            pairs[index] = free[key].pop(0)


def _question(entry: Fields) -> Hashable:
    asked = {"order": "standard"} | {key: entry[key] for key in QUESTION if key in entry}
    return _frozen(asked) if "shooter" in entry or "legal" in entry else object()


def _renamed(value: Any, became: Mapping[str, str | None]) -> Any:
    if isinstance(value, Mapping):
        return {_renamed(key, became): entry for key, entry in value.items()}
    if isinstance(value, tuple):
        return tuple(_renamed(item, became) for item in value)
    return became.get(value) or value


def _frozen(value: Any) -> Hashable:
    if isinstance(value, Mapping):
        return frozenset((key, _frozen(entry)) for key, entry in value.items())
    return tuple(map(_frozen, value)) if isinstance(value, tuple) else value
