"""What each value and result says of itself."""

from collections import Counter
from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from samurai_sim.files.writing import value_text
from samurai_sim.lab.checking import Failure
from samurai_sim.lab.comparing import Comparison
from samurai_sim.lab.hunting import Hunt
from samurai_sim.lab.sweeps import Flip, Sweep
from samurai_sim.lab.threats import ThreatMap
from samurai_sim.model.formation import Formation
from samurai_sim.model.problems import Problem
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.rulings.dice import Odds, Roll
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move, Reach
from samurai_sim.rulings.playing import Event, Game
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.rulings.sight import Sight
from samurai_sim.views import phrases
from samurai_sim.views.phrases import named, percent, placeholders
from samurai_sim.views.report import Report, Table
from samurai_sim.words.reasons import Reason, number, printable, say, sentence, term

_LONGEST_FRACTION = 12  # dice; beyond this, exact fractions no longer fit a line


@singledispatch
def report(value: Any) -> Report:
    return Report(printable(repr(value)))


def table(columns: str, align: str, rows: Sequence[Sequence[str]]) -> Table:
    return Table([term("column", column) for column in columns.split()], rows, align)


@report.register
def _scenario(scenario: Scenario) -> Report:
    width, depth = scenario.table
    size = say(
        "scenario.size", width=width, depth=depth, formations=len(scenario.formations), pieces=len(scenario.terrain)
    )
    formations = [
        (printable(f.name), printable(f.side), _point(f.at), number(f.facing), str(f.bases), _ranks(f))
        for f in scenario.formations
    ]
    pieces = [
        (printable(p.name), term("kind", p.kind), _point(p.at), term("cover", scenario.ground.cover_of(p)))
        for p in scenario.terrain
    ]
    return Report(
        f"{printable(scenario.title)} ({size})" if scenario.title else size,
        [printable(line) for line in scenario.notes.strip().splitlines()],
        table("formation side at facing bases ranks", "lllrrl", formations),
        table("piece kind at cover", "llll", pieces),
        [report(problem).title for problem in scenario.problems],
    )


@report.register
def _formation(f: Formation) -> Report:
    return Report(
        say("scenario.formation", name=f.name, side=f.side, at=f.at, facing=f.facing, bases=f.bases, ranks=_ranks(f))
    )


@report.register
def _terrain(piece: Terrain) -> Report:
    return Report(say("scenario.piece", name=piece.name, kind=piece.kind, at=piece.at, span=piece.span))


@report.register
def _rules(rules: Rules) -> Report:
    rows = [
        (printable(".".join(s.path)), value_text("none" if s.value is None else s.value), f"[{term('mark', s.mark)}]")
        for s in rules.settings()
    ]
    marks = [say(f"rules.{mark}") for mark in ("book", "reading", "house", "custom")]
    return Report(say("rules.title"), table("option value mark", "lll", rows), marks)


@report.register
def _problem(problem: Problem) -> Report:
    return Report(named(term("severity", problem.severity), problem.why))


@report.register
def _failure(failure: Failure) -> Report:
    return Report(sentence(failure.message))


@report.register
def _sight(view: Sight) -> Report:
    first, second = view.names
    return Report(
        sentence(say("sight.sees" if view.visible else "sight.hidden", first=first, second=second, why=view.why))
    )


@report.register
def _target(target: Target) -> Report:
    return Report(sentence(say("shot.target", name=target.name, state=target.state, why=target.why)))


@report.register
def _shot(shot: Shot) -> Report:
    rows = [
        (
            printable(t.name),
            str(t.bases),
            term("status", t.status),
            say("form.length", value=t.distance),
            term("cover", t.cover),
            phrases.dice_of(t) if t.dice else "–",
            number(float(t.odds.mean)) if t.allowed else "–",
        )
        for t in shot
    ]
    rules = shot.scenario.rules
    ranges = [
        (f"weapons.{weapon}.range", Reason("value.range", weapon=weapon, value=reach))
        for weapon, reach in phrases.weapon_ranges(shot).items()
    ]
    values = [*ranges, *phrases.dice_values(rules), ("sight", Reason("value.sight", value=rules.sight))]
    return Report(
        phrases.shot_title(shot),
        table("target bases status distance cover dice mean", "lrlrlrr", rows),
        [say("shot.allowed", names=shot.allowed) if shot.allowed else say("shot.nobody"), *phrases.shot_reasons(shot)],
        placeholders(rules, values),
    )


@report.register
def _odds(odds: Odds) -> Report:
    exact = odds.dice <= _LONGEST_FRACTION
    rows, left = [], sum(odds.chances)
    for hits, chance in enumerate(odds.chances):
        rows.append((str(hits), percent(chance), percent(left), *([str(chance)] if exact else [])))  # type: ignore[arg-type]
        left -= chance
    return Report(
        phrases.odds_title(odds),
        table("hits chance at_least" + " exact" * exact, "rrr" + "r" * exact, rows),
        [say("odds.mean", mean=float(odds.mean)), *placeholders(odds.rules, phrases.dice_values(odds.rules))],
    )


