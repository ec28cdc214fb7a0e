"""Two studios and a board on one game, in any order of events. `EXAMPLES=1000` makes it a long search."""

import os
import re
import shutil
import tempfile
import warnings
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

import samurai_sim as ss
from samurai_sim.board.commands import BoardEditor
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.history import History

# A formation's side never changes, so it says which thing that is, whatever its name. Each comment names its side.
BLOCK = '\n# on {0}: first\n[[formation]]\nname = "{1}"\nside = "{0}"\nat = [{2}, 5]\nranks = "2 samurai_yumi"\n'
TEXT = 'rules_file = "army.toml"\n' + "".join(BLOCK.format(f"s{n}", f"F{n}", 5 * n + 5) for n in range(3))
TALLY = Counter()

seats, studios, picks = st.integers(0, 2), st.integers(0, 1), st.integers(0, 5)


def blocks(text):
    """By side, each formation's lines, read with no help from the product."""
    parts = re.split(r"(?m)^(?=(?:#.*\n)*\[\[formation)(?<!first\n)(?<!\d\n)", text)[1:]
    return {re.search(r'side = "(\w+)"', part)[1]: part for part in parts if "side = " in part}


def comments(text):
    return set(re.findall(r"# on \w+: \w+", text))


def facts(scenario):
    """A thing that is kept twice has a number after its name."""
    return {(f.side, value) for f in scenario.formations for value in (f.name.split()[0], f.at, f.facing)}


