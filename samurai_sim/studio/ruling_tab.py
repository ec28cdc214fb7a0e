"""The panel that gives a ruling: each target's status, dice, odds and reason, and what is wrong with the table."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.model.problems import Problem
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.studio.controls import button, fold, note, request, stack
from samurai_sim.views.report import percent
from samurai_sim.views.shot import distance_text, rolled_at, shot_title, shot_values
from samurai_sim.words.reasons import Reason, capital, language, number, say, sentence, term

_MOST_TARGETS = 60
_MOST_PROBLEMS = 20
_MOST_BARS = 13


def ruling(
    shot: Shot,
    problems: Iterable[Problem] = (),
    chosen: str | None = None,
    every: bool = False,
    more: Tag | None = None,
) -> Tag:
    """Those that may be shot come first, and then the rest of the corridor, each nearest first.

    Those outside it fold into one line, but for the `chosen` one.
    """
    targets = sorted(shot, key=lambda target: (not target.allowed, target.visible is None and target.name != chosen))
    listed = targets if every else targets[:_MOST_TARGETS]
    outside = {target.name: target for target in listed if target.visible is None and target.name != chosen}
    folded = fold(
        say("studio.outside", count=len(outside), names=tuple(outside)), stack(*map(_target, outside.values()))
    )
    return stack(
        tag("h3", "", shot_title(shot)),
        tag("p", "", say("shot.nobody" if len(shot) else "studio.no_enemy"))
        if not shot.allowed
        else tag("div", "none"),
        more,
        tag("div", "targets", *(_target(target) for target in listed if target.name not in outside)),
        folded if outside else tag("div", "none"),
        _more(len(targets) - len(listed)),
        *(tag("p", "problem", sentence(say("report.note", why=why))) for why in shot.objections),
        *_problems(problems),
        *map(note, shot_values(shot)),
    )


def no_ruling(title: str, why: str | Tag, problems: Iterable[Problem] = (), mendable: bool = False) -> Tag:
    """If the table is `mendable`, a remedy that is a slide comes with a button."""
    return stack(tag("h3", "", title), tag("p", "", why), *_problems(problems, mendable))


def _target(target: Target) -> Tag:
    facts = [term("status", target.status), distance_text(target)]
    if target.dice:
        facts += [rolled_at(target), *([term("in_cover", target.cover)] if target.cover != "none" else [])]
    return tag(
        "div",
        "target",
        tag("header", "", tag("strong", "", target.name), tag("span", "", " · ".join(facts))),
        note(_as_sentence(target.why)),
        _odds(target.odds.chances, target.allowed, language()) if target.dice else None,
        data_target=target.name,
        data_allowed=target.allowed,
    )


@lru_cache(256)
def _odds(chances: tuple[Fraction, ...], allowed: bool, lang: str) -> Tag:
    """The mean and the chance of a hit, with a bar for each number of hits where it may be shot."""
    mean = number(float(sum(hits * chance for hits, chance in enumerate(chances))))
    words = say("studio.odds" if allowed else "studio.odds_if", mean=mean, chance=percent(1 - chances[0]))
    likely = sorted(sorted(range(len(chances)), key=lambda hits: -chances[hits])[:_MOST_BARS])
    bars = (_bar(hits, chances[hits], max(chances)) for hits in likely)
    return tag("div", "", note(words), tag("div", "odds", *bars) if allowed else None)


def _bar(hits: int, chance: Fraction, highest: Fraction) -> Tag:
    height = round(max(float(chance / highest), 0.06 * bool(chance)), 3)
    bar = tag("rect", y=round(1 - height, 3), width=1, height=height)
    picture = tag("svg", "", bar, viewBox="0 0 1 1", preserveAspectRatio="none", aria_hidden="true")
    return tag("div", "", picture, str(hits), title=say("studio.chance", hits=hits, chance=percent(chance)))


def _problems(problems: Iterable[Problem], mendable: bool = False) -> list[Tag | None]:
    listed = list(problems)
    shown = [_problem(each, mendable) for each in listed[:_MOST_PROBLEMS]]
    return [*shown, _more(len(listed) - len(shown))]


def _problem(problem: Problem, mendable: bool) -> Tag:
    slide = mendable and problem.slide
    mend = button(say("studio.slide"), request("slide", name=problem.names[0], by=slide)) if slide else None
    if mendable and problem.code == "off_table":
        mend = button(say("studio.bring_back"), request("bring_back", name=problem.names[0]))
    return tag("p", f"problem {problem.severity}", _as_sentence(problem.why), mend)


def _more(count: int) -> Tag | None:
    return note(say("error.more", count=count)) if count else None


def _as_sentence(why: Reason) -> str:
    text = sentence(str(why))
    return text if why.starts_with_a_name else capital(text)
