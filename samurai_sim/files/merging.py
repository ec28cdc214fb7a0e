"""The one three-way merge of a scenario's versions, by thing and key, which keeps the comments of both sides."""

import re
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from samurai_sim.files import syntax, writing
from samurai_sim.files.contents import SHARED_FILES, relative
from samurai_sim.files.patching import Patch
from samurai_sim.files.text_map import normal
from samurai_sim.files.versions import (
    COMMENTS,
    OUTLINE,
    SECTIONS,
    THINGS,
    WORDS,
    Address,
    Spelt,
    Tree,
    Version,
    are_comparable,
    differences,
    uncommented,
    value_at,
)
from samurai_sim.model import limits
from samurai_sim.words.errors import ScenarioError


def merge(base: Version | None, mine: Version, theirs: Version) -> tuple[Version, list[Address]]:
    """Their text with my changes since `base`, and the keys that both of us changed. There, it has my values.

    With no base, nothing is taken to have been removed, and every key that differs is a clash.
    """
    mine, base = moved(mine, theirs.folder), base and moved(base, theirs.folder)
    if base and base.text in (mine.text, theirs.text):
        return theirs if base.text == mine.text else mine, []
    clashes: list[Address] = []
    old = base.tree if base else {}
    return _written(theirs, _merged(old, _twins_as_one(old, mine, theirs).tree, theirs.tree, (), clashes)), clashes


def with_value(version: Version, address: Address, other: Version) -> Version:
    """A version with what another has at that address, or with all of its values. It keeps its own comments."""
    tree = _put(version.tree, address, moved(other, version.folder).tree)
    for word in WORDS:  # only an entry that comes back brings comments
        tree[word] = {each: uncommented(e) if each in version.tree[word] else e for each, e in tree[word].items()}
    return _written(version, tree | {COMMENTS: ()})


def without(version: Version, address: Address) -> Version:
    """A version that states nothing at that address."""
    return _written(version, _put(version.tree, address, None))


def with_key_renamed(version: Version, address: Address, typed: str) -> Version:
    """A version in which one key of the rules is spelt otherwise. It keeps its place and its comments if it can."""
    *path, old = address
    table = value_at(version.tree, tuple(path))
    if not isinstance(table, dict) or old not in table:
        return version
    renamed: Any = {Spelt.of(normal((typed,))[0], typed) if key == old else key: each for key, each in table.items()}
    for key in reversed(path):
        renamed = {key: renamed}
    tree, was = _put(version.tree, tuple(path), renamed), next(key.typed for key in table if key == old)
    spellings = "|".join(map(re.escape, (writing.key_text(was), f'"{was}"', f"'{was}'")))
    as_a_key = re.compile(rf"""(?<![\w"'-])({spellings})(?=[ \t]*[.=\]])|#.*""")
    text = as_a_key.sub(lambda found: writing.key_text(typed) if found[1] else found[0], version.text)
    with suppress(ScenarioError):
        if (revised := replace(version, text=text)).tree == tree:
            return revised
    return _written(version, tree)


def stating(section: str, options: Mapping[str, Any], folder: Path) -> Version:
    """A version that has those rules or that style, and nothing else."""
    return Version(writing.section(section, options), folder).identified()


def moved(version: Version, folder: Path) -> Version:
    """A version for another folder, from which it names the same shared files."""
    if folder == version.folder:
        return version
    named = {key: name for key in SHARED_FILES if isinstance(name := version.tree.get(key), str)}
    rebased = {key: relative(version.folder / name.replace("\\", "/"), folder) for key, name in named.items()}
    return replace(with_keys(version, rebased) if named else version, folder=folder)


def with_keys(version: Version, keys: Mapping[str, str]) -> Version:
    """A version with other values for some of the keys at its top, such as its title."""
    return _written(version, version.tree | dict(keys))


def _merged(base: Any, mine: Any, theirs: Any, at: Address, clashes: list[Address]) -> Any:
    """A value that is not stated is None."""
    if mine in (base, theirs):
        return theirs
    if at[-1:] == (COMMENTS,):
        return (*theirs, *(each for each in mine if each not in (*theirs, *(base or ()))))
    if not _have_the_same_keys(mine, theirs, at):
        if theirs != base:
            clashes.append(at)
        return mine
    old, ours, others = (each if isinstance(each, dict) else {} for each in (base, mine, theirs))
    values = {
        key: _merged(old.get(key), ours.get(key), others.get(key), (*at, key), clashes) for key in {**others, **ours}
    }
    merged = {key: values[key] for key in _interleaved(list(others), list(ours)) if values[key] is not None}
    return merged if merged or None not in (mine, theirs) or base is None else None


def _have_the_same_keys(mine: Any, theirs: Any, at: Address) -> bool:
    """A table of the rules that one side lacks is an empty one."""
    if at and at[0] in SECTIONS:
        return isinstance(mine, dict | None) and isinstance(theirs, dict | None)
    return are_comparable(mine, theirs)


def _interleaved(first: list[str], second: list[str]) -> list[str]:
    """The first list, with each key that it lacks after the one that it follows in the second."""
    keys, known = list(first), set(first)
    for index, key in enumerate(second):
        if key not in known:
            keys.insert(keys.index(second[index - 1]) + 1 if index else 0, key)
    return keys


