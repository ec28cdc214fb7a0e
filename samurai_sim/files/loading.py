"""Scenario and rules files to values. The model validates; this adds the file and the line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from samurai_sim._late import FilePath
from samurai_sim.files import disk, syntax
from samurai_sim.files.text_map import TextMap, in_file_words, normal
from samurai_sim.model import readers
from samurai_sim.model.assembling import LISTS, Included, Overlay
from samurai_sim.model.faults import Faults
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario, Source, read_format
from samurai_sim.model.statements import Stated, leaves
from samurai_sim.model.style import DEFAULT_STYLE, Style
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

T = TypeVar("T")
Include = Callable[[str, Path], Included]
"""Gives the `rules_file` or the `style_file` that is at a path."""

_TOP_KEYS = ("format", "title", "notes", "table", "rules_file", "style_file")
KEYS = (*_TOP_KEYS, "rules", "style", *(word for word, _, _ in LISTS.values()))
# What a statement that did not parse would cause further on, and would only distract from it.
_ECHOES = ("error.missing", "error.one_shape", "error.one_of", "error.holes_alone", "error.new_entry")


def load(path: FilePath) -> Scenario:
    """Read a scenario file. Every fault in it is reported at once, each with its line.

    Parameters
    ----------
    path
        A TOML file. Its `rules_file` and `style_file` are looked for from its folder.

    >>> ss.example("rulebook_example").save("mine.toml")
    >>> ss.load("mine.toml") == ss.example("rulebook_example")
    True
    """
    return load_under(readers.path(path), None)


def loads(text: str, base_dir: FilePath | None = None) -> Scenario:
    """Read a scenario from TOML text.

    Parameters
    ----------
    text
        What a scenario file would hold.
    base_dir
        Where to look for its `rules_file` and `style_file`; by default, the working folder.

    >>> ss.loads('table = [24, "16,5 UD"]').table
    (24.0, 16.5)
    """
    if not isinstance(text, str):
        raise readers.wrong("text", text)
    return from_source(Source(text, None, readers.path("." if base_dir is None else base_dir).absolute()))


def load_under(path: Path, overlay: Overlay | None) -> Scenario:
    """Read a file with further options on top of its rules, which may define troops that it uses."""
    return from_source(Source(disk.read_text(path), path.absolute(), path.absolute().parent), overlay, str(path))


def from_source(
    source: Source, overlay: Overlay | None = None, label: str | None = None, shared: Include | None = None
) -> Scenario:
    """The files that the text names come from the disk, unless they are to come from `shared`."""
    with _parsed(source.text, label) as (data, faults):
        if not data and not faults.found and label:
            raise ScenarioError(Reason("file.empty"))
        if label and (header := _shared_header(data)):
            line = _text_map(source.text).line_of((next(iter(data)),))
            raise ScenarioError(Fault(Reason(f"file.is_{header}"), line=line))
        fields = readers.keyed(data, readers.choice(KEYS, "key"), faults)
        for key in fields.keys() & {"rules_file", "style_file"}:
            named, fields[key] = fields[key], Included(source.folder, None)
            with faults.at(key):
                fields[key] = (shared or include)(key, _beside(source, named, key))
        for word, _, _ in LISTS.values():
            if isinstance(fields.get(word), dict):
                del fields[word]
                faults.add(Reason("syntax.single_brackets", key=word), word)
        try:
            scenario = Scenario.read_under(fields, overlay)
        except ScenarioError as error:
            raise ScenarioError(*(_in_shared_file(fault, fields) or fault for fault in error.faults)) from None
    return scenario.with_source(source)


def _shared_header(data: dict[str, Any]) -> str | None:
    """Whether what was given as a scenario is a file of "rules" or of "style"."""
    if all(spelling.match(key, KEYS) for key in data):
        return None
    for header, options in (("rules", Rules.readers()), ("style", Style.readers())):
        if all(spelling.match(key, ("format", *options)) and not isinstance(data[key], list) for key in data):
            return header
    return None


def _in_shared_file(fault: Fault, fields: dict[str, Any]) -> Fault | None:
    """Some faults show only once the layers are together, and may be those of the rules file or the style file."""
    section, *keys = fault.path or [""]
    if fault.file or not keys or not (file := fields.get(f"{section}_file")):
        return None
    own = fields.get(str(section))
    if isinstance(own, dict) and normal(tuple(keys)) in map(normal, leaves(own)):
        return None
    return stated_in(file.path, replace(fault, path=tuple(keys)))


def stated_in(path: Path, fault: Fault) -> Fault | None:
    """The fault with its place in a rules or style file, if that file has its key."""
    with suppress(ScenarioError):
        text_map = _text_map(disk.read_text(path))
        for keys in (fault.path, ("rules", *fault.path), ("style", *fault.path)):
            if normal(keys) in text_map.values:
                return replace(fault, file=str(path), line=text_map.line_of(keys))
    return None


def _beside(source: Source, named: Any, key: str) -> Path:
    """The path of a file that a scenario names."""
    readers.path(named)
    if not named.replace("\u00a0", " ").isprintable():  # as the \t of "rules\table.toml" is a tab
        raise ScenarioError(Reason("syntax.backslash"))
    path = source.folder / named.replace("\\", "/")
    if source.path and _same_file(path, source.path):
        raise ScenarioError(Reason(f"file.own_{key}"))
    return path


def include(key: str, path: Path, text: str | None = None) -> Included:
    """Read a scenario's `rules_file` or `style_file`, or a `text` that it once held."""
    header = key.removesuffix("_file")
    text = _shared_text(path, header) if text is None else text
    read: Callable[[Any], Stated | Style] = partial(_layered, {}) if header == "rules" else DEFAULT_STYLE.changed
    return Included(path, _options(path, header, read, text), text)


