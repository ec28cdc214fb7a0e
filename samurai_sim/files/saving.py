"""Saving a scenario so that it loads back equal."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path

from samurai_sim._late import FilePath
from samurai_sim.files import disk, drafts
from samurai_sim.files.contents import SHARED_FILES, Contents
from samurai_sim.files.loading import from_source
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario, Source
from samurai_sim.words.reasons import say


def save(scenario: Scenario, path: FilePath) -> None:
    path = readers.path(path)
    disk.write_text(path, text_for(scenario, path))
    warn_of_functions(scenario, path, stacklevel=5)


def warn_of_functions(scenario: Scenario, path: Path, stacklevel: int = 3) -> None:
    if stages := tuple(scenario.rules.own):
        warnings.warn(say("file.own_left_out", file=path.name, stages=stages), stacklevel=stacklevel)


def text_for(scenario: Scenario, path: Path) -> str:
    """The least disturbing text that reads back as this scenario from that path, less its own functions."""
    return _checked(Contents(scenario, path.absolute().parent, _named_files(scenario)), path.absolute())


def standalone(scenario: Scenario) -> str:
    """The text of a scenario with its rules and its style written in, so that it needs no other file."""
    return _checked(Contents(scenario, Path(), {}), None)


def revision(scenario: Scenario, folder: Path) -> str:
    """The text of a scenario that is being edited. It states nothing of its shared files, whatever they now hold."""
    contents = Contents(scenario, folder, _named_files(scenario), follows=True)
    return _faithful(contents, None) or drafts.fresh(Contents(scenario, folder, {}))


def _named_files(scenario: Scenario) -> dict[str, Path]:
    return {key: file for key in SHARED_FILES if (file := getattr(scenario, key))}


def _checked(contents: Contents, path: Path | None) -> str:
    if (text := _faithful(contents, path)) is None:
        text = drafts.fresh(replace(contents, shared={}))
        # Past the limits, it is refused now and not when it is opened.
        from_source(Source(text, path, contents.folder), label=str(path or ""))
    return text


def _faithful(contents: Contents, path: Path | None) -> str | None:
    scenario = contents.scenario.with_rules(own=None) if contents.scenario.rules.own else contents.scenario
    for draft in _drafts(replace(contents, scenario=scenario)):
        with suppress(Exception):  # whatever stops one draft, the work must still be saved
            loaded = from_source(Source(text := draft(), path, contents.folder), shared=contents.include)
            if loaded == scenario and loaded.rules.stated() == scenario.rules.stated():
                return text
    return None


def _drafts(contents: Contents) -> Iterator[Callable[[], str]]:
    """Best first. A shared file that has gone, or that no longer fits, is written in."""
    shared, source = contents.shared.items(), contents.scenario.source
    kept = [
        replace(contents, shared=dict(each)) for n in range(len(shared), -1, -1) for each in combinations(shared, n)
    ]
    if source:
        yield from (partial(drafts.revised, source, each) for each in kept)
    yield from (partial(drafts.fresh, each) for each in kept if each.shared)
