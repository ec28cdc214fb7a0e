"""Dragging the shooter on the full battle in Chromium: the studio in both hosts, beside the released board.

Run it as `.ci/with-lab python tests/benchmarks/frames.py`.
"""

import sys
import time
from math import sin
from pathlib import Path

import release
from bench import compare

sys.path.append(str(Path(__file__).parents[1]))
from browser import Lab, board_on, chromium, opened, served, studio_in, tab

SHOOTER, GRIP, SECONDS = "Red bows", (28.4, 14.4), 5
SCREEN = {"width": 1700, "height": 1150}  # the board needs this much

BOARD_FRAMES = """() => {
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    window.seen = {frames: []};
    CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
        if (image instanceof HTMLImageElement) seen.frames.push(performance.now());
        return draw.call(this, image, ...rest);
    };
}"""
# At each frame that the browser paints: has the formation moved, and is there another ruling in the panel?
STUDIO_FRAMES = """(name) => {
    window.seen = {frames: [], rulings: []};
    const last = {};
    const look = () => {
        const {x, y} = document.querySelector(`[data-name="${name}"]`).getBoundingClientRect();
        const now = {frames: `${x} ${y}`, rulings: document.querySelector("[data-part=ruling]").textContent};
        for (const key in now) if (now[key] !== last[key]) seen[key].push(performance.now());
        Object.assign(last, now);
        requestAnimationFrame(look);
    };
    look();
}"""


def rates(page, pixel, watch):
    """What `watch` counts each second, while the shooter goes round and round over ground where it is legal."""
    (x, y), scale = pixel(GRIP), pixel((GRIP[0] + 1, GRIP[1]))[0] - pixel(GRIP)[0]
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_timeout(500)
    page.evaluate(watch, SHOOTER)
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < SECONDS:
        page.mouse.move(x + 0.8 * scale * sin(6 * elapsed), y + (0.6 + 0.6 * sin(6 * elapsed + 1.5)) * scale)
    seen = page.evaluate("seen")
    page.keyboard.press("Escape")  # so that the next studio has no unsaved work to offer back
    page.mouse.up()
    return {key: 1000 * (len(times) - 1) / (times[-1] - times[0]) for key, times in seen.items()}


def released_board(browser):
    with tab(browser, SCREEN) as page:
        lab = board_on(page, "battle", SHOOTER, f"import sys; sys.path.insert(0, {str(release.tree())!r})")
        assert lab.ask("ss.__file__").startswith(str(release.tree()))
        found = rates(page, lab.pixel, BOARD_FRAMES)
        lab.shut_down()
        return found["frames"]


def from_the_command(browser):
    with served("battle", "--shooter", SHOOTER) as (_, address), tab(browser, SCREEN) as page:
        return rates(page, opened(page, address).pixel, STUDIO_FRAMES)


def in_jupyterlab(browser):
    with tab(browser, SCREEN) as page:
        lab = Lab(page, f"import samurai_sim as ss\nss.Studio(ss.example('battle'), {SHOOTER!r})")
        found = rates(page, studio_in(lab).pixel, STUDIO_FRAMES)
        lab.shut_down()
        return found


def each_second(rate):
    return f"{rate:.1f} a second"


def main():
    with chromium() as browser:
        board = "the released board", released_board(browser)
        for host, measure, least in (("from the command", from_the_command, 4), ("in JupyterLab", in_jupyterlab, 1.5)):
            found = measure(browser)
            compare(f"Frames of the dragged formation {host}", ("studio", found["frames"]), board, each_second, 5)
            compare(f"Rulings shown {host}", ("studio", found["rulings"]), board, each_second, least)


if __name__ == "__main__":
    main()
