"""The studio and the board in a real Chromium: served by the command, or in the JupyterLab of `.ci/with-lab`."""

import ast
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
LAPTOP = {"width": 1366, "height": 768}

needs_chromium = pytest.mark.skipif(
    not (CHROMIUM and find_spec("playwright")), reason="the browser tests need Chromium and Playwright"
)
needs_lab = pytest.mark.skipif("SAMURAI_LAB_URL" not in os.environ, reason="the JupyterLab tests need .ci/with-lab")

_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_ASK = f"""async (expression) => {{
    const reply = await {_KERNEL}.requestExecute({{code: "", silent: true, user_expressions: {{it: expression}}}}).done;
    const it = reply.content.user_expressions.it;
    return it.data?.["text/plain"] ?? `${{it.ename}}: ${{it.evalue}}`;
}}"""
_PIXEL = """(svg, [x, y]) => {
    const point = new DOMPoint(x, -y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""
_CENTRE = "(group) => { const box = group.getBBox(); return [box.x + box.width / 2, box.y + box.height / 2]; }"


_scratch = tempfile.TemporaryDirectory()


def _state():
    """Where recovery copies go: never among those of whoever runs this."""
    return os.environ.get("SAMURAI_SIM_STATE", _scratch.name)


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic", *flags])
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def tab(browser, viewport=LAPTOP, **options):
    with browser.new_context(viewport=viewport, **options) as context:
        context.set_default_timeout(1000 * int(os.environ.get("BROWSER_SECONDS", 60)))
        yield context.new_page()


@contextmanager
def served(*arguments):
    """`samurai-sim studio`, as its process and its address."""
    command = [sys.executable, "-m", "samurai_sim", "studio", "--no-browser", *map(str, arguments)]
    environment = os.environ | {"SAMURAI_SIM_STATE": _state()}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as server:
        try:
            yield server, next(line.strip() for line in server.stdout if line.startswith("http"))
        finally:
            server.kill()


class Hand:
    """Works one view of the studio as a user does. Points are on the table, in UD."""

    def __init__(self, page, index=0):
        self.page, self.mouse, self.root = page, page.mouse, page.locator(".ss-studio").nth(index)
        self.table = self.root.locator(".ss-table")
        self.root.locator("[data-part=picture] path").first.wait_for(state="attached")
        self.settle()

    def settle(self):
        """Wait until Python has answered everything, and no layer is being worked out."""
        self.root.and_(self.page.locator("[aria-busy=false]")).wait_for(state="attached")

    def pixel(self, point):
        return self.table.evaluate(_PIXEL, list(point))

    def thing(self, name):
        return self.root.locator(f'[data-name="{name}"]')

    def centre(self, name):
        """The middle of what is drawn for it."""
        self.settle()
        assert self.thing(name).get_attribute("transform") is None
        return tuple(self.thing(name).evaluate(_CENTRE))

    def statuses(self):
        self.settle()
        pairs = "(groups) => groups.map((group) => [group.dataset.name, group.dataset.status])"
        return dict(self.root.locator("[data-name][data-status]").evaluate_all(pairs))

    def click(self, *points, count=1):
        for point in points:
            self.mouse.click(*self.pixel(point), click_count=count)
        self.settle()

    def drag(self, start, *through, steps=4, release=True):
        first, *rest = map(self.pixel, (start, *through))
        self.mouse.move(*first)
        self.mouse.down()
        for pixel in rest:
            self.mouse.move(*pixel, steps=steps)
        if release:
            self.mouse.up()
            self.settle()

    def press(self, label):
        """A button, a tab or a menu, by its name."""
        named = [self.root.get_by_role(role, name=label, exact=True) for role in ("button", "tab")]
        named[0].or_(named[1]).or_(self.root.locator("summary").get_by_text(label, exact=True)).locator(
            "visible=true"
        ).first.click()
        self.settle()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def field(self, label):
        return self.root.get_by_label(label, exact=True).locator("visible=true").last

    def type(self, label, text):
        self.field(label).fill(text)
        self.key("Enter")

    def choose(self, label, option):
        self.field(label).select_option(label=option)
        self.settle()

    def sees(self, text):
        self.root.get_by_text(text).locator("visible=true").first.wait_for()


def opened(page, address):
    page.goto(address)
    return Hand(page)


class Lab:
    """A new notebook with those cells, not yet run. The `app` of Notebook 7 is "notebooks"."""

    def __init__(self, page, *cells, app="lab/tree"):
        self.page, self.canvas = page, page.locator(".jupyter-matplotlib-figure canvas").last
        server, token = os.environ["SAMURAI_LAB_URL"].split("?")
        name = f"{secrets.token_hex(4)}.ipynb"
        blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        notebook = {
            "cells": [blank | {"id": f"cell{n}", "source": source} for n, source in enumerate(cells)],
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        made = page.request.put(f"{server}api/contents/{name}?{token}", data={"type": "notebook", "content": notebook})
        assert made.ok
        self.address = f"{server}{app}/{name}?reset&{token}"
        self.open()

    def open(self):
        self.page.goto(self.address)
        self.page.wait_for_function(f"{_KERNEL}?.status === 'idle'")
        self.ask(f"__import__('os').environ.update(SAMURAI_SIM_STATE={_state()!r})")

    def do(self, command, **arguments):
        self.page.evaluate(
            "async ([id, args]) => { await jupyterapp.commands.execute(id, args); }", [command, arguments]
        )

    def ask(self, expression):
        """Evaluate an expression in the notebook's kernel."""
        return ast.literal_eval(self.page.evaluate(_ASK, expression))

    def start(self, code):
        """Run code in the kernel, and do not wait for it."""
        self.page.evaluate(f"(code) => {{ {_KERNEL}.requestExecute({{code}}); }}", code)

    def shut_down(self):
        self.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")

    def pixel(self, point):
        """Where a point of the Matplotlib board's table is on the page."""
        x, y = self.ask(f"(board.ax.transData.transform({point}) / board.figure.bbox.size).tolist()")
        box = self.canvas.bounding_box()
        return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]


def studio_in(lab):
    """Run the cells, and bring the studio wholly into view."""
    lab.do("notebook:run-all-cells")
    hand = Hand(lab.page)
    hand.root.scroll_into_view_if_needed()
    return hand


def board_on(page, example, shooter, prelude=""):
    source = f"import samurai_sim as ss\nboard = ss.Board(ss.example({example!r}), {shooter!r})\nboard"
    lab = Lab(page, f"%matplotlib widget\n{prelude}\n{source}")
    lab.do("notebook:run-all-cells")
    lab.canvas.wait_for()
    page.wait_for_function("document.querySelector('.jupyter-matplotlib-figure canvas').width > 900")
    page.wait_for_timeout(2000)  # for the first frame
    return lab


@contextmanager
def board_in_lab(example, shooter):
    with chromium() as browser, tab(browser, {"width": 1700, "height": 1150}) as page:
        lab = board_on(page, example, shooter)
        yield lab
        lab.shut_down()
