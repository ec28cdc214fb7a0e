"""Matplotlib paints dice."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from samurai_sim.drawing.colours import ALARM, GREY, INK
from samurai_sim.drawing.dice import LOOKS, PIP, PIPS, Die, Laid
from samurai_sim.drawing.metrics import LEAST_SIZE
from samurai_sim.figures import fonts, svg

_SAMPLE_FACES = {"hit": 6, "cancelled": 6, "fumble": 1, "miss": 2}


def paint_dice(ax: Axes, laid: Laid, transform: Transform, side: float) -> None:
    """`transform` goes from the dice's own places to the screen, where a die's `side` is that many points."""
    patches = [PathPatch(_rounded(*tray), facecolor="none", edgecolor=GREY, linewidth=0.6) for tray in laid.trays]
    for die, x, y in laid.dice:
        patches += _die(die, x, y, side)
        if die.bonus:
            look: dict[str, Any] = {"ha": "center", "va": "top", "fontsize": max(LEAST_SIZE, side / 2.5), "color": INK}
            ax.text(x + 0.5, y + 1.22, f"{die.bonus:+}", transform=transform, **look, **fonts.literal("+"))
    for patch in patches:
        patch.set(transform=transform, clip_on=False)
        ax.add_artist(svg.tag(patch, "labels", ""))


class DieSample:
    """A die of one kind, for a legend. It is its own handler there."""

    def __init__(self, kind: str) -> None:
        self.die = Die(_SAMPLE_FACES[kind], kind)

    def legend_artist(self, legend: Legend, sample: "DieSample", size: float, box: Any) -> PathPatch:
        side = 1.15 * size
        place = Affine2D().scale(side, -side).translate((box.width - side) / 2, (box.height + side) / 2 - box.ydescent)
        for patch in (patches := _die(self.die, 0, 0, side)):
            patch.set_transform(place + box.get_transform())
            box.add_artist(patch)
        return patches[0]


def _die(die: Die, x: float, y: float, side: float) -> list[PathPatch]:
    look = LOOKS[die.kind]
    pips = Path.make_compound_path(*(Path.circle((x + across, y + down), PIP) for across, down in PIPS[die.face]))
    stroke = PathPatch(Path([(x - 0.05, y - 0.05), (x + 1.05, y + 1.05)]), color=ALARM, linewidth=0.07 * side)
    return [
        PathPatch(_rounded(x, y, 1, 1), facecolor=look.fill, edgecolor=look.stroke, linewidth=look.width * side),
        *[stroke] * (die.kind == "cancelled"),
        PathPatch(pips, facecolor=look.pips, linewidth=0),
    ]


def _rounded(left: float, top: float, width: float, height: float, radius: float = 0.16) -> Path:
    return BoxStyle.Round(radius)(left + radius, top + radius, width - 2 * radius, height - 2 * radius, 1)
