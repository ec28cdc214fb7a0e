"""Changing values in a TOML text, and touching nothing else."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from samurai_sim.files import matching, syntax, writing
from samurai_sim.files.comments import Array, parted, removal, spans_of, start_of
from samurai_sim.files.matching import Fields, Pairs
from samurai_sim.files.text_map import Span, comments_in, normal
from samurai_sim.words.errors import KeyPath

_Edit = tuple[int, int, bool, str]


class Patch:
    """Edits to one text, in which a UD is `ud_mm` long. The result is TOML 1.0, with the line endings that it had."""

    def __init__(self, text: str, ud_mm: float | None = None) -> None:
        self._typed = syntax.as_toml_1_0(text)
        text_map = syntax.text_map_of(syntax.ended(self._typed))
        self.text_map, self.text, self.ud_mm = text_map, text_map.text, ud_mm
        self.splices = Splices(text_map.text)
        self._table_ends = {statement.table: statement.end for statement in text_map.statements}
        # An inline table's commas can be settled only once all of its losses and gains are known.
        self._dropped: set[KeyPath] = set()
        self._gained: defaultdict[KeyPath, list[str]] = defaultdict(list)
        self._inline: set[KeyPath] = set()

    def result(self) -> str:
        self._settle()
        if (result := self.splices.result()) == self.text:
            return self._typed
        unended = syntax.tidy(self._typed) != self.text
        return syntax.saved_like(self._typed, result.removesuffix("\n") if unended else result)

    def put(self, path: KeyPath, old: Any, new: Any) -> None:
        """Change one value, going as deep into it as the text has the same shape. None removes it."""
        if old == new:
            return
        place = normal(path)
        if new is None:
            self._drop(place)
        elif isinstance(new, Mapping) and (self._is_table(place) or self._takes_dotted_keys(place)):
            self._put_keys(path, old if isinstance(old, Mapping) else {}, new)
        elif isinstance(new, tuple) and isinstance(old, tuple) and new and (typed := len(self._items(place))):
            closed = typed == len(old) + 1 and len(old) > 2  # an outline that repeats its first point
            self._put_array(path, old + old[:closed], new + new[:closed], typed)
        elif place in self.text_map.values:
            self._replace(place, old, new)
        else:
            self._insert(path, new)

    def put_section(self, word: str, old: Fields, new: Fields) -> None:
        """Change a table such as `[rules]`, which gets a header of its own if the text lacks it."""
        if self.text_map.under((word,)):
            self.put((word,), old, new)
        elif new:
            self._add_to((), "\n" + writing.section(word, new))

    def put_entries(self, word: str, old: Sequence[Fields], new: Sequence[Fields], pairs: Pairs) -> None:
        """Change a list of tables. Those in `pairs` keep their lines, wherever they now stand."""
        if len(old) == len(new) and all(pairs.get(index) == index for index in range(len(new))):
            for index, (before, after) in enumerate(zip(old, new, strict=True)):
                self.put((word, index), before, after)
        elif (word,) in self.text_map.values:
            self._rearrange((word,), old, new, pairs)
        else:
            self._rearrange_blocks(word, old, new, pairs)

    def comment(self, entry: KeyPath, comments: str) -> None:
        """Put lines of comments above one entry of a list or, with no entry, at the top."""
        if not entry:
            self.splices.insert(0, comments + "\n")
        elif entry in self.text_map.values:
            start = self.text_map.values[entry][0]
            self.splices.insert(start, syntax.above(self.text[:start], comments))
        else:
            self.splices.insert(self.text_map.under(entry)[0].start, comments)

    def _put_keys(self, path: KeyPath, old: Fields, new: Fields) -> None:
        heirs = matching.heirs(path, old, new)
        for key in {**old, **new}:
            if key in heirs:
                self._rekey((*path, key), heirs[key], new[heirs[key]], old[key])
            elif key not in heirs.values():
                self.put((*path, key), old.get(key), new.get(key))

    def _put_array(self, path: KeyPath, old: tuple[Any, ...], new: tuple[Any, ...], typed: int) -> None:
        if typed != len(old):
            self._replace(normal(path), old, new)
            return
        pairs = matching.by_value(old, new)
        if len(old) == len(new) and all(pairs.get(index) == index for index in range(len(new))):
            for index, (before, after) in enumerate(zip(old, new, strict=True)):
                self.put((*path, index), before, after)
        else:
            self._rearrange(path, old, new, pairs)

    def _rearrange(self, path: KeyPath, old: Sequence[Any], new: Sequence[Any], pairs: Pairs) -> None:
        place, spans = normal(path), self._items(normal(path))
        array, items = Array.read(self.text, self.text_map.values[place], spans), []
        for index, value in enumerate(new):
            if (was := pairs.get(index)) is None:
                items.append(array.new_item(_text(value)))
            else:
                items.append(replace(array.items[was], text=self._lifted(spans[was], (*path, was), old[was], value)))
        if len(path) > 1:  # a rank or a point has gone, but the thing that its comments are about is still there
            gone = [array.items[index] for index in sorted(set(range(len(old))) - set(pairs.values()))]
            self._hoist(place, "\n".join(item.above + item.text + item.after for item in gone))
        self.splices.replace(self.text_map.values[place], array.holding(items))

    def _rearrange_blocks(self, word: str, old: Sequence[Fields], new: Sequence[Fields], pairs: Pairs) -> None:
        """The blocks that stay fill the same places in their new order, and a new one follows the one before it."""
        spans = [spans_of(self.text_map, self.text_map.under((word, index))) for index in range(len(old))]
        places = iter(sorted(pairs.values()))
        end = None if pairs else spans[-1][-1][1] if old else len(self.text)
        for index, entry in enumerate(new):
            if (was := pairs.get(index)) is not None:
                place = next(places)
                self._move_block(spans[was], spans[place], (word, was), old[was], entry)
                end = spans[place][-1][1]
            elif end is None:
                self.splices.insert(spans[min(pairs.values())][0][0], writing.block(word, entry) + "\n")
            else:
                self.splices.insert(end, "\n" + writing.block(word, entry), last=True)
        for index in set(range(len(old))) - set(pairs.values()):
            for span in spans[index]:
                self.splices.replace(*removal(self.text_map, span))

    def _move_block(self, spans: list[Span], to: list[Span], path: KeyPath, old: Fields, new: Fields) -> None:
        if spans == to:
            self.put(path, old, new)
            return
        (span,), (target,) = spans, to  # a block in scattered parts cannot be moved
        self.splices.replace(target, parted(self.text, target[1], self._lifted(span, path, old, new)))

    def _lifted(self, span: Span, path: KeyPath, old: Any, new: Any) -> str:
        def edit() -> None:
            self.put(path, old, new)
            self._settle(normal(path))

        return self.splices.lifted(span, edit)

    def _rekey(self, path: KeyPath, heir: str, value: Any, was: Any) -> None:
        """Give a key's place and comments to the key that takes over from it."""
        place = normal(path)
        if key := self.text_map.key_of.get(place):
            end = key.start + len(self.text[key.start : key.end].rstrip())
            self.splices.replace((key.start, end), ".".join((*key.parts[:-1], writing.key_text(heir))))
            if value != was:
                self._replace(place, was, value)
        else:
            self._insert((*path[:-1], heir), value, self._drop(place, keep_comments=False))

    def _replace(self, place: KeyPath, old: Any, new: Any) -> None:
        (start, end), new = self.text_map.values[place], writing.like(old, new, self.ud_mm)
        if isinstance(new, tuple) and self.text[start] != "[":
            new = writing.as_one_size(new)
        self._hoist(place, self.text[start:end])
        self.splices.replace((start, end), _text(new))

    def _hoist(self, place: KeyPath, lost: str) -> None:
        """Move the comments of text that is going to above its statement or, in an array of tables, its table."""
        if not (comments := comments_in(lost)):
            return
        if len(place) > 2 and isinstance(place[1], int) and place[:2] in self.text_map.values:
            self.comment(place[:2], comments)
        elif statement := self.text_map.before(self.text_map.values[place][0] + 1):
            self.splices.insert(statement.start, comments)

    def _insert(self, path: KeyPath, value: Any, comments: str = "") -> None:
        """Add a key to the deepest table on its path that the text spells out."""
        depth = next(n for n in range(len(path) - 1, -1, -1) if self._is_spelt_out(normal(path[:n])))
        table = normal(path[:depth])
        line = ".".join(writing.key_text(str(key)) for key in path[depth:]) + f" = {_text(value)}"
        if table in self.text_map.values:
            self._gained[table].append(line)
            self._inline.add(table)
        else:
            self._add_to(table, f"{comments}{line}\n")

    def _add_to(self, table: KeyPath, lines: str) -> None:
        if table in self._table_ends:
            self.splices.insert(self._table_ends[table], lines)
        elif self.text_map.statements:
            self.splices.insert(start_of(self.text_map, self.text_map.statements[0]), lines.lstrip("\n") + "\n")
        else:
            self.splices.insert(len(self.text), lines)

    def _drop(self, place: KeyPath, *, keep_comments: bool = True) -> str:
        """Remove a key. Its comments stay where it was, or else are returned."""
        holder = next((place[:n] for n in range(len(place) - 1, 0, -1) if place[:n] in self.text_map.members), None)
        if holder:
            self._inline.add(holder)
            for member in (each for each in self.text_map.members[holder] if each[: len(place)] == place):
                self._dropped.add(member)
                self._hoist(member, self.text[slice(*self.text_map.values[member])])
            return ""
        comments = ""
        for start, end in spans_of(self.text_map, self.text_map.under(place)):
            own = comments_in(self.text[start:end])
            self.splices.replace((start, end), parted(self.text, end, own) if keep_comments else "")
            comments += own
        return comments

    def _settle(self, within: KeyPath = ()) -> None:
        for table in [each for each in self._inline if each[: len(within)] == within]:
            self._inline.remove(table)
            self._settle_table(table, self.text_map.members[table], ", ".join(self._gained.pop(table, ())))

    def _settle_table(self, table: KeyPath, members: list[KeyPath], gained: str) -> None:
        spans = [(self.text_map.key_of[member].start, self.text_map.values[member][1]) for member in members]
        kept = [index for index, member in enumerate(members) if member not in self._dropped]
        if not kept:
            self.splices.replace(self.text_map.values[table], f"{{ {gained} }}" if gained else "{}")
            return
        for index in set(range(kept[-1])) - set(kept):
            self.splices.replace((spans[index][0], spans[index + 1][0]), "")
        self.splices.replace((spans[kept[-1]][1], spans[-1][1]), gained and f", {gained}")

    def _items(self, place: KeyPath) -> list[Span]:
        total = next(index for index in count() if (*place, index) not in self.text_map.values)
        return [self.text_map.values[(*place, index)] for index in range(total)]

    def _is_table(self, place: KeyPath) -> bool:
        if place in self.text_map.values:
            return place in self.text_map.members
        return not place or bool(self.text_map.under(place)) or place in self.text_map.dotted

    def _takes_dotted_keys(self, place: KeyPath) -> bool:
        """A new table of a section gets a line for each entry, as in `weapons.yumi = { range = 7 }`."""
        depth = 2 if place[0] in ("rules", "style") else 1  # a shared file has no header
        return len(place) == depth and isinstance(place[-1], str) and place not in self.text_map.values

    def _is_spelt_out(self, table: KeyPath) -> bool:
        return not table or table in self.text_map.members or table in self._table_ends


