"""Whose each value of the rules is: the book's, a reading of it, our placeholder, or the designer's own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import attrs

from samurai_sim.model.entries import BOOK, CATALOGUES, CUSTOM, OWN_MARKS, gait
from samurai_sim.model.statements import FIXED_TABLES, Stated, keyed_path, leaves
from samurai_sim.model.values import Named, Value


@dataclass(frozen=True)
class Setting:
    """One value of the rules: the keys that lead to it, the value, and its mark."""

    path: tuple[str, ...]
    value: Any
    mark: str
    typed: Any = None
    """How the designer stated it, if they did. A real length is still text here."""


def settings_of(rules: Value, stated: Stated) -> Named[Setting]:
    """Every value, by its dotted key. Stating one makes it the designer's, unless it only restates the book."""
    options = rules.fields()
    typed_at = {keyed_path(path): value for path, value in leaves(stated).items()}
    ours = {setting.path: setting.value for setting in _unstated(type(rules), rules.defaults())}

    def marked(setting: Setting) -> Setting:
        path, typed = setting.path, typed_at.get(setting.path)
        if setting.mark == BOOK:
            theirs = ours.get(path, ...) != setting.value
        elif path[0] == "troops" and path[2] == "base":
            theirs = typed is not None or ("bases", gait(options["troops"][path[1]].mounted)) in typed_at
        else:
            theirs = typed is not None or (path[-1] == "label" and setting.value is not None)
        return Setting(path, setting.value, CUSTOM if theirs else setting.mark, typed)

    return Named({".".join(setting.path): marked(setting) for setting in _unstated(type(rules), options)}, "key")


def _unstated(kind: type[Value], options: Mapping[str, Any]) -> Iterator[Setting]:
    """Each value, with the mark that it has until the designer states it."""
    for option in attrs.fields(kind):
        if option.name in CATALOGUES:
            for key, entry in options[option.name].items():
                for each in attrs.fields(type(entry)):
                    path = (option.name, key, each.name)
                    yield Setting(path, getattr(entry, each.name), OWN_MARKS.get(path, each.metadata["mark"]))
        elif option.name in FIXED_TABLES:
            yield from (Setting((option.name, k), v, option.metadata["mark"]) for k, v in options[option.name].items())
        elif option.name in ("special", "decided"):
            for key, entry in options[option.name].items():
                yield from _within((option.name, key), entry if isinstance(entry, str) else vars(entry))
        elif "mark" in option.metadata:
            yield Setting((option.name,), options[option.name], option.metadata["mark"])


def _within(path: tuple[str, ...], value: Any) -> Iterator[Setting]:
    """Each value of something that is the designer's from end to end."""
    if not isinstance(value, Mapping):
        yield Setting(path, value, CUSTOM)
    for key, each in value.items() if isinstance(value, Mapping) else ():
        yield from _within((*path, key), each)
