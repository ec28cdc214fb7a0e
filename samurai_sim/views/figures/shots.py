"""The figure of a shot, and of a line of sight."""

from matplotlib.axes import Axes

from samurai_sim.rulings.shooting import Shot
from samurai_sim.rulings.sight import Sight
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.shots import action, draw_shot, draw_sight, state
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.registry import report
from samurai_sim.views.reports.shots import own_lines, shot_reasons, shot_title
from samurai_sim.words.reasons import printable, say, sentence

_MOST_BEYOND = 24


def picture(shot: Shot, page: Page, target: str | None = None, reasons: bool = False) -> Axes:
    """With `reasons`, the caption explains every status, for a handout."""
    chosen = None if target is None else shot[target].name
    drawing = page.map(shot.scenario, page.frame_round(shot.scenario, action(shot, chosen)), shot)
    draw_shot(drawing, shot, chosen)
    return page.finish(
        shot_title(shot),
        reasons=shot_reasons(shot) if reasons else [*_beyond(drawing, shot), *own_lines(shot.scenario.rules)],
    )


def sight_picture(view: Sight, page: Page) -> Axes:
    scenario = view.scenario
    drawing = page.map(scenario, page.frame_round(scenario, map(scenario.footprint, (*view.names, *view.blocked_by))))
    draw_sight(drawing, view)
    return page.finish(report(view).title)


def _beyond(drawing: Drawing, shot: Shot) -> list[str]:
    beyond = [target for target in shot if not drawing.shows(shot.scenario.footprint(target.name))]
    if not beyond or drawing.hide & {"names", "statuses", "ruling", "labels"}:
        return []
    each = (f"{printable(target.name)} ({', '.join(state(shot, target))})" for target in beyond[:_MOST_BEYOND])
    return [
        sentence(say("figure.beyond", listed=say("form.semicolon").join(each) + "…" * (len(beyond) > _MOST_BEYOND)))
    ]
