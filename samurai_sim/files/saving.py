"""Saving a scenario so that it loads back equal."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from samurai_sim._late import FilePath
from samurai_sim.files import disk, patching, syntax, writing
from samurai_sim.files.loading import from_source, load_rules
from samurai_sim.files.outline import comments_in
from samurai_sim.model.rules import DEFAULT_RULES
from samurai_sim.model.scenario import Scenario, Source, read_path
from samurai_sim.words.errors import ScenarioError


def save(scenario: Scenario, path: FilePath) -> Source:
    """Write a scenario, and return what was written."""
    path = read_path(path)
    source = _faithful_source(scenario, path.absolute())
    disk.write_text(path, source.text)
    return source


def _faithful_source(scenario: Scenario, path: Path) -> Source:
    """The least disturbing text that reads back as this scenario."""
    for text in _drafts(scenario, path.parent):
        source = Source(text, path, path.parent)
        with suppress(ScenarioError):
            if from_source(source) == scenario:
                return source
    # The rules file has gone or no longer fits, so the scenario carries all of its rules itself.
    text = _old_comments(scenario) + writing.document(scenario.replace(rules_file=None), path.parent, DEFAULT_RULES)
    source = Source(text, path, path.parent)
    from_source(source, label=str(path))  # a file past the limits is refused now, not when it is next opened
    return source


def _drafts(scenario: Scenario, folder: Path) -> Iterator[str]:
    if source := scenario.source:
        with suppress(ScenarioError):
            yield patching.patched(source.text, from_source(source), source.folder, scenario, folder)
    if scenario.rules_file:
        with suppress(ScenarioError):
            yield _old_comments(scenario) + writing.document(scenario, folder, load_rules(scenario.rules_file))


def _old_comments(scenario: Scenario) -> str:
    """Where a file has to be written afresh, its comments are kept at the top."""
    return comments_in(syntax.tidy(scenario.source.text)) if scenario.source else ""
