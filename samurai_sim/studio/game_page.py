"""The pages that list scenarios: the game's own, with its versions, and the built-in examples."""

import re
from collections.abc import Iterator
from functools import lru_cache

from samurai_sim.drawing.markup import Child, Tag, tag
from samurai_sim.editing.document import when
from samurai_sim.editing.history import Entry
from samurai_sim.editing.open_game import OpenGame, title_of
from samurai_sim.files import examples, games
from samurai_sim.files.games import Member
from samurai_sim.files.versions import Version
from samurai_sim.lab.checking import Failure, Rulings, findings
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.bar import all_figures, book_button
from samurai_sim.studio.controls import button, field, help_button, note, request, row, text
from samurai_sim.studio.pictures import picture
from samurai_sim.studio.prompts import cards
from samurai_sim.studio.rules_tab import questions_button
from samurai_sim.views.plate import frame_of
from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import language, printable, say

_SIZE = (232, 150)  # pixels
_MOST_PICTURED, _MOST_REMOVED = 200, 50


def game_page(game: OpenGame, renaming: str | None, impact: Tag) -> Iterator[Tag]:
    members, texts = game.members(), game.texts
    save = button(say("folder.save_all"), request("save_all"), main=True) if texts else None
    unsaved = note(say("folder.unsaved", files=tuple(path.name for path in texts))) if texts else None
    yield tag(
        "header", "", tag("h1", "", printable(game.folder.name)), note(printable(str(game.folder))), help_button()
    )
    yield tag("div", "notices", cards(game.documents), row(save, unsaved) if texts else None, impact)
    adding = row(field(say("folder.new_title"), text("", None, name="title")), button(say("folder.add"), None))
    browse = button(say("folder.browse"), request("browse"))
    listed = (
        _card(name, member, member.path in texts, name == renaming, number < _MOST_PICTURED)
        for number, (name, member) in enumerate(members.items())
    )
    tools = row(tag("form", "", adding, data_send=request("add")), browse)
    yield _section(
        "folder.scenarios", tools, tag("div", "scenarios", *listed) if members else note(say("folder.empty"))
    )
    if count := sum(len(each.scenario.figures) for each in members.values() if each.scenario):
        yield _section("diagrams.menu", row(all_figures(say("diagrams.download_game", count=count))))
    rules = games.shared_rules(members, game.reader().include)
    yield _section(
        "book.section", note(say("book.help")), row(questions_button(rules) if rules else None, book_button())
    )
    yield _versions(games.kept_versions(game.folder))
    if removed := game.removed()[:_MOST_REMOVED]:
        yield _section("folder.removed", *map(_removed, removed))


def examples_page() -> Iterator[Tag]:
    yield note(say("folder.examples_help"))
    yield tag("div", "scenarios", *(_example(name, language()) for name in examples.examples()))


def _section(code: str, *children: Child) -> Tag:
    return tag("section", "", tag("h2", "", say(code)), *children)


def _card(name: str, member: Member, unsaved: bool, renaming: bool, pictured: bool) -> Tag:
    title = printable(title_of(member))
    if isinstance(member.state, Rulings):
        shown = _thumbnail(member.state) if pictured else tag("span")
        verdict = _verdict(member.state, language())
    else:
        shown, verdict = tag("span", "picture"), tag("p", "problem error", say("folder.unreadable", why=member.state))
    if renaming:
        typed = field(say("studio.title"), text(title_of(member), None, name="title"))
        answers = row(button(say("studio.cancel"), request("go")), button(say("folder.rename"), None, main=True))
        tools = tag("form", "renaming", typed, answers, data_send=request("rename", name=name))
    else:
        sent = {"copy": "copy", "rename": "ask_title", "remove": "remove"}
        tools = row(*(button(say(f"folder.{word}"), request(do, name=name)) for word, do in sent.items()))
    opening = tag(
        "button", "opening", shown, tag("strong", "", title), type="button", data_send=request("go", name=name)
    )
    file = note(" · ".join([printable(name), *[say("studio.unsaved")] * unsaved]))
    return tag("div", "scenario", opening, file, verdict, tools, role="group", aria_label=title)


@lru_cache(512)
def _thumbnail(rulings: Rulings) -> Tag:
    return picture(rulings.scenario, frame_of([rulings.scenario]), _SIZE, "", bare=True)


@lru_cache(512)
def _verdict(rulings: Rulings, lang: str) -> Tag:
    """Whether its cases hold, and whether all else that it promises does."""
    scenario = rulings.scenario
    found = findings(rulings, strict=True)
    failures = {(each.kind, each.number) for each in found if isinstance(each, Failure)}
    counts = {kind: sum(each == kind for each, _ in failures) for kind in ("expect", "figure", "step")}
    told = [
        say(f"folder.broken_{kind}", count=count, of=len(scenario.expects)) for kind, count in counts.items() if count
    ]
    told += [say("folder.illegal")] * (not all(isinstance(each, Failure) for each in found))
    if told:
        return tag("p", "problem error", " ".join(told), title="\n".join(each.message for each in found))
    if not scenario.expects:
        return tag("p", "problem", say("folder.no_case"))
    return tag("p", "problem holds", say("folder.hold", count=len(scenario.expects)))


@lru_cache(256)
def _example(name: str, lang: str) -> Tag:
    example: Scenario = examples.example(name)
    title, notes = (examples.shown(example, each) for each in (example.title, example.notes))
    heading = tag("div", "opening", _thumbnail(Rulings(example)), tag("strong", "", title))
    copy = button(say("folder.copy_in"), request("copy_example", name=name))
    return tag("div", "scenario", heading, note(notes), tag("span"), row(copy), role="group", aria_label=title)


def _versions(names: list[str]) -> Tag:
    """The name on offer follows the newest one, as 0.4 follows 0.3."""
    following = re.sub(r"\d+(?=\D*$)", lambda number: str(int(number[0]) + 1), names[0]) if names else "0.1"
    typed = field(say("folder.version_name"), text("" if following in names else following, None, name="name"))
    keeping = tag("form", "", row(typed, button(say("folder.keep_version"), None)), data_send=request("keep_version"))
    since = (button(say("folder.since", name=name), request("show_changes", since=name)) for name in names)
    return _section("folder.versions", note(say("folder.versions_help")), row(keeping), row(*since))


def _removed(entry: Entry) -> Tag:
    name = entry.context.path.name if entry.context.path else ""
    try:
        title = str(Version(entry.version.text, entry.version.folder).identified().tree.get("title") or name)
    except SamuraiError:
        title = name
    words = tag("span", "", say("folder.was_removed", title=title, file=name, when=when(entry)))
    return row(button(say("folder.put_back"), request("put_back", number=entry.number)), words)