def _text(value: Any) -> str:
    return writing.value_text(writing.as_typed(value))


class Splices:
    def __init__(self, text: str) -> None:
        self.text = text
        self._edits: list[_Edit] = []

    def replace(self, span: Span, text: str) -> None:
        self._edits.append((*span, False, text))

    def insert(self, position: int, text: str, *, last: bool = False) -> None:
        """Insertions at one position keep their order, but a new block comes `last`, after any new keys."""
        self._edits.append((position, position, last, text))

    def result(self) -> str:
        return self._applied((0, len(self.text)), self._edits)

    def lifted(self, span: Span, edit: Callable[[], None]) -> str:
        """The text of a span as `edit` leaves it, to be put elsewhere. What it does outside the span stands."""
        earlier, self._edits = self._edits, []
        edit()
        inside: list[_Edit] = []
        for each in self._edits:
            (inside if span[0] <= each[0] and each[1] <= span[1] else earlier).append(each)
        self._edits = earlier
        return self._applied(span, inside)

    def _applied(self, span: Span, edits: list[_Edit]) -> str:
        pieces, position = [], span[0]
        for start, end, _, text in sorted(edits, key=lambda edit: edit[:3]):
            pieces += [self.text[position:start], text]
            position = max(position, end)
        return "".join(pieces) + self.text[position : span[1]]