class Game(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.file, self.rules = self.folder / "t.toml", self.folder / "army.toml"
        self.file.write_text(TEXT, newline="")
        self.rules.write_text("weapons.yumi.range = 5  # first\n", newline="")
        self.numbers, self.promised, self.kept, self.read_to = count(100), set(), set(), 0
        self.range, self.typo, self.killed = 5, False, []
        self.seats = [self.open(seat) for seat in range(3)]

    def teardown(self):
        TALLY["games"] += 1
        shutil.rmtree(self.folder, ignore_errors=True)

    def open(self, seat):
        self.promised |= {self.file.read_text(), self.rules.read_text()}
        editor = (BoardEditor if seat == 2 else Editor)(ss.load(self.file))
        return Document(editor, history=History(self.folder / "state"))

    def pick(self, seat, n):
        editor = self.seats[seat].editor
        if formations := editor.scenario.formations:
            editor.select(formations[n % len(formations)].name)
            return editor
        return None

    def by_hand(self, n, edit):
        text = self.file.read_text()
        if parts := list(blocks(text).items()):
            side, part = parts[n % len(parts)]
            self.file.write_text(text.replace(part, edit(side, part)), newline="")

    def merging(self, document, action):
        """Whatever a merge does, it keeps what was not saved: on the table, or in a question."""
        mine, text = document.editor.scenario, document.editor.version.text
        base = ss.loads(document._base.text.replace("rules_file", "# rules_file"))
        theirs = ss.loads((on_disk := self.file.read_text()).replace("rules_file", "# rules_file"))
        before = comments(document._base.text)
        self.promised |= {on_disk, self.rules.read_text()}
        with suppress(ss.ScenarioError):
            action()
        now, sides = facts(document.editor.scenario), blocks(document.editor.version.text)
        assert facts(mine) - facts(base) <= now and (document.clashes or facts(theirs) - facts(base) <= now)
        wanted = comments(on_disk) - (before - comments(text)) | (comments(text) - before)
        assert {each for each in wanted if each[5:].split(":")[0] in sides} <= comments(document.editor.version.text)
        assert self.typo or document.editor.scenario.rules.weapons["yumi"].range == self.range

    @rule(seat=seats, n=picks, what=st.sampled_from(["move", "turn", "rename", "delete", "add"]))
    def edit(self, seat, n, what):
        number = next(self.numbers)
        if what == "add":
            editor = self.seats[seat].editor
            new = ss.Formation(
                name=f"F{number}", side=f"s{number}", at=(number, 9), ranks=f"{number % 9 + 3} samurai_yari"
            )
            editor.apply(editor.scenario.add(new))
        elif editor := self.pick(seat, n):
            changes = {"move": {"at": (number, 5)}, "turn": {"facing": number % 360}, "rename": {"name": f"F{number}"}}
            before = comments(editor.version.text)
            editor.change(**changes[what]) if what in changes else editor.delete()
            assert what == "delete" or comments(editor.version.text) == before

    @rule(seat=seats, back=st.booleans())
    def undo(self, seat, back):
        editor = self.seats[seat].editor
        editor.undo() if back else editor.redo()

    @rule(seat=studios)
    def look(self, seat):
        self.merging(self.seats[seat], self.seats[seat].look)

    @rule(seat=studios)
    def save(self, seat):
        document, before = self.seats[seat], self.file.read_text()
        self.merging(document, document.save)
        assert self.file.read_text() == (before if document.clashes else document.editor.version.text)

    @rule()
    def save_the_board(self):
        board, before = self.seats[2], self.file.read_text()
        beside = board.changed_elsewhere
        board.write(board.beside("board") if beside else None)
        assert not beside or self.file.read_text() == before

    @precondition(lambda self: not self.typo)
    @rule(seat=seats, recovers=st.booleans())
    def kill(self, seat, recovers):
        seat = next((n for n in (seat, 0, 1, 2) if self.seats[n].edited), seat)
        old = self.seats[seat]
        self.seats[seat] = new = self.open(seat)
        if old.path == self.file and old.edited and not self.was_taken_up(old):
            work = (
                facts(old.editor.scenario) - facts(ss.loads(old._base.text, self.folder)) - facts(new.editor.scenario)
            )
            assert not work or old.editor.version.text in [entry.version.text for entry in new._waiting]
        if recovers:
            self.recover(seat % 2, take=True)

    def was_taken_up(self, document):
        return document.editor.version.text in self.killed

    @rule(seat=studios, take=st.booleans())
    def recover(self, seat, take):
        document = self.seats[seat]
        self.merging(document, document.look)
        if entry := document.offer:
            self.killed.append(entry.version.text)
            document.recover() if take else document.discard()
            start, work = (ss.loads(v.text.replace("rules_file", "# r")) for v in (entry.context.given, entry.version))
            assert not take or facts(work) - facts(start) <= facts(document.editor.scenario)
            TALLY["recoveries"] += take

    @rule(seat=studios, keep=st.sampled_from(["mine", "theirs"]))
    def answer(self, seat, keep):
        if clashes := (document := self.seats[seat]).clashes:
            document.answer(clashes[0][0].address, keep)
            assert len(document.clashes) < len(clashes)
            TALLY["answers"] += 1

    # Chance alone seldom lines up the steps of these two.
    @rule(seat=studios, n=picks, keep=st.sampled_from(["mine", "theirs"]))
    def clash_and_answer(self, seat, n, keep):
        self.edit(seat, n, "move")
        self.edit_by_hand(n, "at")
        self.look(seat)
        self.answer(seat, keep)

    @precondition(lambda self: not self.typo)
    @rule(seat=studios, n=picks)
    def edit_and_recover(self, seat, n):
        self.edit(seat, n, "turn")
        self.kill(seat, recovers=True)

    @rule(seat=studios, n=st.integers(0, 20))
    def restore(self, seat, n):
        document = self.seats[seat]
        entry = document.history.entry((numbers := document.versions())[n % len(numbers)])
        if entry.kind != "rules_file":
            document.restore(entry)
            assert document.editor.version.text == entry.version.text

    @rule(n=picks)
    def comment_by_hand(self, n):
        number = next(self.numbers)
        self.by_hand(n, lambda side, part: part.replace("\nranks", f"\n# on {side}: c{number}\nranks"))

    @rule(n=picks, key=st.sampled_from(["at", "name", "all"]))
    def edit_by_hand(self, n, key):
        line = {"at": f"at = [{next(self.numbers)}, 7]", "name": f'name = "F{next(self.numbers)}"'}.get(key)
        self.by_hand(n, lambda _, part: re.sub(rf"(?m)^{key} = .*", line, part) if line else "")

    @rule()
    def add_by_hand(self):
        number = next(self.numbers)
        self.file.write_text(self.file.read_text() + BLOCK.format(f"s{number}", f"F{number}", number), newline="")

    @rule(typo=st.booleans())
    def change_the_rules(self, typo):
        self.typo, self.range = typo, next(self.numbers)
        self.rules.write_text(f"weapons.yumi.{'rnage' if typo else 'range'} = {self.range}  # changed\n", newline="")

    @invariant()
    def all_that_was_read_shown_or_written_is_in_the_history(self):
        TALLY["steps"] += 1
        history = History(self.folder / "state")
        for number in history.numbers("", [self.rules, *self.folder.glob("t*.toml")]):
            if number > self.read_to:
                self.kept.add(history.entry(number).version.text)
        self.read_to = max(history.numbers("", [self.rules, *self.folder.glob("t*.toml")], 1))
        self.promised |= {document.editor.version.text for document in self.seats}
        assert self.promised <= self.kept

    @invariant()
    def each_text_is_its_table_and_holds_only_what_it_states(self):
        for editor in (document.editor for document in self.seats):
            assert facts(editor.loaded(editor.version)) == facts(editor.scenario)
            assert editor.version.text.count('rules_file = "army.toml"') == 1 and "range" not in editor.version.text

    @invariant()
    def no_comment_has_left_its_thing(self):
        for text in (self.file.read_text(), *(document.editor.version.text for document in self.seats)):
            owned = {
                comment for side, part in blocks(text).items() for comment in comments(part) if f"{side}:" in comment
            }
            assert owned == comments(text)


def test_two_studios_and_a_board_lose_nothing():
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        examples = int(os.environ.get("EXAMPLES", 40))
        run_state_machine_as_test(
            Game, settings=settings(max_examples=examples, stateful_step_count=40, phases=[Phase.generate])
        )
    print(dict(TALLY))
    assert TALLY["recoveries"] and TALLY["answers"]
