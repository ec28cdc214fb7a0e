"""A board in JupyterLab, in a real Chromium. `.ci/with-lab` starts the server."""

import ast
import os
import secrets
import shutil
from contextlib import contextmanager

_ASK = """async (expression) => {
    const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const reply = await kernel.requestExecute({code: "", silent: true, user_expressions: {it: expression}}).done;
    return reply.content.user_expressions.it.data["text/plain"];
}"""
_READY = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


class Lab:
    def __init__(self, page):
        self.page, self.canvas = page, page.locator(".jupyter-matplotlib-figure canvas").last

    def ask(self, expression):
        """Evaluate an expression in the notebook's kernel."""
        return ast.literal_eval(self.page.evaluate(_ASK, expression))

    def pixel(self, point):
        """Where a point of the table is on the page."""
        x, y = self.ask(f"(board.ax.transData.transform({point}) / board.figure.bbox.size).tolist()")
        box = self.canvas.bounding_box()
        return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]


@contextmanager
def board_in_lab(example, shooter):
    from playwright.sync_api import sync_playwright

    server, token = os.environ["SAMURAI_LAB_URL"].split("?")
    name = f"{secrets.token_hex(4)}.ipynb"
    source = (
        f"%matplotlib widget\nimport samurai_sim as ss\nboard = ss.Board(ss.example({example!r}), {shooter!r})\nboard"
    )
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "source": source, "outputs": [], "execution_count": None}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": [cell], "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        page = browser.new_page(viewport={"width": 1700, "height": 1150})
        page.set_default_timeout(120_000)
        assert page.request.put(
            f"{server}api/contents/{name}?{token}", data={"type": "notebook", "content": notebook}
        ).ok
        page.goto(f"{server}lab/tree/{name}?reset&{token}")
        page.wait_for_function(_READY)
        page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
        lab = Lab(page)
        lab.canvas.wait_for()
        page.wait_for_function("document.querySelector('.jupyter-matplotlib-figure canvas').width > 900")
        page.wait_for_timeout(2000)  # for the first frame
        yield lab
        browser.close()
