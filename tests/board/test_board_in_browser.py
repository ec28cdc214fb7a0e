"""The board on Matplotlib's web canvas, given the very messages that ipympl's page sends."""

import sys
from types import SimpleNamespace

import pytest
from matplotlib import pyplot
from matplotlib.backend_bases import MouseEvent, TimerBase
from matplotlib.backends.backend_webagg_core import FigureCanvasWebAggCore

import samurai_sim as ss
from samurai_sim.board import devices, events

HORSE = (10, 6.75)


class AtOnce(TimerBase):
    def _timer_start(self):
        self._on_timer()


class Canvas(FigureCanvasWebAggCore):
    _timer_cls = AtOnce


class Page:
    def __init__(self, board):
        self.board, self.canvas, self.modes = board, board.figure.canvas, []
        self.canvas.manager.web_sockets.add(self)

    def send_json(self, message):
        pass

    def send_binary(self, frame):
        self.modes.append(self.canvas._current_image_mode)

    def mouse(self, kinds, point, buttons=0, ax=None, modifiers=(), **more):
        x, y = (ax or self.board.ax).transData.transform(point)
        place = {"x": x, "y": self.board.figure.bbox.height - y, "button": 0, "buttons": buttons}
        for kind in kinds.split():
            self.canvas.handle_event({"type": kind, "modifiers": list(modifiers), **place, **more})

    def double_click(self, point, ax=None):
        self.mouse("button_press button_release " * 2 + "dblclick", point, ax=ax)

    def keys(self, *keys):
        for key in keys:
            self.canvas.handle_event({"type": "key_release" if key[0] == "^" else "key_press", "key": key.strip("^")})


@pytest.fixture
def page(book, monkeypatch):
    monkeypatch.setitem(sys.modules, "web_canvas", SimpleNamespace(FigureCanvas=Canvas))
    monkeypatch.setattr("atexit.register", lambda *given: None)
    pyplot.switch_backend("module://web_canvas")
    yield Page(ss.Board(book, "Shot"))
    pyplot.close("all")
    pyplot.switch_backend("agg")


def test_every_frame_is_whole(page):
    page.mouse("button_press", HORSE, 1)
    for x in (12, 14):
        page.mouse("motion_notify", (x, 6.75), 1)
    page.mouse("button_release draw", (14, 6.75))
    assert len(page.modes) >= 4 and set(page.modes) == {"full"}


def test_a_double_click_glues_nothing_to_the_pointer_and_is_two_clicks_of_a_button(page, book):
    page.double_click(HORSE)
    page.mouse("motion_notify", (16, 6.75), 1)
    assert page.board.scenario == book and page.board.shot.shooter == "Horse"
    buttons = page.board._buttons
    page.double_click(buttons.labels["add_base"].get_position(), buttons.ax)
    assert page.board.scenario["Horse"].bases == 4


@pytest.mark.parametrize("sign", ["figure_leave", "motion_notify"])
def test_a_release_outside_the_canvas_ends_the_drag(page, sign):
    if sign == "motion_notify" and not hasattr(MouseEvent("motion_notify_event", page.canvas, 0, 0), "buttons"):
        pytest.skip("this Matplotlib does not say which buttons are down")
    page.mouse("button_press", HORSE, 1)
    page.mouse("motion_notify", (16, 6.75), 1)
    page.mouse(f"{sign} motion_notify", (3, 3))
    assert page.board.scenario["Horse"].at == pytest.approx((16, 6), abs=0.05)
    page.keys("kz")
    assert page.board.scenario["Horse"].at == (10, 6)


def test_copy_paste_and_cut_edit_nothing_while_cmd_z_undoes(page, book):
    page.keys("kMeta", "kc", "kv", "kx", "^kMeta", "ctrl+kc", "ctrl+kv", "ctrl+kx")
    assert page.board.scenario == book
    page.keys("kx")
    assert "Shot" not in page.board.scenario
    page.keys("kMeta", "kz")
    assert page.board.scenario == book
    page.keys("kShift", "shift+kz")
    assert "Shot" not in page.board.scenario
    page.mouse("motion_notify", (3, 3))  # both were let go in another window
    page.keys("kz")
    assert page.board.scenario == book


@pytest.mark.parametrize(("gap", "many", "facing"), [(0.033, 9, 185), (0.033, 21, 195), (0.3, 3, 195)])
def test_a_trackpads_stream_is_not_a_notch_for_each_event(page, monkeypatch, gap, many, facing):
    for count in range(many):
        for module in (devices, events):
            monkeypatch.setattr(module, "monotonic", lambda now=100 + count * gap: now)
        page.mouse("scroll", HORSE, step=-1)
    assert page.board.scenario["Horse"].facing == facing