def odds_side_by_side(columns: Sequence[Odds]) -> Report:
    """The same dice under several covers."""
    first = columns[0]
    exact = first.dice <= _LONGEST_FRACTION

    def cell(value: Any, rounded: str) -> str:
        return f"{value} = {rounded}" if exact and value else rounded

    rows = [
        [str(hits), *(cell(o.chances[hits], percent(o.chances[hits])) for o in columns)]
        for hits in range(first.dice + 1)
    ]
    rows.append([term("column", "mean"), *(cell(o.mean, number(float(o.mean), padded=True)) for o in columns)])
    header = [term("column", "hits"), *(term("in_cover", odds.cover or "none") for odds in columns)]
    title = say("odds.title_covers", dice=first.dice)
    return Report(
        title, Table(header, rows, "r" * len(header)), placeholders(first.rules, phrases.dice_values(first.rules))
    )


@report.register
def _roll(roll: Roll) -> Report:
    return Report(sentence(say("roll.title", dice=len(roll.faces), cover=roll.cover, roll=phrases.rolled(roll))))


@report.register
def _move(move: Move) -> Report:
    return Report(phrases.move_title(move), [phrases.ruling_line(move.why)], _pace(move.before, move.formation))


@report.register
def _reach(reach: Reach) -> Report:
    title = say("move.title_reach", name=reach.formation, order=reach.order)
    return Report(title, [phrases.ruling_line(reach.why)], _pace(reach.scenario, reach.formation))


@report.register
def _melee(fight: Melee) -> Report:
    rows = [
        (printable(n), f"{fight.dice[n]}d6", term("cover", fight.cover[n]), *_summary(fight.odds[n]))
        for n in fight.names
    ]
    rules = fight.scenario.rules
    return Report(
        say("melee.title", first=fight.names[0], second=fight.names[1], why=fight.why),
        table("formation rolls cover mean_taken any_taken", "lrlrr", rows),
        [say("melee.dice"), *placeholders(rules, phrases.dice_values(rules))],
    )


@report.register
def _event(event: Event) -> Report:
    return Report(phrases.event_title(event), phrases.event_lines(event))


@report.register
def _game(game: Game) -> Report:
    steps = [_under(phrases.event_title(event), phrases.event_lines(event)) for event in game.events]
    hits = game.hits
    totals = [(printable(name), str(hits[name]), *_summary(odds)) for name, odds in game.odds.items() if odds.dice]
    return Report(
        say("game.title", title=game.start.title or say("game.untitled"), steps=len(game.events)),
        *(steps or [[say("game.empty")]]),
        table("formation taken mean_taken any_taken", "lrrr", totals),
        placeholders(game.start.rules, phrases.dice_values(game.start.rules)),
    )


@report.register
def _threat(threat: ThreatMap) -> Report:
    counts = sorted(Counter(threat.dice.ravel().tolist()).items())
    rows = [
        (say("threat.illegal") if dice < 0 else f"{dice}d6" if dice else say("threat.safe"), str(n))
        for dice, n in counts
    ]
    return Report(
        say("threat.title", shooters=threat.shooters, probe=threat.probe),
        [say("threat.grid", probe=threat.probe, facing=threat.facing, spacing=threat.spacing, order=threat.order)],
        table("dice cells", "lr", rows),
    )


@report.register
def _flip(flip: Flip) -> Report:
    return Report(phrases.flip_title(flip), phrases.flip_lines(flip))


@report.register
def _sweep(sweep: Sweep) -> Report:
    lines = [line for flip in sweep.flips for line in _under(phrases.flip_title(flip), phrases.flip_lines(flip))]
    return Report(sweep_title(sweep), lines or [say("sweep.none")])


def sweep_title(sweep: Sweep) -> str:
    course = sweep.course
    facts = {"shooter": sweep.start.shooter, "name": course.moving, "flips": len(sweep.flips)}
    return (
        say("sweep.title_slide", to=course.to, **facts)
        if course.to
        else say("sweep.title_turn", turn=course.turn, **facts)
    )


@report.register
def _comparison(c: Comparison) -> Report:
    lines = [
        line for label, shot in c.shots.items() for line in _under(printable(label), phrases.differences(c.now, shot))
    ]
    return Report(comparison_title(c), lines)


def comparison_title(c: Comparison) -> str:
    return say("compare.title", name=c.now.shooter, differing=len(c.differing), variants=len(c.shots))


@report.register
def _hunt(hunt: Hunt) -> Report:
    finds = [
        say("hunt.find", number=n, formations=len(s.formations), pieces=len(s.terrain), names=tuple(t.name for t in s))
        for n, s in enumerate(hunt.found, start=1)
    ]
    title = say("hunt.title", found=len(hunt.found), tried=hunt.tried, seed=hunt.seed)
    return Report(title, finds or [say("hunt.nothing")], [say("hunt.interrupted")] * hunt.interrupted)


def _under(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"   {line}" for line in lines)]


def _point(at: tuple[float, float]) -> str:
    return say("form.point", x=at[0], y=at[1])


def _ranks(formation: Formation) -> str:
    return printable(" / ".join(formation.ranks))


def _summary(odds: Odds) -> tuple[str, str]:
    return number(float(odds.mean)), percent(1 - odds.chances[0])


def _pace(scenario: Scenario, name: str) -> list[str]:
    slowest = min(scenario.body(name).layout.bases, key=lambda base: base.troop.move)
    value = Reason("value.move", troop=slowest.name, value=slowest.troop.move)
    return placeholders(scenario.rules, [(f"troops.{slowest.name}.move", value)])
