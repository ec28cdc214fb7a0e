"""What has changed between two versions of a game: its words, its JSON and its figure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from samurai_sim.lab.changes import KINDS, Change, Changes
from samurai_sim.model.entries import CATALOGUES
from samurai_sim.model.rules import Rules
from samurai_sim.model.script import Expect
from samurai_sim.views.plate import draw_subject, frame_of, gauge_for, table_of
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, Table, table, under
from samurai_sim.views.rules import rule_name, rule_value
from samurai_sim.views.special import sentence_of, told
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, overriding, printable, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def changes_title(changes: Changes) -> str:
    if not changes.since:  # the studio is comparing with the rules as they were saved
        return would_change(changes.found) if changes.found else say("impact.no_ruling")
    if not changes.found:
        return say("changes.no_ruling" if changes.rules else "changes.nothing", since=changes.since)
    return say("changes.title", since=changes.since, counts=counted(changes.found))


def would_change(found: Sequence[Change]) -> str:
    """What rules that are not saved yet would do."""
    changed = [change for change in found if change.kind != "unreadable"]
    told = [say("impact.would", counts=counted(changed))] if changed else []
    return " ".join([*told, *[say("impact.would_stop", count=len(found) - len(changed))] * (changed != list(found))])


def counted(found: Sequence[Change]) -> tuple[Reason, ...]:
    """How many there are of each kind, as "2 cases" and "1 diagram"."""
    counts = Counter(change.kind for change in found)
    return tuple(Reason(f"changes_count.{kind}", count=counts[kind]) for kind in KINDS if counts[kind])


def rules_table(changes: Changes) -> Table:
    rows: list[tuple[str, ...]] = [
        (rule_name(path := _path(key)), rule_value(path, before), rule_value(path, after))
        for key, (before, after) in changes.rules.items()
        if not key.startswith("special.")
    ]
    rows += [
        (rule_name(("special", name)), *(_special(name, each) for each in changes.editions)) for name in changes.special
    ]
    return table("rule before after", "lll", rows)


def heading(change: Change) -> str:
    """Its scenario, and which of its things it is."""
    scenario = printable(change.title or change.file)
    if isinstance(change.block, Expect):
        return say("changes_of.expect", scenario=scenario, name=change.name, question=question(change.block))
    return say(f"changes_of.{change.kind}", scenario=scenario, name=change.name) if change.name else scenario


def question(expect: Expect) -> Reason:
    """What a case is about."""
    if expect.shooter:
        return Reason("case.shot", name=expect.shooter, order=expect.order)
    if expect.contact:
        return Reason("case.contact", name=expect.formation, enemy=expect.contact, order=expect.order)
    if expect.move:
        return Reason("case.move", name=expect.formation, to=expect.move, order=expect.order)
    return Reason("case.problems")


def _special(name: str, rules: Rules) -> str:
    """Our sentence, as the designer's own may have stayed the same."""
    if (rule := rules.special.get(name)) is None:
        return say("form.nothing")
    own = [say("form.quoted", text=told(rule, rules))] * bool(rule.text)
    return " ".join([sentence_of(rule, rules), *own]) if rule.on else say("special.switched_off")


def _path(key: str) -> list[str]:
    """A designer's own entry may have dots in its name."""
    first, _, rest = key.partition(".")
    return [first, *rest.rsplit(".", 1)] if first in CATALOGUES else key.split(".")


def _lines(change: Change) -> list[str]:
    return [say("changes.before", text=change.row["before"]), say("changes.after", text=change.row["after"])]


def _sections(changes: Changes) -> Iterator[list[str]]:
    for kind, found in groupby(changes.found, lambda change: change.kind):
        lines = [say(f"changes_kind.{kind}").upper()]
        for each in found:
            where = f" [{printable(each.file)}]" if each.title else ""
            lines += under(heading(each) + where, _lines(each))
        yield lines


def _changes_report(changes: Changes) -> Report:
    unread = [say("changes.unread", files=changes.unread)] * bool(changes.unread)
    caveat = [say("changes.house")] * bool(changes.rules)
    return Report(changes_title(changes), rules_table(changes), caveat, *_sections(changes), unread)


def _changes_record(changes: Changes) -> Record:
    with overriding("en"):
        return {"rules": dict(changes.rules), "rows": changes.rows, "unread": changes.unread}


def _change_report(change: Change) -> Report:
    return Report(heading(change), _lines(change))


def change_picture(change: Change, page: Page) -> Axes:
    sides = {"before": change.old.subject, "after": change.new.subject}
    drawn = {when: subject for when, subject in sides.items() if subject is not None}
    panels = [
        (table_of(each), gauge_for(each), say(f"column.{when}"), [change.row[when]]) for when, each in drawn.items()
    ]
    subjects = list(drawn.values())
    for drawing, subject in zip(page.panels(panels, frame_of(subjects, change.figure)), subjects, strict=True):
        draw_subject(drawing, subject, change.figure)
    return page.finish(heading(change))


def changes_drawn(changes: Changes) -> list[Change]:
    return [each for each in changes.found if each.old.subject is not None or each.new.subject is not None]


def changes_picture(changes: Changes, page: Page) -> Axes:
    """The first change. The page that `save` writes has them all."""
    if not (drawn := changes_drawn(changes)):
        raise ScenarioError(Reason("changes.nothing_to_draw"))
    return change_picture(drawn[0], page)


present(Change, report=_change_report, record=lambda change: change.row, picture=change_picture)
present(Changes, report=_changes_report, record=_changes_record, picture=changes_picture)
