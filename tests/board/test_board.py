"""The board, driven by real Matplotlib events."""

from pathlib import Path

import numpy as np
import pytest
from matplotlib.backend_bases import CloseEvent, KeyEvent, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from tables import ROOT

import samurai_sim as ss
from samurai_sim.board.controls import ROWS

TEXT = (ROOT / "scenarios/rulebook_example.toml").read_text().replace("at = [10, 6]", "at = [10, 6]  # three UD off")
HORSE, SHOT = (10, 6.75), (10, 2.6)
pytestmark = pytest.mark.filterwarnings("ignore:This board cannot be dragged|Ce plateau")


class Hand:
    def __init__(self, board):
        self.board, self.canvas = board, board.figure.canvas

    def mouse(self, name, point, ax=None, **more):
        event = MouseEvent(
            name, self.canvas, *(ax or self.board.ax).transData.transform(point), **{"button": 1, **more}
        )
        self.canvas.callbacks.process(name, event)

    def drag(self, start, end, release=True, **more):
        self.mouse("button_press_event", start, **more)
        self.mouse("motion_notify_event", end, **more)
        if release:
            self.mouse("button_release_event", end, **more)

    def click(self, point, ax=None):
        self.mouse("button_press_event", point, ax)
        self.mouse("button_release_event", point, ax)

    def key(self, *keys):
        for key in keys:
            self.canvas.callbacks.process("key_press_event", KeyEvent("key_press_event", self.canvas, key))

    def button(self, action):
        ax = self.board.figure.axes[1]
        self.click(self.board._buttons.labels[action].get_position(), ax)

    def close(self):
        self.canvas.callbacks.process("close_event", CloseEvent("close_event", self.canvas))

    def reads(self):
        return " ".join(text.get_text().replace("\n", " ") for text in (*self.board.ax.texts, *self.board.figure.texts))


@pytest.fixture(autouse=True)
def _no_idle_draws(monkeypatch):
    """Nobody looks at them here, and they take most of the time."""
    monkeypatch.setattr(FigureCanvasAgg, "draw_idle", lambda canvas: None)


@pytest.fixture
def board():
    Path("table.toml").write_text(TEXT)
    return ss.Board(ss.load("table.toml"), shooter="Shot")


@pytest.fixture
def hand(board):
    return Hand(board)


@pytest.fixture(params=["button", "key"])
def use(request, hand):
    """Work a control by its button, and again by its key."""
    keys = {control.action: control.keys[0] for row in ROWS for control in row}
    return hand.button if request.param == "button" else lambda action: hand.key(keys[action])


def test_it_warns_when_it_cannot_be_dragged(book):
    with pytest.warns(UserWarning, match="ipympl"):
        ss.Board(book)


def test_the_ruling_follows_a_drag_before_the_button_is_let_go(board, hand):
    hand.drag(HORSE, (16, 6.75), release=False)
    assert board.scenario["Horse"].at == pytest.approx((16, 6), abs=0.03)
    assert "Spears priority" in hand.reads() and "Horse outside corridor" in hand.reads()
    hand.key("escape")
    assert board.scenario["Horse"].at == (10, 6)


def test_a_dragged_frame_looks_like_a_full_draw(board, hand):
    hand.drag(HORSE, (16, 6.75), release=False)
    quick = np.array(hand.canvas.buffer_rgba(), dtype=int)
    hand.canvas.draw()
    assert (np.abs(quick - hand.canvas.buffer_rgba()).max(axis=2) > 100).mean() < 0.01


def test_only_the_left_button_drags(board, hand):
    hand.drag(HORSE, (16, 6.75), button=3)
    assert board.scenario["Horse"].at == (10, 6)


def test_the_handle_and_the_wheel_turn_about_the_centre(board, hand):
    hand.click(HORSE)
    hand.drag(board._scene.handle, (13, 6.75))
    assert board.scenario["Horse"].facing == pytest.approx(90, abs=1)
    hand.mouse("scroll_event", HORSE, button="down", step=-1)
    assert board.scenario["Horse"].facing == pytest.approx(95, abs=1)
    assert board.scenario.footprint("Horse").centroid.coords[0] == pytest.approx(HORSE, abs=1e-3)


def test_a_click_reads_an_enemy_and_a_second_makes_it_the_shooter(board, hand):
    hand.click((10, 9))
    assert board.shot.shooter == "Shot" and "12 bases against Horse's 2" in hand.reads()
    hand.click((10, 9))
    assert board.shot.shooter == "Spears"
    hand.click(HORSE)
    assert board.shot.shooter == "Horse"


def test_arrows_nudge(board, hand):
    hand.click(HORSE)
    hand.key("right", "right", "down", "shift+left", "shift+up")
    assert board.scenario["Horse"].at == (10.49, 5.76)


def test_order_sight_shooter_and_snap(board, hand, use):
    use("next_order")
    use("next_sight")
    assert (board.shot.order, board.scenario.rules.sight) == ("shoot", "any")
    use("toggle_snap")
    hand.drag(HORSE, (13.07, 6.2))
    assert board.scenario["Horse"].at == (13, 5.5)
    use("choose_shooter")
    assert board.shot.shooter == "Horse"


def test_add_duplicate_delete_undo_and_redo(board, hand, use):
    states = [board.scenario]
    for action in ("add_formation", "duplicate", "add_piece", "delete"):
        use(action)
        states.append(board.scenario)
    assert [len(list(state)) for state in states] == [3, 4, 5, 6, 5] and not any(state.errors for state in states)
    use("undo")
    assert board.scenario == states[3]
    use("undo")
    use("redo")
    assert board.scenario == states[3]


