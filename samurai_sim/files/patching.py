"""Changing a file's text from one scenario to another, and touching nothing else."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import Any

from samurai_sim.files import syntax, writing
from samurai_sim.files.outline import Outline, Statement, comments_in, normal
from samurai_sim.model.scenario import LISTS, Scenario
from samurai_sim.model.values import Value
from samurai_sim.words.errors import KeyPath

_COMMA = re.compile(r"[ \t]*,")


def patched(text: str, old: Scenario, old_folder: Path, new: Scenario, folder: Path) -> str:
    """The text of `old`, edited to say `new`. The caller checks the result by reading it back."""
    patch = _Patch(Outline(syntax.tidy(text).rstrip("\n") + "\n"))
    patch.put((), writing.top_fields(old, old_folder), writing.top_fields(new, folder))
    patch.put_rules(new.rules.differences(old.rules))
    for key, (word, _, _) in LISTS.items():
        patch.put_entries(word, getattr(old, key), getattr(new, key))
    return patch.result().replace("\n", "\r\n" if "\r\n" in text else "\n")


class _Patch:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.edits: list[tuple[int, int, str]] = []
        self.headers = {statement.path for statement in outline.statements if statement.is_header}

    def result(self) -> str:
        text, pieces, position = self.outline.text, [], 0
        for start, end, replacement in sorted(self.edits, key=lambda edit: edit[:2]):
            pieces += [text[position:start], replacement]
            position = max(position, end)
        return "".join(pieces) + text[position:]

    def put(self, path: KeyPath, old: Any, new: Any) -> None:
        """Change one value, going as deep into it as the text has the same shape."""
        if old == new:
            return
        values, place = self.outline.values, normal(path)
        if new is None:
            self._delete(self.outline.under(place))
        elif isinstance(new, Mapping) and (not path or place in values or self.outline.under(place)):
            before = old or {}
            if place in values and any(key not in new for key in before):
                self._replace(place, new)
                return
            for key in {**before, **new}:
                self.put((*path, key), before.get(key), new.get(key))
        elif isinstance(new, tuple) and isinstance(old, tuple) and self._count(place) == len(old) > 0 and new:
            self._put_items(path, old, new)
        elif isinstance(new, tuple) and old and new and self._count(place) == len(old) + 1:  # a closed outline
            self._put_items(path, (*old, old[0]), (*new, new[0]))
        elif place in values:
            self._replace(place, new)
        else:
            self._insert(path, new)

    def put_rules(self, changes: dict[str, Any]) -> None:
        if self.outline.under(("rules",)):
            self.put(("rules",), {}, changes)
        elif changes:
            self._add(self._end_of(()), "\n[rules]\n" + "".join(writing.rule_lines(changes)))

    def put_entries(self, word: str, old: Sequence[Value], new: Sequence[Value]) -> None:
        """Match the entries of a list by name, or by value where they have none."""
        before, after = ([getattr(entry, "name", entry) for entry in entries] for entries in (old, new))
        if (word,) in self.outline.values and len(old) != len(new):
            self._replace((word,), [entry.stated() for entry in new])
            return
        for _, first, last, new_first, new_last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            kept = min(last - first, new_last - new_first)
            for step in range(kept):
                self.put((word, first + step), old[first + step].fields(), new[new_first + step].fields())
            for index in range(first + kept, last):
                self._delete(self.outline.under((word, index)))
            for entry in new[new_first + kept : new_last]:
                text, previous = writing.block(word, entry), first + kept - 1
                if previous < 0 and old:
                    self._add(self.outline.under((word, 0))[0].start, text + "\n")
                else:
                    self._add(
                        self.outline.under((word, previous))[-1].end if old else len(self.outline.text), "\n" + text
                    )

    def _count(self, place: KeyPath) -> int:
        return next(index for index in count() if (*place, index) not in self.outline.values)

    def _put_items(self, path: KeyPath, old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
        """Change an array item by item, adding to or cutting from its end."""
        spans = [self.outline.values[(*normal(path), index)] for index in range(len(old))]
        for index, (before, after) in enumerate(zip(old, new, strict=False)):
            self.put((*path, index), before, after)
        self._add(spans[-1][1], "".join(f", {writing.value_text(item)}" for item in new[len(old) :]))
        for start, end in spans[len(new) :]:
            comma = _COMMA.match(self.outline.text, end)
            self.edits.append((start, comma.end() if comma else end, ""))

    def _replace(self, place: KeyPath, value: Any) -> None:
        """Write a value anew. Any comments inside it move to the lines above its statement."""
        start, end = self.outline.values[place]
        if comments := comments_in(self.outline.text[start:end]):
            self._add(max(each.start for each in self.outline.statements if each.start <= start), comments)
        self.edits.append((start, end, writing.value_text(value)))

    def _insert(self, path: KeyPath, value: Any) -> None:
        """Add a key to the deepest table on its path that the text spells out."""
        for depth in range(len(path) - 1, -1, -1):
            table = normal(path[:depth])
            line = ".".join(writing.key_text(str(key)) for key in path[depth:]) + f" = {writing.value_text(value)}"
            if table in self.outline.values:
                start, end = self.outline.values[table]
                inside = self.outline.text[start + 1 : end - 1].rstrip()
                return self._add(start + 1 + len(inside), f", {line}" if inside else f" {line} ")
            if table in self.headers or not table:
                return self._add(self._end_of(table), line + "\n")
        return None

    def _end_of(self, table: KeyPath) -> int:
        return max((statement.end for statement in self.outline.statements if statement.table == table), default=0)

    def _add(self, position: int, text: str) -> None:
        self.edits.append((position, position, text))

    def _delete(self, statements: list[Statement]) -> None:
        """Remove statements. Comments on lines of their own stay: only their writer knows what they are about."""
        for statement in statements:
            spaced = statement.is_header and self.outline.text.endswith("\n\n", 0, statement.start)
            self.edits.append((statement.start - spaced, statement.end, ""))
