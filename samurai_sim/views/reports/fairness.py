"""What a map's fairness says of itself."""

from samurai_sim.lab.fairness import UNEVEN, Fairness, Measure, longest_range
from samurai_sim.views.reports.dead_ground import share
from samurai_sim.views.reports.layout import Report, Table
from samurai_sim.views.reports.phrases import fields
from samurai_sim.views.reports.registry import Record, present
from samurai_sim.words.reasons import Reason, say, term


def fair_title(fair: Fairness) -> str:
    return say("fair.title", sides=tuple(term("side", side) for side in fair.sides))


def measure_name(fair: Fairness, measure: Measure) -> Reason:
    return Reason(f"measure.{measure.code}", objective=measure.objective, run=float(fair.run))


def measures_table(fair: Fairness) -> Table:
    rows = [
        [
            str(measure_name(fair, each)),
            *(_cell(each, value) for value in each.values),
            say("fair.uneven", sides=_favoured(fair, each)) if each.uneven else "",
        ]
        for each in fair.measures
    ]
    return Table(
        [term("column", "measure"), *(term("side", side) for side in fair.sides), ""],
        rows,
        f"l{'r' * len(fair.sides)}l",
    )


def verdict(fair: Fairness) -> str:
    if len(fair.sides) == 1:
        return say("fair.one_side", side=fair.sides[0])
    count = len(fair.uneven)
    return say("fair.some" if count else "fair.none", count=count, total=len(fair.measures), margin=100 * UNEVEN)


def warning_lines(fair: Fairness) -> list[str]:
    return [say("fair.without_zone", side=side) for side in fair.without_zone]


def uneven_lines(fair: Fairness) -> list[str]:
    """Any warning, the verdict, and then each uneven measure with whom it favours and every side's figure."""
    lines = [*warning_lines(fair), verdict(fair)]
    for each in (each for each in fair.measures if each.uneven):
        cells = zip(fair.sides, each.values, strict=True)
        figures = tuple(Reason("fair.figure", side=side, value=_cell(each, value)) for side, value in cells)
        lines.append(say("fair.line", measure=measure_name(fair, each), sides=_favoured(fair, each), figures=figures))
    return lines


def method_lines(fair: Fairness) -> list[str]:
    """How each measure that is shown was made."""
    methods = ["zone", "cover", "near"]
    has_objective = any(each.objective is not None for each in fair.measures)
    if has_objective:
        orders = fair.scenario.rules.orders
        methods += ["walk_round" if orders["standard"].avoids_terrain else "walk"]
        methods += ["run" if orders["run"].avoids_terrain else "run_straight"]
    if fair.scenario.formations:
        methods += ["seen", "hidden"]
    if has_objective:
        methods += ["walk_to_cover"]
    lengths = {"run": float(fair.run), "range": float(longest_range(fair.scenario.rules))}
    return [say(f"fair_method.{method}", **lengths) for method in methods]


def _favoured(fair: Fairness, measure: Measure) -> tuple[str, ...]:
    return tuple(term("side", side) for side in measure.favoured(fair.sides))


def _cell(measure: Measure, value: float | None) -> str:
    if value is None:
        if measure.code == "walk_to_cover":
            return say("fair.no_cover")
        return "–" if measure.objective is None else say("fair.no_way")
    if measure.code in ("seen", "hidden"):
        return share(value)
    if measure.objective is None:
        return say("fair.area", value=value)
    # A way clears its corners by a hair, which is no difference to show.
    return say("form.length", value=round(value, 4))


def _report(fair: Fairness) -> Report:
    methods = [say("fair.methods"), *method_lines(fair)]
    return Report(fair_title(fair), warning_lines(fair), measures_table(fair), [verdict(fair)], methods)


def _record(fair: Fairness) -> Record:
    return fields(fair, "sides run rows uneven favours without_zone")


present(Fairness, report=_report, record=_record, picture="balance:fairness_picture")
