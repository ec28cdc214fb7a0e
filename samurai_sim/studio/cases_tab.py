"""A table's cases: keeping the ruling on show as one, their list, and the alert when one no longer holds."""

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.editor import Editor
from samurai_sim.lab import meaning
from samurai_sim.lab.checking import unintended_errors
from samurai_sim.model.script import Expect
from samurai_sim.studio.controls import button, field, icon_button, note, request, row, stack, text
from samurai_sim.views.changes import question
from samurai_sim.words.errors import Fault, SamuraiError
from samurai_sim.words.reasons import Reason, say

_MOST_LISTED, _MOST_REASONS = 100, 3


def keeping() -> Tag:
    words = say("cases.note")
    typed = text("", None, name="note", aria_label=words, placeholder=words)
    return tag("form", "keeping", typed, button(say("cases.keep"), None), data_send=request("keep_ruling"))


def cases_tab(editor: Editor) -> Tag:
    cases = list(editor.cases.items())
    illegal = note(say("cases.illegal")) if cases and unintended_errors(editor.scenario) else None
    listed = (_case(editor, number, *each) for number, each in enumerate(cases[:_MOST_LISTED], start=1))
    more = note(say("error.more", count=len(cases) - _MOST_LISTED)) if cases[_MOST_LISTED:] else None
    return stack(illegal or note(say("cases.help" if cases else "cases.none")), *listed, more)


def broken(editor: Editor) -> Tag:
    """It is on show under every other tab, and tells of the first case that fails."""
    numbered = enumerate(editor.cases.items(), start=1)
    failing = [
        (number, identity, case, whys) for number, (identity, case) in numbered if (whys := _unmet(editor, case))
    ]
    if not failing:
        return tag("div")
    number, identity, case, whys = failing[0]
    title = say("cases.broken", number=number, question=question(case))
    more = say("cases.more_broken", count=len(failing) - 1) if failing[1:] else say("cases.see_why")
    told = tag("strong", "", title), note(more), _accept(editor, identity, case)
    return tag("div", "problem error alert", *told, role="status", title=Fault(whys[0]))


def _unmet(editor: Editor, case: Expect) -> list[Reason]:
    """Nothing, while the table is illegal and so has no ruling."""
    try:
        return [] if case.problems is None and unintended_errors(editor.scenario) else editor.rulings.unmet(case)
    except SamuraiError as error:  # from a function of the designer's own
        return [error.faults[0].why]


def _case(editor: Editor, number: int, identity: str, case: Expect) -> Tag:
    whys, facts = _unmet(editor, case), meaning.of_case(editor.rulings, case, case).facts
    ruled = [] if unintended_errors(editor.scenario) else [str(fact.words) for fact in list(facts.values())[1:]]
    verdict = "fails" if whys else "waits" if unintended_errors(editor.scenario) and case.problems is None else "holds"
    title = say("cases.title", number=number, question=question(case))
    remove = icon_button(
        "delete", say("cases.remove", number=number), request("remove_case", case=identity), data_once=True
    )
    return tag(
        "div",
        f"problem case {'error' if whys else ''}",
        tag("header", "", tag("strong", "", title), tag("span", "mark", say(f"cases.{verdict}"), data_mark=verdict)),
        *(note(str(Fault(why))) for why in whys[:_MOST_REASONS]),
        note(say("form.semicolon").join(ruled)) if not whys else None,
        field(
            say("cases.its_note"),
            tag("textarea", value=case.note, data_send=request("note_case", case=identity), rows=1),
        ),
        row(
            _accept(editor, identity, case) if whys else None,
            button(say("cases.show"), request("show_case", case=identity)) if case.problems is None else None,
            remove,
        ),
        role="group",
        aria_label=title,
    )


def _accept(editor: Editor, identity: str, case: Expect) -> Tag | None:
    """Only where there is a ruling to accept."""
    try:
        editor.rulings.subject(case)
    except SamuraiError:
        return None
    return button(say("cases.accept"), request("accept_case", case=identity))
