"""A table and the files that it shares: where each rule, colour and unit is stated, and where an edit of one goes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from samurai_sim.editing import rulebook
from samurai_sim.editing.document import Document
from samurai_sim.editing.history import Entry
from samurai_sim.editing.open_game import OpenGame, title_of
from samurai_sim.editing.revisions import SharedEdit
from samurai_sim.editing.rulebook import RulePath
from samurai_sim.files import merging
from samurai_sim.files.contents import SHARED_FILES, relative
from samurai_sim.files.text_map import normal
from samurai_sim.files.versions import SECTIONS, Address, Version, differences, value_at
from samurai_sim.model import readers
from samurai_sim.model.entries import CATALOGUES
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.statements import leaves, nested
from samurai_sim.words.errors import SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, term

TABLE, SHARED = "table", "shared"


@dataclass(frozen=True)
class Origins:
    """The addresses that the `table` states, those that its `shared` files do, and those of theirs not yet saved."""

    table: frozenset[Address]
    shared: frozenset[Address]
    unsaved: frozenset[Address]
    named: frozenset[str]
    """The sections for which the table names a file."""
    editable: frozenset[str]
    """Those whose files are edited here."""

    def of(self, address: Address) -> str | None:
        return TABLE if address in self.table else SHARED if address in self.shared else None


class Sharing:
    """With no `game`, the table was opened alone, and every edit goes into it. So it does while it is `here_only`."""

    def __init__(self, document: Document, game: OpenGame | None = None) -> None:
        self.document, self.editor, self.game = document, document.editor, game
        self.here_only = False

    @property
    def files(self) -> dict[str, Document]:
        """The shared files that are edited here, by their section."""
        found = ((each, self.game.shared(f"{each}_file", self.editor.scenario)) for each in SECTIONS if self.game)
        return {section: file for section, file in found if file}

    @property
    def documents(self) -> list[Document]:
        """The shared files first, as the table may need what is in them."""
        return [*self.files.values(), self.document]

    @property
    def unsaved(self) -> bool:
        return any(each.unsaved for each in self.documents)

    @property
    def unnamed(self) -> list[str]:
        """The game's files that the table could name, and does not."""
        return [key for key in SHARED_FILES if self.game and not getattr(self.editor.scenario, key)]

    @property
    def origins(self) -> Origins:
        shared = [version for section in SECTIONS if (version := self._shared_version(section))]
        edited = ((file.saved.tree, file.editor.version.tree) for file in self.files.values() if file.saved)
        return Origins(
            frozenset(_addresses(self.editor.version)),
            frozenset(address for version in shared for address in _addresses(version)),
            frozenset(address for trees in edited for address, _, _ in differences(*trees)),
            frozenset(version.section for version in shared),
            frozenset(self.files),
        )

    def is_shared(self, address: Address) -> bool:
        """Whether an edit there would go to a shared file."""
        return self._home(address) is not None

    def look(self) -> Reason | None:
        for out_of_sight in set(self.game.documents if self.game else ()).difference(self.documents):
            out_of_sight.hold_on()
        news = [each.look() for each in self.documents]
        return next(filter(None, news), None)

    def save(self) -> list[Reason]:
        """The table and its shared files, with any other table that a change to those cannot be parted from."""
        files = [each for each in self.files.values() if each.unsaved]
        others = [each for each in self.game.bound_to(files) if each is not self.document] if self.game else []
        for each in (*files, *others, self.document) if files else ():  # so that none is written without the others
            each.check_savable()
        told = [why for each in (*files, *others) for why in each.save()]
        return [*self.document.save(), *told]

    def name_the_games_files(self) -> None:
        """What the table states stays on top of them."""
        if self.game:
            self.editor.commit()
            files = {key: relative(self.game.needed_file(key), self.editor.version.folder) for key in self.unnamed}
            version = merging.with_keys(self.editor.version, files)
            self.editor.step("edit", version, self.editor.loaded(version, self.game.reader().include))

    # The rules.

    def set_rule(self, path: RulePath, typed: Any) -> Reason | None:
        keys = rulebook.keys_of(self.editor.scenario.rules, path)
        file = self._home(address := address_of("rules", *keys))
        if isinstance(typed, str) and not typed.strip() and keys[-1] != "weapon":
            self._reset(address)
            return None
        if not file:
            self.editor.set_rule(keys, typed)
            return None
        self._state(file, address, rulebook.with_rule(self.editor.scenario, keys, typed))
        users = self._users(keys[0], keys[1]) if keys[-1] == "label" else ()
        return Reason("sharing.renamed", scenarios=users) if users else None

    def reset_rule(self, path: RulePath) -> None:
        self._reset(address_of("rules", *rulebook.keys_of(self.editor.scenario.rules, path)))

    def reset_special(self, name: str) -> None:
        """Take back what the table alone has changed of a shared rule."""
        if (address := address_of("rules", "special", name)) in self.origins.table & self.origins.shared:
            self._reset(address)

    def add_entry(self, table: str, name: str) -> None:
        added = rulebook.with_entry(self.editor.scenario, table, name, None)
        if "rules" in self.files and not self.here_only:
            self._state(self.files["rules"], address_of("rules", table, name), added)
        else:
            self.editor.apply(added)

    def remove_entry(self, table: str, name: str) -> None:
        table = readers.choice(CATALOGUES, "key")(table)
        key, file = readers.choice(getattr(self.editor.scenario.rules, table))(name), self.files.get("rules")
        if not file or key in CATALOGUES[table].ours or address_of("rules", table, key) not in self.origins.shared:
            self.editor.remove_entry(table, name)
            return
        if users := rulebook.rules_using(self.shared_rules, table, key):
            raise ScenarioError(Reason("special_form.uses", name=term(CATALOGUES[table].kind, key), rules=users))
        if users := self._users(table, key):
            raise ScenarioError(Reason("sharing.used", name=term(CATALOGUES[table].kind, key), users=users))
        address = address_of("rules", table, key)
        self._revise(file, _without(file.editor.version, address), _without(self.editor.version, address))

    def state(self, statements: Mapping[tuple[str, ...], Any], *, shared: bool | None = None) -> None:
        """Several rules, as one step. None takes one back, wherever it is stated.

        Each goes where an edit of it would, unless `shared` says whether that is the shared file.
        """
        file, table = self.files.get("rules"), self.editor.version
        version = file.editor.version if file else table
        for keys, value in statements.items():
            address = address_of("rules", *keys)
            if value is not None:
                stating = merging.stating(
                    "rules", nested(leaves(value, keys) if isinstance(value, dict) else {keys: value}), Path()
                )
                if file and (self.is_shared(address) if shared is None else shared):
                    version = merging.with_value(version, address, stating)
                else:
                    table = merging.with_value(table, address, stating)
            else:
                self._hold_removable(address, shared)
                table, version = _without(table, address), _without(version, address)
        self._revise_rules(version, table)

    def rename_special(self, name: str, new: str) -> None:
        """In the shared file and in the table, each of which keeps what it states of the rule."""
        self._hold_removable(address := address_of("rules", "special", name), None)
        versions = self.files.get("rules", self.document).editor.version, self.editor.version
        shared, table = (merging.with_key_renamed(each, address, new) for each in versions)
        self._revise_rules(shared, table)

    def _hold_removable(self, address: Address, shared: bool | None) -> None:
        if address in self.origins.shared and ("rules" not in self.files or (self.here_only and not shared)):
            raise ScenarioError(Reason("special_form.in_the_file"))

    def _revise_rules(self, shared: Version, table: Version) -> None:
        """With no rules file to edit, `shared` is passed over."""
        if file := self.files.get("rules"):
            self._revise(file, shared, table)
        else:
            self._revise_table(table)

    def others_stating(self, name: str) -> tuple[str, ...]:
        """The titles of the other tables under the rules file that state any of a special rule of that name."""
        file, address = self.files.get("rules"), address_of("special", name)
        return tuple(
            title_of(member)
            for member in (self.game.members().values() if self.game and file else ())
            if file and member.named.get("rules_file") == file.path and member.path != self.document.path
            if any(normal(path[:2]) == address for path in leaves(member.own.get("rules", {})))
        )

    def _hold_others_rules(self, before: Version, after: Version) -> None:
        """Layers merge by name. So a rule that comes or goes would turn another table's own lines into another rule."""
        old, new = (value_at(each.tree, ("rules", "special")) or {} for each in (before, after))
        for name in (*(name for name in old if name not in new), *(name for name in new if name not in old)):
            if users := self.others_stating(name):
                code = "special_form.changed_there" if name in old else "special_form.taken_there"
                raise ScenarioError(Reason(code, users=users, name=name.typed))

    @property
    def shared_rules(self) -> Rules:
        return self.shared_rules_of(self.editor.scenario)

    def shared_rules_of(self, scenario: Scenario) -> Rules:
        """The game's, as that state of the table had them, if they are edited here. Otherwise the table's."""
        if "rules" in self.files and (file := scenario.included("rules_file")) and isinstance(file.content, dict):
            with suppress(ScenarioError):  # they may need the table's `ud`
                return Rules.from_stated(file.content)
        return scenario.rules

    def rules_before(self, path: RulePath) -> Rules:
        """The rules without the last change of that value: as it was saved, or else as if it were not stated."""
        address = address_of("rules", *rulebook.keys_of(self.editor.scenario.rules, path))
        origins, file, table = self.origins, self.files.get("rules"), self.editor.version
        if origins.of(address) == TABLE or not file or not file.saved:
            return self._loaded(_without(table, address), None).rules
        now = file.editor.version
        before = merging.with_value(now, address, file.saved) if address in origins.unsaved else _without(now, address)
        return self._loaded(table, SharedEdit(file.editor, now, before)).rules

    # The style.

    def set_style(self, keys: list[str], value: str) -> None:
        """The units, or the colour of a side or of a kind of terrain."""
        scenario, address = self.editor.scenario, self._style_address(keys)
        restyled = scenario.replace(style=scenario.style.changed({keys[0]: {keys[1]: value} if keys[1:] else value}))
        if file := self._home(address):
            self._state(file, address, restyled)
        else:
            self.editor.apply(restyled)

    def reset_style(self, keys: list[str]) -> None:
        self._reset(self._style_address(keys))

    # Both.

    def move(self, address: list[str]) -> Reason:
        """From the table to its shared file, or the other way. An entry of the designer's own moves whole."""
        at, origins = tuple(readers.each(readers.name, "nesting")(address)), self.origins
        origin, file = origins.of(at), self.files.get(at[0] if at else "")
        if not origin or not file:
            raise ScenarioError(Reason("studio.bad_request"))
        if self._is_own_entry(at) and (origin == SHARED or at[:3] not in origins.shared):
            at = at[:3]
        stated, table, shared = _stated(at[0], self.editor.scenario), self.editor.version, file.editor.version
        if origin == TABLE:
            self._revise(file, merging.with_value(shared, at, stated), _without(table, at))
        elif self.game and (users := self.game.stopped_by(file, _without(shared, at).text, but=self.document)):
            raise ScenarioError(Reason("sharing.needed", users=users))
        else:
            self._revise(file, _without(shared, at), merging.with_value(table, at, stated))
        return Reason("sharing.moved_to_game" if origin == TABLE else "sharing.moved_here")

    def restore(self, entry: Entry) -> None:
        """A version of the table or, in a game, of a file that it shares."""
        if not entry.version.section:
            self.document.restore(entry)
        elif file := self.file_of(entry):
            self._revise(file, file.version_in(entry)[0], kind="restored")
        else:
            raise ScenarioError(Reason("history.shared_help"))

    def file_of(self, entry: Entry) -> Document | None:
        """The shared file that an entry of the history is a version of, if that is edited here."""
        file, path = self.files.get(entry.version.section), entry.context.path
        return file if file and path and path.resolve() == file.path else None

    def _home(self, address: Address) -> Document | None:
        """The shared file that an edit goes to, or None for the table. What the table states stays its own."""
        origins = self.origins
        own_entry = self._is_own_entry(address) and address[:3] not in origins.shared
        return None if self.here_only or own_entry or address in origins.table else self.files.get(address[0])

    def _is_own_entry(self, address: Address) -> bool:
        """Whether it is in the designer's own troop, weapon, kind, order or special rule."""
        if address[0] != "rules" or len(address) < 3 or address[1] not in (*CATALOGUES, "special"):
            return False
        ours = CATALOGUES[table].ours if (table := address[1]) in CATALOGUES else ()
        entries = (key for key in getattr(self.editor.scenario.rules, table) if key not in ours)
        return any(address_of("rules", table, key) == address[:3] for key in entries)

    def _style_address(self, keys: list[str]) -> Address:
        first, *rest = readers.each(readers.name, "nesting")(keys) or [""]
        if (first, len(rest)) not in (("units", 0), ("sides", 1), ("terrain", 1)):
            raise ScenarioError(Reason("studio.bad_request"))
        return address_of("style", first, *rest)

    def _shared_version(self, section: str) -> Version | None:
        file = self.editor.scenario.included(f"{section}_file")
        return Version(file.text, file.path.parent, section=section).identified() if file else None

    def _reset(self, address: Address) -> None:
        """Take back the statement that is in force."""
        if file := self._home(address):
            self._revise(file, _without(file.editor.version, address))
        elif self.origins.of(address) == SHARED:
            raise ScenarioError(Reason("sharing.not_ours"))
        else:
            self.editor.commit()
            self._revise_table(_without(self.editor.version, address))

    def _revise_table(self, table: Version) -> None:
        self.editor.commit()
        self.editor.step("edit", table, self._loaded(table, None))

    def _state(self, file: Document, address: Address, edited: Scenario) -> None:
        self._revise(file, merging.with_value(file.editor.version, address, _stated(address[0], edited)))

    def _revise(self, file: Document, shared: Version, table: Version | None = None, kind: str = "edit") -> None:
        """One step of the table's, which is refused if the table would not load."""
        self.editor.commit()
        table = table or self.editor.version
        if kind == "edit":
            self._hold_others_rules(file.editor.version, shared)
        edit = None if shared.text == file.editor.version.text else SharedEdit(file.editor, file.editor.version, shared)
        self.editor.step(kind, table, self._loaded(table, edit), edit)

    def _loaded(self, table: Version, edit: SharedEdit | None) -> Scenario:
        """Its faults name no file or line, as those texts are on no disk."""
        try:
            return self.editor.loaded_under(table, edit)
        except SamuraiError as error:
            raise ScenarioError(*(replace(fault, file=None, line=None) for fault in error.faults)) from None

    def _users(self, table: str, key: str) -> tuple[str, ...]:
        """The titles of the scenarios that use an entry of this table's rules file."""
        file = self.files["rules"].path
        return tuple(
            title_of(member)
            for member in (self.game.members().values() if self.game else ())
            if member.named.get("rules_file") == file
            if member.scenario and rulebook.users_of(member.scenario, table, key)
        )


def address_of(*keys: str) -> Address:
    return tuple(map(str, normal(keys)))


def _stated(section: str, scenario: Scenario) -> Version:
    options = scenario.rules.stated() if section == "rules" else scenario.style.stated()
    return merging.stating(section, options, Path())


def _addresses(version: Version) -> Iterator[Address]:
    """Those of each of its rules and each part of its style, and of the tables that hold them."""

    def under(value: Any, at: Address) -> Iterator[Address]:
        yield at
        for key in value if isinstance(value, dict) else ():
            yield from under(value[key], (*at, str(key)))

    return (address for section in SECTIONS for address in under(version.tree[section], (section,)))


def _without(version: Version, address: Address) -> Version:
    """A table that is left with nothing in it goes too, unless it is all there is of an entry of the designer's own."""
    while len(address) > 2 and list(value_at(version.tree, address[:-1]) or ()) == [address[-1]]:
        catalogue = CATALOGUES.get(address[1]) if len(address) == 4 else None
        if catalogue and address[:3] not in (address_of(*address[:2], key) for key in catalogue.ours):
            break
        address = address[:-1]
    return merging.without(version, address)
