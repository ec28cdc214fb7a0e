"""The expectations, steps and figures that name a thing, and so would break if it went."""

from typing import Any

from samurai_sim.model.scenario import Scenario
from samurai_sim.words.reasons import Reason


def mentions_of(scenario: Scenario, name: str) -> Reason | None:
    """What names that thing, as a sentence. None if nothing does."""
    expects, steps = (sum(_names(each, name) for each in entries) for entries in (scenario.expects, scenario.steps))
    parts = [Reason("editor.expects", count=expects)] if expects else []
    parts += [Reason("editor.steps", count=steps)] if steps else []
    parts += [Reason("editor.figure", name=figure.name) for figure in scenario.figures if _names(figure, name)]
    return Reason("editor.named_by", name=name, parts=tuple(parts)) if parts else None


def without_mentions(scenario: Scenario, name: str) -> Scenario:
    kept = {key: getattr(scenario, key) for key in ("expects", "steps", "figures")}
    return scenario.replace(**{key: [each for each in kept[key] if not _names(each, name)] for key in kept})


def _names(entry: Any, name: str) -> bool:
    """An entry names whatever renaming would change in it, so the two can never disagree."""
    return bool(entry.renamed(name, "x" if name != "x" else "y") != entry)
