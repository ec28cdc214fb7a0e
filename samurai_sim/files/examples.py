"""The built-in scenarios."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from samurai_sim.files import disk, syntax
from samurai_sim.files.loading import from_source
from samurai_sim.files.saving import standalone
from samurai_sim.model import readers
from samurai_sim.model.assembling import Overlay
from samurai_sim.model.scenario import Scenario, Source
from samurai_sim.words.reasons import language


def carried(folder: str) -> Path:
    """A folder that a wheel carries inside the package, and that a checkout has beside it."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


FOLDER = carried("scenarios")


def examples() -> tuple[str, ...]:
    """The names of the built-in scenarios.

    >>> "rulebook_example" in ss.examples()
    True
    """
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


def example(name: str) -> Scenario:
    """A built-in scenario.

    Parameters
    ----------
    name
        One of `ss.examples()`.

    >>> ss.example("rulebook_example")["Spears"].bases
    12
    """
    return example_under(name, None)


def example_under(name: str, overlay: Overlay | None) -> Scenario:
    name = readers.choice(examples(), "example")(name)
    # No path, so that the board never saves over an example.
    return from_source(Source(disk.read_text(FOLDER / f"{name}.toml"), None, FOLDER, example=name), overlay, name)


def starter_text() -> str:
    """A commented scenario to begin from, in the language in force."""
    return disk.read_text(Path(__file__).with_name(f"starter.{language()}.toml"))


def shown(scenario: Scenario, text: str) -> str:
    """A scenario's title or notes as a reader gets them: an example's in the language in force, and others as typed."""
    if scenario.source is None or not (scenario.source.example or scenario.source.folder == FOLDER):
        return text
    return _translations(language()).get(text, text)


def translated(example: Scenario) -> Scenario:
    """An example with its names, title and notes in the language in force. Its English comments are left out."""
    words = {key: shown(example, getattr(example, key)) for key in ("title", "notes")}
    if words == {"title": example.title, "notes": example.notes} or example.source is None:
        return example
    scenario = example.replace(**words, steps=[step.changed({"note": name_in(step.note)}) for step in example.steps])
    for thing in (*example, *example.zones):
        side = {"side": name_in(side)} if (side := getattr(thing, "side", None)) else {}
        scenario = scenario.change(thing.name, name=name_in(thing.name), **side)
    own = ((table, key) for table in ("troops", "terrain") for key in scenario.rules.stated().get(table, ()))
    for table, key in [each for each in own if name_in(each[1]) != each[1]]:
        scenario = scenario.with_rules(**{table: {key: {"label": name_in(key)}}})
    if special := scenario.rules.stated().get("special"):
        scenario = scenario.with_rules(special=None).with_rules(special={name_in(k): v for k, v in special.items()})
    return scenario.with_source(replace(example.source, text=standalone(scenario.with_source(None))))


def name_in(name: str) -> str:
    """The name of one of the examples' things or sides, or a step's note, in the language in force."""
    return str(_texts(language()).get("names", {}).get(name, name))


@cache
def _texts(lang: str) -> dict[str, Any]:
    return _toml(Path(__file__).with_name(f"examples.{lang}.toml"))


@cache
def _translations(lang: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, texts in ((name, texts) for name, texts in _texts(lang).items() if name != "names"):
        written = _toml(FOLDER / f"{name}.toml")
        found |= {written[key]: text for key, text in texts.items()}
    return found


def _toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(syntax.tidy(disk.read_text(path)))
