"""A scenario's text at one moment, and what it states, by thing and key.

Nothing here needs the scenario to load: a text may use troops that only a flag defines.
"""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, time
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, Self

from samurai_sim.files import matching, syntax
from samurai_sim.files.comments import comments_of
from samurai_sim.files.loading import KEYS
from samurai_sim.files.matching import Pairs
from samurai_sim.files.text_map import comments_in, normal
from samurai_sim.model import readers
from samurai_sim.model.assembling import LISTS
from samurai_sim.model.faults import Faults
from samurai_sim.model.outlines import SHAPES
from samurai_sim.words.errors import KeyPath, ScenarioError
from samurai_sim.words.reasons import Reason

Tree = dict[str, Any]
"""What a text states. Each list is a table of its entries by identity, and an entry has its comments under "#".

The keys of an outline are together, as those of a circle and of a polygon cannot be mixed.
"""
Address = tuple[str, ...]
"""The keys that lead to a value of a tree."""

COMMENTS, OUTLINE = "#", "outline"
SECTIONS = ("rules", "style")
WORDS = tuple(word for word, _, _ in LISTS.values())
THINGS = ("terrain", "zone", "formation")
_MENTIONING = (
    *("shooter", "formation", "target", "shoot", "contact", "melee"),
    *("priority", "allowed", "dice", "status", "cover", "mean_hits", "measure", "callouts", "moves"),
)
"""The keys under which an expectation, a step or a figure names things."""
_NESTED = ({"text", "at"}, {"formation", "move"}, {"formation", "contact"})
"""The keys by which a callout and a figure's move are known from a table of names."""


class Spelt(str):
    """Compares as what it stands for, and remembers how it was `typed`: a key, or the name of a thing."""

    typed: str

    @classmethod
    def of(cls, meaning: object, typed: str) -> Self:
        spelt = cls(meaning)
        spelt.typed = typed
        return spelt


@dataclass(frozen=True)
class Version:
    """A text, and the folder from which it names other files.

    `ids` gives each entry of each list an identity, which it keeps from one version to the next through any renaming.
    A rules file or a style file has a `section`, and states what a scenario with that section alone would.
    """

    text: str
    folder: Path
    ids: tuple[tuple[str, ...], ...] = ()
    section: str = ""

    def followed_by(self, text: str, folder: Path | None = None) -> "Version":
        """Another text, in which the things that this one has keep their identities."""
        text, ids, became = syntax.as_toml_1_0(text), [], dict[str, str | None]()
        before, after = self._values(self.text) if self.ids else {}, self._values(text)
        for word, known in zip(WORDS, self.ids or [()] * len(WORDS), strict=True):
            old, new = before.get(word, ()), after.get(word, ())
            if old == new:
                ids.append(known)
                continue
            if word in ("expect", "step"):
                pairs = matching.by_content(old, new, became)
            elif len(pairs := matching.by_name(old, new, {})) < min(len(old), len(new)):
                _pair_renamed(pairs, word, self.text, text)
            if word in THINGS:
                became |= {old[was]["name"]: new[now]["name"] for now, was in pairs.items()}
            ids.append(tuple(known[pairs[n]] if n in pairs else f"\0{secrets.token_hex(4)}" for n in range(len(new))))
        return Version(text, folder or self.folder, tuple(ids), self.section)

    def known_to(self, other: "Version | None", only: Collection[str] | None = None) -> "Version":
        """This version, in which a thing that comes back has the identity that it still has in another."""
        if other is None or only == set():
            return self
        ours, theirs = set(chain(*self.ids)), set(chain(*other.ids))
        back = theirs - ours if only is None else (theirs - ours).intersection(only)
        pairs = zip(chain(*self.ids), chain(*other.followed_by(self.text).ids), strict=True)
        return self.with_ids({mine: its for mine, its in pairs if mine not in theirs and its in back})

    def identified(self) -> "Version":
        """This version, with identities if it has none. Raises if its text is no table of values."""
        return self if self.ids else self.followed_by(self.text)

    def with_ids(self, others: Mapping[str, str]) -> "Version":
        """With some identities exchanged for `others`."""
        return replace(self, ids=tuple(tuple(others.get(each, each) for each in ids) for ids in self.ids))

    @property
    def tree(self) -> Tree:
        return _tree(self)

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of each formation, piece and zone, by its identity."""
        stated = self._values(self.text)
        lists = ((ids, stated.get(word, ())) for word, ids in zip(WORDS, self.ids, strict=True) if word in THINGS)
        return {each: entry["name"] for ids, entries in lists for each, entry in zip(ids, entries, strict=True)}

    def alike(self, other: "Version | None") -> bool:
        """Whether the two state the same, with the same comments, however they are laid out."""
        if other is None or self.text == other.text:
            return other is not None
        same_values = self.ids == other.ids and self._values(self.text) == self._values(other.text)
        return same_values and self.tree == other.tree and _rule_names(self.tree) == _rule_names(other.tree)

    @property
    def root(self) -> Address:
        """The keys under which a shared file's text has its values: none, unless it was pasted with its header."""
        return (self.section,) if list(_options_in(self.text)) == [self.section] else ()

    def _values(self, text: str) -> dict[str, Any]:
        return _shared(text, self.section) if self.section else _stated(text)


def value_at(tree: Tree, address: Address) -> Any:
    """The value there, less any comments, or None."""
    value: Any = tree
    for key in address:
        value = value.get(key) if isinstance(value, dict) else None
    return uncommented(value)


def uncommented(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: uncommented(each) for key, each in value.items() if key != COMMENTS}


