"""An edit on the battle, with all that keeps it safe, beside version 1.1. Run it as a script."""

from bench import compare
from release import LAST, ROOT, best_times, tree

EDIT = """
import itertools, os, tempfile
from samurai_sim.views.editing.document import Document
from samurai_sim.views.editing.editor import Editor
from samurai_sim.views.studio.session import Session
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
        code = EDIT.format(work=work)
        now, then = best_times((ROOT, code), (tree(LAST), code), rounds=40)
        compare(title, ("now", now), ("version 1.1", then), at_most=1.2)
