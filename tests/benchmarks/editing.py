"""An edit on the battle, with all that keeps it safe, beside version 1.1. Run it as a script."""

from bench import compare
from release import LAST, ROOT, best_times, tree

EDIT = """
import itertools, os, tempfile
from {package}.editing.document import Document
from {package}.editing.editor import Editor
from {package}.studio.session import Session
folder = tempfile.TemporaryDirectory()
os.environ["SAMURAI_SIM_STATE"] = folder.name
battle().save(path := os.path.join(folder.name, "battle.toml"))
document = Document(editor := Editor(ss.load(path), "Red bows"))
session, ids = Session(document), itertools.count(1)
def send(do, **more):
    assert "error" not in session.handle({{"do": do, "view": "a", "id": (n := next(ids)), "seen": n - 1, **more}})
send("set_layer", name="reach", value=False)
send("select", value="Blue skirmishers")
def action(_):
    {work}
"""
WORK = {
    "An edit, kept safe": "editor.nudge(0.01, 0)",
    "An edit, with the studio's answer": 'send("nudge", way=[1, 0], fine=True)',
}

if __name__ == "__main__":
    for title, work in WORK.items():
        code, old = (EDIT.format(work=work, package=each) for each in ("samurai_sim", "samurai_sim.views"))
        now, then = best_times((ROOT, code), (tree(LAST), old), rounds=40)
        compare(title, ("now", now), ("version 1.1", then), at_most=1.2)
