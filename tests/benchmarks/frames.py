"""The frames that a browser receives during a drag. Run it as `.ci/with-lab python tests/benchmarks/frames.py`."""

import sys
import time
from math import sin
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from browser import board_in_lab

COUNT_FRAMES = """() => {
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    window.painted = [];
    CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
        if (image instanceof HTMLImageElement) window.painted.push(performance.now());
        return draw.call(this, image, ...rest);
    };
}"""


def main():
    with board_in_lab("battle", "Red bows") as lab:
        (x, y), mouse = lab.pixel((28.4, 14.4)), lab.page.mouse
        mouse.move(x, y)
        mouse.down()
        lab.ask("0")  # wait until the press has been answered
        lab.page.evaluate(COUNT_FRAMES)
        start = time.monotonic()
        while (elapsed := time.monotonic() - start) < 6:
            mouse.move(x - 12 + 7 * sin(3 * elapsed), y + 4 * sin(2 * elapsed))
            time.sleep(0.01)
        lab.ask("0")
        lag, painted = time.monotonic() - start - 6, lab.page.evaluate("window.painted")
        rate = 1000 * (len(painted) - 1) / (painted[-1] - painted[0])
        print(f"A 6 s drag in Chromium: {rate:.1f} frames a second, ending {lag:.2f} s behind the mouse")
        if sys.argv[1:]:
            lab.page.screenshot(path=sys.argv[1])


if __name__ == "__main__":
    main()