def test_side_type_and_bases(board, hand, use):
    hand.click(HORSE)
    for action in ("next_side", "next_type", "add_base", "add_base", "remove_base"):
        use(action)
    assert (board.scenario["Horse"].side, board.scenario["Horse"].ranks) == ("red", ("3 ashigaru_teppo",))


def test_a_piece_drags_and_turns(board, hand):
    hand.key("p")
    at = np.array(board.scenario["Piece 1"].at)
    hand.drag(at - 1, (19, 11))
    hand.mouse("scroll_event", (20, 12), button="up", step=1)
    assert board.scenario["Piece 1"].at == pytest.approx((20, 12), abs=0.03) and board.scenario["Piece 1"].turn == 355


def test_an_illegal_placement_is_marked_while_it_lasts(board, hand):
    hand.drag(HORSE, (10, 9), release=False)
    assert board.shot is None and "overlap" in hand.reads()
    hand.mouse("button_release_event", (15, 9))
    assert board.shot and "overlap" not in hand.reads()


def test_an_emptied_board_still_answers_every_control(board, hand):
    for point in (HORSE, SHOT, (10, 9)):
        hand.click(point)
        hand.key("delete")
    hand.key("left", "d", "t", "+")
    assert "click a formation" in hand.reads().lower()
    hand.key("f")
    assert board.shot.shooter == "Formation 1"


def test_saving_changes_only_the_value_that_changed(hand, use):
    hand.click(HORSE)
    for x in ("10.25", "10.5"):
        hand.key("right")
        use("save")
        assert Path("table.toml").read_text() == TEXT.replace("[10, 6]", f"[{x}, 6]")
    hand.close()
    assert [path.name for path in Path().iterdir()] == ["table.toml"]


def test_saving_over_an_edit_made_elsewhere_loses_neither(board, hand):
    hand.key("left")
    Path("table.toml").write_text(TEXT + "# theirs")
    hand.key("ctrl+s")
    assert Path("table.toml").read_text() == TEXT + "# theirs" and ss.load("table.board.toml") == board.scenario
    assert "changed elsewhere" in hand.reads()


def test_closing_with_unsaved_changes_loses_nothing(board, hand, capsys):
    hand.key("left")
    hand.close()
    assert Path("table.toml").read_text() == TEXT and ss.load("table.unsaved.toml") == board.scenario
    assert "table.unsaved.toml" in capsys.readouterr().err


def test_an_example_is_never_saved_over(book):
    Hand(board := ss.Board(book)).key("left", "v", "s")
    assert ss.load("board.toml") == board.scenario != ss.example("rulebook_example")


def test_delete_save_undo_save_brings_the_comments_back(hand):
    hand.click(HORSE)
    hand.key("x", "s", "z", "s")
    assert Path("table.toml").read_text() == TEXT


def test_a_rescue_that_fails_says_so_and_does_not_crash(hand, capsys, monkeypatch):
    hand.key("left")
    monkeypatch.setattr("samurai_sim.files.disk.write_text", lambda *given: [][0])
    hand.close()
    assert "could not be written" in capsys.readouterr().err


def test_a_windows_double_click_is_two_clicks(board, hand):
    hand.click(HORSE)
    hand.click((10, 9))
    hand.mouse("button_press_event", (10, 9), dblclick=True)
    hand.mouse("button_release_event", (10, 9))
    assert board.shot.shooter == "Spears"


def test_the_wheel_turns_nothing_over_empty_ground_and_adds_up_small_steps(board, hand, book):
    hand.mouse("scroll_event", (3, 3), button="down", step=-1)
    for _ in range(9):
        hand.mouse("scroll_event", HORSE, button="down", step=-0.1)
    assert board.scenario == book
    hand.mouse("scroll_event", HORSE, button="down", step=-0.1)
    assert board.scenario["Horse"].facing == 185


def test_the_zoom_tool_leaves_the_buttons_working_and_says_why_nothing_drags(board, hand):
    hand.canvas.widgetlock(object())
    hand.drag(HORSE, (16, 6.75))
    assert board.scenario["Horse"].at == (10, 6) and "zoom or pan is on" in hand.reads()
    hand.button("next_order")
    assert board.shot.order == "shoot"


def test_a_new_view_is_drawn_and_named(board, hand):
    board.ax.set(xlim=(0, 4), ylim=(0, 3))
    assert "Spears larger" not in hand.reads()
    board.ax.set(xlim=(0, 24), ylim=(0, 16))
    assert "Spears larger" in hand.reads()


def test_it_honours_own_functions_and_tells_of_their_faults(book):
    def near(case):
        return 1 / (case.target.at[0] < 15) and case.target.name != "Horse"

    hand = Hand(board := ss.Board(book.with_rules(own={"sight": near}, corridor_margin=9), "Shot"))
    assert "Horse hidden" in hand.reads()
    hand.drag(HORSE, (16, 6.75))
    assert board.scenario["Horse"].at[0] > 15 and "ZeroDivisionError" in hand.reads()


def test_it_honours_the_wordings_and_the_units(book):
    friend = ss.Formation(name="Guard", side=book["Shot"].side, at=(10, 4.5), ranks="1 samurai_yari")
    table = book.add(friend).with_rules(friends_block=True, ud="4 cm").replace(style={"units": "cm"})
    reads = Hand(ss.Board(table, "Shot", lang="fr")).reads()
    assert "Aucune cible pour Shot" in reads and "12 cm" in reads.replace("\xa0", " ")
