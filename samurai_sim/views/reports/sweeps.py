"""What a sweep and its flips say of themselves."""

from samurai_sim.lab.sweeps import Flip, Sweep
from samurai_sim.views.reports.comparisons import differences
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import fields, under
from samurai_sim.views.reports.registry import Record, present, record
from samurai_sim.views.reports.shots import own_lines
from samurai_sim.words.reasons import number, phrasing, say


def amount(value: float, turning: bool) -> str:
    """With all the digits to which a flip is located."""
    if turning:
        return say("form.degrees", value=number(value, 3))
    return say("form.length", value=number(value * phrasing().per_ud, 4))


def flip_title(flip: Flip) -> str:
    return say("sweep.flip", amount=amount(flip.amount, flip.course.turn is not None))


def flip_lines(flip: Flip) -> list[str]:
    if flip.before and flip.after:
        return differences(flip.before, flip.after)
    return [say("sweep.to_legal" if flip.after else "sweep.to_illegal")]


def sweep_title(sweep: Sweep) -> str:
    course = sweep.course
    facts = {"shooter": sweep.start.shooter, "name": course.moving, "flips": len(sweep.flips)}
    return (
        say("sweep.title_slide", to=course.to, **facts)
        if course.to
        else say("sweep.title_turn", turn=course.turn, **facts)
    )


def _flip_report(flip: Flip) -> Report:
    return Report(flip_title(flip), flip_lines(flip))


def _flip_record(flip: Flip) -> Record:
    return fields(flip, "fraction amount") | {"before": record(flip.before), "after": record(flip.after)}


def _sweep_report(sweep: Sweep) -> Report:
    lines = [line for flip in sweep.flips for line in under(flip_title(flip), flip_lines(flip))]
    return Report(sweep_title(sweep), lines or [say("sweep.none")], own_lines(sweep.scenario.rules))


def _sweep_record(sweep: Sweep) -> Record:
    flips = list(map(record, sweep.flips))
    return fields(sweep.course, "moving to turn") | {"start": record(sweep.start), "flips": flips}


present(Flip, report=_flip_report, record=_flip_record, picture=None)
present(Sweep, report=_sweep_report, record=_sweep_record, picture="sweeps:picture")
