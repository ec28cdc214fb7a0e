"""The Play tab: the turn, what the picked formation may do, the step on show, and the list of them all."""

from collections.abc import Iterator, Mapping, Sequence

from samurai_sim.drawing import svg_items
from samurai_sim.drawing.dice import Throw
from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.playthrough import Option, Playthrough
from samurai_sim.editing.sharing import Sharing
from samurai_sim.lab.checking import unplayable
from samurai_sim.model.script import Step
from samurai_sim.rulings.dice import pool_of
from samurai_sim.rulings.duelling import TACTICS
from samurai_sim.rulings.shooting import Shot
from samurai_sim.rulings.stepping import Event
from samurai_sim.studio.controls import button, choice, field, fold, icon_button, note, request, row, stack, text
from samurai_sim.studio.origins import stray_rule
from samurai_sim.views.example_of_play import what_follows, what_happens
from samurai_sim.views.scenario import side_points
from samurai_sim.words.errors import Fault, SamuraiError
from samurai_sim.words.reasons import Reason, number, say, term


def play_tab(play: Playthrough, sharing: Sharing) -> Tag:
    casualties = stray_rule(sharing, "hits_per_base", say("studio_rule.hits_per_base"), say("playing.no_casualties"))
    scenario = play.editor.scenario
    if scenario.errors:
        why = tag("p", "problem error", str(Fault(scenario.errors[0].why)))
        return stack(tag("h3", "", say("studio.illegal")), why, note(say("playing.illegal")), casualties)
    taking = (
        button(say("playing.download"), request("download_example"), data_meanwhile=say("studio.preparing")),
        button(say("playing.diagram"), request("new_figure")),
        button(say("playing.keep"), request("keep_position")),
    )
    return tag(
        "div",
        "play",
        stack(casualties, _turn(play), note(" · ".join(side_points(play.table).values())), *_way_to_the_spoilt(play)),
        stack(*_acting(play)),
        stack(_stepper(play), _on_show(play)),
        fold(
            say("playing.steps", count=len(scenario.steps)),
            stack(*_listed(play), tag("div", "things", *taking)),
            opened=True,
        ),
        fold(say("playing.duel"), _duel(play), opened=True),
    )


def spoilt(editor: Editor) -> Tag | None:
    """The alert, under the other tabs, that an edit has spoilt a step."""
    if editor.scenario.errors or (failure := next(unplayable(editor.rulings), None)) is None:
        return None
    return _alert(editor.rulings.spoilt, note(say("playing.see_play")), title=Fault(failure.why))


def _alert(numbers: Sequence[int], more: Tag, title: Fault | None = None) -> Tag:
    told = say(
        "playing.spoilt_several" if numbers[1:] else "playing.spoilt_alert", number=numbers[0], count=len(numbers)
    )
    return tag("div", "problem error alert", tag("strong", "", told), more, role="status", title=title)


def _way_to_the_spoilt(play: Playthrough) -> Iterator[Tag]:
    """They may be far down the list."""
    if numbers := play.editor.rulings.spoilt:
        show = request("show_step", step=list(play.steps)[numbers[0] - 1])
        yield _alert(numbers, button(say("playing.show_spoilt"), show, disabled=numbers[0] == play.played))


def _turn(play: Playthrough) -> Tag:
    turn = play.position.turn
    heading = tag("h3", "", say("playing.no_turn") if turn is None else say("turn.heading", turn=turn))
    back = (
        icon_button("undo", say("playing.reopen_turn"), request("reopen_turn")) if play.between_turns else tag("span")
    )
    end = button(say("playing.end_turn"), request("end_turn"), disabled=not play.can_end_turn)
    return tag("div", "row spread", heading, row(back, end))


def _acting(play: Playthrough) -> Iterator[Tag]:
    table, name = play.table, play.picked
    names = {"": say("studio.nobody")} | {each: each for each in table.ground.names}
    orders = {each: term("order", each) for each in table.rules.orders}
    fixed = name is None or play.has_an_order
    yield row(
        field(say("playing.formation"), choice(name or "", names, request("pick"))),
        field(say("playing.order"), choice(play.order, orders, request("give_order"), disabled=fixed)),
    )
    if name is None:
        yield note(say("playing.pick_help"))
        return
    own, done = table.formation(name), {deed[0] for deed in play.position.done if deed[1:] == (name,)}
    state = [
        say("playing.bases", left=table.standing(name), bases=own.bases),
        *[say("playing.hits", hits=own.hits)] * bool(own.hits),
    ]
    yield note(" · ".join([*state, *(say(f"playing.has_{deed}") for deed in sorted(done))]))
    enemies = {"": say("studio.nobody")} | {
        each.name: each.name for each in table.formations if each.side_key != own.side_key
    }
    turns = (
        icon_button(icon, say(f"playing.turn_{icon}"), request("turn", way=way))
        for icon, way in (("left", -1), ("right", 1))
    )
    yield row(field(say("playing.enemy"), choice(play.target or "", enemies, request("aim"))), *turns)
    if play.target:
        yield button(say("playing.instead", name=play.target), request("pick", value=play.target))
        yield from map(_option, play.options())
    else:
        yield note(say("playing.aim_help" if "move" in done and not play.pivot else "playing.act_help"))


def _option(option: Option) -> Tag:
    """Only what is legal has a button."""
    step, ruling = option.step, option.ruling
    title = say(f"playing.{step.action}", name=step.names[1])
    if option.refusal or ruling is None:
        return tag("div", "target case", tag("strong", "", title), _why(option.refusal), data_key=step.action)
    why = ruling[step.names[1]].why if isinstance(ruling, Shot) else ruling.why
    odds = (
        note(
            say("playing.odds", name=name, dice=pool_of(odds.bonuses), cover=odds.cover, mean=number(float(odds.mean)))
        )
        for name, odds in option.odds.items()
    )
    go = button(say(f"playing.do_{step.action}"), request("act", action=step.action), main=True)
    typed = _faces(option, request("act", action=step.action)) if option.odds else None
    return tag(
        "div",
        "target case",
        tag("strong", "", title),
        _why(why),
        *odds,
        go,
        typed,
        data_allowed=True,
        data_key=step.action,
    )