def _twins_as_one(base: Tree, mine: Version, theirs: Version) -> Version:
    """An entry that both sides have added is one entry. Things come first, as the other entries name them."""
    for word in WORDS:
        ours, others, old = mine.tree[word], theirs.tree[word], base.get(word, {})
        free = {each: entry for each, entry in others.items() if each not in old and each not in ours}
        twins = {}
        for each in (each for each in ours if free and each not in old and each not in others):
            if twin := next((other for other, entry in free.items() if _are_twins(entry, ours[each])), None):
                twins[each] = twin
                del free[twin]
        mine = mine.with_ids(twins)
    return mine


def _are_twins(first: Tree, second: Tree) -> bool:
    """A name alone proves nothing: two studios give the same to their first new wood."""
    commented_alike = first.get("name") == second.get("name") and set(first[COMMENTS]) & set(second[COMMENTS])
    return bool(commented_alike) or uncommented(first) == uncommented(second)


def _put(tree: Any, address: Address, other: Any) -> Any:
    if not address:
        return dict(other) if isinstance(other, dict) else other
    ours, others = (each if isinstance(each, dict) else {} for each in (tree, other))
    values = {**others, **ours, address[0]: _put(ours.get(address[0]), address[1:], others.get(address[0]))}
    keys = (key for key in _interleaved(list(ours), list(others)) if key in ours or key == address[0])
    return {key: values[key] for key in keys if values[key] is not None}


def _written(onto: Version, tree: Tree) -> Version:
    """A text revised to state that tree, and to hold its comments as well as its own."""
    tree = _with_free_names(tree, onto.tree)
    old, new, ids = _as_typed(onto.tree), _as_typed(tree), tuple(tuple(tree[word]) for word in WORDS)
    with suppress(Exception):  # some layouts cannot be revised in place
        version = replace(onto, text=_revised(onto, old, new), ids=ids)
        if not any(differences(_as_typed(version.tree, spelt=False), _as_typed(tree, spelt=False))):
            return _with_comments(version, tree)
    parts = [
        writing.pairs({"format": 1} | _head(new)),
        *(writing.section(key, new[key]) for key in SECTIONS if new[key]),
    ]
    parts += [writing.block(word, entry) for word in WORDS for entry in new[word].values()]
    fresh = replace(onto, text=syntax.saved_like(onto.text, "\n".join(parts)), ids=ids)
    return _with_comments(_with_comments(fresh, onto.tree), tree)


def _revised(onto: Version, old: Tree, new: Tree) -> str:
    patch = Patch(onto.text)
    if onto.section:
        patch.put(onto.root, old[onto.section], new[onto.section])
        return patch.result()
    patch.put((), _head(old), _head(new))
    for section in SECTIONS:
        patch.put_section(section, old[section], new[section])
    for word in WORDS:
        places = {each: index for index, each in enumerate(old[word])}
        pairs = {index: places[each] for index, each in enumerate(new[word]) if each in places}
        patch.put_entries(word, list(old[word].values()), list(new[word].values()), pairs)
    return patch.result()


def _with_comments(version: Version, tree: Tree) -> Version:
    """Each of the tree's comments that a text lacks goes above its entry."""
    patch, has = Patch(version.text), version.tree
    owners: list[tuple[Any, Tree, Tree]] = [((), has, tree)]
    for word in WORDS:
        owners += [((word, n), entry, tree[word].get(each, {})) for n, (each, entry) in enumerate(has[word].items())]
    for place, entry, wanted in owners:
        if missing := [comment for comment in wanted.get(COMMENTS, ()) if comment not in entry[COMMENTS]]:
            patch.comment(place, "".join(comment + "\n" for comment in missing))
    return replace(version, text=patch.result())


def free_name(like: str, taken: Container[str]) -> str:
    """That name with the first number that is not taken."""
    stem = re.sub(r" \d+$", "", like)[: limits.MOST["name_length"] - 10]
    return next(name for n in count(1 + (like in taken)) if (name := f"{stem} {n}") not in taken)


def _with_free_names(tree: Tree, known: Tree) -> Tree:
    """Where two things have come to one name, the newcomer to it takes a number. So do two figures."""
    tree = tree | {word: dict(tree[word]) for word in WORDS}
    for words in (THINGS, ("figure",)):
        entries = [(word, each, entry["name"]) for word in words for each, entry in tree[word].items()]
        wanted, taken = {name for _, _, name in entries}, set[str]()
        for word, each, name in sorted(entries, key=lambda e: known[e[0]].get(e[1], {}).get("name") != e[2]):
            if name in taken:
                name = free_name(name, wanted | taken)
                tree[word][each] = tree[word][each] | {"name": name}
            taken.add(name)
    return tree


def _as_typed(tree: Tree, spelt: bool = True) -> Tree:
    """A tree's values as a text has them: things by their names and, if `spelt`, keys as they were typed."""
    names: Mapping[str, str] = {each: entry["name"] for word in THINGS for each, entry in tree[word].items()}

    def typed(value: Any) -> Any:
        if isinstance(value, dict):
            return {typed(key): typed(each) for key, each in value.items() if key != COMMENTS}
        if isinstance(value, Spelt) and (spelt or value.startswith("\0")):
            return names.get(value, value.typed)
        return tuple(map(typed, value)) if isinstance(value, tuple) else value

    def flat(entry: Tree) -> Tree:
        return {key: each for key, each in entry.items() if key != OUTLINE} | entry.get(OUTLINE, {})

    things = {word: {each: flat(entry) for each, entry in tree[word].items()} for word in THINGS}
    return typed({section: {} for section in SECTIONS} | tree | things)


def _head(tree: Tree) -> Tree:
    return {key: value for key, value in tree.items() if key not in (*SECTIONS, *WORDS)}
