"""The page that compares a game, or a table, without one special rule and with it."""

from collections.abc import Iterator

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.sharing import Sharing
from samurai_sim.lab.changes import Change, Changes, in_order, of_scenario
from samurai_sim.lab.checking import Rulings
from samurai_sim.model.special import MELEE
from samurai_sim.model.values import Named
from samurai_sim.studio.changes_page import MOST_IN_THE_STUDIO, sections
from samurai_sim.studio.controls import note
from samurai_sim.views.special import told
from samurai_sim.words.reasons import say


def page(sharing: Sharing, name: str) -> Iterator[Tag]:
    """Of every scenario that has the rule, whether or not it is switched on there."""
    rules, found = sharing.editor.scenario.rules, list[Change]()
    members = sharing.game.members() if sharing.game else {}
    for file, scenario in (
        {file: each.scenario for file, each in members.items()} or {"": sharing.editor.scenario}
    ).items():
        if scenario and name in scenario.rules.special:
            without, with_it = (Rulings(scenario.with_rules(special={name: {"on": on}})) for on in (False, True))
            found += of_scenario(file, without, with_it)
    yield tag("h1", "", say("special_form.compared", name=name))
    yield tag("p", "", told(rules.special[name], rules))
    yield from sections(Changes(Named(), in_order(found)), MOST_IN_THE_STUDIO, ("without", "with"))
    if not found:
        yield tag("p", "problem", say("special_form.no_difference"))
    if rules.special[name].during == MELEE:
        yield note(say("special_form.no_melees"))
