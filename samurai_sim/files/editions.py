"""Finding the two versions of a game that `changes` compares."""

import os
from pathlib import Path

from samurai_sim._late import FilePath
from samurai_sim.files import disk, games, loading, syntax
from samurai_sim.files.games import VERSIONS, GameReader, Members
from samurai_sim.lab.changes import Change, Changes, in_order, of_rules, of_scenario
from samurai_sim.model import readers
from samurai_sim.model.assembling import Overlay
from samurai_sim.model.rules import Rules
from samurai_sim.model.values import Named
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import PLAIN, Phrasing, Reason

Edition = tuple[Members, Rules | None]
"""One version of a game: its scenarios, and its shared rules if those can be read."""


def changes(game: FilePath, *, since: FilePath) -> Changes:
    """What has changed in meaning since an older version: the rules, the cases, diagrams and steps, and every shot.

    Parameters
    ----------
    game
        A folder of scenarios, or one scenario file.
    since
        An older copy of it; the name of a version that was kept in its `.versions` folder; or an older rules file,
        which then stands in place of each `rules_file`.

    >>> s = ss.example("rulebook_example")
    >>> s.save("old.toml"), s.with_rules(hit_on=5).save("new.toml")
    (None, None)
    >>> [(row["kind"], row["name"]) for row in ss.changes("new.toml", since="old.toml").rows]
    [('expect', '1'), ('shot', 'Shot')]
    """
    return changes_under(readers.argument("game", readers.path, game), since, None)


def changes_under(game: Path, since: FilePath, overlay: Overlay | None) -> Changes:
    """The `overlay` goes on the rules of the present version alone."""
    older, game = _older(game, readers.argument("since", readers.path, since)), game.absolute()
    new = edition(game, GameReader(overlay=overlay))
    if not new[0]:
        raise ScenarioError(Fault(Reason("file.no_scenarios"), file=str(game)))
    if older.is_file() and not _is_scenario(older):
        if not games.shared_file(new[0], "rules_file"):
            raise ScenarioError(Fault(Reason("changes.no_rules_file"), file=str(since)))
        old = edition(game, GameReader(rules=loading.include("rules_file", older)))
    elif older.is_file() == game.is_file():
        old = edition(older.absolute(), GameReader(), game.name)
    else:
        raise ScenarioError(Fault(Reason("changes.not_a_copy"), file=str(since)))
    if not old[0]:
        raise ScenarioError(Fault(Reason("file.no_scenarios"), file=str(since)))
    return between(old, new, Path(since).absolute().name or str(since))


def edition(game: Path, reader: GameReader, name: str | None = None) -> Edition:
    """A lone scenario goes by that `name` and, if it shares no rules, has its own compared."""
    if game.is_dir():
        members = reader.game(game)
        return members, games.shared_rules(members, reader.include, reader.overlay)
    members = {name or game.name: (member := reader.member(game.name, game))}
    if "rules_file" in member.named:
        return members, games.shared_rules(members, reader.include, reader.overlay)
    return members, member.scenario.rules if member.scenario else None


def between(old: Edition, new: Edition, since: str) -> Changes:
    (before, old_rules), (after, new_rules) = old, new
    found, unread = list[Change](), list[str]()
    for name in sorted(before | after):
        states = [members[name].state if name in members else None for members in (before, after)]
        found += of_scenario(name, *states)
        unread += [name] * all(isinstance(state, Fault) for state in states)
    if not (old_rules and new_rules):
        return Changes(Named((), "key"), in_order(found), since, tuple(unread))
    rules, phrasing = of_rules(old_rules, new_rules), phrasing_for(old, new)
    return Changes(rules, in_order(found), since, tuple(unread), phrasing, (old_rules, new_rules))


def phrasing_for(*editions: Edition) -> Phrasing:
    """For the rules that differ: with both versions' labels, and in the game's unit if UD is one length in both."""
    labels = tuple(label for _, rules in reversed(editions) if rules for label in rules.phrasing.labels)
    tables = (member.scenario for member in editions[-1][0].values())
    units = {(table.phrasing.unit, table.phrasing.per_ud) for table in tables if table}
    if len(units) == 1 and len({rules and rules.ud_mm for _, rules in editions}) == 1:
        return Phrasing(*units.pop(), labels)
    return Phrasing(labels=labels) if labels else PLAIN


def _is_scenario(file: Path) -> bool:
    """Even one that no longer loads. Any other file is meant for a rules file."""
    keys = syntax.parse(disk.read_text(file)).data
    return any(spelling.match(key, ("formation", "title", "table", "rules_file")) for key in keys)


def _older(game: Path, since: Path) -> Path:
    """A kept version comes before a file or a folder of the same name."""
    if not os.path.exists(game):  # noqa: PTH110, which unlike Path's own never raises
        raise ScenarioError(Fault(Reason("changes.no_game"), file=str(game)))
    game = game.absolute()
    folders = [game] if game.is_dir() else list(game.parents)
    for folder in folders:
        if str(since) in games.kept_versions(folder):
            return _existing(folder / VERSIONS / since / game.relative_to(folder))
    if os.path.isdir(since) and game.is_file():  # noqa: PTH112
        inside = (since / game.relative_to(folder) for folder in folders)
        return next((path for path in inside if path.is_file()), None) or _existing(since / game.name)
    if os.path.exists(since):  # noqa: PTH110
        return since
    if kept := [name for folder in folders for name in games.kept_versions(folder)]:
        raise ScenarioError(spelling.unknown("version", str(since), kept))
    raise ScenarioError(Fault(Reason("changes.no_older"), file=str(since)))


def _existing(path: Path) -> Path:
    if not path.exists():
        raise ScenarioError(Fault(Reason("changes.not_in_older"), file=str(path)))
    return path