def load_statements(path: FilePath, below: Stated) -> Stated:
    """What a rules file states, on top of `below`. It need not make whole rules yet, as a later layer may set `ud`."""
    return _options(readers.path(path), "rules", partial(_layered, below))


def load_style(path: FilePath, base: Style = DEFAULT_STYLE) -> Style:
    """The style of a style file, on top of `base`."""
    return _options(readers.path(path), "style", base.changed)


def _layered(below: Stated, options: Any) -> Stated:
    faults = Faults()
    stated = Rules.layered(below, options, faults)
    faults.raise_any()
    return stated


def _shared_text(path: Path, header: str) -> str:
    try:
        return disk.read_text(path)
    except ScenarioError as error:  # without a file of its own, the fault goes to the line that names this one
        why = error.faults[0].why
        why = Reason("file.left_behind") if why.code == "file.missing" else why
        raise ScenarioError(Reason(f"file.{header}", fault=str(path), why=why)) from None


def _options(path: Path, header: str, read: Callable[[Any], T], text: str | None = None) -> T:
    text = _shared_text(path, header) if text is None else text
    with _parsed(text, str(path)) as (data, _):
        if any(spelling.match(key, ("formation", "zone")) and isinstance(data[key], list) for key in data):
            raise ScenarioError(Reason("file.is_scenario", header=header))
        options = {key: value for key, value in data.items() if spelling.fold(key) != "format"}
        pasted = list(options) == [header]  # from a scenario, header and all
        return readers.argument(header, read, options[header]) if pasted else read(options)


def located(fault: Fault, scenario: Scenario, label: str) -> Fault:
    """A fault that was found after loading, with its place in the scenario's file."""
    if not fault.entry or not scenario.source:
        return fault
    return replace(fault, file=label, line=_text_map(scenario.source.text).line_of(in_file_words(fault.entry)))


def _text_map(text: str) -> TextMap:
    return syntax.text_map_of(syntax.tidy(text))


@contextmanager
def _parsed(text: str, label: str | None) -> Iterator[tuple[dict[str, Any], Faults]]:
    """Parse a text for the block to read, then raise all that either found wrong, in the order of the lines."""
    faults, parsed = Faults(), None
    try:
        parsed = syntax.parse(text)
        for key in (key for key in parsed.data if spelling.fold(key) == "format"):
            with faults.at(key):
                read_format(parsed.data[key])
        faults.raise_any()  # a later format may have keys that we do not know, so say nothing of those
    except ScenarioError as error:
        raise _placed(error.faults, parsed, label) from None
    faults.found += parsed.faults
    try:
        with faults.at():
            yield parsed.data, faults
        faults.raise_any()
    except ScenarioError as error:
        raise _placed(error.faults, parsed, label) from None


def _placed(faults: tuple[Fault, ...], parsed: syntax.Parsed | None, label: str | None) -> ScenarioError:
    placed = []
    for fault in faults:
        if not fault.file:
            typed = parsed and fault.path and fault.path[0] in parsed.data
            path = fault.path if typed else in_file_words(fault.path)
            if parsed and _is_echo(fault, parsed):
                continue
            line = fault.line or (parsed.text_map.line_of(path) if parsed else None)
            fault = Fault(_why_misplaced(fault) or fault.why, path, label, line)
        placed.append(fault)
    return ScenarioError(*sorted(dict.fromkeys(placed), key=lambda fault: (fault.file != label, fault.line or 0)))


def _why_misplaced(fault: Fault) -> Reason | None:
    """An unknown key may be a right one in the wrong part of the file."""
    facts = dict(fault.why.facts)
    if facts.get("what") != "key":
        return None
    if len(fault.path) > 1 and (key := spelling.match(facts["given"], _TOP_KEYS)):
        return Reason("file.top_key", key=key)
    if len(fault.path) == 1 and (key := spelling.match(facts["given"], Rules.readers())):
        return Reason("file.rules_key", key=key)
    if len(fault.path) == 1 and (key := spelling.match(facts["given"], Style.readers())):
        return Reason("file.style_key", key=key)
    return None


def _is_echo(fault: Fault, parsed: syntax.Parsed) -> bool:
    path = normal(in_file_words(fault.path))
    if fault.why.code in _ECHOES:
        return any(damaged[: len(path)] == path for damaged in parsed.damaged)
    undefined = dict(fault.why.facts).get("what") in ("troop", "kind", "order", "weapon")
    tables = {("rulesfile",), *(("rules", table) for table in ("troops", "terrain", "orders", "weapons"))}
    return undefined and any(damaged[:2] in tables for damaged in parsed.damaged)


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except (OSError, ValueError):
        return False