def _faces(option: Option, send: str, played: Step | None = None) -> Tag:
    """The form for dice that were thrown on a real table. It starts from those of the step that was `played`."""
    given = played.dice if played else None
    faces = given if isinstance(given, Mapping) else {option.step.formation: given or ()}
    boxes = (
        field(
            say("playing.faces", name=name, dice=odds.dice),
            text(" ".join(map(str, faces.get(name, ()))), None, name=key, placeholder=" ".join("?" * odds.dice)),
        )
        for key, (name, odds) in zip(("first", "second"), option.odds.items(), strict=False)
    )
    mixed = any(len(set(odds.bonuses)) > 1 for odds in option.odds.values())
    return tag(
        "form",
        "case",
        *boxes,
        note(say("playing.strongest_first")) if mixed else None,
        button(say("playing.use_faces"), None),
        data_send=send,
        data_keeps=True if played else None,
    )


def _why(why: Reason | None) -> Tag | None:
    return note(str(Fault(why))) if why else None


def _stepper(play: Playthrough) -> Tag:
    played, count = play.played, len(play.editor.scenario.steps)

    def arrow(icon: str, way: int, possible: object) -> Tag:
        return icon_button(icon, say(f"playing.{icon}"), request("step_by", way=way), disabled=not possible)

    where = say("playing.after", number=played, count=count) if played else say("playing.set_up")
    back, forth = (
        (arrow("first", -count, played), arrow("previous", -1, played)),
        (arrow("next", 1, played < count), arrow("last", count, played < count)),
    )
    return tag("div", "row spread", row(*back), tag("strong", "", where), row(*forth))


def _on_show(play: Playthrough) -> Tag:
    """The last step that was played, with all that can be done to it."""
    if not play.played:
        return tag("div")
    identity, step = list(play.steps.items())[play.played - 1]
    outcome, option = play.editor.rulings.steps[play.played - 1].outcome, play.option_of(identity)
    told = [_why(outcome.faults[0].why)] if isinstance(outcome, SamuraiError) else [*_result(outcome)]
    rolls = option.odds and not option.refusal
    told += [note(say("playing.mend"))] * bool(option.refusal)
    again = button(say("playing.roll_again"), request("set_dice", step=identity)) if rolls else None
    remove = icon_button(
        "delete", say("playing.remove", number=play.played), request("remove_step", step=identity), data_once=True
    )
    return tag(
        "div",
        f"problem case {'error' * isinstance(outcome, SamuraiError)}",
        tag("strong", "", _sentence(play.played, step, outcome)),
        tag("div", "case", *told),
        field(
            say("playing.note"), tag("textarea", value=step.note, data_send=request("note_step", step=identity), rows=2)
        ),
        fold(say("playing.retype"), _faces(option, request("set_dice", step=identity), step)) if rolls else tag("div"),
        row(again, remove),
        data_key=identity,
    )


def _result(event: Event) -> Iterator[Tag]:
    yield from (_dice(part) if isinstance(part, Throw) else note(part) for part in what_follows(event))
    if event.rolls and not event.given:
        yield note(say("playing.not_given"))


def _dice(throw: Throw) -> Tag:
    words = ", ".join(f"{die.face} ({say(f'die.{die.kind}')})" for die in throw.dice)
    return svg_items.dice(throw.laid_out(11), words)


def _sentence(number: int, step: Step, outcome: Event | SamuraiError) -> str:
    if isinstance(outcome, Event):
        return f"{number}. {what_happens(outcome)}"
    action = say(f"playing.{step.action}", name=step.names[-1] if step.names[1:] else term("status", "priority"))
    return say("playing.spoilt", number=number, name=step.formation, action=action)


def _listed(play: Playthrough) -> Iterator[Tag]:
    turn, attempts = None, play.editor.rulings.steps
    for count, ((identity, step), (outcome, after)) in enumerate(
        zip(play.steps.items(), attempts, strict=True), start=1
    ):
        if after.turn != turn:
            yield tag("h4", "", say("turn.heading", turn=(turn := after.turn)))
        marks = {
            "aria_current": "step" if count == play.played else None,
            "data_spoilt": not isinstance(outcome, Event),
        }
        words, send = _sentence(count, step, outcome), request("show_step", step=identity)
        yield tag("button", "step", words, type="button", data_send=send, data_key=identity, **marks)


def _duel(play: Playthrough) -> Tag:
    if not play.duellists:
        return stack(note(say("playing.no_duel")))
    table, (attacker, defender) = play.table, play.duellists
    names = {each.name: f"{each.name} ({term('side', each.side)})" for each in table.formations}
    side = table.formation(attacker).side_key
    chosen = {
        "attacker": (attacker, names),
        "defender": (defender, {each.name: names[each.name] for each in table.formations if each.side_key != side}),
        "tactic": (play.duel_way["tactic"], {each: say(f"playing.tactic_{each}") for each in TACTICS}),
        "order": (play.duel_way["order"], {each: term("order", each) for each in table.rules.orders}),
    }
    fields = [
        field(say(f"playing.duel_{key}"), choice(*each, request("set_duel", key=key))) for key, each in chosen.items()
    ]
    fight = button(say("playing.fight"), request("fight_duel"), data_meanwhile=say("studio.preparing"))
    return stack(note(say("playing.duel_help")), *fields[:2], row(*fields[2:]), fight)
