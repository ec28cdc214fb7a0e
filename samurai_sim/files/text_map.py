"""Where each key and value stands in a TOML text.

`tomllib` gives values without their places. Errors need the lines, and saving needs the exact spans, so that
it can change a value and leave every other byte alone. The scan takes broken text too, and judges nothing.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from samurai_sim.model import limits
from samurai_sim.model.assembling import LISTS
from samurai_sim.model.rules import TABLES
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, KeyPath, ScenarioError
from samurai_sim.words.reasons import Reason

_QUOTED = r'"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*+\'?'
STRING = re.compile(rf'"""(?:[^"\\]|\\.?|"(?!""))*+"{{0,5}}|\'\'\'(?:[^\']|\'(?!\'\'))*+\'{{0,5}}|{_QUOTED}', re.S)
STRING_OR_COMMENT = re.compile(f"{STRING.pattern}|#[^\n]*", re.S)
_KEYS = rf"(?:{_QUOTED}|[^\"'=#,\n\[\]{{}}]++)++"
_KEY_PART = re.compile(rf"{_QUOTED}|[^\"'.]+")
_HEADER = re.compile(rf"(\[\[?)({_KEYS})\]\]?")
_PAIR = re.compile(rf"({_KEYS})=")
_NEW_STATEMENT = re.compile(r"\[\[?[^\W\d]\w+\]|[^\W\d][\w .-]{0,80}=")
_BARE = re.compile(r"[^,\]}#\n]*")
_SPACE = re.compile(r"[^\S\n]*")
_GAP = re.compile(r"(?:\s++|#[^\n]*+)*+")
_GAP_OR_COMMA = re.compile(r"(?:[\s,]++|#[^\n]*+)*+")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Key:
    """A dotted key as typed: its span, and its parts with any quotes still on."""

    start: int
    end: int
    parts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Statement:
    """A header or a top-level pair, from the start of its first line to the end of its last."""

    path: KeyPath
    table: KeyPath
    start: int
    end: int


class TextMap:
    """The statements of a text, its keys, and the span of the value at each path."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.statements: list[Statement] = []
        self.keys: list[Key] = []
        self.values: dict[KeyPath, tuple[int, int]] = {}
        self.key_of: dict[KeyPath, Key] = {}
        self.members: dict[KeyPath, list[KeyPath]] = {}
        """The paths of the pairs of each inline table."""
        self._scan()

    def line_at(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def line_of(self, path: KeyPath) -> int | None:
        """The line of the value at that path or, failing that, of the nearest table that holds it."""
        path = normal(path)
        for length in range(len(path), 0, -1):
            if path[:length] in self.values:
                return self.line_at(self.values[path[:length]][0])
            if path[:length] in self._first_statement:
                return self.line_at(self._first_statement[path[:length]])
        return None

    def before(self, position: int) -> Statement | None:
        """The last statement that starts before that position."""
        index = bisect_left(self.statements, position, key=lambda statement: statement.start)
        return self.statements[index - 1] if index else None

    @cached_property
    def dotted(self) -> set[KeyPath]:
        """Every table that has a key, even one that is only a part of a dotted key."""
        return {path[:length] for path in self.key_of for length in range(1, len(path))}

    def under(self, path: KeyPath) -> list[Statement]:
        return self._statements_under.get(path, [])

    @cached_property
    def _statements_under(self) -> dict[KeyPath, list[Statement]]:
        found: dict[KeyPath, list[Statement]] = {}
        for statement in self.statements:
            for length in range(1, len(statement.path) + 1):
                found.setdefault(statement.path[:length], []).append(statement)
        return found

    @cached_property
    def _first_statement(self) -> dict[KeyPath, int]:
        return {path: statements[0].start for path, statements in self._statements_under.items()}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def _scan(self) -> None:
        text = self.text
        table: KeyPath = ()
        seen: Counter[KeyPath] = Counter()
        position = _skip(_GAP, text, 0)
        while position < len(text):
            start = text.rfind("\n", 0, position) + 1
            path: KeyPath = (*table, "")
            if header := _HEADER.match(text, position):
                words = normal(self._key(header, 2))
                seen[words] += header[1] == "[["
                path = table = (words[0], seen[words[:1]] - 1, *words[1:]) if seen[words[:1]] else words
            elif pair := _PAIR.match(text, position):
                path, position = self._pair(table, pair)
            end = text.find("\n", position) + 1 or len(text)
            self.statements.append(Statement(path, table, start, end))
            limits.hold("statements", len(self.statements))
            position = _skip(_GAP, text, end)

    def _pair(self, table: KeyPath, found: re.Match[str]) -> tuple[KeyPath, int]:
        """Note a key and its value. Return its path, and where it ends."""
        path = normal((*table, *self._key(found, 1)))
        self.key_of.setdefault(path, self.keys[-1])
        return path, self._value(path, found.end())

    def _key(self, found: re.Match[str], group: int) -> KeyPath:
        parts = tuple(part.strip(" \t") for part in _KEY_PART.findall(found[group]) if part.strip(" \t")) or ("",)
        self._hold_nesting(len(parts), found.start())
        self.keys.append(Key(*found.span(group), parts))
        return tuple(part.strip("\"'") for part in parts)

    def _value(self, path: KeyPath, position: int) -> int:
        """Note the value that starts here, and those inside it. Return where it ends."""
        text = self.text
        start = _skip(_SPACE, text, position)
        self._hold_nesting(len(path), start)
        if text.startswith(("[", "{"), start):
            end = self._members(path, start)
        elif string := STRING.match(text, start):
            end = string.end()
        else:
            end = start + len(text[start : _skip(_BARE, text, start)].rstrip())
        self.values.setdefault(path, (start, end))
        return end

    def _members(self, path: KeyPath, start: int) -> int:
        text, end, index = self.text, start + 1, 0
        if text[start] == "{":
            self.members[path] = []
        while (position := _skip(_GAP_OR_COMMA, text, end)) < len(text):
            if text[position] in "]}":
                return position + 1
            if "\n" in text[end:position] and text[position - 1] == "\n" and _NEW_STATEMENT.match(text, position):
                break  # the bracket was never closed
            pair = _PAIR.match(text, position) if text[start] == "{" else None
            if pair:
                member, end = self._pair(path, pair)
                self.members[path].append(member)
            else:
                end, index = max(self._value((*path, index), position), position + 1), index + 1
        return end

    def _hold_nesting(self, depth: int, position: int) -> None:
        if depth > (most := limits.MOST["nesting"]):
            why = Reason("error.limit", what="nesting", count=depth, most=most)
            raise ScenarioError(Fault(why, line=self.line_at(position)))


def comments_in(text: str) -> str:
    """A text's comments, one to a line."""
    return "".join(found + "\n" for found in STRING_OR_COMMENT.findall(text) if found[0] == "#")


def normal(path: KeyPath) -> KeyPath:
    """A path in the one spelling that the map uses, however its keys were typed."""
    keys: list[str | int] = []
    for key in path:
        parent = keys[-1] if keys and len(keys) <= 2 else ""
        keys.append(
            spelling.squash(spelling.canonical(TABLES.get(str(parent), ""), key)) if isinstance(key, str) else key
        )
    return tuple(keys)


def in_file_words(path: KeyPath) -> KeyPath:
    """The model says `formations` where a file says `formation`."""
    return (LISTS[str(path[0])][0], *path[1:]) if len(path) > 0 and path[0] in LISTS else path


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position
