"""The board under a real mouse: in a browser, and in a desktop window."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from browser import board_in_lab

import samurai_sim as ss

CHECKSUM = """((canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
    .reduce((sum, value) => sum + value))(document.querySelector(".jupyter-matplotlib-figure canvas"))"""
KERNELS_CHECKSUM = "sum(bytes(board.figure.canvas.buffer_rgba()))"


@pytest.mark.skipif("SAMURAI_LAB_URL" not in os.environ, reason="the browser test needs Chromium and .ci/with-lab")
def test_dragging_out_of_the_corridor_in_jupyterlab():
    with board_in_lab("rulebook_example", "Shot") as lab:
        assert lab.page.locator(".jupyter-matplotlib-figure").count() == 1
        assert lab.ask("board.shot.priority") == ("Horse",)
        start, end, mouse = lab.pixel((10, 6.75)), lab.pixel((16, 6.75)), lab.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=12)
        mouse.up()
        assert lab.ask("board.shot['Horse'].status, board.shot.priority") == ("outside_corridor", ("Spears",))
        assert lab.ask("board.scenario['Horse'].at") == pytest.approx((16, 6), abs=0.1)

        lab.page.keyboard.press("z")
        assert lab.ask("board.scenario['Horse'].at") == (10, 6)

        as_it_was = "board.scenario == ss.example('rulebook_example')"
        for key in ("Meta+c", "Meta+v", "Meta+x"):
            lab.page.keyboard.press(key)
        mouse.dblclick(*start)
        mouse.move(*end, steps=4)
        assert lab.ask(as_it_was)

        lab.page.keyboard.press("k")
        lab.page.keyboard.press("Meta+z")
        assert lab.ask(as_it_was)

        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=40)
        mouse.move(end[0], 5)
        mouse.up()
        left_at = lab.ask("board.scenario['Horse'].at")
        mouse.move(*start, steps=4)
        assert lab.ask("board.scenario['Horse'].at") == left_at
        deadline = time.monotonic() + 60
        while lab.page.evaluate(CHECKSUM) != lab.ask(KERNELS_CHECKSUM):
            assert time.monotonic() < deadline, "the page shows debris"
            time.sleep(0.3)


@pytest.mark.skipif(
    not (os.environ.get("SAMURAI_XVFB") and shutil.which("xdotool")), reason="the window test needs xdotool and Xvfb"
)
def test_edit_in_a_desktop_window(book):
    def xdotool(*arguments):
        return subprocess.run(
            ["xdotool", *map(str, arguments)], check=True, capture_output=True, text=True, timeout=45
        ).stdout

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits deafness to it

    book.save("table.toml")
    with pytest.warns(UserWarning):
        twin = ss.Board(book)
    (x, y), (to_x, _) = twin.ax.transData.transform([(10, 6.75), (16, 6.75)]).round().astype(int)
    y = int(twin.figure.bbox.height) - y
    with subprocess.Popen(
        [sys.executable, "-m", "samurai_sim", "edit", "table.toml"], preexec_fn=hear_ctrl_c
    ) as editor:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "^samurai-sim$").split()[0]
            time.sleep(3)
            xdotool("windowfocus", window, "mousemove", "--window", window, x, y, "mousedown", 1, "sleep", 1)
            xdotool("mousemove", "--window", window, to_x, y, "sleep", 1, "mouseup", 1, "sleep", 1, "key", "s")
            xdotool("key", "Left", "sleep", 2)
            editor.send_signal(signal.SIGINT)
            xdotool("mousemove", "--window", window, x, y)  # Tk sees a signal only at its next event
            assert editor.wait(30) == 0
        finally:
            editor.kill()
    assert ss.shoot(ss.load("table.toml"), "Shot").priority == ("Spears",)
    saved, unsaved = (ss.load(name)["Horse"].at[0] for name in ("table.toml", "table.unsaved.toml"))
    assert unsaved == pytest.approx(saved - 0.25)