def differences(old: Any, new: Any, at: Address = ()) -> Iterator[tuple[Address, Any, Any]]:
    """Each value that differs between two trees, as it was and as it is. An entry comes or goes as a whole."""
    if old == new:
        return
    if at and at[0] in SECTIONS and (isinstance(old, dict) or isinstance(new, dict)):
        old, new = old or {}, new or {}
    if are_comparable(old, new):
        for key in {**new, **old}:
            yield from differences(old.get(key), new.get(key), (*at, key))
    else:
        yield at, old, new


def are_comparable(first: Any, second: Any) -> bool:
    """Whether two values can be taken key by key. A circle and a polygon cannot."""
    return isinstance(first, dict) and isinstance(second, dict) and first.keys() & SHAPES == second.keys() & SHAPES


def _rule_names(tree: Tree) -> set[str]:
    """Those of the special rules, to the letter: they are printed, so an accent counts."""
    rules = value_at(tree, ("rules", "special"))
    return {name.typed for name in rules} if isinstance(rules, dict) else set()


def _options_in(text: str) -> dict[str, Any]:
    return {key: value for key, value in _data(text).items() if normal((key,)) != ("format",)}


@lru_cache(maxsize=8)
def _shared(text: str, section: str) -> dict[str, Any]:
    data = _options_in(text)
    return {section: _value(data[section] if list(data) == [section] else data, (section,))}


def _data(text: str) -> dict[str, Any]:
    if (parsed := syntax.parse(text)).faults:
        raise ScenarioError(*parsed.faults)
    return parsed.data


@lru_cache(maxsize=8)
def _stated(text: str) -> dict[str, Any]:
    """A text's values, under keys that compare equal however they are spelt."""
    faults = Faults()
    stated = readers.keyed(_data(text), readers.choice(KEYS, "key"), faults)
    faults.raise_any()
    if not stated:
        raise ScenarioError(Reason("file.empty"))
    for word in stated.keys() & WORDS:
        if not isinstance(stated[word], list) or not all(isinstance(entry, dict) for entry in stated[word]):
            raise ScenarioError(Reason("syntax.single_brackets", key=word))
    stated = {key: _value(value, (key,)) for key, value in stated.items()}
    for word in stated.keys() & {*THINGS, "figure"}:
        for entry in stated[word]:
            entry["name"] = readers.name(entry.get("name"))
    return stated


def _value(value: Any, path: KeyPath) -> Any:
    if isinstance(value, dict):
        return {_key(path, key): _value(each, (*path, key)) for key, each in value.items()}
    if isinstance(value, date | time):
        raise readers.wrong("text", value)
    return tuple(_value(each, (*path, 0)) for each in value) if isinstance(value, list) else value


@lru_cache(maxsize=1024)
def _key(path: KeyPath, key: str) -> Spelt:
    return Spelt.of(key if path[0] in ("expect", "step") and len(path) == 3 else normal((*path, key))[-1], key)


@lru_cache(maxsize=16)
def _comments(text: str, word: str) -> list[tuple[str, ...]]:
    return comments_of(syntax.text_map_of(syntax.ended(text)), word, len(_stated(text).get(word, ())))


@lru_cache(maxsize=8)
def _tree(version: Version) -> Tree:
    stated = _shared(version.text, version.section) if version.section else _stated(version.text)
    tree: Tree = {section: {} for section in SECTIONS} | stated
    ids_of = {name: each for each, name in version.names.items()}
    loose = Counter(comments_in(syntax.tidy(version.text)).split("\n")[:-1])
    for word, ids in zip(WORDS, version.ids, strict=True):
        tree[word] = {}
        commented = _comments(version.text, word) if ids else []
        for each, entry, comments in zip(ids, stated.get(word, ()), commented, strict=True):
            mentioning = () if word in THINGS else {_key((word, 0), key) for key in _MENTIONING}
            fields = {key: _mentions(value, ids_of) if key in mentioning else value for key, value in entry.items()}
            if outline := {key: fields.pop(key) for key in entry if key in (*SHAPES, "holes")}:
                fields[OUTLINE] = outline
            tree[word][each] = fields | {COMMENTS: comments}
            loose.subtract(comments)
    return tree | {COMMENTS: tuple(loose.elements())}


def _mentions(value: Any, ids: Mapping[str, str]) -> Any:
    """A value with each thing's identity in place of its name, so that a renaming changes nothing in it."""
    if isinstance(value, tuple):
        return tuple(_mentions(each, ids) for each in value)
    if isinstance(value, dict):
        if any(keys <= value.keys() for keys in _NESTED):
            return {
                key: _mentions(each, ids) if key in ("at", "formation", "contact") else each
                for key, each in value.items()
            }
        return {_mentions(key, ids): each for key, each in value.items()}
    known = isinstance(value, str) and ids.get(unicodedata.normalize("NFC", value).strip())
    return Spelt.of(known, str(value)) if known else value


def _pair_renamed(pairs: Pairs, word: str, old_text: str, new_text: str) -> None:
    """Pair what was renamed and changed at once: by a comment that it kept or, if it had none, by half its values."""
    old, new = (_stated(text)[word] for text in (old_text, new_text))
    before, after = _comments(old_text, word), _comments(new_text, word)

    def likeness(now: int, was: int) -> float:
        first, second = ({**entry, "name": None} for entry in (old[was], new[now]))
        same = 1 - len(list(differences(first, second))) / max(1, len(first) - 1, len(second) - 1)
        return same + (0 if not before[was] else 2 if set(before[was]) & set(after[now]) else -2)

    gone, come = set(range(len(old))) - set(pairs.values()), set(range(len(new))) - set(pairs)
    if len(gone) * len(come) > 10_000:  # it is another table
        return
    for score, now, was in sorted(((likeness(now, was), now, was) for now in come for was in gone), reverse=True):
        if score >= 0.5 and now in come and was in gone:
            pairs[now] = was
            come.remove(now)
            gone.remove(was)
