"""Dragging the shooter on the full battle in Chromium: the studio in both hosts, beside the released board.

Then twelve formations beside one, and one beside the last release. Run it as
`.ci/with-lab python tests/benchmarks/frames.py`, or with the argument `groups` for that part alone, with no JupyterLab.
"""

import json
import os
import socket
import sys
import time
from contextlib import chdir, closing
from math import sin
from pathlib import Path
from unittest import mock

import release
import websocket  # it comes with JupyterLab
from bench import compare

sys.path.append(str(Path(__file__).parents[1]))
from browser import LAPTOP, Lab, board_on, chromium, opened, served, studio_in, tab

SHOOTER, GRIP, SECONDS = "Red bows", (28.4, 14.4), 5
MOUSE_HERTZ = 60
LARGE = {"width": 1700, "height": 1150}  # the board needs this much

with socket.create_server(("127.0.0.1", 0)) as _free:
    PORT = _free.getsockname()[1]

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


def steady_mouse(page, place):
    """As a hand moves: with no wait for the page. Playwright's mouse waits, so these go straight to Chromium."""
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]["targetId"]
    address, start = f"ws://127.0.0.1:{PORT}/devtools/page/{target}", time.monotonic()
    with closing(websocket.create_connection(address, suppress_origin=True)) as connection:
        for tick in range(SECONDS * MOUSE_HERTZ):
            time.sleep(max(0, start + tick / MOUSE_HERTZ - time.monotonic()))
            x, y = place(tick / MOUSE_HERTZ)
            move = {"type": "mouseMoved", "button": "left", "buttons": 1, "x": x, "y": y}
            connection.send(json.dumps({"id": tick, "method": "Input.dispatchMouseEvent", "params": move}))


def patient_mouse(page, place):
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < SECONDS:
        page.mouse.move(*place(elapsed))


def rates(page, pixel, watch, mouse=steady_mouse):
    """What `watch` counts each second, while the shooter goes round and round over ground where it is legal."""
    (x, y), scale = pixel(GRIP), pixel((GRIP[0] + 1, GRIP[1]))[0] - pixel(GRIP)[0]
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_timeout(500)
    page.evaluate(watch, SHOOTER)
    mouse(page, lambda time: (x + 0.8 * scale * sin(6 * time), y + (0.6 + 0.6 * sin(6 * time + 1.5)) * scale))
    seen = page.evaluate("seen")
    page.keyboard.press("Escape")  # so that the next studio has no unsaved work to offer back
    page.mouse.up()
    return {key: 1000 * (len(times) - 1) / (times[-1] - times[0]) for key, times in seen.items()}


def released_board(browser, mouse):
    with tab(browser, LARGE) as page:
        lab = board_on(page, "battle", SHOOTER, f"import sys; sys.path.insert(0, {str(release.tree())!r})")
        assert lab.ask("ss.__file__").startswith(str(release.tree()))
        found = rates(page, lab.pixel, BOARD_FRAMES, mouse)
        lab.shut_down()
        return found["frames"]


def from_the_command(browser, screen):
    with served("battle", "--shooter", SHOOTER) as (_, address), tab(browser, screen) as page:
        return rates(page, opened(page, address).pixel, STUDIO_FRAMES)


def dragging(browser, whole_side=False, root=release.ROOT):
    with (
        mock.patch.dict(os.environ, release.environment(root)),
        chdir(root),
        served("battle", "--shooter", SHOOTER) as (_, address),
        tab(browser) as page,
    ):
        hand = opened(page, address)
        if whole_side:
            for label in ("Table", "Select red (12)", "Ruling"):
                hand.press(label)
        return rates(page, hand.pixel, STUDIO_FRAMES)


def groups(browser):
    ways = {}, {"whole_side": True}, {"root": release.tree(release.LAST)}
    rounds = [[dragging(browser, **way) for way in ways] for _ in range(3)]
    for key in ("frames", "rulings"):
        one, twelve, then = (max(each[key] for each in runs) for runs in zip(*rounds, strict=True))
        wanted = key == "frames"
        compare(f"Dragging, {key}", ("twelve", twelve), ("one", one), each_second, wanted and 0.8)
        compare(f"Dragging one, {key}", ("now", one), ("release", then), each_second, wanted and 1)


def in_jupyterlab(browser, screen):
    with tab(browser, screen) as page:
        lab = Lab(page, f"import samurai_sim as ss\nss.Studio(ss.example('battle'), {SHOOTER!r})")
        found = rates(page, studio_in(lab).pixel, STUDIO_FRAMES)
        lab.shut_down()
        return found


def each_second(rate):
    return f"{rate:.1f} a second"


def main():
    with chromium(f"--remote-debugging-port={PORT}") as browser:
        groups(browser)
        if sys.argv[1:] == ["groups"]:
            return
        # The board is given whichever mouse suits it.
        board = "the released board", max(released_board(browser, mouse) for mouse in (steady_mouse, patient_mouse))
        for host, measure, least in (("from the command", from_the_command, 4), ("in JupyterLab", in_jupyterlab, 1.5)):
            for screen in (LAPTOP, LARGE):
                found, where = measure(browser, screen), f"{host}, at {screen['width']} by {screen['height']}"
                compare(f"Frames of the dragged formation {where}", ("studio", found["frames"]), board, each_second, 5)
                compare(f"Rulings shown {where}", ("studio", found["rulings"]), board, each_second, least)


if __name__ == "__main__":
    main()
