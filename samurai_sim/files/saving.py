"""Saving a scenario so that it loads back equal."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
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


def save(scenario: Scenario, path: FilePath) -> Source:
    """Write a scenario, and return what was written."""
    path = readers.path(path)
    source = source_of(scenario, path)
    disk.write_text(path, source.text)
    if steps := tuple(scenario.rules.own):
        warnings.warn(say("file.own_left_out", file=path.name, steps=steps), stacklevel=4)
    return source


def source_of(scenario: Scenario, path: Path) -> Source:
    """The least disturbing text that reads back as this scenario from that path, less its own functions."""
    shared = {key: file for key in SHARED_FILES if (file := getattr(scenario, key))}
    return _faithful(scenario, Source("", path.absolute(), path.absolute().parent), shared)


def standalone(scenario: Scenario) -> str:
    """The text of a scenario with its rules and its style written in, so that it needs no other file."""
    return _faithful(scenario, Source("", None, Path()), {}).text


def _faithful(scenario: Scenario, place: Source, shared: dict[str, Path]) -> Source:
    scenario = scenario.with_rules(own=None) if scenario.rules.own else scenario
    for draft in _drafts(scenario, place.folder, shared):
        with suppress(Exception):  # whatever stops one draft, the work must still be saved
            source = Source(draft(), place.path, place.folder)
            if (loaded := from_source(source)) == scenario and loaded.rules.stated() == scenario.rules.stated():
                return source
    source = Source(drafts.fresh(Contents(scenario, place.folder, {})), place.path, place.folder)
    from_source(source, label=str(place.path or ""))  # past the limits, it is refused now and not when opened
    return source


def _drafts(scenario: Scenario, folder: Path, shared: dict[str, Path]) -> Iterator[Callable[[], str]]:
    """Best first. A shared file that has gone, or that no longer fits, is written in."""
    kept = [dict(files) for count in range(len(shared), -1, -1) for files in combinations(shared.items(), count)]
    if scenario.source:
        yield from (partial(drafts.revised, scenario.source, Contents(scenario, folder, files)) for files in kept)
    yield from (partial(drafts.fresh, Contents(scenario, folder, files)) for files in kept if files)
